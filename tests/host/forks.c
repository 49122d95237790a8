/* Children that are forked while the parent's threads search and hold the library's locks. */
#include "../c/harness.h"
#include "process.h"

#include <sys/wait.h>

#define INHERITED(call) FAILS(call, INVALID_ARGUMENT, "belongs to the parent process")

static tabiya_game *game;
static tabiya_engine *idle, *busy;
static tabiya_search *search;
static tabiya_protocol *protocol;
static atomic_int is_done;

static void ignore_line(void *user_data, const char *line) {
  CHECK(!user_data && line);
}

static void check_it_plays(tabiya_engine *engine) {
  tabiya_report *result;
  OK(tabiya_engine_search(engine, game, LIMITS(.depth = 3), NULL, NULL, &result));
  CHECK(summary_of(result).best_move == move_of(game, "Ra8#"));
  tabiya_report_free(result);
}

static void *hold_locks(void *unused) {
  while (!is_done) {
    OK(tabiya_engine_reset(idle));
    OK(tabiya_protocol_send(protocol, "isready"));
    polled(search);
  }
  return unused;
}

static void free_all(void) {
  tabiya_search_free(search);
  tabiya_protocol_free(protocol);
  tabiya_engine_free(busy);
  tabiya_engine_free(idle);
}

static void check_refusals(tabiya_engine *engine) {
  tabiya_report *report;
  char text[16];
  int32_t score;
  uint32_t cpu;
  size_t count;
  INHERITED(tabiya_engine_search(engine, game, LIMITS(.depth = 1), NULL, NULL, &report));
  INHERITED(tabiya_engine_start(engine, game, LIMITS(.depth = 1), NULL, NULL, NULL));
  INHERITED(tabiya_engine_stop(engine));
  INHERITED(tabiya_engine_reset(engine));
  INHERITED(tabiya_engine_set_option(engine, "Threads", "1"));
  INHERITED(tabiya_engine_get_option(engine, "Threads", text, sizeof text, NULL));
  INHERITED(tabiya_engine_list_options(engine, NULL, 0, &count));
  INHERITED(tabiya_engine_load_network(engine, "", 1));
  INHERITED(tabiya_engine_set_evaluation(engine, NULL, 0, NULL, 0));
  INHERITED(tabiya_engine_evaluate(engine, game, &score));
  INHERITED(tabiya_engine_cpu(engine, &cpu));
}

static void be_the_child(void) {
  tabiya_report *report;
  uint32_t has_ended;
  uint64_t id;
  alarm(60);
  CHECK(atexit(free_all) == 0);
  check_refusals(idle);
  check_refusals(busy);
  INHERITED(tabiya_search_wait(search, TABIYA_FOREVER, &report));
  INHERITED(tabiya_search_poll(search, &report));
  INHERITED(tabiya_search_stop(search));
  INHERITED(tabiya_search_ponder_hit(search));
  INHERITED(tabiya_search_id(search, &id));
  INHERITED(tabiya_protocol_send(protocol, "isready"));
  INHERITED(tabiya_protocol_finish(protocol));
  INHERITED(tabiya_protocol_has_ended(protocol, &has_ended));
  tabiya_engine *own = new_engine();
  OK(tabiya_engine_set_option(own, "Threads", "2"));
  check_it_plays(own);
  tabiya_engine_free(own);
  exit(EXIT_SUCCESS);
}

static void run_tests(char **arguments) {
  (void)arguments;
  /* Valgrind would count what the parent's threads hold as the child's leaks. */
  if (is_watched()) return;
  pthread_t holder;
  tabiya_game *start = new_game(START);
  game = new_game("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
  idle = new_engine();
  busy = new_engine();
  OK(tabiya_engine_set_option(idle, "Threads", "2"));
  OK(tabiya_engine_start(busy, start, LIMITS(.flags = TABIYA_LIMITS_INFINITE), NULL, NULL, &search));
  OK(tabiya_protocol_new(ignore_line, NULL, &protocol));
  CHECK(pthread_create(&holder, NULL, hold_locks, NULL) == 0);
  for (int round = 0; round < 30; round++) {
    int status;
    if (fork() == 0) be_the_child();
    CHECK(wait(&status) > 0 && status == 0);
  }
  is_done = 1;
  CHECK(pthread_join(holder, NULL) == 0 && !polled(search).is_final);
  check_it_plays(idle);
  free_all();
  tabiya_game_free(game);
  tabiya_game_free(start);
}
