/* Books and tablebases on a host's board. The argument, if there is one, is the directory of the
 * public test files. */
#include "layouts.h"

static const tabiya_plain_move NO_MOVE;
static tabiya_tablebases *tables;

static int is_same(tabiya_plain_move a, tabiya_plain_move b) {
  return memcmp(&a, &b, sizeof a) == 0;
}

static tabiya_plain_move chosen(const tabiya_book *book, const tabiya_game *game, uint32_t layout, uint64_t random) {
  tabiya_bitboards board = bitboards_of(game, layout);
  tabiya_plain_move move;
  OK(tabiya_book_choose_move(book, &board, random, &move));
  return move;
}

static void put_big_endian(unsigned char *bytes, uint64_t number, int size) {
  for (int i = 0; i < size; i++) bytes[i] = (unsigned char)(number >> 8 * (size - 1 - i));
}

/* A book of castling, en passant and a promotion, with the weights 3, 2 and 1. */
static void special_book_moves(void) {
  static const struct { const char *text; uint32_t from, to, promotion; } moves[] = {
      {"O-O", 4, 7, 0}, {"exd6", 36, 43, 0}, {"bxa8=N", 49, 56, 1}};
  const int by_ticket[] = {0, 0, 0, 1, 1, 2, 0};
  tabiya_game *game = new_game("r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6"), *other = new_game(START);
  unsigned char entries[3][16] = {{0}};
  tabiya_book *book;
  uint64_t key;
  OK(tabiya_game_key(game, &key));
  for (int i = 0; i < 3; i++) {
    put_big_endian(entries[i], key, 8);
    put_big_endian(entries[i] + 8, moves[i].promotion << 12 | moves[i].from << 6 | moves[i].to, 2);
    put_big_endian(entries[i] + 10, 3 - i, 2);
  }
  OK(tabiya_book_from_memory(entries, sizeof entries, &book));
  for (uint32_t layout = 0; layout < LAYOUTS; layout++) {
    for (size_t ticket = 0; ticket < COUNT(by_ticket); ticket++) {
      tabiya_move expected = move_of(game, moves[by_ticket[ticket]].text);
      CHECK(is_same(chosen(book, game, layout, ticket), plain(game, expected, layout)));
    }
    CHECK(is_same(chosen(book, other, layout, 0), NO_MOVE));
  }
  tabiya_bitboards empty = {.size = sizeof empty};
  tabiya_plain_move move;
  FAILS(tabiya_book_choose_move(book, &empty, 0, &move), INVALID_POSITION, "White has no king");
  tabiya_book_free(book);
  tabiya_game_free(game);
  tabiya_game_free(other);
}

static void lines_of_a_real_book(const char *path) {
  tabiya_book *book;
  int played = 0;
  OK(tabiya_book_open(path, &book));
  for (uint32_t line = 0; line < 20; line++) {
    tabiya_game *game = new_game(START);
    tabiya_book_move moves[TABIYA_MOVES_CAPACITY] = {{.size = sizeof moves[0]}};
    size_t count;
    for (; tabiya_book_moves(book, game, moves, COUNT(moves), &count) == TABIYA_OK && count > 0; played++) {
      CHECK(is_same(chosen(book, game, line % LAYOUTS, 0), plain(game, moves[0].move, line % LAYOUTS)));
      OK(tabiya_game_play(game, moves[random_bits() % count].move));
    }
    CHECK(is_same(chosen(book, game, line % LAYOUTS, random_bits()), NO_MOVE));
    tabiya_game_free(game);
  }
  CHECK(played > 100);
  tabiya_book_free(book);
}

static tabiya_probe found = {.size = sizeof found};
static tabiya_plain_move best;

static tabiya_status probe_root(const char *fen, uint32_t halfmove_clock) {
  tabiya_game *game = new_game(fen);
  tabiya_bitboards board = bitboards_of(game, TABIYA_LAYOUT_A8_LSB);
  tabiya_game_free(game);
  tabiya_status status = tabiya_tablebases_probe_root(tables, &board, halfmove_clock, &best, &found);
  CHECK((status != TABIYA_OK) == (tabiya_tablebases_probe_wdl(tables, &board) == TABIYA_NO_WDL));
  return status;
}

