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

/* The host's own blocks lie between the tables, and must not pin them. */
static void tables_go_back_to_the_system(void) {
  void *kept[8];
  long resident = holdings().resident_bytes;
  for (size_t i = 0; i < COUNT(kept); i++) {
    tabiya_engine *engine = new_engine();
    OK(tabiya_engine_set_option(engine, "Hash", "28"));
    CHECK(holdings().resident_bytes > resident + (20 << 20) && (kept[i] = malloc(4 << 20)));
    tabiya_engine_free(engine);
    CHECK(is_watched() || holdings().resident_bytes < resident + (12 << 20));
  }
  for (size_t i = 0; i < COUNT(kept); i++) free(kept[i]);
}

static void run_tests(char **arguments) {
  (void)arguments;
  long threads = holdings().threads;
  for (int number = 0; number < repeats(60); number++) cycle(number);
  await_threads(threads);
  struct holdings before = holdings();
  for (int number = 0; number < repeats(1000); number++) cycle(number);
  CHECK(is_flat_since(before));
  tables_go_back_to_the_system();
}
