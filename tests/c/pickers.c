/* The picker over the caller's scores, on every tier, and over a position. */
#include "harness.h"

static uint32_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 32);
}

/* A strict descent of `count` valid indices can only be the one right order. */
static void check_drains(tabiya_picker *picker, const int32_t *scores, size_t count) {
  int32_t last = -1;
  for (size_t picked = 0; picked < count; picked++) {
    int32_t i = tabiya_picker_next(picker);
    CHECK(i >= 0 && (size_t)i < count);
    CHECK(last < 0 || scores[i] < scores[last] || (scores[i] == scores[last] && i < last));
    last = i;
  }
  CHECK(tabiya_picker_next(picker) == -1 && tabiya_picker_next(picker) == -1);
}

/* What the tie order is named for: it picks from `first` on, and gives the move's original index. */
static int32_t selection_scan(int32_t *scores, int32_t *indices, size_t first, size_t count) {
  size_t best = first;
  for (size_t i = first + 1; i < count; i++) {
    if (scores[i] > scores[best]) best = i;
  }
  int32_t index = indices[best];
  scores[best] = scores[first], indices[best] = indices[first];
  return index;
}

/* The scores are at the end of packed structs, with three bytes of a move before each. */
static void check_strided(uint32_t cpu, const int32_t *scores, size_t count, size_t size) {
  size_t stride = 3 + size;
  char *structs = calloc(count * stride + 3 * !count, 1);
  int32_t left[TABIYA_MOVES_CAPACITY], indices[TABIYA_MOVES_CAPACITY];
  tabiya_picker picker;
  for (size_t i = 0; i < count; i++) {
    int16_t narrow = (int16_t)scores[i];
    memcpy(structs + i * stride + 3, size == 2 ? (const void *)&narrow : &scores[i], size);
    left[i] = scores[i], indices[i] = (int32_t)i;
  }
  OK(tabiya_picker_init_strided(&picker, structs + 3, size, stride, count, TABIYA_TIES_HIGHER_INDEX, cpu));
  check_drains(&picker, scores, count);
  OK(tabiya_picker_init_strided(&picker, structs + 3, size, stride, count, TABIYA_TIES_SELECTION_SCAN, cpu));
  free(structs);
  for (size_t i = 0; i < count; i++) CHECK(tabiya_picker_next(&picker) == selection_scan(left, indices, i, count));
  CHECK(tabiya_picker_next(&picker) == -1 && tabiya_picker_next(&picker) == -1);
}

/* The lists are on the heap and of the exact size, for valgrind to see a read past their end. */
static void check_list(uint32_t cpu, size_t count, int64_t least, int64_t most) {
  int32_t *wide = malloc(count * sizeof *wide);
  int16_t *narrow = malloc(count * sizeof *narrow);
  tabiya_picker picker;
  for (size_t i = 0; i < count; i++) {
    int64_t choices[] = {least, most, least + next_random() % (most - least + 1)};
    wide[i] = (int32_t)choices[next_random() % 8 < 2 ? next_random() % 2 : 2];
    narrow[i] = (int16_t)wide[i];
  }
  OK(tabiya_picker_init_i32(&picker, wide, count, cpu));
  /* A list may be left unfinished. */
  for (uint32_t picks = next_random() % 6; picks > 0; picks--) tabiya_picker_next(&picker);
  if (least >= INT16_MIN && most <= INT16_MAX) {
    OK(tabiya_picker_init_i16(&picker, narrow, count, cpu));
    check_drains(&picker, wide, count);
  }
  OK(tabiya_picker_init_i32(&picker, wide, count, cpu));
  check_drains(&picker, wide, count);
  int is_narrow = least >= INT16_MIN && most <= INT16_MAX && count % 2;
  if (count <= 40 || (count == TABIYA_MOVES_CAPACITY && cpu == TABIYA_CPU_AUTO)) check_strided(cpu, wide, count, is_narrow ? 2 : 4);
  free(wide);
  free(narrow);
}

