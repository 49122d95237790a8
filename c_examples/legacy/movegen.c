/* Pseudo-legal moves: make_move finds out which leave the king in check. */
#include "legacy.h"

const int moves_are_legal = 0;

static void add_pawn_moves(const board_t *board, list_t *list, bitboard targets, int step) {
  while (targets) {
    int to = pop_square(&targets);
    move_t move = MOVE(to - step, to, PAWN, board->kind[to]);
    if (BIT(to) & (ROW(0) | ROW(7))) {
      for (int kind = QUEEN; kind > PAWN; kind--) list->moves[list->count++] = move | PROMOTING(kind);
    } else {
      list->moves[list->count++] = move;
    }
  }
}

static bitboard advance(bitboard squares, int side) {
  return side == WHITE ? squares << 8 : squares >> 8;
}

static void generate_pawn_moves(const board_t *board, list_t *list, int only_noisy) {
  int us = board->turn, step = FORWARD(us);
  bitboard ahead = advance(board->pieces[us][PAWN], us), empty = ~OCCUPIED(board);
  add_pawn_moves(board, list, (ahead & ~COLUMN(0)) << 1 & board->all[!us], step - 1);
  add_pawn_moves(board, list, (ahead & ~COLUMN(7)) >> 1 & board->all[!us], step + 1);
  add_pawn_moves(board, list, ahead & empty & (only_noisy ? ROW(0) | ROW(7) : empty), step);
  if (!only_noisy) {
    add_pawn_moves(board, list, advance(ahead & empty, us) & empty & ROW(us == WHITE ? 4 : 3), 2 * step);
  }
  bitboard takers = board->passed ? pawn_attacks(!us, board->passed) & board->pieces[us][PAWN] : 0;
  while (takers) list->moves[list->count++] = MOVE(pop_square(&takers), board->passed, PAWN, PAWN) | EN_PASSANT;
}

static void generate_castling(const board_t *board, list_t *list) {
  int us = board->turn, king = us == WHITE ? E1 : E8;
  for (bitboard rooks = board->castling & board->all[us]; rooks;) {
    int way = pop_square(&rooks) > king ? 1 : -1;
    bitboard path = BIT(king + way) | BIT(king + 2 * way) | (way < 0 ? BIT(king - 3) : 0);
    if (!(path & OCCUPIED(board)) && !is_attacked(board, king, !us) && !is_attacked(board, king + way, !us)) {
      list->moves[list->count++] = MOVE(king, king + 2 * way, KING, EMPTY) | CASTLING;
    }
  }
}

void generate(const board_t *board, list_t *list, int only_noisy) {
  int us = board->turn;
  bitboard allowed = only_noisy ? board->all[!us] : ~board->all[us];
  list->count = 0;
  generate_pawn_moves(board, list, only_noisy);
  for (int kind = KNIGHT; kind <= KING; kind++) {
    for (bitboard pieces = board->pieces[us][kind]; pieces;) {
      int from = pop_square(&pieces);
      for (bitboard targets = piece_attacks(kind, from, OCCUPIED(board)) & allowed; targets;) {
        int to = pop_square(&targets);
        list->moves[list->count++] = MOVE(from, to, kind, board->kind[to]);
      }
    }
  }
  if (!only_noisy) generate_castling(board, list);
}
