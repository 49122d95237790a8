#include "glue.h"

void start_picking(list_t *list) {
  require(tabiya_picker_init_i32(&list->picker, list->scores, list->count, TABIYA_CPU_AUTO) == TABIYA_OK);
}

move_t pick_move(list_t *list) {
  int32_t index = tabiya_picker_next(&list->picker);
  return index < 0 ? 0 : list->moves[index];
}