/* `format` reads a FEN, its result and its distance from a line. */
static void expected_results(const char *path, const char *format) {
  FILE *file = fopen(path, "r");
  char line[256], fen[128];
  int checked = 0, wdl, dtz;
  CHECK(file);
  while (fgets(line, sizeof line, file)) {
    char *operations = strstr(line, " wdl_table");
    if (operations) *operations = ',';
    if (sscanf(line, format, fen, &wdl, &dtz) != 3) continue;
    tabiya_game *game = new_game(fen);
    tabiya_bitboards board = bitboards_of(game, checked % LAYOUTS);
    if (tabiya_count_bits(~board.by_kind[TABIYA_NO_PIECE], TABIYA_BITS_AUTO) <= 4) {
      CHECK(tabiya_tablebases_probe_wdl(tables, &board) == wdl);
      OK(tabiya_tablebases_probe_root(tables, &board, 0, &best, &found));
      CHECK(found.wdl == wdl && found.has_dtz && found.dtz == dtz);
      CHECK(is_same(best, found.best_move ? plain(game, found.best_move, board.layout) : NO_MOVE));
      checked++;
    } else {
      CHECK(tabiya_tablebases_probe_wdl(tables, &board) == TABIYA_NO_WDL);
    }
    tabiya_game_free(game);
  }
  CHECK(checked >= 100);
  fclose(file);
}

/* The game would end at a repetition or after fifty moves. */
static void root_moves_mate(const char *fen) {
  tabiya_game *game = new_game(fen);
  while (state_of(game).outcome == TABIYA_OUTCOME_NONE) {
    tabiya_bitboards board = bitboards_of(game, TABIYA_LAYOUT_A1_MSB);
    tabiya_move move;
    OK(tabiya_tablebases_probe_root(tables, &board, board_of(game).halfmove_clock, &best, NULL));
    OK(tabiya_game_find_move(game, best.from_square, best.to_square, best.promotion, &move));
    OK(tabiya_game_play(game, move));
  }
  CHECK(state_of(game).outcome == TABIYA_OUTCOME_CHECKMATE);
  tabiya_game_free(game);
}

static void rules_and_refusals(void) {
  CHECK(probe_root("8/8/8/4k3/8/8/8/KBN5 w", 0) == TABIYA_OK && found.wdl == TABIYA_WDL_WIN);
  CHECK(probe_root("8/8/8/4k3/8/8/8/KBN5 w", 90) == TABIYA_OK && found.wdl == TABIYA_WDL_CURSED_WIN);
  CHECK(probe_root("8/8/8/4k3/8/8/8/KBN5 w", 65536) == TABIYA_OK && found.wdl == TABIYA_WDL_CURSED_WIN);
  CHECK(probe_root("R3k3/8/4K3/8/8/8/8/8 b", 0) == TABIYA_OK && found.wdl == TABIYA_WDL_LOSS && is_same(best, NO_MOVE));
  CHECK(probe_root("7k/8/8/Pp6/8/8/8/7K w - b6", 0) == TABIYA_OK && found.wdl == TABIYA_WDL_WIN);
  FAILS(probe_root("4k2r/8/8/8/8/8/8/4K3 w k", 0), INVALID_ARGUMENT, "castling");
  FAILS(probe_root("4k3/8/8/8/8/8/PPP5/4K3 w", 0), IO, "KPPPvK");
}

/* Hosts name the square behind every double step, whether or not a pawn can capture there. */
static void random_boards_agree_with_games(void) {
  static const int32_t codes[12] = {1, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 14};
  tabiya_game *game = new_game(START);
  int accepted = 0;
  for (int round = 0; round < 600; round++) {
    tabiya_board board = {.size = sizeof board, .en_passant = 40 + random_bits() % 8};
    tabiya_bitboards sets = {.size = sizeof sets, .en_passant = board.en_passant};
    board.squares[board.en_passant - 8] = codes[6];
    board.squares[round % 2 ? (board.en_passant - 8) ^ 1 : random_bits() % 64] = codes[round % 2 ? 0 : round % 5];
    board.squares[random_bits() % 64] = codes[5];
    board.squares[random_bits() % 64] = codes[11];
    OK(tabiya_bitboards_read_squares(&sets, board.squares, 1, codes));
    found.wdl = TABIYA_NO_WDL;
    if (tabiya_game_set_board(game, &board, 0) == TABIYA_OK) OK(tabiya_tablebases_probe(tables, game, &found)), accepted++;
    CHECK(tabiya_tablebases_probe_wdl(tables, &sets) == found.wdl);
  }
  CHECK(accepted > 300 && accepted < 600);
  tabiya_game_free(game);
}

static void run_tests(char **arguments) {
  special_book_moves();
  if (!arguments[0]) return;
  CHECK(chdir(arguments[0]) == 0);
  lines_of_a_real_book("polyglot/performance.bin");
  OK(tabiya_tablebases_open("syzygy/3-4", &tables));
  expected_results("syzygy/expected/shakmaty_chess.csv", "%127[^,],%d,%d");
  expected_results("syzygy/expected/endgame.epd", "%127[^,],wdl_table %*d; wdl %d; dtz %d");
  root_moves_mate("8/8/8/4k3/8/8/8/KBN5 w");
  root_moves_mate("8/8/8/2rk4/8/8/8/KQ6 w");
  root_moves_mate("4k3/8/8/8/8/8/4P3/4K3 w");
  rules_and_refusals();
  random_boards_agree_with_games();
  tabiya_tablebases_free(tables);
}
