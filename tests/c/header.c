/* Compiled as C89, C11 and C++17, to use the header's macros in each. */

/* A host's own header can name a struct without ours. */
struct tabiya_board;
int is_empty(const struct tabiya_board *board);

#include "tabiya.h"
#include "tabiya_inline.h"
#include "tabiya_sliders.h"

/* Twice, for their guards. */
#include "tabiya.h"
#include "tabiya_inline.h"
#include "tabiya_sliders.h"

int main(void) {
  tabiya_board board;
  TABIYA_INIT(board);
  if (!is_empty(&board)) return 1;
  board.squares[TABIYA_SQUARE(4, 7)] = TABIYA_PIECE(TABIYA_BLACK, TABIYA_KING);
  return TABIYA_PIECE_KIND(board.squares[60]) + TABIYA_PIECE_COLOR(board.squares[60]) - TABIYA_FOREVER;
}
