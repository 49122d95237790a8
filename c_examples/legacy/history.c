/* The history heuristic of old: count cutoffs, and halve all counts when one grows too great. */
#include <string.h>

#include "legacy.h"

enum { SCALE = 8, MOST = 512 * SCALE };

static int history[2][4096];

void clear_history(void) {
  memset(history, 0, sizeof history);
}

int history_score(int side, move_t move) {
  return (history[side][SQUARES(move)] + SCALE - 1) / SCALE;
}

void learn_cutoff(int side, move_t best, const move_t *tried, int count, int depth) {
  (void)tried, (void)count;
  history[side][SQUARES(best)] += depth * depth;
  while (history[side][SQUARES(best)] > MOST) {
    for (int i = 0; i < 4096; i++) history[side][i] /= 2;
  }
}
