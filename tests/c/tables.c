/* Books and tablebases. The arguments are a book and the directory of the four-man tables. */
#include "harness.h"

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
  tabiya_book_free(book);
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

static void run_tests(char **arguments) {
  books(arguments[0], arguments[1]);
  tablebases(arguments[1]);
}