static void scores_of_any_number_and_range(uint32_t cpu) {
  const size_t long_counts[] = {218, 255, 256, 257, 258, TABIYA_MOVES_CAPACITY, 511, 512, 513, 2000};
  const int64_t ranges[][2] = {
      {0, 0},      {-512, -512}, {-512, 511},         {-513, 511},         {-512, 512},
      {-2, 2},     {INT16_MIN, INT16_MAX},            {-4194304, 4194303}, {-4194305, 4194303},
      {-4194304, 4194304},       {INT32_MIN, INT32_MIN},                   {INT32_MIN, INT32_MAX}};
  for (size_t r = 0; r < COUNT(ranges); r++) {
    for (size_t count = 0; count <= 66; count++) check_list(cpu, count, ranges[r][0], ranges[r][1]);
    for (size_t i = 0; i < COUNT(long_counts); i++) check_list(cpu, long_counts[i], ranges[r][0], ranges[r][1]);
  }
}

static void every_tier(void) {
  tabiya_picker picker = {{0}};
  CHECK(tabiya_picker_next(&picker) == -1);
  FAILS(tabiya_picker_init_i16(&picker, NULL, 0, 99), INVALID_ARGUMENT, "`cpu`");
  for (uint32_t cpu = TABIYA_CPU_AUTO; cpu <= TABIYA_CPU_NEON; cpu++) {
    if (tabiya_picker_init_i16(&picker, NULL, 0, cpu) == TABIYA_OK) {
      scores_of_any_number_and_range(cpu);
    } else {
      CHECK(cpu > TABIYA_CPU_SCALAR && cpu != tabiya_cpu_best());
    }
  }
}

static void each_move_is_picked_once(void) {
  tabiya_game *game = new_game(MOST_MOVES);
  tabiya_move legal[TABIYA_MOVES_CAPACITY], picked[TABIYA_MOVES_CAPACITY];
  size_t legal_count, count;
  OK(tabiya_game_legal_moves(game, legal, COUNT(legal), &legal_count));
  OK(tabiya_game_pick_moves(game, legal[100], legal[200], 0, picked, COUNT(picked), &count));
  CHECK(legal_count == 218 && count == 218 && picked[0] == legal[100]);
  for (size_t i = 0; i < count; i++) {
    size_t times = 0;
    for (size_t j = 0; j < count; j++) times += picked[j] == legal[i];
    CHECK(times == 1);
  }
  tabiya_game_free(game);
}

static void moves_come_in_stages(void) {
  tabiya_game *game = new_game("7k/8/2p5/3p4/r5n1/1P5P/8/3QK3 w"), *other = new_game(START);
  tabiya_move hash = move_of(game, "Kf1"), killer = move_of(game, "h4"), moves[TABIYA_MOVES_CAPACITY];
  size_t count, unhinted_count;
  OK(tabiya_game_pick_moves(game, hash, killer, 0, moves, COUNT(moves), &count));
  CHECK(moves[0] == hash && moves[1] == move_of(game, "bxa4") && moves[4] == killer);
  CHECK(moves[count - 1] == move_of(game, "Qxd5"));
  OK(tabiya_game_pick_moves(game, move_of(other, "e4"), UINT32_MAX, 0, moves, COUNT(moves), &unhinted_count));
  CHECK(unhinted_count == count && moves[0] == move_of(game, "bxa4"));
  OK(tabiya_game_pick_moves(game, hash, killer, TABIYA_PICK_NOISY, moves, COUNT(moves), &count));
  CHECK(count == 4 && moves[0] == move_of(game, "bxa4"));
  tabiya_game_free(game);
  tabiya_game_free(other);
}

static void run_tests(char **arguments) {
  (void)arguments;
  every_tier();
  each_move_is_picked_once();
  moves_come_in_stages();
}
