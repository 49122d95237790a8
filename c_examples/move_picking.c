/* Picks a position's moves in the search's order, and then by scores of our own.
 * Usage: move_picking [FEN] */
#include <stdio.h>
#include <stdlib.h>

#include "tabiya.h"

static void check(tabiya_status status) {
  if (status != TABIYA_OK) {
    fprintf(stderr, "error: %s\n", tabiya_last_error());
    exit(EXIT_FAILURE);
  }
}

static void print_move(const tabiya_game *game, tabiya_move move) {
  char san[TABIYA_MOVE_TEXT_CAPACITY];
  check(tabiya_game_format_move(game, move, TABIYA_NOTATION_SAN, san, sizeof san, NULL));
  printf(" %s", san);
}

/* Most valuable victim, least valuable attacker. */
static int16_t score_move(const tabiya_game *game, tabiya_move move) {
  tabiya_move_info info;
  TABIYA_INIT(info);
  check(tabiya_game_describe_move(game, move, &info));
  int victim = TABIYA_PIECE_KIND(info.captured), attacker = TABIYA_PIECE_KIND(info.piece);
  return (int16_t)(victim == TABIYA_NO_PIECE ? 0 : 10 * victim - attacker);
}

int main(int argc, char **argv) {
  const char *fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
  tabiya_game *game;
  check(tabiya_game_new(&game));
  check(tabiya_game_set_fen(game, argc > 1 ? argv[1] : fen, 0));

  tabiya_move moves[TABIYA_MOVES_CAPACITY];
  size_t count;
  check(tabiya_game_pick_moves(game, TABIYA_NO_MOVE, TABIYA_NO_MOVE, 0, moves,
                               TABIYA_MOVES_CAPACITY, &count));
  printf("%zu moves in the search's order:", count);
  int16_t scores[TABIYA_MOVES_CAPACITY];
  for (size_t i = 0; i < count; i++) {
    print_move(game, moves[i]);
    scores[i] = score_move(game, moves[i]);
  }

  tabiya_picker picker;
  check(tabiya_picker_init_i16(&picker, scores, count, TABIYA_CPU_AUTO));
  printf("\nBy our own scores, with %s:", tabiya_cpu_name(tabiya_cpu_best()));
  for (int32_t i; (i = tabiya_picker_next(&picker)) >= 0;) {
    print_move(game, moves[i]);
    printf("(%d)", scores[i]);
  }
  printf("\n");
  tabiya_game_free(game);
  return EXIT_SUCCESS;
}
