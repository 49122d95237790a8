/* The transposition table, history tables and the bare maximum. */
#include "layouts.h"

enum { SLOWEST_MATE = 999000, MATE = 1000000, ENTRIES = 65536 };

static tabiya_table *table;

static void store(uint64_t key, uint32_t ply, uint32_t move, int32_t score, int32_t depth, uint32_t bound) {
  tabiya_table_store(table, key, ply, &(tabiya_table_entry){move, score, depth, bound});
}

static int holds(uint64_t key, uint32_t ply, uint32_t move, int32_t score, int32_t depth, uint32_t bound) {
  tabiya_table_entry got, wanted = {move, score, depth, bound};
  return tabiya_table_probe(table, key, ply, &got) && memcmp(&got, &wanted, sizeof got) == 0;
}

static void entries(void) {
  CHECK(!tabiya_table_probe(table, 0, 0, NULL) && tabiya_table_used(table) == 0);
  store(0, 0, 0, 0, 0, TABIYA_BOUND_EXACT);
  CHECK(holds(0, 0, 0, 0, 0, TABIYA_BOUND_EXACT));
  for (int bit = 0; bit < 64; bit++) CHECK(!tabiya_table_probe(table, UINT64_C(1) << bit, 0, NULL));
  store(1, 0, UINT32_MAX, INT32_MIN, INT32_MIN, TABIYA_BOUND_UPPER);
  store(2, 9, 7, INT32_MAX, INT32_MAX, TABIYA_BOUND_LOWER);
  store(3, 0, 7, 0, 0, 3);
  CHECK(holds(1, 0, UINT32_MAX, INT32_MIN, -128, TABIYA_BOUND_UPPER));
  CHECK(holds(2, 0, 7, INT32_MAX, 127, TABIYA_BOUND_LOWER) && !tabiya_table_probe(table, 3, 0, NULL));
  for (int sign = -1; sign <= 1; sign += 2) {
    store(4, 5, 7, sign * (MATE - 8), 1, TABIYA_BOUND_EXACT);
    CHECK(holds(4, 2, 7, sign * (MATE - 5), 1, TABIYA_BOUND_EXACT));
    store(4, 5, 7, sign * SLOWEST_MATE, 1, TABIYA_BOUND_EXACT);
    CHECK(holds(4, 4, 7, sign * (SLOWEST_MATE + 1), 1, TABIYA_BOUND_EXACT));
    store(4, 5, 0, sign * (SLOWEST_MATE - 1), 1, TABIYA_BOUND_EXACT);
    CHECK(holds(4, 2, 7, sign * (SLOWEST_MATE - 1), 1, TABIYA_BOUND_EXACT));
  }
  store(5, 0, 7, 10, 9, TABIYA_BOUND_LOWER);
  store(5, 0, 8, 20, 5, TABIYA_BOUND_LOWER);
  CHECK(holds(5, 0, 7, 10, 9, TABIYA_BOUND_LOWER));
  tabiya_table_age(table);
  store(5, 0, 8, 20, 5, TABIYA_BOUND_LOWER);
  CHECK(holds(5, 0, 8, 20, 5, TABIYA_BOUND_LOWER));
  tabiya_table_clear(table);
  CHECK(!tabiya_table_probe(table, 5, 0, NULL));
}

/* Small numbers are the poorest keys that a host could have. */
static void replacement(void) {
  enum { DEEP = 1000 };
  uint64_t key = DEEP;
  for (uint64_t deep = 0; deep < DEEP; deep++) store(deep, 0, 1, 0, 10, TABIYA_BOUND_EXACT);
  for (int searches = 0; searches <= 3; searches += 3) {
    int kept = 0;
    for (int i = 0; i < searches; i++) tabiya_table_age(table);
    CHECK(searches == 0 || tabiya_table_used(table) == 0);
    for (int i = 0; i < 3 * ENTRIES; i++) store(key++, 0, 1, 0, 1, TABIYA_BOUND_EXACT);
    for (uint64_t deep = 0; deep < DEEP; deep++) kept += tabiya_table_probe(table, deep, 0, NULL);
    CHECK(kept == (searches ? 0 : DEEP) && tabiya_table_used(table) == 1000);
  }
}

