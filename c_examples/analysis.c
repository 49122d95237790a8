/* Two engines analyse at once, three lines each, polled as a GUI's event loop would.
 * Usage: analysis [FEN] */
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

enum { PANES = 2, FRAMES = 10, FRAME_MS = 100 };

struct pane {
  const char *title;
  tabiya_engine *engine;
  tabiya_search *search;
  uint64_t shown_nodes;
};

/* Draws the newest report, if it is news. */
static void redraw(struct pane *pane, const tabiya_game *game) {
  tabiya_report *report;
  tabiya_summary summary;
  TABIYA_INIT(summary);
  check(tabiya_search_poll(pane->search, &report));
  check(tabiya_report_summary(report, &summary));
  if (summary.is_final || summary.nodes != pane->shown_nodes) {
    pane->shown_nodes = summary.nodes;
    printf("%s%s, %" PRIu64 " nodes\n", pane->title, summary.is_final ? ", final" : "", summary.nodes);
    for (uint32_t i = 0; i < summary.line_count; i++) {
      tabiya_line line;
      char text[TABIYA_LINE_CAPACITY * TABIYA_MOVE_TEXT_CAPACITY];
      TABIYA_INIT(line);
      check(tabiya_report_line(report, i, &line));
      check(tabiya_game_format_line(game, line.moves, line.move_count,
                                    TABIYA_NOTATION_NUMBERED_SAN, text, sizeof text, NULL));
      printf("  %s %+" PRId32 "  W/D/L %" PRIu32 "/%" PRIu32 "/%" PRIu32 "  %s\n",
             line.score_kind == TABIYA_SCORE_MATE ? "mate" : "cp", line.score, line.win, line.draw,
             line.loss, text);
    }
  }
  tabiya_report_free(report);
}

int main(int argc, char **argv) {
  tabiya_game *game;
  check(tabiya_game_new(&game));
  check(argc > 1 ? tabiya_game_set_fen(game, argv[1], 0)
                 : tabiya_game_play_text(game, "1. e4 e5 2. Nf3 Nc6 3. Bb5"));

  tabiya_limits limits;
  TABIYA_INIT(limits);
  limits.flags = TABIYA_LIMITS_INFINITE;
  struct pane panes[PANES] = {{.title = "Default"}, {.title = "Classical"}};
  for (int i = 0; i < PANES; i++) {
    check(tabiya_engine_new(&panes[i].engine));
    check(tabiya_engine_set_option(panes[i].engine, "MultiPV", "3"));
    if (i == 1) check(tabiya_engine_set_option(panes[i].engine, "Evaluation", "classical"));
    check(tabiya_engine_start(panes[i].engine, game, &limits, NULL, NULL, &panes[i].search));
  }

  for (int frame = 0; frame < FRAMES; frame++) {
    /* A GUI would wait for its own events here. */
    tabiya_status status = tabiya_search_wait(panes[0].search, FRAME_MS, NULL);
    if (status != TABIYA_ERROR_TIMEOUT) check(status);
    for (int i = 0; i < PANES; i++) redraw(&panes[i], game);
  }

  for (int i = 0; i < PANES; i++) {
    check(tabiya_search_stop(panes[i].search));
    check(tabiya_search_wait(panes[i].search, TABIYA_FOREVER, NULL));
    redraw(&panes[i], game);
    tabiya_search_free(panes[i].search);
    tabiya_engine_free(panes[i].engine);
  }
  tabiya_game_free(game);
  return EXIT_SUCCESS;
}
