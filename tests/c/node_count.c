/* Prints the nodes of a search, for a comparison with Rust's. The arguments are a FEN and a depth. */
#include "harness.h"

static void run_tests(char **arguments) {
  tabiya_game *game = new_game(arguments[0]);
  tabiya_engine *engine;
  tabiya_report *result;
  OK(tabiya_engine_new(&engine));
  OK(tabiya_engine_search(engine, game, LIMITS(.depth = (uint32_t)atoi(arguments[1])), NULL, NULL, &result));
  printf("%lu", (unsigned long)summary_of(result).nodes);
  tabiya_report_free(result);
  tabiya_engine_free(engine);
  tabiya_game_free(game);
}
