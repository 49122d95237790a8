/* All that a program needs to use the picker, to show what a static link adds to it. */
#include <stdio.h>

#include "tabiya.h"

int main(void) {
  const int16_t narrow[] = {20, -5, 300};
  const int32_t wide[] = {7, 900000, -40};
  tabiya_picker first, second;
  if (tabiya_picker_init_i16(&first, narrow, 3, TABIYA_CPU_AUTO) != TABIYA_OK ||
      tabiya_picker_init_i32(&second, wide, 3, TABIYA_CPU_AUTO) != TABIYA_OK) {
    return fprintf(stderr, "error: %s\n", tabiya_last_error()), 1;
  }
  for (int32_t index; (index = tabiya_picker_next(&first)) >= 0;) {
    printf("%d %d\n", (int)index, (int)tabiya_picker_next(&second));
  }
  return 0;
}
