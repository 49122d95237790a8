/* Positions and moves, above all those that have broken other engines. */
#include "harness.h"

static tabiya_game *game;

static int reads_as(const char *fen, uint32_t flags, const char *expected) {
  OK(tabiya_game_set_fen(game, fen, flags));
  return has_fen(game, expected);
}

static int writes_as(const char *move, uint32_t notation, const char *expected) {
  char text[TABIYA_MOVE_TEXT_CAPACITY];
  size_t length;
  OK(tabiya_game_format_move(game, move_of(game, move), notation, text, sizeof text, &length));
  return strcmp(text, expected) == 0 && length == strlen(expected);
}

static uint32_t outcome_after(const char *fen, const char *moves) {
  OK(tabiya_game_set_fen(game, fen, 0));
  OK(tabiya_game_play_text(game, moves));
  return state_of(game).outcome;
}

static tabiya_move_info describe(const char *move) {
  tabiya_move_info info = {.size = sizeof info};
  tabiya_move found;
  OK(tabiya_game_describe_move(game, move_of(game, move), &info));
  OK(tabiya_game_find_move(game, info.from_square, info.to_square, info.promotion, &found));
  CHECK(found == move_of(game, move));
  return info;
}

static void refused_positions_change_nothing(void) {
  OK(tabiya_game_play_text(game, "e4"));
  FAILS(tabiya_game_set_fen(game, "4k3/8/8/8/8/8/8/8 w - - 0 1", 0), INVALID_POSITION, "White has no king");
  FAILS(tabiya_game_set_fen(game, "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", 0), INVALID_POSITION, "not to move");
  FAILS(tabiya_game_set_fen(game, "startpos", 0), INVALID_POSITION, "FEN");
  FAILS(tabiya_game_set_fen(game, "\xff\xfe", 0), INVALID_POSITION, "FEN");
  FAILS(tabiya_game_set_fen(game, "", 0), INVALID_POSITION, "empty");
  FAILS(tabiya_game_set_fen(game, START, 4), INVALID_ARGUMENT, "`flags`");
  CHECK(state_of(game).plies == 1 && state_of(game).side_to_move == TABIYA_BLACK);
}

static void odd_positions_play_unless_strict(void) {
  const char *false_rights = "4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1";
  const char *nine_pawns = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
  CHECK(reads_as(false_rights, 0, "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"));
  CHECK(reads_as(nine_pawns, 0, nine_pawns));
  FAILS(tabiya_game_set_fen(game, false_rights, TABIYA_POSITION_STRICT), INVALID_POSITION, "castl");
  FAILS(tabiya_game_set_fen(game, nine_pawns, TABIYA_POSITION_STRICT), INVALID_POSITION, "White");
}

static void untidy_fens_read_like_clean_ones(void) {
  const char *tails[] = {" w K -", "  w\tK  -\t0 1", " w K - 0 0", " w K - 0 1\r\n",
                         " w K - bm O-O; c0 \"R\xe9ti\";"};
  for (size_t i = 0; i < COUNT(tails); i++) {
    char fen[TABIYA_FEN_CAPACITY] = "4k3/8/8/8/8/8/8/4K2R";
    CHECK(reads_as(strcat(fen, tails[i]), 0, "4k3/8/8/8/8/8/8/4K2R w K - 0 1"));
  }
  CHECK(reads_as("4k3/8/8/8/8/8/8/4K2R", 0, "4k3/8/8/8/8/8/8/4K2R w - - 0 1"));
}

