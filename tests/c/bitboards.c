/* Moves and exchanges on a host's board, against those of a game. */
#include "layouts.h"

static int by_bytes(const void *a, const void *b) {
  return memcmp(a, b, sizeof(tabiya_plain_move));
}

/* Off the board stands the code of a king, which must not be read. */
static void check_arrays(const tabiya_game *game, const tabiya_bitboards *expected) {
  static const int32_t codes[12] = {1, 2, 3, 4, 5, 6, -1, -2, -3, -4, -5, -6};
  static const struct {
    tabiya_status (*read)(tabiya_bitboards *, const void *, size_t, const int32_t *);
    int first, row_length;
  } mailboxes[] = {{tabiya_bitboards_read_squares, 0, 8}, {tabiya_bitboards_read_0x88, 0, 16}, {tabiya_bitboards_read_10x12, 21, 10}};
  tabiya_board board = board_of(game);
  signed char bytes[128];
  short shorts[128];
  int ints[128];
  const void *arrays[] = {bytes, shorts, ints};
  for (size_t m = 0; m < COUNT(mailboxes); m++) {
    for (int place = 0; place < 128; place++) ints[place] = shorts[place] = bytes[place] = 6;
    for (uint32_t square = 0; square < 64; square++) {
      int piece = board.squares[square], own = square_in(expected->layout, square);
      int place = mailboxes[m].first + own / 8 * mailboxes[m].row_length + own % 8;
      ints[place] = shorts[place] = bytes[place] = TABIYA_PIECE_KIND(piece) * (TABIYA_PIECE_COLOR(piece) ? -1 : 1);
    }
    for (int i = 0; i < 3; i++) {
      tabiya_bitboards read = *expected;
      memset(read.by_color, 0x5a, sizeof read.by_color), memset(read.by_kind, 0x5a, sizeof read.by_kind);
      OK(mailboxes[m].read(&read, arrays[i], (size_t)1 << i, codes));
      CHECK(memcmp(&read, expected, sizeof read) == 0);
    }
  }
  tabiya_bitboards given = {.size = sizeof given};
  OK(tabiya_game_get_bitboards(game, expected->layout, &given));
  CHECK(memcmp(&given, expected, sizeof given) == 0);
}

/* It gives a random legal move, or none. */
static tabiya_move check_position(const tabiya_game *game, uint32_t layout) {
  tabiya_move legal[TABIYA_MOVES_CAPACITY];
  tabiya_plain_move all[TABIYA_MOVES_CAPACITY], wanted[TABIYA_MOVES_CAPACITY], got[TABIYA_MOVES_CAPACITY];
  tabiya_bitboards board = bitboards_of(game, layout);
  size_t count;
  OK(tabiya_game_legal_moves(game, legal, COUNT(legal), &count));
  for (size_t i = 0; i < count; i++) all[i] = plain(game, legal[i], layout);
  qsort(all, count, sizeof all[0], by_bytes);
  for (uint32_t stage = TABIYA_STAGE_ALL; stage <= TABIYA_STAGE_QUIET; stage++) {
    int32_t in_stage = 0;
    for (size_t i = 0; i < count; i++) {
      uint32_t own = all[i].captured || all[i].promotion ? TABIYA_STAGE_NOISY : TABIYA_STAGE_QUIET;
      if (stage == TABIYA_STAGE_ALL || stage == own) wanted[in_stage++] = all[i];
    }
    CHECK(tabiya_bitboards_moves(&board, stage, got, COUNT(got)) == in_stage);
    qsort(got, in_stage, sizeof got[0], by_bytes);
    CHECK(memcmp(got, wanted, in_stage * sizeof got[0]) == 0);
  }
  check_arrays(game, &board);
  return count ? legal[random_bits() % count] : TABIYA_NO_MOVE;
}

