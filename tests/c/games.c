/* Reading and writing PGN and EPD. */
#include "harness.h"

static const char GAMES[] =
    "[White \"Jos\xe9\"]\r\n\r\n1. e4! {best} (1. d4 --) e5 1-0\r\n\r\n"
    "[White \"x\"]\n1. e5 *\n"
    "[FEN \"4k3/8/8/8/8/8/8/1R2K3 w B -\"]\n1. O-O-O";
static char text[512];

#define GIVES(function, expected, ...) \
  (OK(function(__VA_ARGS__, text, sizeof text, NULL)), CHECK(strstr(text, expected)))

static void walk(const tabiya_pgn *pgn) {
  const uint32_t kinds[] = {TABIYA_PGN_MOVE, TABIYA_PGN_GLYPH, TABIYA_PGN_COMMENT, TABIYA_PGN_BEGIN_VARIATION,
                            TABIYA_PGN_MOVE, TABIYA_PGN_PASS, TABIYA_PGN_END_VARIATION, TABIYA_PGN_MOVE};
  tabiya_pgn_item items[COUNT(kinds)] = {{.size = sizeof items[0]}};
  tabiya_game *game = new_game(KIWIPETE);
  size_t count;
  OK(tabiya_pgn_items(pgn, items, COUNT(items), &count));
  CHECK(count == COUNT(kinds) && sizeof items[0] == 48);
  for (uint32_t i = 0; i < count; i++) {
    CHECK(items[i].kind == kinds[i] && items[i].depth == (i >= 3 && i <= 6));
    OK(tabiya_pgn_game(pgn, i, game));
    CHECK(state_of(game).side_to_move == items[i].side_to_move);
    CHECK(kinds[i] != TABIYA_PGN_MOVE || move_of(game, items[i].san) == items[i].move);
  }
  CHECK(items[1].glyph == 1 && strcmp(items[7].uci, "e7e5") == 0 && items[7].move_number == 1);
  GIVES(tabiya_pgn_comment, "best", pgn, 2);
  GIVES(tabiya_pgn_tag_name, "Result", pgn, 1);
  GIVES(tabiya_pgn_get_tag, "Jos\xc3\xa9", pgn, "white");
  FAILS(tabiya_pgn_comment(pgn, 0, text, sizeof text, NULL), INVALID_ARGUMENT, "`index`");
  FAILS(tabiya_pgn_tag_name(pgn, 2, text, sizeof text, NULL), INVALID_ARGUMENT, "`index`");
  FAILS(tabiya_pgn_game(pgn, 9, game), INVALID_ARGUMENT, "`index`");
  OK(tabiya_pgn_game(pgn, TABIYA_PGN_MAIN_LINE, game));
  CHECK(state_of(game).plies == 2);
  tabiya_game_free(game);
}

/* Checks what the reader has of GAMES so far, and returns how many have been seen. */
static int drain(tabiya_reader *reader, int seen) {
  for (;; seen++) {
    tabiya_pgn *pgn = NULL;
    uint64_t line;
    tabiya_status status = tabiya_reader_next_pgn(reader, &pgn);
    if (status == TABIYA_OK && !pgn) return seen;
    OK(tabiya_reader_line(reader, &line));
    CHECK(line == (seen == 0 ? 1u : seen == 1 ? 6u : 7u));
    if (seen == 0) walk(pgn);
    if (seen == 1) FAILS(status, INVALID_DATA, "line 6: White's move 1: 'e5'");
    if (seen == 1) GIVES(tabiya_reader_text, "[White \"x\"]\n1. e5 *", reader);
    if (seen == 2) GIVES(tabiya_pgn_write, "[Variant \"Chess960\"]\n\n1. O-O-O *\n\n", pgn);
    tabiya_pgn_free(pgn);
  }
}

static void sources(void) {
  tabiya_reader *reader;
  int seen = 0;
  FAILS(tabiya_reader_open("no such games", &reader), IO, "no such games");
  OK(tabiya_reader_from_memory(GAMES, strlen(GAMES), &reader));
  FAILS(tabiya_reader_feed(reader, "*", 1), INVALID_ARGUMENT, "all of its input");
  CHECK(drain(reader, 0) == 3);
  tabiya_reader_free(reader);
  OK(tabiya_reader_new(&reader));
  for (const char *byte = GAMES; *byte; byte++) {
    OK(tabiya_reader_feed(reader, byte, 1));
    seen = drain(reader, seen);
  }
  OK(tabiya_reader_finish(reader));
  CHECK(seen == 2 && drain(reader, seen) == 3);
  tabiya_reader_free(reader);
}

