/* Engines that search at once do not touch each other. */
#include "../c/harness.h"

enum { ENGINES = 16 };

static pthread_barrier_t all_are_searching;

struct task {
  int number, is_in_company, has_met;
  tabiya_summary summary;
};

static void meet_the_others(void *data, const tabiya_report *report) {
  struct task *task = data;
  if (!task->is_in_company || task->has_met++) return;
  CHECK(!summary_of(report).is_final);
  pthread_barrier_wait(&all_are_searching);
}

static void *search(void *data) {
  struct task *task = data;
  tabiya_game *game = new_game(START);
  tabiya_engine *engine = new_engine();
  tabiya_report *result;
  tabiya_move moves[TABIYA_MOVES_CAPACITY];
  size_t count;
  OK(tabiya_game_legal_moves(game, moves, COUNT(moves), &count));
  OK(tabiya_game_play(game, moves[task->number]));
  OK(tabiya_engine_set_option(engine, "Evaluation", task->number % 2 ? "classical" : "nnue"));
  OK(tabiya_engine_set_option(engine, "MultiPV", task->number % 3 ? "1" : "2"));
  OK(tabiya_engine_search(engine, game, LIMITS(.depth = 6), meet_the_others, task, &result));
  task->summary = summary_of(result);
  OK(tabiya_game_play(game, task->summary.best_move));
  tabiya_report_free(result);
  tabiya_engine_free(engine);
  tabiya_game_free(game);
  return NULL;
}

static void run_tests(char **arguments) {
  (void)arguments;
  struct task together[ENGINES];
  pthread_t threads[ENGINES];
  CHECK(pthread_barrier_init(&all_are_searching, NULL, ENGINES) == 0);
  for (int i = 0; i < ENGINES; i++) {
    together[i] = (struct task){.number = i, .is_in_company = 1};
    CHECK(pthread_create(&threads[i], NULL, search, &together[i]) == 0);
  }
  for (int i = 0; i < ENGINES; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  for (int i = 0; i < ENGINES; i++) {
    struct task alone = {.number = i};
    search(&alone);
    CHECK(alone.summary.nodes == together[i].summary.nodes);
    CHECK(alone.summary.best_move == together[i].summary.best_move);
  }
}
