/* Tabiya's network in place of the engine's evaluation. */
#include "glue.h"

int evaluate(const board_t *board, pawn_cache_t *cache) {
  static _Thread_local tabiya_evaluator *evaluator;
  if (!evaluator) {
    require(tabiya_evaluator_new(&evaluator) == TABIYA_OK);
    require(tabiya_evaluator_set_scale(evaluator, 100, SLOWEST_MATE - 1) == TABIYA_OK);
  }
  tabiya_bitboards bitboards;
  to_bitboards(board, &bitboards);
  (void)cache;
  return tabiya_evaluator_score(evaluator, &bitboards);
}
