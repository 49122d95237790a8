/* What callbacks may do, and freeing while they do it. */
#include "harness.h"

#include <dirent.h>

#define ENDLESS LIMITS(.flags = TABIYA_LIMITS_INFINITE)

static tabiya_game *game;

struct host {
  tabiya_engine *engine;
  tabiya_protocol *protocol;
  tabiya_search *_Atomic search;
  tabiya_report *kept;
  atomic_int calls, starts, finals;
};

static void await(atomic_int *counter, int least) {
  while (*counter < least) sleep_ms(1);
}

static int count_threads(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = 0;
  CHECK(tasks);
  while (readdir(tasks)) count++;
  closedir(tasks);
  return count;
}

static void count_calls(void *data, const tabiya_report *report) {
  struct host *host = data;
  host->calls++;
  host->finals += summary_of(report).is_final;
}

static void poll_wait_and_stop(void *data, const tabiya_report *report) {
  struct host *host = data;
  tabiya_report *result;
  int32_t centipawns;
  while (!host->search) sleep_ms(1);
  CHECK(host->finals == 0 && polled(host->search).nodes == summary_of(report).nodes);
  FAILS(tabiya_search_wait(host->search, TABIYA_FOREVER, NULL), BUSY, "callback");
  FAILS(tabiya_engine_search(host->engine, game, ENDLESS, NULL, NULL, &result), BUSY, "callback");
  OK(tabiya_engine_evaluate(host->engine, game, &centipawns));
  OK(tabiya_search_stop(host->search));
  if (summary_of(report).is_final) {
    OK(tabiya_engine_set_option(host->engine, "Threads", "2"));
    OK(tabiya_report_clone(report, &host->kept));
  }
  count_calls(host, report);
}

static void a_callback_polls_and_stops_but_cannot_wait(void) {
  struct host host = {.engine = new_engine()};
  tabiya_search *search;
  OK(tabiya_engine_start(host.engine, game, ENDLESS, poll_wait_and_stop, &host, &search));
  host.search = search;
  OK(tabiya_search_wait(search, TABIYA_FOREVER, NULL));
  CHECK(host.finals == 1 && host.calls > 1 && has_option(host.engine, "Threads", "2"));
  tabiya_engine_free(host.engine);
  /* Both outlive their engine. */
  CHECK(polled(search).best_move == summary_of(host.kept).best_move);
  tabiya_search_free(search);
  tabiya_report_free(host.kept);
}

static void start_the_next(void *data, const tabiya_report *report) {
  struct host *host = data;
  if (!summary_of(report).is_final) return;
  CHECK(summary_of(report).search_id == (uint64_t)++host->finals);
  tabiya_status status = tabiya_engine_start(host->engine, game, LIMITS(.depth = 1), start_the_next, host, NULL);
  if (status != TABIYA_OK) FAILS(status, BUSY, "being freed");
  host->starts += status == TABIYA_OK;
}

static void freeing_ends_a_chain_of_searches(void) {
  for (int round = 0; round < 10; round++) {
    struct host host = {.engine = new_engine(), .starts = 1};
    OK(tabiya_engine_set_option(host.engine, "Threads", round % 2 ? "2" : "1"));
    OK(tabiya_engine_start(host.engine, game, LIMITS(.depth = 1), start_the_next, &host, NULL));
    await(&host.finals, round);
    tabiya_engine_free(host.engine);
    CHECK(host.finals == host.starts);
  }
}

static void *search_until_stopped(void *data) {
  struct host *host = data;
  OK(tabiya_engine_search(host->engine, game, ENDLESS, count_calls, host, &host->kept));
  return NULL;
}

