#include "glue.h"

static bitboard pawns[2][64], knights[64], kings[64];
#ifdef PART_SLIDERS
tabiya_sliders sliders;
#endif

/* A load is quicker than a call, so the leapers are asked once. */
void init_attacks(void) {
#ifdef PART_SLIDERS
  tabiya_sliders_init(&sliders, LAYOUT);
#endif
  for (int square = 0; square < 64; square++) {
    pawns[WHITE][square] = tabiya_pawn_attacks(TABIYA_WHITE, square, LAYOUT);
    pawns[BLACK][square] = tabiya_pawn_attacks(TABIYA_BLACK, square, LAYOUT);
    knights[square] = tabiya_knight_attacks(square, LAYOUT);
    kings[square] = tabiya_king_attacks(square, LAYOUT);
  }
}

bitboard pawn_attacks(int side, int square) {
  return pawns[side][square];
}

bitboard knight_attacks(int square) {
  return knights[square];
}

bitboard king_attacks(int square) {
  return kings[square];
}

#ifndef PART_SLIDERS
bitboard bishop_attacks(int square, bitboard occupied) {
  return tabiya_bishop_attacks(square, occupied, LAYOUT);
}

bitboard rook_attacks(int square, bitboard occupied) {
  return tabiya_rook_attacks(square, occupied, LAYOUT);
}
#endif