static void bad_moves_are_named(void) {
  const char *fen = "4k3/P7/8/8/8/8/8/4K3 w - - 0 1";
  tabiya_move move, stale = (OK(tabiya_game_set_fen(game, START, 0)), move_of(game, "e4"));
  char text[64];
  OK(tabiya_game_set_fen(game, fen, 0));
  FAILS(tabiya_game_play_text(game, "e1e2 e8e7 a7a8"), ILLEGAL_MOVE, "move 3 of the list: 'a7a8'");
  FAILS(tabiya_game_play_text(game, "Ke2 Ke6"), ILLEGAL_MOVE, "move 2 of the list: 'Ke6'");
  FAILS(tabiya_game_play_text(game, "Ke2 \xff"), INVALID_ARGUMENT, "UTF-8");
  FAILS(tabiya_game_play(game, stale), ILLEGAL_MOVE, "e2e4");
  FAILS(tabiya_game_play(game, TABIYA_NO_MOVE), ILLEGAL_MOVE, "not a move");
  FAILS(tabiya_game_play(game, move_of(game, "Ke2") | 1u << 16), ILLEGAL_MOVE, "not a move");
  FAILS(tabiya_game_find_move(game, 48, 56, TABIYA_NO_PIECE, &move), ILLEGAL_MOVE, "`promotion`");
  FAILS(tabiya_game_find_move(game, 48, 64, TABIYA_QUEEN, &move), INVALID_ARGUMENT, "`to_square`");
  FAILS(tabiya_game_find_move(game, 48, 56, 7, &move), INVALID_ARGUMENT, "`promotion`");
  FAILS(tabiya_game_take_back(game, 1), INVALID_ARGUMENT, "`plies`");
  tabiya_move line[] = {move_of(game, "Ke2"), stale};
  FAILS(tabiya_game_format_line(game, line, 2, 0, text, sizeof text, NULL), ILLEGAL_MOVE, "move 2");
  FAILS(tabiya_game_format_line(game, line, 1, 3, text, sizeof text, NULL), INVALID_ARGUMENT, "`notation`");
  CHECK(has_fen(game, fen));
}

static void only_legal_values_play(void) {
  unsigned played = 0;
  OK(tabiya_game_set_fen(game, KIWIPETE, 0));
  for (tabiya_move move = 0; move <= UINT16_MAX; move++) {
    if (tabiya_game_play(game, move) == TABIYA_OK) {
      OK(tabiya_game_take_back(game, 1));
      played++;
    }
  }
  CHECK(played == 48);
}

static void outcomes(void) {
  CHECK(outcome_after("6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1",
                      "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7") == TABIYA_OUTCOME_REPETITION);
  const char *last_chance = "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113";
  CHECK(outcome_after(last_chance, "Rh3") == TABIYA_OUTCOME_CHECKMATE && state_of(game).in_check);
  CHECK(outcome_after(last_chance, "Rg1") == TABIYA_OUTCOME_FIFTY_MOVES);
  CHECK(outcome_after("7k/8/5K2/6Q1/8/8/8/8 w", "Qg6") == TABIYA_OUTCOME_STALEMATE);
  CHECK(outcome_after("7k/8/8/8/8/8/q7/KN6 w", "Kxa2") == TABIYA_OUTCOME_INSUFFICIENT_MATERIAL);
  CHECK(outcome_after(START, "") == TABIYA_OUTCOME_NONE);
}

static void castling(void) {
  char fen[TABIYA_FEN_CAPACITY];
  OK(tabiya_game_set_fen(game, "4k3/8/8/8/8/8/8/rR2K1N1 w Q - 0 1", TABIYA_POSITION_CHESS960));
  FAILS(tabiya_game_play_text(game, "O-O-O"), ILLEGAL_MOVE, "O-O-O");
  OK(tabiya_game_set_fen(game, KIWIPETE, 0));
  CHECK(writes_as("O-O", TABIYA_NOTATION_UCI, "e1g1") && describe("O-O").to_square == 6);
  OK(tabiya_game_set_fen(game, KIWIPETE, TABIYA_POSITION_CHESS960));
  CHECK(writes_as("O-O", TABIYA_NOTATION_UCI, "e1h1"));

  CHECK(reads_as("4k3/8/8/8/8/8/8/RR4KR w HA", 0, "4k3/8/8/8/8/8/8/RR4KR w KQ - 0 1"));
  CHECK(state_of(game).is_chess960);
  OK(tabiya_game_set_fen(game, "4k3/8/8/8/8/8/8/RR4KR w KQ", TABIYA_POSITION_CHESS960));
  OK(tabiya_game_get_fen(game, TABIYA_FEN_SHREDDER, fen, sizeof fen, NULL));
  CHECK(strstr(fen, " w HA "));
  tabiya_move_info info = describe("O-O");
  CHECK(info.is_castling && info.from_square == 6 && info.king_to_square == 6 && !info.captured);
  CHECK(info.rook_from_square == 7 && info.rook_to_square == 5);
}

