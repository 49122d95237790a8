/* Material, mobility, the centre, pawn structure, and a king that hides until the ending. */
#include "legacy.h"

enum { FULL_PHASE = 24, TEMPO = 10 };

/* From 0 in a corner to 6 in the middle. */
static int centrality(int square) {
  static const int by_line[8] = {0, 1, 2, 3, 3, 2, 1, 0};
  return by_line[square / 8] + by_line[square % 8];
}

static bitboard beside(int column) {
  return (column > 0 ? COLUMN(column - 1) : 0) | (column < 7 ? COLUMN(column + 1) : 0);
}

static int pawn_structure(const board_t *board, int side) {
  bitboard own = board->pieces[side][PAWN], theirs = board->pieces[!side][PAWN];
  int score = 0;
  for (bitboard pawns = own; pawns;) {
    int square = pop_square(&pawns), row = square / 8, column = square % 8;
    int steps = side == WHITE ? 6 - row : row - 1;
    bitboard ahead = side == WHITE ? ~UINT64_C(0) << 8 * (8 - row) : ~UINT64_C(0) >> 8 * (row + 1);
    score += 90 + steps * (column == 3 || column == 4 ? 8 : 3);
    if (!(own & beside(column))) score -= 12;
    if (own & ahead & COLUMN(column)) score -= 12;
    if (!(theirs & ahead & (beside(column) | COLUMN(column)))) score += 5 + 4 * steps * steps;
  }
  return score;
}

static int pawn_score(const board_t *board, pawn_cache_t *cache) {
  bitboard white = board->pieces[WHITE][PAWN], black = board->pieces[BLACK][PAWN];
  int slot = (int)((white * 3 + black) * UINT64_C(0x2545f4914f6cdd1d) >> 48) % PAWN_SLOTS;
  if (cache->slots[slot].pawns[WHITE] != white || cache->slots[slot].pawns[BLACK] != black) {
    cache->slots[slot].pawns[WHITE] = white;
    cache->slots[slot].pawns[BLACK] = black;
    cache->slots[slot].score = pawn_structure(board, WHITE) - pawn_structure(board, BLACK);
  }
  return cache->slots[slot].score;
}

static int officers(const board_t *board, int side, int *phase) {
  static const int value[] = {0, 290, 305, 490, 950}, per_move[] = {0, 4, 4, 3, 1};
  static const int central[] = {0, 6, 3, 0, 1}, weight[] = {0, 1, 1, 2, 4};
  bitboard near_king = king_attacks(first_square(board->pieces[!side][KING]));
  int score = count_squares(board->pieces[side][BISHOP]) > 1 ? 30 : 0;
  for (int kind = KNIGHT; kind <= QUEEN; kind++) {
    for (bitboard pieces = board->pieces[side][kind]; pieces;) {
      int square = pop_square(&pieces);
      bitboard reach = piece_attacks(kind, square, OCCUPIED(board)) & ~board->all[side];
      score += value[kind] + per_move[kind] * count_squares(reach) + central[kind] * centrality(square);
      score += 6 * count_squares(reach & near_king);
      *phase += weight[kind];
    }
  }
  return score;
}

static int king(const board_t *board, int side, int phase) {
  int square = first_square(board->pieces[side][KING]);
  int hiding = 12 * count_squares(king_attacks(square) & board->pieces[side][PAWN]) - 14 * centrality(square);
  return (hiding * phase + 10 * centrality(square) * (FULL_PHASE - phase)) / FULL_PHASE;
}

int evaluate(const board_t *board, pawn_cache_t *cache) {
  int phase = 0, score = pawn_score(board, cache) + officers(board, WHITE, &phase);
  score -= officers(board, BLACK, &phase);
  if (phase > FULL_PHASE) phase = FULL_PHASE;
  if (phase <= 1 && !BOTH(board, PAWN)) return 0;
  score += king(board, WHITE, phase) - king(board, BLACK, phase);
  if (score > MATE / 2 || score < -MATE / 2) score = score > 0 ? MATE / 2 : -MATE / 2;
  return TEMPO + (board->turn == WHITE ? score : -score);
}
