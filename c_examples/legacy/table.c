/* A hash table with one place for each key, which is always replaced. */
#include <stdlib.h>
#include <string.h>

#include "legacy.h"

typedef struct {
  uint64_t key;
  move_t move;
  short score;
  signed char depth, bound;
} slot_t;

static slot_t *slots;
static size_t slot_count;

int resize_table(int megabytes) {
  size_t count = 1;
  while (2 * count * sizeof(slot_t) <= (size_t)megabytes << 20) count *= 2;
  slot_t *fresh = calloc(count, sizeof(slot_t));
  if (!fresh) return 0;
  free(slots);
  slots = fresh;
  slot_count = count;
  return 1;
}

void clear_table(void) {
  memset(slots, 0, slot_count * sizeof(slot_t));
}

void age_table(void) {}

void prefetch_entry(uint64_t key) {
  (void)key;
}

static int nearer_mate(int score, int plies) {
  return score >= SLOWEST_MATE ? score + plies : score <= -SLOWEST_MATE ? score - plies : score;
}

int probe_entry(uint64_t key, int ply, entry_t *entry) {
  const slot_t *slot = &slots[key & (slot_count - 1)];
  if (slot->key != key) return 0;
  *entry = (entry_t){slot->move, nearer_mate(slot->score, -ply), slot->depth, slot->bound};
  return 1;
}

void store_entry(uint64_t key, int ply, entry_t entry) {
  short score = (short)nearer_mate(entry.score, ply);
  slots[key & (slot_count - 1)] = (slot_t){key, entry.move, score, entry.depth, entry.bound};
}
