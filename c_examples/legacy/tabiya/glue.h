/* What the engine's numbers are in Tabiya's. The colours and the bounds happen to be the same. */
#include <stdio.h>
#include <stdlib.h>

#include "../legacy.h"
#include "tabiya.h"

#define LAYOUT TABIYA_LAYOUT_A8_MSB
#define TO_TABIYA(kind) ((kind) + TABIYA_PAWN)
#define FROM_TABIYA(kind) ((kind) - TABIYA_PAWN)

static inline void require(int condition) {
  if (!condition) {
    fprintf(stderr, "error: %s\n", tabiya_last_error());
    exit(EXIT_FAILURE);
  }
}

static inline void to_bitboards(const board_t *board, tabiya_bitboards *bitboards) {
  bitboards->size = sizeof *bitboards;
  bitboards->layout = LAYOUT;
  bitboards->by_color[TABIYA_WHITE] = board->all[WHITE];
  bitboards->by_color[TABIYA_BLACK] = board->all[BLACK];
  for (int kind = PAWN; kind <= KING; kind++) bitboards->by_kind[TO_TABIYA(kind)] = BOTH(board, kind);
  bitboards->castling_rooks = board->castling;
  bitboards->side_to_move = board->turn;
  bitboards->en_passant = board->passed;
}
