/* A host that blocks signals after it has made its engines, to take them by sigwait. */
#define _POSIX_C_SOURCE 200809L
#include <signal.h>

#include "../c/harness.h"

static const int ASYNCHRONOUS[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGPIPE, SIGVTALRM};
static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
static atomic_int evaluations[3], lines;

static sigset_t asynchronous(void) {
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < COUNT(ASYNCHRONOUS); i++) sigaddset(&set, ASYNCHRONOUS[i]);
  sigaddset(&set, SIGRTMIN);
  return set;
}

/* The harness's first thread only waits, and is to take no signal. */
__attribute__((constructor)) static void block_on_the_first_thread(void) {
  sigset_t set = asynchronous();
  pthread_sigmask(SIG_BLOCK, &set, NULL);
}

static void check_mask(int blocks) {
  sigset_t mask;
  CHECK(pthread_sigmask(SIG_BLOCK, NULL, &mask) == 0);
  for (size_t i = 0; i < COUNT(ASYNCHRONOUS); i++) CHECK(sigismember(&mask, ASYNCHRONOUS[i]) == blocks);
  for (size_t i = 0; i < COUNT(FAULTS); i++) CHECK(!sigismember(&mask, FAULTS[i]));
  CHECK(sigismember(&mask, SIGRTMIN) == blocks);
}

static int32_t evaluate(void *count, const tabiya_bitboards *board) {
  (void)board;
  if (!atomic_exchange((atomic_int *)count, 1)) check_mask(1);
  return 0;
}

static void hear_line(void *user_data, const char *line) {
  (void)user_data, (void)line;
  check_mask(1);
  lines++;
}

static void run_tests(char **arguments) {
  (void)arguments;
  sigset_t set = asynchronous();
  CHECK(pthread_sigmask(SIG_UNBLOCK, &set, NULL) == 0);

  tabiya_game *game = new_game(START);
  tabiya_engine *engine = new_engine();
  tabiya_protocol *protocol;
  void *counts[] = {&evaluations[0], &evaluations[1], &evaluations[2]};
  OK(tabiya_engine_set_option(engine, "Threads", "3"));
  OK(tabiya_engine_set_evaluation(engine, evaluate, 0, counts, COUNT(counts)));
  OK(tabiya_engine_start(engine, game, LIMITS(.flags = TABIYA_LIMITS_INFINITE), NULL, NULL, NULL));
  OK(tabiya_protocol_new(hear_line, NULL, &protocol));
  OK(tabiya_protocol_send(protocol, "setoption name Threads value 2\nisready"));
  while (!evaluations[0] || !evaluations[1] || !evaluations[2] || !lines) sleep_ms(1);
  check_mask(0);

  CHECK(pthread_sigmask(SIG_BLOCK, &set, NULL) == 0);
  for (size_t i = 0; i < COUNT(ASYNCHRONOUS); i++) {
    int taken;
    CHECK(kill(getpid(), ASYNCHRONOUS[i]) == 0);
    CHECK(sigwait(&set, &taken) == 0 && taken == ASYNCHRONOUS[i]);
  }
  tabiya_protocol_free(protocol);
  tabiya_engine_free(engine);
  tabiya_game_free(game);
}
