/* The parts that a search calls at every node allocate nothing. The argument, if there is one, is
 * the directory of the four-man tables. */
#include "../c/layouts.h"
#include "process.h"

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static atomic_long allocations;

/* These take the place of the system's for the library too. */
void *malloc(size_t size) {
  allocations++;
  return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
  allocations++;
  return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
  allocations++;
  return __libc_realloc(block, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
  allocations++;
  return (*block = __libc_memalign(alignment, size)) == NULL;
}

static void run_tests(char **arguments) {
  const char *fens[] = {START, KIWIPETE, MOST_MOVES, "8/8/8/4k3/8/8/8/KBN5 w", "kn6/8/1K2N3/8/8/8/8/8 w",
                        "7k/8/8/Pp6/8/8/8/7K w - b6", "4k2r/8/8/8/8/8/8/4K3 w k"};
  const int32_t scores[12] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
  tabiya_bitboards boards[COUNT(fens)];
  tabiya_tablebases *tables = NULL;
  tabiya_evaluator *evaluator;
  tabiya_time_budget budget;
  tabiya_picker picker;
  if (arguments[0]) OK(tabiya_tablebases_open(arguments[0], &tables));
  for (size_t i = 0; i < COUNT(fens); i++) {
    tabiya_game *game = new_game(fens[i]);
    boards[i] = bitboards_of(game, i % LAYOUTS);
    /* The first probe of a table loads it. */
    if (tables) tabiya_tablebases_probe_wdl(tables, &boards[i]);
    tabiya_game_free(game);
  }
  long before = allocations;
  OK(tabiya_evaluator_new(&evaluator));
  CHECK(allocations > before || is_watched());

  before = allocations;
  for (size_t i = 0; i < COUNT(fens); i++) {
    CHECK(tabiya_evaluator_score(evaluator, &boards[i]) != TABIYA_NO_SCORE);
    if (tables) CHECK((tabiya_tablebases_probe_wdl(tables, &boards[i]) == TABIYA_NO_WDL) == (i < 3 || i == 6));
  }
  OK(tabiya_picker_init_strided(&picker, scores, 4, 4, COUNT(scores), TABIYA_TIES_SELECTION_SCAN, TABIYA_CPU_AUTO));
  CHECK(tabiya_picker_next(&picker) == 5);
  OK(tabiya_time_budget_init(&budget, LIMITS(.clock_ms = 9000), 0, 1));
  CHECK(tabiya_time_budget_allows_iteration(&budget, 1, 1, 0, 0));
  CHECK(allocations == before);
  tabiya_evaluator_free(evaluator);
  tabiya_tablebases_free(tables);
}
