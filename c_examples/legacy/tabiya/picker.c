#include "glue.h"

void start_picking(list_t *list) {
#ifdef PICKER_BY_STRIDE
  /* Here the scores lie side by side. In an array of structs, the stride is the size of a struct. */
  size_t size = sizeof list->scores[0], stride = size;
  require(tabiya_picker_init_strided(&list->picker, list->scores, size, stride, list->count,
                                     TABIYA_TIES_SELECTION_SCAN, TABIYA_CPU_AUTO) == TABIYA_OK);
#else
  require(tabiya_picker_init_i32(&list->picker, list->scores, list->count, TABIYA_CPU_AUTO) == TABIYA_OK);
#endif
}

move_t pick_move(list_t *list) {
  int32_t index = tabiya_picker_next(&list->picker);
  return index < 0 ? 0 : list->moves[index];
}
