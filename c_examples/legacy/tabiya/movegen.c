#include "glue.h"

const int moves_are_legal = 1;

void generate(const board_t *board, list_t *list, int only_noisy) {
  /* By Tabiya's kind. */
  static const unsigned char captured[] = {EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING};
  tabiya_bitboards bitboards;
  tabiya_plain_move moves[TABIYA_MOVES_CAPACITY];
  to_bitboards(board, &bitboards);
  uint32_t stage = only_noisy ? TABIYA_STAGE_NOISY : TABIYA_STAGE_ALL;
  int count = list->count = tabiya_bitboards_moves(&bitboards, stage, moves, TABIYA_MOVES_CAPACITY);
  require(count >= 0);
  for (int i = 0; i < count; i++) {
    tabiya_plain_move plain = moves[i];
    move_t move = MOVE(plain.from_square, plain.to_square, FROM_TABIYA(plain.kind), captured[plain.captured]);
    if (plain.promotion) move |= PROMOTING(FROM_TABIYA(plain.promotion));
    list->moves[i] = move | plain.is_en_passant * EN_PASSANT | plain.is_castling * CASTLING;
  }
}