static void starts_of_chess960(void) {
  OK(tabiya_game_set_chess960_start(game, 518));
  CHECK(has_fen(game, START) && state_of(game).is_chess960);
  OK(tabiya_game_set_chess960_start(game, 959));
  FAILS(tabiya_game_set_chess960_start(game, 960), INVALID_ARGUMENT, "0 to 959");
  CHECK(has_fen(game, "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w KQkq - 0 1"));
}

static void the_key_finds_a_move_of_a_book_in_memory(void) {
  /* A key, e2e4, a weight of 7, and no learning. */
  unsigned char entry[16] = {[8] = 0x03, 0x1c, 0, 7};
  tabiya_book_move found = {.size = sizeof found};
  tabiya_book *book;
  uint64_t key;
  size_t count;
  OK(tabiya_game_set_fen(game, START, 0));
  OK(tabiya_game_play_text(game, "Nf3 Nf6 Ng1 Ng8"));
  OK(tabiya_game_key(game, &key));
  CHECK(key == UINT64_C(0x463b96181691fc9c));
  for (int i = 0; i < 8; i++) entry[i] = (unsigned char)(key >> (56 - 8 * i));
  FAILS(tabiya_book_from_memory(entry, 15, &book), INVALID_DATA, "15 bytes");
  FAILS(tabiya_book_from_memory(NULL, 0, &book), INVALID_DATA, "no chess moves");
  OK(tabiya_book_from_memory(entry, sizeof entry, &book));
  memset(entry, 0, sizeof entry);
  OK(tabiya_book_moves(book, game, &found, 1, &count));
  CHECK(count == 1 && found.move == move_of(game, "e4") && found.weight == 7);
  tabiya_book_free(book);
}

static void fields_and_text_of_moves(void) {
  OK(tabiya_game_set_fen(game, "1n2k3/P7/8/3pP3/8/8/8/4K3 w - d6 0 12", 0));
  tabiya_move_info info = describe("exd6");
  CHECK(info.is_en_passant && info.to_square == 43 && info.captured_square == 35 && !info.gives_check);
  info = describe("a7b8q");
  CHECK(info.piece == TABIYA_PIECE(TABIYA_WHITE, TABIYA_PAWN) && info.promotion == TABIYA_QUEEN);
  CHECK(info.captured == TABIYA_PIECE(TABIYA_BLACK, TABIYA_KNIGHT) && info.gives_check);
  CHECK(writes_as("a7b8q", TABIYA_NOTATION_SAN, "axb8=Q+"));

  tabiya_move line[4];
  size_t count;
  char text[64];
  OK(tabiya_game_play_text(game, "12. Ke2 Nc6 13. a8=N Nxe5"));
  OK(tabiya_game_history(game, line, COUNT(line), &count));
  OK(tabiya_game_take_back(game, 3));
  OK(tabiya_game_format_line(game, line + 1, 3, TABIYA_NOTATION_NUMBERED_SAN, text, sizeof text, NULL));
  CHECK(count == 4 && strcmp(text, "12... Nc6 13. a8=N Nxe5") == 0);
}

