/* Every move gets the same share of the clock, and thinks until that is gone. */
#include "legacy.h"

long long plan_time(long long left, long long increment, int move_number) {
  long long share = left / 25 + increment;
  (void)move_number;
  return 1 + (share < left / 2 ? share : left / 2);
}

int may_deepen(long long elapsed, result_t so_far) {
  (void)elapsed, (void)so_far;
  return 1;
}