/* The threads fight over a few keys, and each entry can be told to be whole. */
static void *contend(void *thread) {
  for (uint64_t i = 0; i < 100000; i++) {
    uint64_t dice = mixed(i * 4 + (uintptr_t)thread), key = dice % 3;
    uint32_t move = (uint32_t)(dice >> 32) | 1;
    tabiya_table_entry got;
    tabiya_table_prefetch(table, key);
    store(key, 0, move, (move + key) % 5000, move % 100, TABIYA_BOUND_EXACT);
    if (tabiya_table_probe(table, key = i % 3, 0, &got)) {
      CHECK(got.score == (int32_t)((got.best_move + key) % 5000) && got.depth == (int32_t)(got.best_move % 100));
    }
  }
  return NULL;
}

static void tables(void) {
  pthread_t threads[4];
  FAILS(tabiya_table_new(0, 0, &table), INVALID_ARGUMENT, "`megabytes` is 0");
  FAILS(tabiya_table_new(1, -1, &table), INVALID_ARGUMENT, "`slowest_mate` is -1");
  FAILS(tabiya_table_new(UINT32_MAX, 0, &table), OUT_OF_RESOURCES, "MB");
  OK(tabiya_table_new(1, SLOWEST_MATE, &table));
  entries();
  replacement();
  tabiya_table_free(table);
  OK(tabiya_table_new(3, 0, &table));
  store(9, 5, 7, MATE, 1, TABIYA_BOUND_EXACT);
  CHECK(holds(9, 2, 7, MATE, 1, TABIYA_BOUND_EXACT));
  for (uintptr_t i = 0; i < COUNT(threads); i++) CHECK(pthread_create(&threads[i], NULL, contend, (void *)i) == 0);
  for (size_t i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
  tabiya_table_free(table);
}

static void histories(void) {
  int16_t history[5] = {0};
  const uint32_t tried[] = {1, 4, UINT32_MAX, 2};
  tabiya_history_update(history, 4, 2, tried, COUNT(tried), 3);
  CHECK(memcmp(history, (int16_t[]){0, -384, 384, 0, 0}, sizeof history) == 0);
  tabiya_history_update(history, 4, 0, NULL, 0, INT32_MIN);
  CHECK(history[0] == 128);
  for (int i = 0; i < 200; i++) tabiya_history_update(history, 4, 2, tried, 1, INT32_MAX);
  CHECK(history[1] == -TABIYA_HISTORY_LIMIT && history[2] == TABIYA_HISTORY_LIMIT);
  CHECK(tabiya_history_adjust(8192, 100) == 8242 && tabiya_history_adjust(8192, -100) == 8042);
  CHECK(tabiya_history_adjust(INT16_MAX, INT32_MIN) == -TABIYA_HISTORY_LIMIT);
  CHECK(tabiya_history_adjust(INT16_MIN, 0) == -TABIYA_HISTORY_LIMIT);
}

static void greatest_keys(void) {
  int16_t room[65], *keys = room + 1;
  for (int place = 0; place < 64; place++) {
    int16_t greatest = (int16_t)(INT16_MIN + 1040 * place + 15);
    for (int i = 0; i < 64; i++) keys[i] = (int16_t)(INT16_MIN + (int)(random_bits() % (1040 * place + 15)));
    keys[place] = greatest;
    CHECK(tabiya_greatest_key(keys) == greatest);
  }
}

static void run_tests(char **arguments) {
  (void)arguments;
  CHECK(sizeof(tabiya_table_entry) == 16);
  tables();
  histories();
  greatest_keys();
}
