/* Tabiya's search, on any number of threads, over this engine's evaluation. */
#include "glue.h"

/* A tabiya_game numbers its squares from a1. */
#define FLIP(square) ((square) ^ 56)

const int most_threads = MAX_THREADS;

static tabiya_engine *engine;
static pawn_cache_t pawn_caches[MAX_THREADS];

static int32_t evaluate_for_tabiya(void *pawn_cache, const tabiya_bitboards *view) {
  board_t board;
  for (int side = WHITE; side <= BLACK; side++) {
    board.all[side] = view->by_color[side];
    for (int kind = PAWN; kind <= KING; kind++) {
      board.pieces[side][kind] = view->by_color[side] & view->by_kind[TO_TABIYA(kind)];
    }
  }
  board.turn = view->side_to_move;
  board.castling = view->castling_rooks;
  board.passed = view->en_passant;
  return evaluate(&board, pawn_cache);
}

static int set_number(const char *option, int number) {
  char text[16];
  snprintf(text, sizeof text, "%d", number);
  return tabiya_engine_set_option(engine, option, text) == TABIYA_OK;
}

int configure_search(int megabytes, int threads) {
  if (!engine) {
    void *caches[MAX_THREADS];
    for (int thread = 0; thread < MAX_THREADS; thread++) caches[thread] = &pawn_caches[thread];
    require(tabiya_engine_new(&engine) == TABIYA_OK && set_number("Move Overhead", 0));
    require(tabiya_engine_set_evaluation(engine, evaluate_for_tabiya, LAYOUT, caches, MAX_THREADS) == TABIYA_OK);
  }
  return set_number("Hash", megabytes) && set_number("Threads", threads);
}

void forget_searches(void) {
  require(tabiya_engine_reset(engine) == TABIYA_OK);
}

static tabiya_move convert_move(const tabiya_game *copy, move_t move) {
  tabiya_move same = TABIYA_NO_MOVE;
  uint32_t promotion = PROMOTION(move) ? TO_TABIYA(PROMOTION(move)) : TABIYA_NO_PIECE;
  tabiya_game_find_move(copy, FLIP(FROM(move)), FLIP(TO(move)), promotion, &same);
  return same;
}

/* The search gets the whole game, to see repetitions. */
static tabiya_game *convert_game(const game_t *game) {
  const board_t *start = &game->start;
  tabiya_board board = {.size = sizeof board, .side_to_move = start->turn, .halfmove_clock = start->fifty};
  tabiya_game *copy;
  for (bitboard pieces = OCCUPIED(start); pieces;) {
    int square = pop_square(&pieces), side = start->all[WHITE] & BIT(square) ? WHITE : BLACK;
    board.squares[FLIP(square)] = TABIYA_PIECE(side, TO_TABIYA(start->kind[square]));
    if (start->castling & BIT(square)) board.castling[side] |= 1u << square % 8;
  }
  board.en_passant = start->passed ? FLIP(start->passed) : 0;
  require(tabiya_game_new(&copy) == TABIYA_OK && tabiya_game_set_board(copy, &board, 0) == TABIYA_OK);
  for (int i = 0; i < game->length; i++) {
    require(tabiya_game_play(copy, convert_move(copy, game->moves[i])) == TABIYA_OK);
  }
  return copy;
}

result_t think(game_t *game, limits_t limits) {
  tabiya_limits same = {.size = sizeof same, .depth = limits.depth, .nodes = limits.nodes};
  tabiya_summary summary = {.size = sizeof summary};
  tabiya_line line = {.size = sizeof line};
  tabiya_game *copy = convert_game(game);
  tabiya_report *report;
  same.move_time_ms = limits.milliseconds;
  require(tabiya_engine_search(engine, copy, &same, NULL, NULL, &report) == TABIYA_OK);
  require(tabiya_report_summary(report, &summary) == TABIYA_OK);
  result_t result = {0, 0, 0, (long long)summary.nodes};
  if (summary.best_move != TABIYA_NO_MOVE && tabiya_report_line(report, 0, &line) == TABIYA_OK) {
    list_t list;
    generate(&game->board, &list, 0);
    for (int i = 0; i < list.count; i++) {
      if (convert_move(copy, list.moves[i]) == summary.best_move) result.move = list.moves[i];
    }
    int mate = line.score > 0 ? MATE + 1 - 2 * line.score : -MATE - 2 * line.score;
    result.score = line.score_kind == TABIYA_SCORE_MATE ? mate : line.score;
    result.depth = line.depth;
  }
  tabiya_report_free(report);
  tabiya_game_free(copy);
  return result;
}
