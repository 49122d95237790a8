/* What the programs that time a part share. */
#include <time.h>

#include "tabiya/glue.h"

enum { MOST_ROUNDS = 999 };

/* The processor time of all threads, which other programs disturb less than the wall clock. */
static inline double now_ns(void) {
  return 1e9 * (double)clock() / CLOCKS_PER_SEC;
}

static inline int read_rounds(const char *argument) {
  int rounds = argument ? atoi(argument) : 31;
  if (rounds < 1 || rounds > MOST_ROUNDS) fprintf(stderr, "ROUNDS is 1 to %d\n", MOST_ROUNDS), exit(EXIT_FAILURE);
  return rounds;
}

static inline int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Prints the median and half the distance between the quartiles, and gives the median. */
static inline double print_median(double *values, int count, int decimals) {
  qsort(values, count, sizeof *values, ascending);
  printf(" %.*f ± %.*f", decimals, values[count / 2], decimals, (values[3 * count / 4] - values[count / 4]) / 2);
  return values[count / 2];
}
