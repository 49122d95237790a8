/* A game in the terminal. You have the side to move; it ends with the input.
 * Usage: play [FEN [ELO]] */
#include <stdio.h>
#include <stdlib.h>

#include "tabiya.h"

static void check(tabiya_status status) {
  if (status != TABIYA_OK) {
    fprintf(stderr, "error: %s\n", tabiya_last_error());
    exit(EXIT_FAILURE);
  }
}

static void set_level(tabiya_engine *engine, const char *elo) {
  if (tabiya_engine_set_option(engine, "UCI_Elo", elo) == TABIYA_OK) {
    printf("Level: %s\n", elo);
  } else {
    printf("%s\n", tabiya_last_error());
  }
}

/* Prints the outcome, if there is one. */
static int is_over(const tabiya_game *game) {
  tabiya_state state;
  TABIYA_INIT(state);
  check(tabiya_game_state(game, &state));
  if (state.outcome == TABIYA_OUTCOME_CHECKMATE) {
    printf("%s is mated.\n", state.side_to_move == TABIYA_WHITE ? "White" : "Black");
  } else if (state.outcome != TABIYA_OUTCOME_NONE) {
    printf("The game is drawn.\n");
  }
  return state.outcome != TABIYA_OUTCOME_NONE;
}

static void prompt(const tabiya_game *game) {
  tabiya_board board;
  TABIYA_INIT(board);
  check(tabiya_game_get_board(game, &board));
  for (int rank = 7; rank >= 0; rank--) {
    printf("%d ", rank + 1);
    for (int file = 0; file < 8; file++) {
      printf(" %c", ".PNBRQK  pnbrqk"[board.squares[TABIYA_SQUARE(file, rank)]]);
    }
    printf("\n");
  }
  printf("   a b c d e f g h\n%s> ", board.side_to_move == TABIYA_WHITE ? "White" : "Black");
  fflush(stdout);
}

static void reply(tabiya_engine *engine, tabiya_game *game) {
  tabiya_limits limits;
  tabiya_summary summary;
  tabiya_report *result;
  char san[TABIYA_MOVE_TEXT_CAPACITY];
  TABIYA_INIT(limits);
  TABIYA_INIT(summary);
  limits.move_time_ms = 2000;
  check(tabiya_engine_search(engine, game, &limits, NULL, NULL, &result));
  check(tabiya_report_summary(result, &summary));
  tabiya_report_free(result);
  check(tabiya_game_format_move(game, summary.best_move, TABIYA_NOTATION_SAN, san, sizeof san, NULL));
  check(tabiya_game_play(game, summary.best_move));
  printf("Tabiya plays %s\n", san);
}

/* Goes back to your last turn, whether or not the engine has replied. */
static void take_back(tabiya_game *game) {
  tabiya_state state;
  TABIYA_INIT(state);
  check(tabiya_game_state(game, &state));
  if (state.plies == 0) {
    printf("There is no move to take back.\n");
  } else {
    check(tabiya_game_take_back(game, state.plies % 2 ? 1 : 2));
  }
}

int main(int argc, char **argv) {
  tabiya_game *game;
  tabiya_engine *engine;
  check(tabiya_game_new(&game));
  if (argc > 1) check(tabiya_game_set_fen(game, argv[1], 0));
  check(tabiya_engine_new(&engine));
  check(tabiya_engine_set_option(engine, "UCI_LimitStrength", "true"));
  set_level(engine, argc > 2 ? argv[2] : "1200");
  printf("Type a move such as Nf3 or g1f3, or: back, level ELO, quit\n");

  char word[64];
  tabiya_move move;
  is_over(game);
  for (prompt(game); scanf("%63s", word) == 1 && strcmp(word, "quit") != 0; prompt(game)) {
    if (strcmp(word, "back") == 0) {
      take_back(game);
    } else if (strcmp(word, "level") == 0) {
      if (scanf("%63s", word) == 1) set_level(engine, word);
    } else if (is_over(game)) {
      continue;
    } else if (tabiya_game_parse_move(game, word, &move) != TABIYA_OK) {
      printf("%s\n", tabiya_last_error());
    } else {
      check(tabiya_game_play(game, move));
      if (is_over(game)) continue;
      reply(engine, game);
      is_over(game);
    }
  }
  printf("\n");
  tabiya_engine_free(engine);
  tabiya_game_free(game);
  return EXIT_SUCCESS;
}
