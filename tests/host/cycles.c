/* A host that makes, uses and frees engines all day. */
#include "../c/harness.h"
#include "process.h"

static void ignore_line(void *user_data, const char *line) {
  CHECK(!user_data && line);
}

/* The cycles end a search in each way: by its limit, by a stop, and by freeing what runs it. */
static void cycle(int number) {
  tabiya_game *game = new_game(KIWIPETE);
  tabiya_engine *engine = new_engine();
  tabiya_protocol *protocol;
  tabiya_search *search;
  tabiya_report *result;
  OK(tabiya_engine_set_option(engine, "Threads", number % 2 ? "2" : "1"));
  OK(tabiya_engine_start(engine, game, LIMITS(.depth = number % 3 ? 0 : 2), NULL, NULL, &search));
  if (number % 3 == 1) OK(tabiya_search_stop(search));
  if (number % 3 != 2) OK(tabiya_search_wait(search, TABIYA_FOREVER, NULL));
  tabiya_engine_free(engine);
  OK(tabiya_search_wait(search, 0, &result));
  OK(tabiya_game_play(game, summary_of(result).best_move));
  tabiya_report_free(result);
  tabiya_search_free(search);
  tabiya_game_free(game);
  if (number % 10 == 0) {
    OK(tabiya_protocol_new(ignore_line, NULL, &protocol));
    OK(tabiya_protocol_send(protocol, "uci\ngo infinite"));
    tabiya_protocol_free(protocol);
  }
}

static void run_tests(char **arguments) {
  (void)arguments;
  long threads = holdings().threads;
  for (int number = 0; number < repeats(60); number++) cycle(number);
  await_threads(threads);
  struct holdings before = holdings();
  for (int number = 0; number < repeats(1000); number++) cycle(number);
  CHECK(is_flat_since(before));
}
