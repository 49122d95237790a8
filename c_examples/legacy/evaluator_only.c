/* All that a program needs to use the network, to show what a static link adds to it. */
#include <stdio.h>

#include "tabiya.h"

int main(void) {
  const int32_t codes[12] = {'P', 'N', 'B', 'R', 'Q', 'K', 'p', 'n', 'b', 'r', 'q', 'k'};
  const char *squares = "rnb.kbnr" "pppppppp" "........" "........" "........" "........" "PPPPPPPP" "RNBQKBNR";
  tabiya_bitboards board = {.size = sizeof board, .layout = TABIYA_LAYOUT_A8_LSB};
  tabiya_evaluator *evaluator;
  if (tabiya_bitboards_read_squares(&board, squares, 1, codes) != TABIYA_OK ||
      tabiya_evaluator_new(&evaluator) != TABIYA_OK) {
    return fprintf(stderr, "error: %s\n", tabiya_last_error()), 1;
  }
  printf("%d\n", (int)tabiya_evaluator_score(evaluator, &board));
  tabiya_evaluator_free(evaluator);
  return 0;
}
