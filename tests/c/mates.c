/* The mate solver's verdicts. */
#include "harness.h"

#define MATE_IN_FOUR "8/8/8/8/2Np4/3N4/k1K5/8 w"
#define MATED_IN_ONE "7k/8/6K1/8/8/8/8/R7 b"

static tabiya_engine *engine;
static tabiya_summary summary;
static tabiya_line line;

/* Returns the outcome at the end of the best line. */
static uint32_t solve(const char *fen, const tabiya_limits *limits) {
  tabiya_game *game = new_game(fen);
  tabiya_report *result;
  OK(tabiya_engine_search(engine, game, limits, NULL, NULL, &result));
  summary = summary_of(result);
  TABIYA_INIT(line);
  OK(tabiya_report_line(result, 0, &line));
  for (uint32_t i = 0; i < line.move_count; i++) OK(tabiya_game_play(game, line.moves[i]));
  uint32_t outcome = state_of(game).outcome;

  /* A host whose header ends before the verdict. */
  tabiya_summary older = {.size = offsetof(tabiya_summary, mate_verdict), .mate_verdict = 77};
  OK(tabiya_report_summary(result, &older));
  CHECK(older.best_move == line.moves[0] && older.mate_verdict == 77);
  tabiya_report_free(result);
  tabiya_game_free(game);
  return outcome;
}

static void run_tests(char **arguments) {
  (void)arguments;
  engine = new_engine();
  CHECK(solve(MATE_IN_FOUR, LIMITS(.mate = 6, .flags = TABIYA_LIMITS_SHORTEST_MATE)) ==
        TABIYA_OUTCOME_CHECKMATE);
  CHECK(summary.mate_verdict == TABIYA_MATE_SHORTEST && summary.no_mate_within == 3);
  CHECK(line.score_kind == TABIYA_SCORE_MATE && line.score == 4 && line.move_count == 7);

  solve(MATE_IN_FOUR, LIMITS(.mate = 3));
  CHECK(summary.mate_verdict == TABIYA_MATE_NONE && summary.no_mate_within == 3);

  CHECK(solve(MATED_IN_ONE, LIMITS(.mate = UINT32_MAX)) == TABIYA_OUTCOME_CHECKMATE);
  CHECK(summary.mate_verdict == TABIYA_MATE_SHORTEST && line.score == -1);

  solve(START, LIMITS(.mate = 20, .nodes = 5000));
  CHECK(summary.mate_verdict == TABIYA_MATE_UNKNOWN && summary.no_mate_within < 20);

  solve(MATE_IN_FOUR, LIMITS(.depth = 2, .flags = TABIYA_LIMITS_SHORTEST_MATE));
  CHECK(summary.mate_verdict == TABIYA_MATE_NOT_ASKED && summary.no_mate_within == 0);
  tabiya_engine_free(engine);
}
