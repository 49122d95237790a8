/* A selection scan: find the best of what is left, and swap it to the front. */
#include "legacy.h"

void start_picking(list_t *list) {
  list->picked = 0;
}

move_t pick_move(list_t *list) {
  int first = list->picked, best = first;
  if (first == list->count) return 0;
  int32_t best_score = list->scores[first];
  for (int i = first + 1; i < list->count; i++) {
    if (list->scores[i] > best_score) {
      best_score = list->scores[i];
      best = i;
    }
  }
  move_t move = list->moves[best];
  list->moves[best] = list->moves[first];
  list->scores[best] = list->scores[first];
  list->picked++;
  return move;
}
