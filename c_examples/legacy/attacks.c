/* Sliders by rays, each cut short behind its nearest blocker. */
#include "legacy.h"

/* The first four lead to higher squares. */
enum { EAST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, NORTH, NORTH_WEST, NORTH_EAST };

static bitboard rays[8][64], pawns[2][64], knights[64], kings[64];

static bitboard step(int square, int down, int right) {
  int row = square / 8 + down, column = square % 8 + right;
  return row >= 0 && row < 8 && column >= 0 && column < 8 ? BIT(8 * row + column) : 0;
}

void init_attacks(void) {
  static const int down[8] = {0, 1, 1, 1, 0, -1, -1, -1}, right[8] = {1, 0, 1, -1, -1, 0, -1, 1};
  for (int square = 0; square < 64; square++) {
    for (int way = 0; way < 8; way++) {
      for (int far = 1; far < 8; far++) rays[way][square] |= step(square, far * down[way], far * right[way]);
      kings[square] |= step(square, down[way], right[way]);
      if (down[way] && right[way]) {
        knights[square] |= step(square, 2 * down[way], right[way]) | step(square, down[way], 2 * right[way]);
        pawns[down[way] < 0 ? WHITE : BLACK][square] |= step(square, down[way], right[way]);
      }
    }
  }
}

static inline bitboard slide(int way, int square, bitboard occupied) {
  bitboard ray = rays[way][square], blockers = ray & occupied;
  return blockers ? ray ^ rays[way][way < WEST ? first_square(blockers) : last_square(blockers)] : ray;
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

bitboard bishop_attacks(int square, bitboard occupied) {
  return slide(SOUTH_EAST, square, occupied) | slide(SOUTH_WEST, square, occupied) |
         slide(NORTH_WEST, square, occupied) | slide(NORTH_EAST, square, occupied);
}

bitboard rook_attacks(int square, bitboard occupied) {
  return slide(EAST, square, occupied) | slide(SOUTH, square, occupied) | slide(WEST, square, occupied) |
         slide(NORTH, square, occupied);
}
