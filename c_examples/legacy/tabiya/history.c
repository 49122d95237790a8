#include "glue.h"

enum { SLOTS = 4096 };

static int16_t history[2][SLOTS];

void clear_history(void) {
  memset(history, 0, sizeof history);
}

int history_score(int side, move_t move) {
  return history[side][SQUARES(move)] / (TABIYA_HISTORY_LIMIT / 512);
}

void learn_cutoff(int side, move_t best, const move_t *tried, int count, int depth) {
  uint32_t slots[MAX_MOVES];
  for (int i = 0; i < count; i++) slots[i] = SQUARES(tried[i]);
  tabiya_history_update(history[side], SLOTS, SQUARES(best), count ? slots : NULL, count, depth);
}
