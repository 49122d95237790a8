/* Static exchange evaluation, by a list of what each capture gains. */
#include "legacy.h"

static const int values[] = {100, 300, 300, 500, 900, 0, 0};

static bitboard attackers(const board_t *board, int square, int side, bitboard occupied) {
  const bitboard *own = board->pieces[side];
  return occupied & ((pawn_attacks(!side, square) & own[PAWN]) | (knight_attacks(square) & own[KNIGHT]) |
                     (bishop_attacks(square, occupied) & (own[BISHOP] | own[QUEEN])) |
                     (rook_attacks(square, occupied) & (own[ROOK] | own[QUEEN])) |
                     (king_attacks(square) & own[KING]));
}

/* Of equal pieces the rearmost goes first, so that both colours fare alike. */
static int rearmost(bitboard pieces, int side) {
  return first_square(side == WHITE ? pieces & ROW(last_square(pieces) / 8) : pieces);
}

int exchange(const board_t *board, move_t move) {
  int gains[64], count = 0, reply = 0, to = TO(move), side = !board->turn;
  int on_square = PROMOTION(move) ? PROMOTION(move) : KIND(move);
  int gain = values[CAPTURED(move)] + values[on_square] - values[KIND(move)];
  bitboard occupied = OCCUPIED(board) ^ BIT(FROM(move)), ready;
  if (move & EN_PASSANT) occupied ^= BIT(to + FORWARD(side));
  while ((ready = attackers(board, to, side, occupied)) != 0) {
    int kind = PAWN;
    while (!(ready & board->pieces[side][kind])) kind++;
    occupied ^= BIT(rearmost(ready & board->pieces[side][kind], side));
    side = !side;
    if (kind == KING && attackers(board, to, side, occupied)) break;
    int becomes = kind == PAWN && BIT(to) & (ROW(0) | ROW(7)) ? QUEEN : kind;
    gains[count++] = values[on_square] + values[becomes] - values[kind];
    on_square = becomes;
  }
  while (count--) reply = gains[count] > reply ? gains[count] - reply : 0;
  return gain - reply;
}
