/* Sets up a position, looks at it, makes a move and takes it back.
 * Usage: position_setup [FEN] */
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

/* Square by square, as a board editor does. */
static void set_up_by_hand(tabiya_game *game) {
  tabiya_board board;
  TABIYA_INIT(board);
  board.squares[TABIYA_SQUARE(4, 0)] = TABIYA_PIECE(TABIYA_WHITE, TABIYA_KING);
  board.squares[TABIYA_SQUARE(7, 0)] = TABIYA_PIECE(TABIYA_WHITE, TABIYA_ROOK);
  board.squares[TABIYA_SQUARE(4, 7)] = TABIYA_PIECE(TABIYA_BLACK, TABIYA_KING);
  board.squares[TABIYA_SQUARE(3, 6)] = TABIYA_PIECE(TABIYA_BLACK, TABIYA_PAWN);
  board.castling[TABIYA_WHITE] = TABIYA_CASTLE_KINGSIDE;
  check(tabiya_game_set_board(game, &board, 0));
}

static void print_board(const tabiya_game *game) {
  static const char *const letters[2] = {".PNBRQK", ".pnbrqk"};
  tabiya_board board;
  TABIYA_INIT(board);
  check(tabiya_game_get_board(game, &board));
  for (int rank = 7; rank >= 0; rank--) {
    for (int file = 0; file < 8; file++) {
      int piece = board.squares[TABIYA_SQUARE(file, rank)];
      printf(" %c", letters[TABIYA_PIECE_COLOR(piece)][TABIYA_PIECE_KIND(piece)]);
    }
    printf("\n");
  }
}

static void print_fen(const char *label, const tabiya_game *game) {
  char fen[TABIYA_FEN_CAPACITY];
  check(tabiya_game_get_fen(game, 0, fen, sizeof fen, NULL));
  printf("%s: %s\n", label, fen);
}

int main(int argc, char **argv) {
  tabiya_game *game;
  check(tabiya_game_new(&game));
  if (argc > 1) {
    check(tabiya_game_set_fen(game, argv[1], 0));
  } else {
    set_up_by_hand(game);
  }
  print_board(game);
  print_fen("FEN", game);

  tabiya_move moves[TABIYA_MOVES_CAPACITY];
  size_t count;
  check(tabiya_game_legal_moves(game, moves, TABIYA_MOVES_CAPACITY, &count));
  printf("%zu legal moves:", count);
  for (size_t i = 0; i < count; i++) {
    char san[TABIYA_MOVE_TEXT_CAPACITY];
    check(tabiya_game_format_move(game, moves[i], TABIYA_NOTATION_SAN, san, sizeof san, NULL));
    printf(" %s", san);
  }

  uint64_t nodes;
  int32_t centipawns;
  check(tabiya_game_perft(game, 3, &nodes));
  check(tabiya_game_evaluate(game, &centipawns));
  printf("\nPerft 3: %" PRIu64 "\nEvaluation: %+.2f\n", nodes, centipawns / 100.0);

  if (count > 0) {
    check(tabiya_game_play(game, moves[0]));
    print_fen("After the first move", game);
    check(tabiya_game_take_back(game, 1));
    print_fen("Taken back", game);
  }
  tabiya_game_free(game);
  return EXIT_SUCCESS;
}
