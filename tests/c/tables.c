/* Books and tablebases. The arguments are a book and the directory of the four-man tables. */
#include "harness.h"

static tabiya_summary searched(tabiya_engine *engine, const char *fen) {
  tabiya_game *game = new_game(fen);
  tabiya_report *result;
  OK(tabiya_engine_search(engine, game, LIMITS(.depth = 2), NULL, NULL, &result));
  tabiya_summary summary = summary_of(result);
  tabiya_report_free(result);
  tabiya_game_free(game);
  return summary;
}

static void books(const char *path, const char *directory) {
  tabiya_book *book;
  tabiya_book_move moves[TABIYA_MOVES_CAPACITY] = {{.size = sizeof moves[0]}};
  size_t count;
  tabiya_game *game = new_game(START);
  FAILS(tabiya_book_open("no such book", &book), IO, "no such book");
  FAILS(tabiya_book_open(directory, &book), IO, "directory");
  OK(tabiya_book_open(path, &book));
  OK(tabiya_book_moves(book, game, moves, COUNT(moves), &count));
  CHECK(count > 1);
  for (size_t i = 0; i < count; i++) {
    CHECK(moves[i].weight > 0 && (i == 0 || moves[i].weight <= moves[i - 1].weight));
    OK(tabiya_game_play(game, moves[i].move));
    OK(tabiya_game_take_back(game, 1));
  }
  OK(tabiya_game_set_fen(game, MOST_MOVES, 0));
  OK(tabiya_book_moves(book, game, NULL, 0, &count));
  CHECK(count == 0);

  tabiya_engine *engine = new_engine();
  OK(tabiya_engine_set_book(engine, book));
  tabiya_book_free(book);
  CHECK(searched(engine, START).from_book && has_option(engine, "OwnBook", "true"));
  OK(tabiya_engine_set_book(engine, NULL));
  CHECK(!searched(engine, START).from_book && has_option(engine, "OwnBook", "false"));
  tabiya_engine_free(engine);
  tabiya_game_free(game);
}

static tabiya_tablebases *tables;
static tabiya_probe found = {.size = sizeof found};

static tabiya_status probe(const char *fen) {
  tabiya_game *game = new_game(fen);
  tabiya_status status = tabiya_tablebases_probe(tables, game, &found);
  tabiya_game_free(game);
  return status;
}

static void best_moves_mate(const char *fen) {
  tabiya_game *game = new_game(fen);
  for (int32_t wdl = TABIYA_WDL_WIN; state_of(game).outcome == TABIYA_OUTCOME_NONE; wdl = -wdl) {
    OK(tabiya_tablebases_probe(tables, game, &found));
    CHECK(found.wdl == wdl && found.has_dtz && found.dtz * wdl > 0);
    OK(tabiya_game_play(game, found.best_move));
  }
  CHECK(state_of(game).outcome == TABIYA_OUTCOME_CHECKMATE);
  tabiya_game_free(game);
}

static void tablebases(const char *directory) {
  uint32_t pieces;
  FAILS(tabiya_tablebases_open("no such tables", &tables), IO, "no such tables");
  OK(tabiya_tablebases_open(directory, &tables));
  OK(tabiya_tablebases_max_pieces(tables, &pieces));
  CHECK(pieces == 4);
  best_moves_mate("8/8/8/4k3/8/8/8/KBN5 w");
  OK(probe("8/8/8/4k3/8/8/8/KBN5 w - - 90 100"));
  CHECK(found.wdl == TABIYA_WDL_CURSED_WIN);
  OK(probe("k7/8/8/8/8/8/P7/K7 w"));
  CHECK(found.wdl == TABIYA_WDL_DRAW && found.dtz == 0);
  FAILS(probe("4k3/8/8/8/8/8/8/4K2R w K"), INVALID_ARGUMENT, "castling");
  FAILS(probe(MOST_MOVES), INVALID_ARGUMENT, "men");
  FAILS(probe("4k3/8/8/8/8/8/PPP5/4K3 w"), IO, "KPPPvK");
  tabiya_tablebases_free(tables);
}

static void tablebases_from_memory(const char *directory) {
  static char bytes[2][1 << 14];
  const char *names[] = {"KRvK.rtbw", "KRvK.rtbz"}, *const ending = "8/8/8/4k3/8/8/8/KR6 w";
  const void *starts[] = {bytes[0], bytes[1]};
  size_t sizes[2];
  for (int i = 0; i < 2; i++) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", directory, names[i]);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    sizes[i] = fread(bytes[i], 1, sizeof bytes[i], file);
    fclose(file);
  }
  FAILS(tabiya_tablebases_from_memory(names + 1, starts + 1, sizes + 1, 1, &tables), INVALID_ARGUMENT, "no WDL");
  FAILS(tabiya_tablebases_from_memory(names, starts + 1, sizes + 1, 1, &tables), INVALID_DATA, "magic number");
  OK(tabiya_tablebases_from_memory(names, starts, sizes, 2, &tables));
  bytes[1][100] ^= 1;
  best_moves_mate(ending);

  tabiya_engine *engine = new_engine();
  OK(tabiya_engine_set_tablebases(engine, tables));
  tabiya_tablebases_free(tables);
  CHECK(searched(engine, ending).tablebase_hits > 0);
  OK(tabiya_engine_set_tablebases(engine, NULL));
  CHECK(searched(engine, ending).tablebase_hits == 0);
  tabiya_engine_free(engine);
  FAILS(tabiya_tablebases_from_memory(names, starts, sizes, 2, &tables), INVALID_DATA, "'KRvK.rtbz'");
}

static void run_tests(char **arguments) {
  books(arguments[0], arguments[1]);
  tablebases(arguments[1]);
  tablebases_from_memory(arguments[1]);
}
