#include "glue.h"

int exchange(const board_t *board, move_t move) {
  tabiya_bitboards bitboards;
  to_bitboards(board, &bitboards);
  uint32_t promotion = PROMOTION(move) ? TO_TABIYA(PROMOTION(move)) : TABIYA_NO_PIECE;
  return tabiya_bitboards_exchange(&bitboards, FROM(move), TO(move), promotion);
}
