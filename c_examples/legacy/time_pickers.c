/* Times the engine's selection scan against the library's pickers, on random scores that no branch
 * predictor can learn. Each way copies the same list first, as a generator would write it.
 * Usage: time_pickers [ROUNDS [TABIYA_CPU_ VALUE]] */
#include <time.h>

#include "tabiya/glue.h"

enum { LISTS = 4096, LONGEST = 35, MOST_ROUNDS = 999 };
enum { SCAN, WIDE, NARROW, BARE, WAYS };

static int32_t wide[LISTS][LONGEST];
static int16_t narrow[LISTS][LONGEST];
static move_t moves[LONGEST];
static uint32_t cpu;

/* It gives a digest of the moves in their order. */
static inline uint32_t pick(int way, int number, int count, int picks) {
  list_t list;
  tabiya_picker picker;
  int16_t keys[64];
  uint32_t digest = 0;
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

static double now_ns(void) {
  static time_t first_second;
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  if (!first_second) first_second = now.tv_sec;
  return 1e9 * (double)(now.tv_sec - first_second) + (double)now.tv_nsec;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Prints the median of each way, and half the distance between its quartiles. */
static int time_row(int count, int picks, int rounds) {
  static double times[WAYS][MOST_ROUNDS];
  /* The last line compares each with the next. */
  uint32_t digests[WAYS] = {0};
  for (int round = 0; round < rounds; round++) {
    for (int way = 0; way < WAYS; way++) {
      double began = now_ns();
      for (int number = 0; number < LISTS; number++) digests[way] += pick(way, number, count, picks);
      times[way][round] = (now_ns() - began) / LISTS;
    }
  }
  printf("| %d of %d |", picks, count);
  for (int way = 0; way < WAYS; way++) {
    double *sorted = times[way];
    qsort(sorted, rounds, sizeof *sorted, ascending);
    printf(" %.1f ± %.1f", sorted[rounds / 2], (sorted[3 * rounds / 4] - sorted[rounds / 4]) / 2);
    way == SCAN ? printf(" |") : printf(" (%.1fx) |", times[SCAN][rounds / 2] / sorted[rounds / 2]);
  }
  printf("\n");
  return memcmp(digests, digests + 1, sizeof digests - sizeof digests[0]) == 0;
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 51;
  cpu = argc > 2 ? (uint32_t)atoi(argv[2]) : tabiya_cpu_best();
  if (rounds < 1 || rounds > MOST_ROUNDS) return fprintf(stderr, "ROUNDS is 1 to %d\n", MOST_ROUNDS), EXIT_FAILURE;
  /* No two scores of a list are equal, since the scan breaks ties in its own way. */
  for (int number = 0; number < LISTS; number++) {
    char is_taken[1024] = {0};
    for (int i = 0; i < LONGEST; i++) {
      int score = rand() % 1024;
      while (is_taken[score]) score = rand() % 1024;
      is_taken[score] = 1;
      wide[number][i] = narrow[number][i] = (int16_t)(score - 512);
      moves[i] = (move_t)i + 1;
    }
  }
  printf("| ns a list, %s | Selection scan | 32-bit | 16-bit | Bare maximum |\n",
         tabiya_cpu_name(cpu));
  if (time_row(35, 35, rounds) && time_row(35, 3, rounds) && time_row(35, 1, rounds) && time_row(4, 4, rounds)) {
    return EXIT_SUCCESS;
  }
  return fprintf(stderr, "the pickers disagree\n"), EXIT_FAILURE;
}
