/* Compiled as C89, C11 and C++17, to use the header's macros in each. */
#include "tabiya.h"
#include "tabiya_inline.h"

/* Twice, for their guards. */
#include "tabiya.h"
#include "tabiya_inline.h"

int main(void) {
  tabiya_board board;
  TABIYA_INIT(board);
  board.squares[TABIYA_SQUARE(4, 7)] = TABIYA_PIECE(TABIYA_BLACK, TABIYA_KING);
  return TABIYA_PIECE_KIND(board.squares[60]) + TABIYA_PIECE_COLOR(board.squares[60]) - TABIYA_FOREVER;
}
