/* Times tabiya_evaluator_score against a node of Tabiya's own search. The boards are those that this
 * engine's search evaluates, and those that Tabiya's does, each in their order.
 * Usage: time_evaluator [ROUNDS [NODES]] */
#include "timing.h"

enum { LEGACY, TABIYA, SEARCHES, MOST_BOARDS = 1 << 19 };

static const char *const fens[] = {BENCH_POSITIONS};
static tabiya_evaluator *evaluator;
static tabiya_engine *engine;
static uint64_t nodes_each;
static struct record {
  tabiya_bitboards boards[MOST_BOARDS];
  int count;
} records[SEARCHES];

static int32_t record_and_score(void *user_data, const tabiya_bitboards *board) {
  struct record *record = user_data;
  if (record->count < MOST_BOARDS) {
    record->boards[record->count] = *board;
    record->boards[record->count++].size = sizeof *board;
  }
  return tabiya_evaluator_score(evaluator, board);
}

int evaluate(const board_t *board, pawn_cache_t *cache) {
  tabiya_bitboards bitboards = {0};
  to_bitboards(board, &bitboards);
  (void)cache;
  return record_and_score(&records[LEGACY], &bitboards);
}

long long now_ms(void) {
  return 0;
}

static void run_legacy_search(void) {
  static game_t game;
  init_bits();
  init_attacks();
  init_keys();
  require(configure_search(16, 1));
  for (size_t i = 0; i < sizeof fens / sizeof fens[0]; i++) {
    require(read_fen(&game.board, fens[i]));
    think(&game, (limits_t){.nodes = (long long)nodes_each});
  }
}

/* It gives the nanoseconds of a node. */
static double run_tabiya_search(void) {
  tabiya_limits limits = {.size = sizeof limits, .nodes = nodes_each};
  tabiya_summary summary = {.size = sizeof summary};
  tabiya_report *report;
  tabiya_game *game;
  uint64_t nodes = 0;
  require(tabiya_game_new(&game) == TABIYA_OK && tabiya_engine_reset(engine) == TABIYA_OK);
  double began = now_ns();
  for (size_t i = 0; i < sizeof fens / sizeof fens[0]; i++) {
    require(tabiya_game_set_fen(game, fens[i], 0) == TABIYA_OK);
    require(tabiya_engine_search(engine, game, &limits, NULL, NULL, &report) == TABIYA_OK);
    require(tabiya_report_summary(report, &summary) == TABIYA_OK);
    nodes += summary.nodes;
    tabiya_report_free(report);
  }
  tabiya_game_free(game);
  return (now_ns() - began) / (double)nodes;
}

/* It gives the nanoseconds of a call. */
static double replay(const struct record *record) {
  double began = now_ns();
  for (int i = 0; i < record->count; i++) {
    require(tabiya_evaluator_score(evaluator, &record->boards[i]) != TABIYA_NO_SCORE);
  }
  return (now_ns() - began) / record->count;
}

int main(int argc, char **argv) {
  static double nodes[MOST_ROUNDS], calls[SEARCHES][MOST_ROUNDS], ratios[SEARCHES][MOST_ROUNDS];
  int rounds = read_rounds(argc > 1 ? argv[1] : NULL);
  nodes_each = argc > 2 && atoi(argv[2]) > 0 ? (uint64_t)atoi(argv[2]) : 50000;
  require(tabiya_evaluator_new(&evaluator) == TABIYA_OK && tabiya_engine_new(&engine) == TABIYA_OK);
  run_legacy_search();
  require(tabiya_engine_set_evaluation(engine, record_and_score, LAYOUT, (void *[]){&records[TABIYA]}, 1) == TABIYA_OK);
  run_tabiya_search();
  require(tabiya_engine_set_evaluation(engine, NULL, 0, NULL, 0) == TABIYA_OK);
  for (int round = 0; round < rounds; round++) {
    nodes[round] = run_tabiya_search();
    for (int search = 0; search < SEARCHES; search++) {
      calls[search][round] = replay(&records[search]);
      ratios[search][round] = calls[search][round] / nodes[round];
    }
  }
  printf("| %s | Boards | ns | In nodes |\n| A node of Tabiya's search | |", tabiya_cpu_name(tabiya_cpu_best()));
  print_median(nodes, rounds, 0);
  printf(" | 1 |\n");
  for (int search = 0; search < SEARCHES; search++) {
    printf("| A call, on the boards of %s search | %d |", search == LEGACY ? "the example's" : "Tabiya's", records[search].count);
    print_median(calls[search], rounds, 0);
    printf(" |");
    print_median(ratios[search], rounds, 2);
    printf(" |\n");
  }
  tabiya_engine_free(engine);
  tabiya_evaluator_free(evaluator);
  return EXIT_SUCCESS;
}
