/* The four layouts by their definitions, for the tests of the parts. */
#include "harness.h"

enum { LAYOUTS = 4 };

/* From a TABIYA_SQUARE to the layout's square, and back. */
static inline uint32_t square_in(uint32_t layout, uint32_t square) {
  int from_a8 = layout == TABIYA_LAYOUT_A8_LSB || layout == TABIYA_LAYOUT_A8_MSB;
  return from_a8 ? TABIYA_SQUARE(square % 8, 7 - square / 8) : square;
}

/* The bit of a TABIYA_SQUARE. */
static inline uint64_t bit_in(uint32_t layout, uint32_t square) {
  int from_top = layout == TABIYA_LAYOUT_A1_MSB || layout == TABIYA_LAYOUT_A8_MSB;
  return UINT64_C(1) << (from_top ? 63 - square_in(layout, square) : square_in(layout, square));
}

static inline tabiya_board board_of(const tabiya_game *game) {
  tabiya_board board = {.size = sizeof board};
  OK(tabiya_game_get_board(game, &board));
  return board;
}

static inline tabiya_bitboards bitboards_of(const tabiya_game *game, uint32_t layout) {
  tabiya_board board = board_of(game);
  tabiya_bitboards sets = {.size = sizeof sets, .layout = layout, .side_to_move = board.side_to_move};
  for (uint32_t square = 0; square < 64; square++) {
    uint32_t piece = board.squares[square], rank = square / 8;
    sets.by_kind[TABIYA_PIECE_KIND(piece)] |= bit_in(layout, square);
    if (piece) sets.by_color[TABIYA_PIECE_COLOR(piece)] |= bit_in(layout, square);
    if (rank % 7 == 0 && board.castling[rank / 7] >> square % 8 & 1) sets.castling_rooks |= bit_in(layout, square);
  }
  sets.en_passant = board.en_passant ? square_in(layout, board.en_passant) : 0;
  return sets;
}

static inline tabiya_plain_move plain(const tabiya_game *game, tabiya_move move, uint32_t layout) {
  tabiya_move_info info = {.size = sizeof info};
  OK(tabiya_game_describe_move(game, move, &info));
  return (tabiya_plain_move){square_in(layout, info.from_square),
                             square_in(layout, info.is_castling ? info.king_to_square : info.to_square),
                             TABIYA_PIECE_KIND(info.piece),
                             TABIYA_PIECE_KIND(info.captured),
                             info.promotion,
                             info.is_en_passant,
                             info.is_castling,
                             info.is_castling ? square_in(layout, info.rook_from_square) : 0};
}

static inline uint64_t mixed(uint64_t number) {
  for (int round = 0; round < 2; round++) number = (number ^ number >> 29) * UINT64_C(0xd6e8feb86659fd93) + 1;
  return number ^ number >> 32;
}

static inline uint64_t random_bits(void) {
  static uint64_t drawn;
  return mixed(++drawn);
}
