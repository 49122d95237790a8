/* The search over a host's evaluation. */
#include "layouts.h"

typedef struct {
  atomic_long calls;
  pthread_t thread;
} caller;

static tabiya_engine *engine;
static tabiya_bitboards seen;

static int32_t constant(void *score, const tabiya_bitboards *board) {
  seen = *board;
  return *(int32_t *)score;
}

static int32_t material(void *user_data, const tabiya_bitboards *board) {
  static const int32_t values[] = {0, 111, 300, 300, 500, 900};
  caller *own = user_data;
  int32_t score = 0;
  if (own) {
    if (own->calls == 0) own->thread = pthread_self();
    own->calls++;
    CHECK(pthread_equal(own->thread, pthread_self()));
  }
  for (uint32_t kind = TABIYA_PAWN; kind < TABIYA_KING; kind++) {
    for (uint32_t color = 0; color < 2; color++) {
      int32_t count = tabiya_count_bits(board->by_kind[kind] & board->by_color[color], TABIYA_BITS_AUTO);
      score += (color == board->side_to_move ? count : -count) * values[kind];
    }
  }
  return score;
}

static int32_t evaluation_of(const tabiya_game *game) {
  int32_t score;
  OK(tabiya_engine_evaluate(engine, game, &score));
  return score;
}

static tabiya_line best_line(const tabiya_game *game, uint32_t depth, uint64_t *nodes) {
  tabiya_report *report;
  tabiya_line line = {.size = sizeof line};
  OK(tabiya_engine_search(engine, game, LIMITS(.depth = depth), NULL, NULL, &report));
  OK(tabiya_report_line(report, 0, &line));
  if (nodes) *nodes = summary_of(report).nodes;
  tabiya_report_free(report);
  return line;
}

static void views_and_limits(void) {
  tabiya_game *game = new_game("r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b Kq a3");
  tabiya_game *mate = new_game("7k/8/8/8/8/8/R7/1R2K3 w");
  const int32_t scores[][2] = {{37, 37}, {-19000, -19000}, {INT32_MAX, 19000}, {INT32_MIN, -19000}};
  for (uint32_t layout = 0; layout < LAYOUTS; layout++) {
    int32_t score = scores[layout][0];
    tabiya_bitboards expected = bitboards_of(game, layout);
    OK(tabiya_engine_set_evaluation(engine, constant, layout, (void *[]){&score}, 1));
    CHECK(evaluation_of(game) == scores[layout][1] && memcmp(&seen, &expected, sizeof seen) == 0);
    tabiya_line line = best_line(game, 2, NULL);
    CHECK(line.score_kind == TABIYA_SCORE_CENTIPAWNS && abs(line.score) <= TABIYA_EVALUATION_LIMIT);
  }
  OK(tabiya_engine_set_evaluation(engine, material, 0, NULL, 0));
  tabiya_line line = best_line(mate, 10, NULL);
  CHECK(line.score_kind == TABIYA_SCORE_MATE && line.score == 2);
  tabiya_game_free(game);
  tabiya_game_free(mate);
}

static void scale_and_return(void) {
  tabiya_game *game = new_game("4k3/p7/8/3q4/4P3/8/PP6/4K3 w");
  uint64_t before, after;
  OK(tabiya_engine_set_evaluation(engine, NULL, 0, NULL, 0));
  int32_t own = evaluation_of(game);
  best_line(game, 5, &before);
  FAILS(tabiya_engine_set_evaluation(engine, material, LAYOUTS, NULL, 0), INVALID_ARGUMENT, "`layout` is 4");
  OK(tabiya_engine_set_evaluation(engine, material, TABIYA_LAYOUT_A8_MSB, NULL, 0));
  tabiya_line line = best_line(game, 1, NULL);
  CHECK(line.moves[0] == move_of(game, "exd5") && line.score == 222);
  OK(tabiya_engine_set_evaluation(engine, NULL, 0, NULL, 0));
  best_line(game, 5, &after);
  CHECK(evaluation_of(game) == own && after == before);

  OK(tabiya_engine_set_evaluation(engine, material, 0, NULL, 0));
  OK(tabiya_engine_set_option(engine, "Evaluation", "classical"));
  CHECK(evaluation_of(game) == 222 - 900);
  OK(tabiya_engine_set_evaluation(engine, NULL, 0, NULL, 0));
  int32_t classical = evaluation_of(game);
  tabiya_engine_free(engine);
  engine = new_engine();
  OK(tabiya_engine_set_option(engine, "Evaluation", "classical"));
  CHECK(evaluation_of(game) == classical);
  tabiya_game_free(game);
}