static void random_games(void) {
  const char *fens[] = {KIWIPETE,
                        MOST_MOVES,
                        "kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
                        "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -",
                        "8/8/8/K1pP3r/8/8/8/7k w - c6",
                        "4k3/8/8/8/1pPp4/8/8/4K3 b - c3",
                        "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAgb -",
                        "4k3/8/8/8/8/8/8/rR1K2R1 w GB -"};
  tabiya_game *game = new_game(START);
  for (size_t i = 0; i < LAYOUTS * COUNT(fens); i++) {
    OK(tabiya_game_set_fen(game, fens[i / LAYOUTS], TABIYA_POSITION_CHESS960));
    tabiya_move move;
    for (int ply = 0; ply < 30 && (move = check_position(game, i % LAYOUTS)); ply++) OK(tabiya_game_play(game, move));
  }
  tabiya_game_free(game);
}

static void exchanges(void) {
  const struct { const char *fen, *move; int32_t result; } cases[] = {
      {"4k3/8/2p5/3p4/8/8/8/3QK3 w", "Qxd5", -800},
      {"3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100},
      {"3rk3/3r4/8/3P4/8/8/3R4/3RK3 b", "Rxd5", -400},
      {"4k3/8/8/2Pp4/8/8/8/4K3 w - d6", "cxd6", 100},
      {"3rk3/8/8/2Pp4/8/8/8/3RK3 w - d6", "cxd6", 100},
      {"4k3/1P6/8/8/8/8/8/4K3 w", "b8=N", 200},
      {"r3k3/1P6/8/8/8/8/8/4K3 w", "b8=Q", -100},
      {"4k3/5p2/8/6N1/2B5/8/8/4K3 w", "Nxf7", 100},
      {"4k3/8/8/8/8/8/8/4K2R w K", "O-O", 0},
      {"4k3/8/2p5/8/8/2N5/8/4K3 w", "Nd5", -300},
  };
  for (size_t i = 0; i < LAYOUTS * COUNT(cases); i++) {
    tabiya_game *game = new_game(cases[i / LAYOUTS].fen);
    tabiya_bitboards board = bitboards_of(game, i % LAYOUTS);
    tabiya_plain_move move = plain(game, move_of(game, cases[i / LAYOUTS].move), board.layout);
    for (board.side_to_move = TABIYA_WHITE; board.side_to_move <= TABIYA_BLACK; board.side_to_move++) {
      uint32_t promotion = move.promotion == TABIYA_QUEEN && board.side_to_move ? TABIYA_NO_PIECE : move.promotion;
      CHECK(tabiya_bitboards_exchange(&board, move.from_square, move.to_square, promotion) == cases[i / LAYOUTS].result);
    }
    tabiya_game_free(game);
  }
}

#define SAYS(condition, text) CHECK((condition) && strstr(tabiya_last_error(), text))
#define REFUSED(change, text) \
  (board = start, (change), SAYS(tabiya_bitboards_moves(&board, TABIYA_STAGE_ALL, NULL, 0) == -1, text))

static void bad_boards(void) {
  tabiya_game *game = new_game("4k3/8/8/8/8/8/8/R3K3 w");
  const tabiya_bitboards start = bitboards_of(game, TABIYA_LAYOUT_A1_LSB);
  tabiya_bitboards board = start;
  tabiya_plain_move moves[4] = {[3] = {.kind = 99}};
  CHECK(tabiya_bitboards_moves(&board, TABIYA_STAGE_ALL, moves, 3) == 15 && moves[2].kind && moves[3].kind == 99);
  SAYS(tabiya_bitboards_moves(&board, 3, NULL, 0) == -1, "`stage` is 3");
  SAYS(tabiya_bitboards_exchange(&board, 1, 2, 0) == TABIYA_NO_EXCHANGE, "no piece on b1");
  SAYS(tabiya_bitboards_exchange(&board, 0, 64, 0) == TABIYA_NO_EXCHANGE, "`to_square` is 64");
  SAYS(tabiya_bitboards_exchange(&board, 0, 8, TABIYA_KING) == TABIYA_NO_EXCHANGE, "`promotion` is 6");
  const int32_t codes[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 257}, squares[64] = {0};
  FAILS(tabiya_bitboards_read_squares(&board, squares, 3, codes), INVALID_ARGUMENT, "`square_size` is 3");
  FAILS(tabiya_bitboards_read_squares(&board, squares, 4, codes), INVALID_ARGUMENT, "index 11");
  CHECK(memcmp(&board, &start, sizeof board) == 0);
  REFUSED(board.size = 0, "`board` has the size 0");
  REFUSED(board.layout = LAYOUTS, "`board.layout` is 4");
  REFUSED(board.side_to_move = 2, "`board.side_to_move` is 2");
  REFUSED(board.by_color[TABIYA_BLACK] |= 1, "do not give a1");
  REFUSED(board.by_kind[TABIYA_QUEEN] |= 1, "do not give a1");
  REFUSED(board.by_kind[TABIYA_QUEEN] |= 2, "do not give b1");
  REFUSED(board.by_color[TABIYA_WHITE] |= 4, "do not give c1");
  REFUSED((board.by_kind[TABIYA_ROOK] = 0, board.by_kind[TABIYA_KING] |= 1), "White has 2 kings");
  REFUSED((board.by_kind[TABIYA_ROOK] = 0, board.by_kind[TABIYA_PAWN] = 1), "first or last rank");
  REFUSED((board.by_kind[TABIYA_ROOK] |= 1 << 12, board.by_color[TABIYA_WHITE] |= 1 << 12), "is in check");
  /* Of rights that cannot apply, only the one that can is left. */
  board = start;
  board.castling_rooks = UINT64_MAX;
  for (board.en_passant = 0; board.en_passant < 70; board.en_passant++) {
    CHECK(tabiya_bitboards_moves(&board, TABIYA_STAGE_ALL, NULL, 0) == 16);
  }
  board.size = offsetof(tabiya_bitboards, castling_rooks);
  CHECK(tabiya_bitboards_moves(&board, TABIYA_STAGE_ALL, NULL, 0) == 15);
  tabiya_game_free(game);
}

/* Boards that no game could reach are refused exactly when a game refuses them, and crash nothing. */
static void random_boards(void) {
  tabiya_game *game = new_game(START);
  static const int32_t codes[12] = {1, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 14};
  int accepted = 0;
  for (int round = 0; round < 2000; round++) {
    tabiya_board board = {.size = sizeof board, .side_to_move = round % 2};
    tabiya_bitboards sets = {.size = sizeof sets, .side_to_move = round % 2};
    for (int left = round % 24; left >= 0; left--) {
      board.squares[random_bits() % 64] = left < 2 ? codes[5 + 6 * left] : codes[random_bits() % 5 + left % 2 * 6];
    }
    sets.en_passant = board.en_passant = random_bits() % 64;
    OK(tabiya_bitboards_read_squares(&sets, board.squares, 1, codes));
    size_t count = 0;
    int is_playable = tabiya_game_set_board(game, &board, 0) == TABIYA_OK;
    if (is_playable) tabiya_game_legal_moves(game, NULL, 0, &count), accepted++;
    CHECK(tabiya_bitboards_moves(&sets, TABIYA_STAGE_ALL, NULL, 0) == (is_playable ? (int32_t)count : -1));
    for (uint32_t from = round % 8; from < 64; from += 8) {
      int32_t result = tabiya_bitboards_exchange(&sets, from, random_bits() % 64, TABIYA_NO_PIECE);
      CHECK(board.squares[from] ? abs(result) <= 1700 : result == TABIYA_NO_EXCHANGE);
    }
  }
  CHECK(accepted > 300 && accepted < 1700);
  tabiya_game_free(game);
}

static void run_tests(char **arguments) {
  (void)arguments;
  CHECK(sizeof(tabiya_bitboards) == 96 && sizeof(tabiya_plain_move) == 8);
  random_games();
  exchanges();
  bad_boards();
  random_boards();
}
