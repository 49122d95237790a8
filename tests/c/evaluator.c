/* The network for a host's own search. The arguments are the library's network and another.
 * tests/parts.rs compares its scores with those inside the search. */
#include "layouts.h"

#include "../host/process.h"

static tabiya_evaluator *evaluator;

static int32_t score_of(const char *fen) {
  tabiya_game *game = new_game(fen);
  tabiya_bitboards board = bitboards_of(game, TABIYA_LAYOUT_A8_MSB);
  tabiya_game_free(game);
  return tabiya_evaluator_score(evaluator, &board);
}

static void neither_order_nor_layout_counts(void) {
  enum { BOARDS = 120 };
  static tabiya_bitboards boards[BOARDS][LAYOUTS];
  int32_t scores[BOARDS];
  tabiya_game *game = new_game(KIWIPETE);
  for (int i = 0; i < BOARDS; i++) {
    tabiya_move moves[TABIYA_MOVES_CAPACITY];
    size_t count;
    for (uint32_t layout = 0; layout < LAYOUTS; layout++) boards[i][layout] = bitboards_of(game, layout);
    scores[i] = tabiya_evaluator_score(evaluator, &boards[i][0]);
    CHECK(scores[i] != TABIYA_NO_SCORE);
    OK(tabiya_game_legal_moves(game, moves, COUNT(moves), &count));
    OK(count ? tabiya_game_play(game, moves[random_bits() % count]) : tabiya_game_set_fen(game, START, 0));
  }
  tabiya_evaluator *other;
  OK(tabiya_evaluator_new(&other));
  for (int round = 0; round < 4 * BOARDS; round++) {
    size_t i = random_bits() % BOARDS;
    CHECK(tabiya_evaluator_score(other, &boards[i][round % LAYOUTS]) == scores[i]);
  }
  tabiya_evaluator_free(other);
  tabiya_game_free(game);
}

static void knowledge_of_endings(void) {
  CHECK(score_of("8/8/8/4k3/8/8/8/KNN5 w") == 0 && score_of("k7/8/8/8/8/8/P7/K1B5 w") == 0);
  CHECK(score_of("4k3/8/4P3/4K3/8/8/8/8 w") == 0 && score_of("4k3/8/4K3/4P3/8/8/8/8 b") <= -500);
  CHECK(score_of("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w") > 200);
  CHECK(score_of("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b") < -200);
}

static void scales(void) {
  const char *ahead = "rnbqkb1r/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
  const char *centre = "8/8/8/4k3/8/8/8/KR6 w", *edge = "4k3/8/4K3/8/8/8/8/1R6 w";
  int32_t own = score_of(ahead), far = score_of(centre);
  OK(tabiya_evaluator_set_scale(evaluator, 100, 0));
  int32_t knight = score_of(ahead);
  OK(tabiya_evaluator_set_scale(evaluator, 1000, 0));
  CHECK(knight > 100 && knight < 1400 && score_of(ahead) / 10 == knight);
  /* An engine whose mates start at 9000 can still tell how to make progress. */
  OK(tabiya_evaluator_set_scale(evaluator, 0, 8999));
  CHECK(score_of(ahead) == own && far > 8999 && score_of(centre) < score_of(edge) && score_of(edge) < 8999);
  CHECK(abs(score_of("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w")) <= 8999);
  FAILS(tabiya_evaluator_set_scale(evaluator, 50, 32768), INVALID_ARGUMENT, "`limit` is 32768");
  CHECK(score_of(ahead) == own);
  OK(tabiya_evaluator_set_scale(evaluator, 0, 0));
  CHECK(score_of(centre) == far);
}

/* It loads all of a file but its last `cut` bytes. */
static tabiya_status load(const char *path, long cut) {
  FILE *file = fopen(path, "rb");
  CHECK(file && fseek(file, 0, SEEK_END) == 0);
  size_t size = (size_t)(ftell(file) - cut);
  char *bytes = malloc(size);
  rewind(file);
  CHECK(bytes && fread(bytes, 1, size, file) == size);
  tabiya_status status = tabiya_evaluator_load_network(evaluator, bytes, size);
  free(bytes);
  fclose(file);
  return status;
}

