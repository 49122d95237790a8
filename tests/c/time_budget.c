/* Time management for a host's own search. No clock runs here: the times are arguments. */
#include "harness.h"

static tabiya_time_budget budget_of(const tabiya_limits *limits, uint32_t overhead_ms, uint32_t move_number) {
  tabiya_time_budget budget;
  memset(&budget, 0x5a, sizeof budget);
  OK(tabiya_time_budget_init(&budget, limits, overhead_ms, move_number));
  return budget;
}

static void shares_of_the_clock(void) {
  tabiya_time_budget usual = budget_of(LIMITS(.clock_ms = 60000), 0, 1);
  CHECK(usual.soft_ms > 600 && usual.soft_ms < 6000 && usual.hard_ms > usual.soft_ms && usual.hard_ms < 30000);
  CHECK(budget_of(LIMITS(.clock_ms = 60000, .increment_ms = 1000), 0, 1).soft_ms > usual.soft_ms);
  CHECK(budget_of(LIMITS(.clock_ms = 60000, .moves_to_go = 2), 0, 1).soft_ms > 5 * usual.soft_ms);
  CHECK(budget_of(LIMITS(.clock_ms = 60000), 0, 40).soft_ms > usual.soft_ms);
  CHECK(budget_of(LIMITS(.clock_ms = 61000), 1000, 1).soft_ms == usual.soft_ms);
  CHECK(budget_of(LIMITS(.clock_ms = 60000, .move_time_ms = 7), 0, 1).hard_ms == 7);
  CHECK(budget_of(LIMITS(.clock_ms = 100, .increment_ms = 9000, .moves_to_go = 1), 20, 1).hard_ms < 80);
  CHECK(budget_of(LIMITS(.clock_ms = -5), 0, 1).hard_ms == 0);
  tabiya_time_budget fixed = budget_of(LIMITS(.move_time_ms = 500), 0, 1);
  CHECK(fixed.soft_ms == INT64_MAX && fixed.hard_ms == 500);
  CHECK(tabiya_time_budget_allows_iteration(&fixed, 499, 1, 0, 0));
  CHECK(!tabiya_time_budget_allows_iteration(&fixed, 500, 1, 0, 0));
  tabiya_time_budget endless = budget_of(LIMITS(.clock_ms = 100, .flags = TABIYA_LIMITS_INFINITE), 0, 1);
  CHECK(endless.hard_ms == INT64_MAX && budget_of(LIMITS(.depth = 3), 0, 1).hard_ms == INT64_MAX);
  CHECK(tabiya_time_budget_allows_iteration(&endless, INT64_MAX, 1, 0, 100));
}

/* The time from which no ninth iteration begins, if the eighth ends like this. */
static int64_t patience(uint32_t last_move, int32_t last_score, uint32_t percent) {
  tabiya_time_budget budget = budget_of(LIMITS(.clock_ms = 60000), 0, 1);
  for (int depth = 1; depth < 8; depth++) CHECK(tabiya_time_budget_allows_iteration(&budget, depth, 7, 30, percent));
  for (int64_t elapsed = 0;; elapsed += 10) {
    tabiya_time_budget copy = budget;
    if (!tabiya_time_budget_allows_iteration(&copy, elapsed, last_move, last_score, percent)) return elapsed;
    CHECK(elapsed < budget.hard_ms);
  }
}

static void an_unsettled_search_gets_longer(void) {
  int64_t settled = patience(7, 30, 0);
  CHECK(settled < budget_of(LIMITS(.clock_ms = 60000), 0, 1).soft_ms);
  CHECK(patience(8, 30, 0) > settled && patience(7, -20, 0) > settled && patience(7, 90, 0) == settled);
  CHECK(patience(7, 30, 20) > settled && patience(7, 30, 99) < settled);
}

/* However long each move thinks, the flag never falls. */
static void whole_games(void) {
  for (uint32_t period = 0; period <= 40; period += 40) {
    int64_t clock = 60000;
    for (uint32_t move = 1; move <= 200; move++) {
      uint32_t to_go = period ? period - (move - 1) % period : 0;
      clock -= budget_of(LIMITS(.clock_ms = clock, .increment_ms = 20, .moves_to_go = to_go), 10, move).hard_ms + 10;
      CHECK(clock > 0);
      clock += 20 + (to_go == 1 ? 60000 : 0);
    }
  }
}

static void run_tests(char **arguments) {
  (void)arguments;
  CHECK(sizeof(tabiya_time_budget) == 128);
  shares_of_the_clock();
  an_unsettled_search_gets_longer();
  whole_games();
}
