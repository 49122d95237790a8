/* Lists the games of a PGN file, each with its main line and its last position.
 * Usage: read_games [FILE] */
#include <stdio.h>
#include <stdlib.h>

#include "tabiya.h"

static const char SAMPLE[] =
    "[White \"Fool\"] [Black \"Scholar\"] 1. f3?! e5 2. g4 (2. e4 {is safer}) Qh4# 0-1\n"
    "[White \"Careless\"] 1. e4 e5 2. Ke3 *\n"
    "[White \"Patient\"] 1. d4 d5 1/2-1/2\n";

static void check(tabiya_status status) {
  if (status != TABIYA_OK) {
    fprintf(stderr, "error: %s\n", tabiya_last_error());
    exit(EXIT_FAILURE);
  }
}

/* Too little room gives the length, so a capacity of 0 asks for it. */
static void print_tag(const tabiya_pgn *pgn, const char *name) {
  size_t length = 0;
  tabiya_pgn_get_tag(pgn, name, NULL, 0, &length);
  char *value = malloc(length + 1);
  check(tabiya_pgn_get_tag(pgn, name, value, length + 1, NULL));
  if (length > 0) printf("%s: %s\n", name, value);
  free(value);
}

static void print_main_line(const tabiya_pgn *pgn) {
  size_t count = 0;
  tabiya_pgn_items(pgn, NULL, 0, &count);
  tabiya_pgn_item *items = calloc(count + 1, sizeof *items);
  if (items) TABIYA_INIT(items[0]);
  check(tabiya_pgn_items(pgn, items, count, &count));
  for (size_t i = 0; i < count; i++) {
    if (items[i].depth == 0 && items[i].san[0]) printf("%s ", items[i].san);
  }
  free(items);
}

int main(int argc, char **argv) {
  tabiya_reader *reader;
  tabiya_game *game;
  char fen[TABIYA_FEN_CAPACITY];
  check(argc > 1 ? tabiya_reader_open(argv[1], &reader)
                 : tabiya_reader_from_memory(SAMPLE, strlen(SAMPLE), &reader));
  check(tabiya_game_new(&game));

  for (;;) {
    tabiya_pgn *pgn;
    tabiya_status status = tabiya_reader_next_pgn(reader, &pgn);
    if (status == TABIYA_ERROR_INVALID_DATA) {
      printf("Broken: %s\n\n", tabiya_last_error());
      continue;
    }
    check(status);
    if (!pgn) break;

    print_tag(pgn, "White");
    print_tag(pgn, "Black");
    print_tag(pgn, "Result");
    print_main_line(pgn);
    check(tabiya_pgn_game(pgn, TABIYA_PGN_MAIN_LINE, game));
    check(tabiya_game_get_fen(game, 0, fen, sizeof fen, NULL));
    printf("\n%s\n\n", fen);
    tabiya_pgn_free(pgn);
  }

  tabiya_game_free(game);
  tabiya_reader_free(reader);
  return EXIT_SUCCESS;
}