static uint64_t digest(void) {
  return mixed(mixed(mixed(score_of(START)) + score_of(KIWIPETE)) + score_of("r3k3/pp6/8/8/8/8/PPP5/R2QK3 b"));
}

static void networks(const char *own_path, const char *other_path) {
  OK(tabiya_evaluator_set_scale(evaluator, 300, 0));
  uint64_t own = digest();
  CHECK(load(other_path, 1) == TABIYA_ERROR_INVALID_DATA && digest() == own);
  CHECK(load(other_path, 0) == TABIYA_OK && digest() != own);
  CHECK(load(own_path, 0) == TABIYA_OK && digest() == own);
  OK(tabiya_evaluator_set_scale(evaluator, 0, 0));
}

#define REFUSED(change, text)                                                         \
  (board = start, (change), CHECK(tabiya_evaluator_score(evaluator, &board) == TABIYA_NO_SCORE), \
   CHECK(strstr(tabiya_last_error(), text)))

static void bad_boards(void) {
  tabiya_game *game = new_game("4k3/8/8/8/8/8/8/R3K3 w");
  const tabiya_bitboards start = bitboards_of(game, TABIYA_LAYOUT_A1_LSB);
  tabiya_bitboards board;
  REFUSED(board.size = 0, "`board` has the size 0");
  REFUSED(board.layout = LAYOUTS, "`board.layout` is 4");
  REFUSED(board.side_to_move = 2, "`board.side_to_move` is 2");
  REFUSED(board.by_kind[TABIYA_QUEEN] |= 1, "do not give a1");
  REFUSED((board.by_color[TABIYA_BLACK] = 0, board.by_kind[TABIYA_KING] = 16), "Black has no king");
  REFUSED((board.by_kind[TABIYA_ROOK] = 0, board.by_kind[TABIYA_KING] |= 1), "White has 2 kings");
  REFUSED((board.by_kind[TABIYA_ROOK] = 0, board.by_kind[TABIYA_PAWN] = 1), "first or last rank");
  tabiya_game_free(game);
}

/* From two kings alone to a full board, with kings that touch or can be taken. Most have few pieces,
 * since the rules for endings are the most particular. Every eighth has a stray bit. */
static void no_board_crashes_it(void) {
  int32_t before = score_of(KIWIPETE);
  for (int round = 0, rounds = repeats(40000); round < rounds; round++) {
    tabiya_bitboards board = {.size = sizeof board, .layout = round % LAYOUTS, .side_to_move = random_bits() % 2,
                              .castling_rooks = random_bits(), .en_passant = (uint32_t)random_bits()};
    int others = (int)(random_bits() % (round % 5 ? 5 : 200)), span = round % 3 ? 64 : 20;
    for (int placed = -2; placed < others; placed++) {
      uint64_t bit = UINT64_C(1) << random_bits() % span;
      uint32_t kind = placed < 0 ? TABIYA_KING : TABIYA_PAWN + random_bits() % 5;
      if (bit & (board.by_color[0] | board.by_color[1])) {
        placed -= placed < 0;
      } else if (kind != TABIYA_PAWN || !(bit & UINT64_C(0xff000000000000ff))) {
        board.by_kind[kind] |= bit;
        board.by_color[placed < 0 ? placed + 2 : (int)(random_bits() % 2)] |= bit;
      }
    }
    int is_spoiled = random_bits() % 8 == 0;
    if (is_spoiled) board.by_kind[TABIYA_PAWN + random_bits() % 6] ^= UINT64_C(1) << random_bits() % 64;
    int32_t score = tabiya_evaluator_score(evaluator, &board);
    CHECK(is_spoiled ? score == TABIYA_NO_SCORE && strstr(tabiya_last_error(), "do not give") : abs(score) <= 28000);
  }
  CHECK(score_of(KIWIPETE) == before);
}

static void run_tests(char **arguments) {
  OK(tabiya_evaluator_new(&evaluator));
  neither_order_nor_layout_counts();
  knowledge_of_endings();
  scales();
  networks(arguments[0], arguments[1]);
  bad_boards();
  no_board_crashes_it();
  tabiya_evaluator_free(evaluator);
}
