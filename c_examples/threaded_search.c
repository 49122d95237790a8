/* Searches a position on two threads, and prints the lines as they come and then the move.
 * Usage: threaded_search [FEN] */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tabiya.h"

static void check(tabiya_status status) {
  if (status != TABIYA_OK) {
    fprintf(stderr, "error: %s\n", tabiya_last_error());
    exit(EXIT_FAILURE);
  }
}

/* Runs on the engine's thread, while main() waits and leaves the game alone. */
static void print_progress(void *game, const tabiya_report *report) {
  tabiya_summary summary;
  TABIYA_INIT(summary);
  check(tabiya_report_summary(report, &summary));
  if (summary.line_count == 0) return;

  tabiya_line line;
  TABIYA_INIT(line);
  check(tabiya_report_line(report, 0, &line));
  char text[TABIYA_LINE_CAPACITY * TABIYA_MOVE_TEXT_CAPACITY];
  check(tabiya_game_format_line(game, line.moves, line.move_count, TABIYA_NOTATION_NUMBERED_SAN,
                                text, sizeof text, NULL));
  printf("%s %2" PRIu32 "  %s %+5" PRId32 "  %9" PRIu64 " nodes  %s\n",
         summary.is_final ? "final" : "depth", line.depth,
         line.score_kind == TABIYA_SCORE_MATE ? "mate" : "cp", line.score, summary.nodes, text);
}

int main(int argc, char **argv) {
  /* Morphy against the Duke of Brunswick and Count Isouard, Paris 1858. */
  const char *fen = "rn2kb1r/p3qppp/2p2n2/1p2p1B1/2B1P3/1QN5/PPP2PPP/R3K2R w KQkq - 0 10";
  tabiya_game *game;
  check(tabiya_game_new(&game));
  check(tabiya_game_set_fen(game, argc > 1 ? argv[1] : fen, 0));

  tabiya_engine *engine;
  uint32_t cpu;
  check(tabiya_engine_new(&engine));
  check(tabiya_engine_set_option(engine, "Threads", "2"));
  check(tabiya_engine_cpu(engine, &cpu));
  printf("Tabiya %s on 2 threads with %s\n", tabiya_version(), tabiya_cpu_name(cpu));

  tabiya_limits limits;
  TABIYA_INIT(limits);
  limits.move_time_ms = 1000;
  limits.depth = 24;
  tabiya_report *result;
  check(tabiya_engine_search(engine, game, &limits, print_progress, game, &result));

  tabiya_summary summary;
  TABIYA_INIT(summary);
  check(tabiya_report_summary(result, &summary));
  if (summary.best_move == TABIYA_NO_MOVE) {
    printf("No move: %s\n", summary.outcome == TABIYA_OUTCOME_CHECKMATE ? "mate" : "stalemate");
  } else {
    char san[TABIYA_MOVE_TEXT_CAPACITY];
    check(tabiya_game_format_move(game, summary.best_move, TABIYA_NOTATION_SAN, san, sizeof san,
                                  NULL));
    printf("Best move: %s\n", san);
  }
  tabiya_report_free(result);
  tabiya_engine_free(engine);
  tabiya_game_free(game);
  return EXIT_SUCCESS;
}
