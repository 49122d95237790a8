#include "glue.h"

static tabiya_table *table;

int resize_table(int megabytes) {
  tabiya_table *fresh;
  if (tabiya_table_new(megabytes, SLOWEST_MATE, &fresh) != TABIYA_OK) return 0;
  tabiya_table_free(table);
  table = fresh;
  return 1;
}

void clear_table(void) {
  tabiya_table_clear(table);
}

void age_table(void) {
  tabiya_table_age(table);
}

void prefetch_entry(uint64_t key) {
  tabiya_table_prefetch(table, key);
}

int probe_entry(uint64_t key, int ply, entry_t *entry) {
  tabiya_table_entry found;
  if (!tabiya_table_probe(table, key, ply, &found)) return 0;
  *entry = (entry_t){found.best_move, found.score, found.depth, found.bound};
  return 1;
}

void store_entry(uint64_t key, int ply, entry_t entry) {
  tabiya_table_store(table, key, ply, &(tabiya_table_entry){entry.move, entry.score, entry.depth, entry.bound});
}