static void freeing_releases_blocked_threads(void) {
  struct host hosts[3] = {0};
  pthread_t threads[COUNT(hosts)];
  for (size_t i = 0; i < COUNT(hosts); i++) {
    hosts[i].engine = new_engine();
    CHECK(pthread_create(&threads[i], NULL, search_until_stopped, &hosts[i]) == 0);
  }
  for (size_t i = 0; i < COUNT(hosts); i++) {
    await(&hosts[i].calls, 1);
    CHECK(hosts[i].finals == 0);
    tabiya_engine_free(hosts[i].engine);
    CHECK(hosts[i].finals == 1 && pthread_join(threads[i], NULL) == 0);
    CHECK(summary_of(hosts[i].kept).best_move != TABIYA_NO_MOVE);
    tabiya_report_free(hosts[i].kept);
  }
}

static void free_the_engine(void *data, const tabiya_report *report) {
  struct host *host = data;
  tabiya_engine_free(host->engine);
  count_calls(host, report);
}

static void a_callback_frees_its_engine(void) {
  struct host host = {.engine = new_engine()};
  OK(tabiya_engine_set_option(host.engine, "Threads", "2"));
  OK(tabiya_engine_search(host.engine, game, ENDLESS, free_the_engine, &host, &host.kept));
  CHECK(host.calls == 1 && summary_of(host.kept).is_final);
  tabiya_report_free(host.kept);
}

static void go_again(void *data, const char *line) {
  struct host *host = data;
  if (strstr(line, "bestmove") != line) return;
  tabiya_status status = tabiya_protocol_send(host->protocol, "go depth 1");
  if (status != TABIYA_OK) FAILS(status, INVALID_ARGUMENT, "being freed");
  host->finals++;
}

static void free_the_protocol(void *data, const char *line) {
  struct host *host = data;
  CHECK(strstr(line, "id name") == line);
  tabiya_protocol_free(host->protocol);
  host->calls++;
}

static void count_null_moves(void *data, const char *line) {
  ((struct host *)data)->finals += strcmp(line, "bestmove 0000") == 0;
}

static void protocols_end_in_every_way(void) {
  struct host host = {0};
  uint32_t has_ended;
  OK(tabiya_protocol_new(go_again, &host, &host.protocol));
  OK(tabiya_protocol_send(host.protocol, "uci\r\ngo depth 1\n"));
  await(&host.finals, 5);
  OK(tabiya_protocol_has_ended(host.protocol, &has_ended));
  CHECK(!has_ended);
  tabiya_protocol_free(host.protocol);

  host.finals = 0;
  OK(tabiya_protocol_new(count_null_moves, &host, &host.protocol));
  OK(tabiya_protocol_send(host.protocol, "uci\nposition startpos moves e2e4 \xff\ngo depth 1"));
  await(&host.finals, 1);
  OK(tabiya_protocol_send(host.protocol, "quit"));
  for (; !has_ended; sleep_ms(1)) OK(tabiya_protocol_has_ended(host.protocol, &has_ended));
  OK(tabiya_protocol_finish(host.protocol));
  tabiya_protocol_free(host.protocol);

  static struct host last;
  OK(tabiya_protocol_new(free_the_protocol, &last, &last.protocol));
  OK(tabiya_protocol_send(last.protocol, "uci"));
  await(&last.calls, 1);
}

static void *fail_elsewhere(void *unused) {
  CHECK(strcmp(tabiya_last_error(), "") == 0);
  FAILS(tabiya_engine_new(NULL), INVALID_ARGUMENT, "`engine`");
  return unused;
}

static void each_thread_has_its_own_message(void) {
  pthread_t thread;
  FAILS(tabiya_game_new(NULL), INVALID_ARGUMENT, "`game`");
  CHECK(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0 && pthread_join(thread, NULL) == 0);
  CHECK(strstr(tabiya_last_error(), "`game`"));
}

static void run_tests(char **arguments) {
  (void)arguments;
  int threads = count_threads();
  game = new_game(START);
  a_callback_polls_and_stops_but_cannot_wait();
  freeing_ends_a_chain_of_searches();
  freeing_releases_blocked_threads();
  a_callback_frees_its_engine();
  protocols_end_in_every_way();
  each_thread_has_its_own_message();
  tabiya_game_free(game);
  while (count_threads() > threads) sleep_ms(1);
}