static void what_stands_round_a_game(void) {
  const char *file = "Round 1\n[White \"\xcb\xe8\"]\n1. e4 e5 2. Ke3 *\n\n1. d4 *\n\n{late}\n\nThe end\n";
  tabiya_reader *reader;
  tabiya_pgn *pgn;
  OK(tabiya_reader_from_memory(file, strlen(file), &reader));
  FAILS(tabiya_reader_set_encoding(reader, "runes"), INVALID_ARGUMENT, "'runes'");
  OK(tabiya_reader_set_encoding(reader, "cp1251"));
  FAILS(tabiya_reader_next_pgn(reader, &pgn), INVALID_DATA, "line 3: White's move 2");
  FAILS(tabiya_reader_set_encoding(reader, "utf-8"), INVALID_ARGUMENT, "before the first read");
  GIVES(tabiya_reader_skipped_text, "Round 1\n", reader);
  OK(tabiya_reader_take_partial_pgn(reader, &pgn));
  GIVES(tabiya_pgn_write, "[White \"\xd0\x9b\xd0\xb8\"]\n[Black \"?\"]\n[Result \"*\"]\n\n1. e4 e5 *", pgn);
  tabiya_pgn_free(pgn);
  OK(tabiya_reader_next_pgn(reader, &pgn));
  GIVES(tabiya_pgn_write, "1. d4 {late} *", pgn);
  tabiya_pgn_free(pgn);
  OK(tabiya_reader_take_partial_pgn(reader, &pgn));
  CHECK(!pgn);
  OK(tabiya_reader_next_pgn(reader, &pgn));
  CHECK(!pgn);
  GIVES(tabiya_reader_skipped_text, "The end\n", reader);
  tabiya_reader_free(reader);
}

static void writing(void) {
  tabiya_game *game = new_game(START);
  tabiya_move d4 = move_of(game, "d4");
  tabiya_pgn *pgn;
  OK(tabiya_game_play_text(game, "e4"));
  OK(tabiya_pgn_new(game, &pgn));
  FAILS(tabiya_pgn_add(pgn, TABIYA_PGN_MOVE, d4), ILLEGAL_MOVE, "d2d4");
  FAILS(tabiya_pgn_add(pgn, TABIYA_PGN_GLYPH, 70000), INVALID_ARGUMENT, "70000");
  FAILS(tabiya_pgn_add(pgn, TABIYA_PGN_COMMENT, 0), INVALID_ARGUMENT, "`kind`");
  FAILS(tabiya_pgn_set_tag(pgn, "a]", ""), INVALID_ARGUMENT, "tag name");
  OK(tabiya_pgn_set_tag(pgn, "Result", "0-1"));
  OK(tabiya_pgn_add_comment(pgn, "two\nlines"));
  OK(tabiya_pgn_add(pgn, TABIYA_PGN_BEGIN_VARIATION, 0));
  OK(tabiya_pgn_add(pgn, TABIYA_PGN_MOVE, d4));
  GIVES(tabiya_pgn_write, "\n\n1. e4 {two lines} (1. d4) 0-1\n\n", pgn);

  /* The deepest nest fits the small stack. */
  for (int depth = 1; depth < 1000; depth++) {
    OK(tabiya_pgn_add(pgn, TABIYA_PGN_BEGIN_VARIATION, 0));
    OK(tabiya_pgn_add(pgn, TABIYA_PGN_MOVE, d4));
  }
  FAILS(tabiya_pgn_add(pgn, TABIYA_PGN_BEGIN_VARIATION, 0), INVALID_ARGUMENT, "nested");
  static char deep[16384];
  size_t length;
  tabiya_reader *reader;
  OK(tabiya_pgn_write(pgn, deep, sizeof deep, &length));
  tabiya_pgn_free(pgn);
  OK(tabiya_reader_from_memory(deep, length, &reader));
  OK(tabiya_reader_next_pgn(reader, &pgn));
  OK(tabiya_pgn_game(pgn, 2002, game));
  CHECK(has_fen(game, "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"));
  OK(tabiya_pgn_clear_items(pgn));
  GIVES(tabiya_pgn_write, "\n\n0-1\n\n", pgn);
  tabiya_pgn_free(pgn);
  tabiya_reader_free(reader);
  tabiya_game_free(game);
}

static void records(void) {
  const char *suite = "nonsense\n" KIWIPETE " bm O-O Qxf6; am Ke3; dm 9; id \"kiwi\";";
  tabiya_game *game = new_game(START);
  tabiya_reader *reader;
  tabiya_epd *epd;
  tabiya_move moves[2];
  size_t count;
  int32_t mate;
  OK(tabiya_reader_from_memory(suite, strlen(suite), &reader));
  FAILS(tabiya_reader_next_epd(reader, 64, &epd), INVALID_ARGUMENT, "`flags`");
  FAILS(tabiya_reader_next_epd(reader, 0, &epd), INVALID_DATA, "line 1: ");
  OK(tabiya_reader_next_epd(reader, 0, &epd));
  OK(tabiya_epd_game(epd, game));
  OK(tabiya_epd_moves(epd, "bm", moves, COUNT(moves), &count));
  OK(tabiya_epd_mate(epd, &mate));
  CHECK(has_fen(game, KIWIPETE) && count == 2 && moves[1] == move_of(game, "Qxf6") && mate == 9);
  FAILS(tabiya_epd_moves(epd, "am", moves, COUNT(moves), &count), ILLEGAL_MOVE, "Ke3");
  GIVES(tabiya_epd_opcode, "id", epd, 3);
  GIVES(tabiya_epd_operand, "kiwi", epd, "id");
  tabiya_epd_free(epd);
  OK(tabiya_reader_next_epd(reader, 0, &epd));
  CHECK(!epd);
  tabiya_reader_free(reader);
  tabiya_game_free(game);
}

static void run_tests(char **arguments) {
  (void)arguments;
  sources();
  what_stands_round_a_game();
  writing();
  records();
}
