/* Iterative deepening over principal variation search, with null moves, check extensions, killers
 * and a quiescence search. */
#include <string.h>

#include "legacy.h"

enum { HASH_MOVE = 1000, GOOD_CAPTURE = 600, KILLER = 590, BAD_CAPTURE = -1000 };

const int most_threads = 1;

static game_t *game;
static limits_t limits;
static result_t result;
static long long deadline;
static int stopped, iteration;
static move_t killers[MAX_PLY][2];
static pawn_cache_t pawn_cache;

int configure_search(int megabytes, int threads) {
  return threads == 1 && resize_table(megabytes);
}

void forget_searches(void) {
  clear_table();
  clear_history();
}

static void count_node(void) {
  result.nodes++;
  if (iteration > 1 && limits.nodes && result.nodes >= limits.nodes) stopped = 1;
  if (iteration > 1 && limits.milliseconds && result.nodes % 512 == 0 && now_ms() >= deadline) stopped = 1;
}

static int priority(const board_t *board, move_t move, move_t hash_move, int ply) {
  if (move == hash_move) return HASH_MOVE;
  if (IS_QUIET(move)) {
    if (move == killers[ply][0] || move == killers[ply][1]) return KILLER + (move == killers[ply][0]);
    return history_score(board->turn, move);
  }
  int victim = CAPTURED(move) == EMPTY ? PAWN : CAPTURED(move);
  int loses = KIND(move) > victim && KIND(move) != KING && exchange(board, move) < 0;
  return (loses ? BAD_CAPTURE : GOOD_CAPTURE) + 50 * PROMOTION(move) + 8 * victim + KING - KIND(move);
}

/* The squares break ties, so the tree depends on neither the generator's order nor the picker's.
 * With TIES=1 they are left to the picker, as in most engines. */
#ifdef LEAVE_TIES
#define TIE_BREAK(move) 0
#else
#define TIE_BREAK(move) SQUARES(move)
#endif

static void order_moves(const board_t *board, list_t *list, move_t hash_move, int ply, int only_winning) {
  int kept = 0;
  generate(board, list, only_winning);
  for (int i = 0; i < list->count; i++) {
    move_t move = list->moves[i];
    int rank = priority(board, move, hash_move, ply);
    list->moves[kept] = move;
    list->scores[kept] = rank * 4096 + TIE_BREAK(move);
    kept += rank > 0 || !only_winning;
  }
  list->count = kept;
  start_picking(list);
}

static int quiesce(const board_t *board, int alpha, int beta, int ply) {
  list_t list;
  int best = evaluate(board, &pawn_cache);
  if (best >= beta || ply >= MAX_PLY - 1) return best;
  order_moves(board, &list, 0, ply, 1);
  for (move_t move; best < beta && !stopped && (move = pick_move(&list)) != 0;) {
    board_t next = *board;
    if (!make_move(&next, move)) continue;
    count_node();
    int score = -quiesce(&next, -beta, best > alpha ? -best : -alpha, ply + 1);
    if (score > best) best = score;
  }
  return best;
}

static int is_draw(const board_t *board, int ply) {
  int now = game->length + ply;
  game->keys[now] = board->key;
  for (int back = 4; back <= board->fifty && back <= now; back += 2) {
    if (game->keys[now - back] == board->key) return 1;
  }
  return board->fifty > 100;
}

static void note_cutoff(int side, move_t move, const move_t *tried, int count, int depth, int ply) {
  learn_cutoff(side, move, tried, count, depth);
  if (killers[ply][0] != move) {
    killers[ply][1] = killers[ply][0];
    killers[ply][0] = move;
  }
}

static int search(const board_t *board, int alpha, int beta, int depth, int ply, int may_pass) {
  int us = board->turn, checked = in_check(board, us), is_pv = beta - alpha > 1;
  if (is_draw(board, ply) && ply > 0) return 0;
  depth += checked;
  if (depth <= 0 || ply >= MAX_PLY - 1) return quiesce(board, alpha, beta, ply);

  entry_t known = {0, 0, 0, UPPER}, best = {0, -MATE, depth, UPPER};
  if (probe_entry(board->key, ply, &known) && !is_pv && known.depth >= depth &&
      known.bound != (known.score >= beta ? UPPER : LOWER)) {
    return known.score;
  }

  int has_officers = board->all[us] != (board->pieces[us][PAWN] | board->pieces[us][KING]);
  if (may_pass && !is_pv && !checked && depth >= 2 && has_officers) {
    board_t next = *board;
    make_null_move(&next);
    if (-search(&next, -beta, -alpha, depth - 3, ply + 1, 0) >= beta) return beta;
  }

  list_t list;
  move_t quiets[MAX_MOVES];
  int searched = 0, quiet_count = 0;
  order_moves(board, &list, ply ? known.move : result.move, ply, 0);
  for (move_t move; (move = pick_move(&list)) != 0;) {
    board_t next = *board;
    if (!make_move(&next, move)) continue;
    if (depth > 1) prefetch_entry(next.key);
    count_node();
    int score = -search(&next, searched ? -alpha - 1 : -beta, -alpha, depth - 1, ply + 1, 1);
    if (searched++ && score > alpha && score < beta) score = -search(&next, -beta, -alpha, depth - 1, ply + 1, 1);
    if (stopped) return 0;
    if (score > best.score) best.score = score;
    if (score > alpha) {
      alpha = score;
      best.move = move;
      best.bound = score >= beta ? LOWER : EXACT;
      if (ply == 0) result = (result_t){move, score, iteration, result.nodes};
    }
    if (score >= beta) {
      if (IS_QUIET(move)) note_cutoff(us, move, quiets, quiet_count, depth, ply);
      break;
    }
    if (IS_QUIET(move)) quiets[quiet_count++] = move;
  }
  if (!searched) return checked ? ply - MATE : 0;
  store_entry(board->key, ply, best);
  return best.score;
}

result_t think(game_t *to_search, limits_t to_keep) {
  game = to_search;
  limits = to_keep;
  long long began = now_ms();
  deadline = began + limits.milliseconds;
  stopped = 0;
  memset(&result, 0, sizeof result);
  memset(killers, 0, sizeof killers);
  age_table();
  for (iteration = 1; !stopped && iteration < MAX_PLY / 2 && (!limits.depth || iteration <= limits.depth);
       iteration++) {
    search(&game->board, -MATE, MATE, iteration, 0, 0);
    if (limits.is_on_clock && !may_deepen(now_ms() - began, result)) break;
  }
  return result;
}
