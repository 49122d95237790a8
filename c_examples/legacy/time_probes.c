/* Times the probes of Syzygy tables, once they are loaded, on random positions of four pieces.
 * Usage: time_probes DIRECTORY [ROUNDS] */
#include "timing.h"

enum { BOARDS = 20000, ROOT_BOARDS = 200 };

static tabiya_bitboards boards[BOARDS];

static void draw_board(tabiya_bitboards *board) {
  static const int32_t codes[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  do {
    char squares[64] = {0};
    for (int piece = 0; piece < 4; piece++) {
      squares[rand() % 64] = (char)(piece < 2 ? 6 + 6 * piece : 1 + rand() % 5 + 6 * (rand() % 2));
    }
    *board = (tabiya_bitboards){.size = sizeof *board, .layout = LAYOUT, .side_to_move = rand() % 2};
    require(tabiya_bitboards_read_squares(board, squares, 1, codes) == TABIYA_OK);
  } while (tabiya_count_bits(board->by_kind[TABIYA_NO_PIECE], TABIYA_BITS_AUTO) != 60 ||
           tabiya_bitboards_moves(board, TABIYA_STAGE_ALL, NULL, 0) < 0);
}

int main(int argc, char **argv) {
  static double results[MOST_ROUNDS + 1], roots[MOST_ROUNDS + 1];
  tabiya_tablebases *tables;
  tabiya_plain_move move;
  if (argc < 2) return fprintf(stderr, "usage: time_probes DIRECTORY [ROUNDS]\n"), EXIT_FAILURE;
  int rounds = read_rounds(argv[2]);
  require(tabiya_tablebases_open(argv[1], &tables) == TABIYA_OK);
  for (int i = 0; i < BOARDS; i++) draw_board(&boards[i]);
  /* Round 0 loads the tables, and does not count. */
  for (int round = 0; round <= rounds; round++) {
    double began = now_ns();
    for (int i = 0; i < ROOT_BOARDS; i++) require(tabiya_tablebases_probe_root(tables, &boards[i], 0, &move, NULL) == TABIYA_OK);
    roots[round] = (now_ns() - began) / ROOT_BOARDS / 1000;
    began = now_ns();
    for (int i = 0; i < BOARDS; i++) {
      if (tabiya_tablebases_probe_wdl(tables, &boards[i]) == TABIYA_NO_WDL) {
        return fprintf(stderr, "error: a table of up to four pieces is missing or damaged\n"), EXIT_FAILURE;
      }
    }
    results[round] = (now_ns() - began) / BOARDS / 1000;
  }
  printf("| Probe | µs |\n| tabiya_tablebases_probe_wdl |");
  print_median(results + 1, rounds, 2);
  printf(" |\n| tabiya_tablebases_probe_root |");
  print_median(roots + 1, rounds, 0);
  printf(" |\n");
  tabiya_tablebases_free(tables);
  return EXIT_SUCCESS;
}