/* Each key stands for its own part of the board, and for nothing else. */
static void check_key(int which, uint64_t key, uint64_t part) {
  static struct { uint64_t key, part; } by_key[4][4096], by_part[4][4096];
  if (by_key[which][key % 4096].key == key && key) CHECK(by_key[which][key % 4096].part == part);
  if (by_part[which][part % 4096].part == part) CHECK(by_part[which][part % 4096].key == key);
  by_key[which][key % 4096].key = by_part[which][part % 4096].key = key;
  by_key[which][key % 4096].part = by_part[which][part % 4096].part = part;
}

static tabiya_node last_node;
static long null_windows, other_windows;

static int32_t material_at_node(void *user_data, const tabiya_bitboards *board, const tabiya_node *node) {
  uint64_t pawns = board->by_kind[TABIYA_PAWN], pieces[2] = {1, 1};
  CHECK(node->size == sizeof *node && node->thread == 0 && node->alpha < node->beta);
  CHECK(node->alpha >= -TABIYA_EVALUATION_LIMIT && node->beta <= TABIYA_EVALUATION_LIMIT);
  for (int color = 0; color < 2; color++) {
    for (int kind = TABIYA_KNIGHT; kind <= TABIYA_KING; kind++) {
      pieces[color] = mixed(pieces[color] + (board->by_kind[kind] & board->by_color[color]));
    }
    check_key(color, node->non_pawn_keys[color], pieces[color]);
  }
  pawns = mixed(mixed(pawns) + (pawns & board->by_color[TABIYA_WHITE]));
  check_key(2, node->pawn_key, pawns);
  uint64_t rights = mixed(board->castling_rooks) + 2 * board->en_passant + board->side_to_move;
  check_key(3, node->key, mixed(mixed(mixed(pieces[0]) + pieces[1]) + pawns) ^ mixed(rights));
  last_node = *node;
  *(node->beta == node->alpha + 1 ? &null_windows : &other_windows) += 1;
  return material(user_data, board);
}

/* Black is a queen down, so its windows lie below zero and White's above. */
static int32_t count_windows_by_side(void *agreeing, const tabiya_bitboards *board, const tabiya_node *node) {
  if (node->beta == node->alpha + 1) *(long *)agreeing += (node->alpha > 0) == !board->side_to_move ? 1 : -1;
  return material(NULL, board);
}

static void keys_and_windows(void) {
  tabiya_game *game = new_game(KIWIPETE);
  uint64_t with_node, without;
  long agreeing = 0;
  OK(tabiya_engine_set_evaluation(engine, material, 0, NULL, 0));
  best_line(game, 6, &without);
  OK(tabiya_engine_set_node_evaluation(engine, material_at_node, TABIYA_LAYOUT_A8_MSB, NULL, 0));
  best_line(game, 6, &with_node);
  CHECK(with_node == without && null_windows > other_windows && other_windows > 0);
  evaluation_of(game);
  CHECK(last_node.alpha == -TABIYA_EVALUATION_LIMIT && last_node.beta == TABIYA_EVALUATION_LIMIT);
  OK(tabiya_game_set_fen(game, "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 0));
  OK(tabiya_engine_set_node_evaluation(engine, count_windows_by_side, 0, (void *[]){&agreeing}, 1));
  best_line(game, 5, NULL);
  CHECK(agreeing > 50);
  OK(tabiya_engine_set_node_evaluation(engine, NULL, 0, NULL, 0));
  tabiya_game_free(game);
}

static void threads(void) {
  static caller callers[3];
  void *pointers[] = {&callers[0], &callers[1], &callers[2]};
  tabiya_game *game = new_game(KIWIPETE);
  tabiya_search *search;
  int32_t score;
  OK(tabiya_engine_set_option(engine, "Threads", "2"));
  FAILS(tabiya_engine_set_evaluation(engine, material, 0, pointers, 1), INVALID_ARGUMENT, "2 threads need");
  OK(tabiya_engine_set_evaluation(engine, material, 0, pointers, 3));
  FAILS(tabiya_engine_set_option(engine, "Threads", "4"), INVALID_ARGUMENT, "the evaluation has 3");
  OK(tabiya_engine_set_option(engine, "Threads", "3"));
  OK(tabiya_engine_start(engine, game, LIMITS(.flags = TABIYA_LIMITS_INFINITE), NULL, NULL, &search));
  while (callers[0].calls < 100 || callers[1].calls < 100 || callers[2].calls < 100) sleep_ms(1);
  FAILS(tabiya_engine_evaluate(engine, game, &score), BUSY, "searching");
  FAILS(tabiya_engine_set_evaluation(engine, NULL, 0, NULL, 0), BUSY, "searching");
  OK(tabiya_search_stop(search));
  OK(tabiya_search_wait(search, TABIYA_FOREVER, NULL));
  CHECK(polled(search).best_move != TABIYA_NO_MOVE);
  tabiya_search_free(search);
  tabiya_game_free(game);
}

static void run_tests(char **arguments) {
  (void)arguments;
  engine = new_engine();
  views_and_limits();
  scale_and_return();
  keys_and_windows();
  threads();
  tabiya_engine_free(engine);
}
