/* Times the engine's selection scan against the library's pickers, on random scores that no branch
 * predictor can learn. Each way copies the same list first, as a generator would write it.
 * Usage: time_pickers [ROUNDS [TABIYA_CPU_ VALUE]] */
#include "timing.h"

enum { LISTS = 4096, LONGEST = 35 };
enum { SCAN, WIDE, NARROW, BARE, STRIDED, STRIDED_AS_SCAN, WAYS };

static int32_t wide[LISTS][LONGEST];
static int16_t narrow[LISTS][LONGEST];
static move_t moves[LONGEST];
static struct scored_move {
  move_t move;
  int32_t score;
} structs[LISTS][LONGEST];
static uint32_t cpu;

/* It gives a digest of the moves in their order. */
static inline uint32_t pick(int way, int number, int count, int picks) {
  list_t list;
  tabiya_picker picker;
  int16_t keys[64];
  uint32_t digest = 0;
  if (way >= STRIDED) {
    struct scored_move own[LONGEST];
    uint32_t ties = way == STRIDED ? TABIYA_TIES_HIGHER_INDEX : TABIYA_TIES_SELECTION_SCAN;
    memcpy(own, structs[number], sizeof own);
    require(tabiya_picker_init_strided(&picker, &own[0].score, sizeof own[0].score, sizeof own[0], count, ties, cpu) == TABIYA_OK);
    while (picks--) digest = 3 * digest + own[tabiya_picker_next(&picker)].move;
    return digest;
  }
  memcpy(list.moves, moves, sizeof moves);
  if (way <= WIDE) memcpy(list.scores, wide[number], sizeof wide[number]);
  if (way == NARROW) memcpy(keys, narrow[number], sizeof narrow[number]);
  list.count = count;
  if (way == SCAN) {
    start_picking(&list);
    while (picks--) digest = 3 * digest + pick_move(&list);
  } else if (way == BARE) {
    for (int i = 0; i < 64; i++) keys[i] = INT16_MIN;
    for (int i = 0; i < count; i++) keys[i] = (int16_t)(narrow[number][i] * 64 + i);
    while (picks--) {
      int index = tabiya_greatest_key(keys) & 63;
      keys[index] = INT16_MIN;
      digest = 3 * digest + list.moves[index];
    }
  } else {
    require((way == WIDE ? tabiya_picker_init_i32(&picker, list.scores, count, cpu)
                         : tabiya_picker_init_i16(&picker, keys, count, cpu)) == TABIYA_OK);
    while (picks--) digest = 3 * digest + list.moves[tabiya_picker_next(&picker)];
  }
  return digest;
}

/* Not static, so that `make count-pickers` finds it by its name. */
__attribute__((noinline)) uint32_t pick_from_all_lists(int way, int count, int picks) {
  uint32_t digest = 0;
  for (int number = 0; number < LISTS; number++) digest += pick(way, number, count, picks);
  return digest;
}

/* Prints the median of each way, and half the distance between its quartiles. */
static int time_row(int count, int picks, int rounds) {
  static double times[WAYS][MOST_ROUNDS];
  /* The last line compares each with the next. */
  uint32_t digests[WAYS] = {0};
  for (int round = 0; round < rounds; round++) {
    for (int way = 0; way < WAYS; way++) {
      double began = now_ns();
      digests[way] += pick_from_all_lists(way, count, picks);
      times[way][round] = (now_ns() - began) / LISTS;
    }
  }
  printf("| %d of %d |", picks, count);
  for (int way = 0; way < WAYS; way++) {
    double median = print_median(times[way], rounds, 1);
    way == SCAN ? printf(" |") : printf(" (%.1fx) |", times[SCAN][rounds / 2] / median);
  }
  printf("\n");
  return memcmp(digests, digests + 1, sizeof digests - sizeof digests[0]) == 0;
}

int main(int argc, char **argv) {
  int rounds = read_rounds(argc > 1 ? argv[1] : NULL);
  cpu = argc > 2 ? (uint32_t)atoi(argv[2]) : tabiya_cpu_best();
  /* No two scores of a list are equal, since the scan breaks ties in its own way. */
  for (int number = 0; number < LISTS; number++) {
    char is_taken[1024] = {0};
    for (int i = 0; i < LONGEST; i++) {
      int score = rand() % 1024;
      while (is_taken[score]) score = rand() % 1024;
      is_taken[score] = 1;
      wide[number][i] = narrow[number][i] = (int16_t)(score - 512);
      moves[i] = (move_t)i + 1;
      structs[number][i] = (struct scored_move){moves[i], wide[number][i]};
    }
  }
  printf("| ns a list, %s | Selection scan | 32-bit | 16-bit | Bare maximum | Strided | Strided, ties of a scan |\n",
         tabiya_cpu_name(cpu));
  if (time_row(35, 35, rounds) && time_row(35, 3, rounds) && time_row(35, 1, rounds) && time_row(4, 4, rounds)) {
    return EXIT_SUCCESS;
  }
  return fprintf(stderr, "the pickers disagree\n"), EXIT_FAILURE;
}
