#include <stdio.h>
#include <string.h>

#include "legacy.h"

static const char letters[] = "PNBRQKpnbrqk";
static uint64_t piece_keys[2][6][64], castling_keys[64], passed_keys[64], turn_key;

static uint64_t random_key(void) {
  static uint64_t state = 1996;
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return state * UINT64_C(0x2545f4914f6cdd1d);
}

void init_keys(void) {
  for (int square = 0; square < 64; square++) {
    for (int piece = 0; piece < 12; piece++) piece_keys[piece / 6][piece % 6][square] = random_key();
    castling_keys[square] = random_key();
    passed_keys[square] = square ? random_key() : 0;
  }
  turn_key = random_key();
}

static void toggle(board_t *board, int side, int kind, int square) {
  board->pieces[side][kind] ^= BIT(square);
  board->all[side] ^= BIT(square);
  board->key ^= piece_keys[side][kind][square];
  board->kind[square] = (unsigned char)(board->all[side] & BIT(square) ? kind : EMPTY);
}

static void toggle_castling(board_t *board, bitboard rooks) {
  board->castling ^= rooks;
  while (rooks) board->key ^= castling_keys[pop_square(&rooks)];
}

static void set_passed(board_t *board, int square) {
  board->key ^= passed_keys[board->passed] ^ passed_keys[square];
  board->passed = square;
}

bitboard piece_attacks(int kind, int square, bitboard occupied) {
  switch (kind) {
    case KNIGHT: return knight_attacks(square);
    case BISHOP: return bishop_attacks(square, occupied);
    case ROOK: return rook_attacks(square, occupied);
    case QUEEN: return bishop_attacks(square, occupied) | rook_attacks(square, occupied);
    default: return king_attacks(square);
  }
}

int is_attacked(const board_t *board, int square, int by) {
  const bitboard *theirs = board->pieces[by];
  return (pawn_attacks(!by, square) & theirs[PAWN]) || (knight_attacks(square) & theirs[KNIGHT]) ||
         (bishop_attacks(square, OCCUPIED(board)) & (theirs[BISHOP] | theirs[QUEEN])) ||
         (rook_attacks(square, OCCUPIED(board)) & (theirs[ROOK] | theirs[QUEEN])) ||
         (king_attacks(square) & theirs[KING]);
}

int in_check(const board_t *board, int side) {
  return is_attacked(board, first_square(board->pieces[side][KING]), !side);
}

void make_null_move(board_t *board) {
  set_passed(board, 0);
  board->turn = !board->turn;
  board->key ^= turn_key;
  board->fifty = 0;
}

int make_move(board_t *board, move_t move) {
  int us = board->turn, from = FROM(move), to = TO(move), kind = KIND(move);
  int fifty = kind == PAWN || CAPTURED(move) != EMPTY ? 0 : board->fifty + 1;
  if (CAPTURED(move) != EMPTY) toggle(board, !us, CAPTURED(move), move & EN_PASSANT ? to - FORWARD(us) : to);
  toggle(board, us, kind, from);
  toggle(board, us, PROMOTION(move) ? PROMOTION(move) : kind, to);
  if (move & CASTLING) {
    toggle(board, us, ROOK, to > from ? from + 3 : from - 4);
    toggle(board, us, ROOK, (from + to) / 2);
  }
  toggle_castling(board, board->castling & (BIT(to) | (kind == KING ? ROW(us == WHITE ? 7 : 0) : BIT(from))));
  make_null_move(board);
  board->fifty = fifty;
  if (kind == PAWN && (from ^ to) == 16) set_passed(board, (from + to) / 2);
  return moves_are_legal || !in_check(board, us);
}

static int read_pieces(board_t *board, const char *text) {
  int square = 0;
  for (; *text; text++) {
    const char *letter = strchr(letters, *text);
    if (*text >= '1' && *text <= '8') {
      square += *text - '0';
    } else if (letter && square < 64) {
      toggle(board, (int)(letter - letters) / 6, (int)(letter - letters) % 6, square++);
    } else if (*text != '/') {
      return 0;
    }
  }
  return square == 64 && count_squares(board->pieces[WHITE][KING]) == 1 &&
         count_squares(board->pieces[BLACK][KING]) == 1 && !(BOTH(board, PAWN) & (ROW(0) | ROW(7)));
}

int read_fen(board_t *board, const char *fen) {
  static const int corners[4] = {H1, A1, H8, A8};
  char pieces[80], turn, rights[8] = "", passed[4] = "";
  int fifty = 0;
  memset(board, 0, sizeof *board);
  memset(board->kind, EMPTY, sizeof board->kind);
  if (sscanf(fen, "%79s %c %7s %3s %4d", pieces, &turn, rights, passed, &fifty) < 2) return 0;
  if (!read_pieces(board, pieces) || !strchr("wb", turn) || fifty < 0) return 0;
  if (turn == 'b') make_null_move(board);
  board->fifty = fifty;
  for (int i = 0; i < 4; i++) {
    const bitboard *own = board->pieces[i / 2];
    if (strchr(rights, "KQkq"[i]) && own[KING] == BIT(i < 2 ? E1 : E8)) {
      toggle_castling(board, own[ROOK] & BIT(corners[i]));
    }
  }
  if (passed[0] >= 'a' && passed[0] <= 'h') {
    int square = passed[0] - 'a' + (board->turn == WHITE ? 16 : 40), ahead = FORWARD(board->turn);
    bitboard path = BIT(square) | BIT(square + ahead);
    if (board->pieces[!board->turn][PAWN] & BIT(square - ahead) && !(OCCUPIED(board) & path)) {
      set_passed(board, square);
    }
  }
  return !in_check(board, !board->turn);
}

const char *move_text(move_t move) {
  static char text[6];
  if (!move) return "0000";
  for (int i = 0; i < 2; i++) {
    int square = i ? TO(move) : FROM(move);
    text[2 * i] = (char)('a' + square % 8);
    text[2 * i + 1] = (char)('8' - square / 8);
  }
  text[4] = PROMOTION(move) ? letters[6 + PROMOTION(move)] : '\0';
  return text;
}