static void boards(void) {
  const char *fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 30";
  tabiya_board board = {.size = sizeof board};
  FAILS(tabiya_game_set_board(game, &board, 0), INVALID_POSITION, "White has no king");
  OK(tabiya_game_set_fen(game, fen, 0));
  OK(tabiya_game_get_board(game, &board));
  CHECK(board.squares[TABIYA_SQUARE(3, 4)] == TABIYA_PIECE(TABIYA_BLACK, TABIYA_PAWN));
  CHECK(board.castling[TABIYA_WHITE] == TABIYA_CASTLE_KINGSIDE && board.en_passant == 43);
  CHECK(board.castling[TABIYA_BLACK] == TABIYA_CASTLE_QUEENSIDE);
  OK(tabiya_game_set_fen(game, START, 0));
  OK(tabiya_game_set_board(game, &board, TABIYA_POSITION_STRICT));

  tabiya_board bad;
#define REFUSES(field, value, text) \
  (bad = board, bad.field = value, FAILS(tabiya_game_set_board(game, &bad, 0), INVALID_ARGUMENT, text))
  REFUSES(squares[9], 7, "7 on b2");
  REFUSES(squares[9], 8, "8 on b2");
  REFUSES(squares[9], 17, "17 on b2");
  REFUSES(side_to_move, 2, "side_to_move");
  REFUSES(castling[1], 256, "castling");
  REFUSES(en_passant, 64, "en_passant");
  REFUSES(halfmove_clock, 65536, "halfmove_clock");
  REFUSES(fullmove_number, 65536, "fullmove_number");
  CHECK(has_fen(game, fen));
}

static void a_long_game_is_cloned_and_taken_back(void) {
  enum { ROUNDS = 4425 };
  tabiya_game *copy;
  OK(tabiya_game_set_fen(game, START, 0));
  for (int i = 0; i < ROUNDS; i++) OK(tabiya_game_play_text(game, "g1f3 g8f6 f3g1 f6g8"));
  OK(tabiya_game_clone(game, &copy));
  OK(tabiya_game_take_back(copy, 4 * ROUNDS));
  CHECK(has_fen(copy, START) && state_of(game).plies == 4 * ROUNDS);
  tabiya_game_free(copy);
}

static void perft_and_evaluation(void) {
  uint64_t nodes;
  OK(tabiya_game_set_fen(game, KIWIPETE, 0));
  OK(tabiya_game_perft(game, 3, &nodes));
  FAILS(tabiya_game_perft(game, 33, &nodes), INVALID_ARGUMENT, "32");
  CHECK(nodes == 97862);
  /* Each side has one move for ever, so the deepest count is quick and takes all its stack. */
  OK(tabiya_game_set_fen(game, "5b1k/4p1p1/4P1P1/8/8/1p1p4/1P1P4/K1B5 w", 0));
  OK(tabiya_game_perft(game, 32, &nodes));
  CHECK(nodes == 1);

  tabiya_term terms[32] = {{.size = sizeof terms[0]}};
  size_t count;
  int32_t centipawns, for_white = 0;
  OK(tabiya_game_set_fen(game, "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b", 0));
  OK(tabiya_game_evaluate(game, &centipawns));
  OK(tabiya_game_evaluation_terms(game, terms, COUNT(terms), &count));
  for (size_t i = 0; i < count; i++) for_white += terms[i].white - terms[i].black;
  CHECK(centipawns < -300 && for_white == -centipawns && strcmp(terms[0].name, "material") == 0);
}

static void run_tests(char **arguments) {
  (void)arguments;
  OK(tabiya_game_new(&game));
  CHECK(has_fen(game, START));
  refused_positions_change_nothing();
  odd_positions_play_unless_strict();
  untidy_fens_read_like_clean_ones();
  bad_moves_are_named();
  only_legal_values_play();
  outcomes();
  castling();
  starts_of_chess960();
  the_key_finds_a_move_of_a_book_in_memory();
  fields_and_text_of_moves();
  boards();
  a_long_game_is_cloned_and_taken_back();
  perft_and_evaluation();
  tabiya_game_free(game);
}
