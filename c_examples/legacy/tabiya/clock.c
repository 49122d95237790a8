#include "glue.h"

enum { OVERHEAD_MS = 10 };

static tabiya_time_budget budget;

long long plan_time(long long left, long long increment, int move_number) {
  tabiya_limits limits = {.size = sizeof limits, .clock_ms = left, .increment_ms = increment};
  require(tabiya_time_budget_init(&budget, &limits, OVERHEAD_MS, move_number) == TABIYA_OK);
  return 1 + budget.hard_ms;
}

int may_deepen(long long elapsed, result_t so_far) {
  return tabiya_time_budget_allows_iteration(&budget, elapsed, so_far.move, so_far.score, 0);
}
