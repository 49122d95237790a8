/* A program of version 1.0, with that version's header beside it. Neither may change: every later
 * library has to run it. It uses each struct and each kind of callback. */
#include <stdio.h>
#include <stdlib.h>

#include "tabiya.h"

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, tabiya_last_error()), exit(EXIT_FAILURE)))
#define OK(call) CHECK((call) == TABIYA_OK)
#define IS(text, expected) (strcmp(text, expected) == 0)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MATE_IN_ONE "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 3 40"

static tabiya_game *game;
static tabiya_engine *engine;
static tabiya_move mate;
static char text[512];
static size_t count;

static void positions(void) {
  tabiya_state state = {.size = sizeof state};
  tabiya_board board = {.size = sizeof board};
  tabiya_move_info info = {.size = sizeof info};
  tabiya_term terms[256] = {{.size = sizeof terms[0]}};
  tabiya_move castling;
  uint64_t number;
  int32_t total;
  OK(tabiya_game_perft(game, 3, &number));
  CHECK(number == 8902);
  CHECK(tabiya_game_set_fen(game, "4k3/8/8/8/8/8/8/8 w", 0) == TABIYA_ERROR_INVALID_POSITION);
  OK(tabiya_game_set_fen(game, MATE_IN_ONE, TABIYA_POSITION_STRICT));
  OK(tabiya_game_get_board(game, &board));
  CHECK(board.squares[TABIYA_SQUARE(6, 7)] == TABIYA_PIECE(TABIYA_BLACK, TABIYA_KING));
  CHECK(board.castling[TABIYA_WHITE] == TABIYA_CASTLE_QUEENSIDE && board.fullmove_number == 40);
  OK(tabiya_game_set_board(game, &board, 0));
  CHECK(tabiya_game_get_fen(game, 0, NULL, 0, &count) == TABIYA_ERROR_BUFFER_TOO_SMALL);
  OK(tabiya_game_get_fen(game, 0, text, count + 1, NULL));
  CHECK(IS(text, MATE_IN_ONE));
  OK(tabiya_game_find_move(game, 4, 2, TABIYA_NO_PIECE, &castling));
  OK(tabiya_game_describe_move(game, castling, &info));
  CHECK(info.is_castling && info.piece == TABIYA_KING && info.king_to_square == 2 && info.rook_to_square == 3);
  OK(tabiya_game_parse_move(game, "a1a8", &mate));
  OK(tabiya_game_format_move(game, mate, TABIYA_NOTATION_NUMBERED_SAN, text, sizeof text, NULL));
  CHECK(IS(text, "40. Ra8#"));
  OK(tabiya_game_play(game, mate));
  OK(tabiya_game_state(game, &state));
  CHECK(state.side_to_move == TABIYA_BLACK && state.outcome == TABIYA_OUTCOME_CHECKMATE && state.plies == 1);
  OK(tabiya_game_take_back(game, 1));
  OK(tabiya_game_evaluate(game, &total));
  OK(tabiya_game_evaluation_terms(game, terms, COUNT(terms), &count));
  while (count-- > 0) total -= terms[count].white - terms[count].black;
  CHECK(total == 0 && *terms[0].name);
}

static void options(void) {
  static const char *const settings[][2] = {
      {"Hash", "1"}, {"Clear Hash", ""}, {"Threads", "2"}, {"MultiPV", "2"}, {"Ponder", "true"},
      {"Move Overhead", "10000"}, {"UCI_Chess960", "false"}, {"UCI_ShowWDL", "true"},
      {"UCI_LimitStrength", "false"}, {"UCI_Elo", "600"}, {"UCI_Elo", "2800"}, {"Seed", "2147483647"},
      {"OwnBook", "false"}, {"BookFile", ""}, {"SyzygyPath", ""}, {"EvalFile", ""}, {"Evaluation", "nnue"},
      {"Evaluation", "classical"}, {"Cpu", "auto"}, {"Algorithm", "bstar"}, {"Algorithm", "conspiracy"},
      {"Algorithm", "abc"}, {"Algorithm", "trajectory"}, {"Algorithm", "proof"}, {"Algorithm", "pvs"},
      {"InfluencePruning", "reduce"}, {"InfluencePruning", "prune"}, {"InfluencePruning", "off"},
      {"IllogicalReduction", "false"}, {"Analogies", "false"}, {"SameThreatExtension", "false"}};
  tabiya_option list[256] = {{.size = sizeof list[0]}};
  int known = 0;
  for (size_t i = 0; i < COUNT(settings); i++) {
    OK(tabiya_engine_set_option(engine, settings[i][0], settings[i][1]));
    OK(tabiya_engine_get_option(engine, settings[i][0], text, sizeof text, NULL));
    CHECK(IS(text, settings[i][1]));
  }
  OK(tabiya_engine_list_options(engine, list, COUNT(list), &count));
  for (const tabiya_option *option = list; option < list + count; option++) {
    known += IS(option->name, "Threads") && option->min == 1 && option->max >= 1024 && IS(option->default_value, "1");
    known += IS(option->name, "Cpu") && option->kind == TABIYA_OPTION_COMBO && IS(option->choices[0], "auto");
  }
  CHECK(known == 2 && tabiya_engine_set_option(engine, "?", "") == TABIYA_ERROR_UNKNOWN_OPTION);
}

static void count_results(void *results, const tabiya_report *report) {
  tabiya_summary summary = {.size = sizeof summary};
  OK(tabiya_report_summary(report, &summary));
  *(uint32_t *)results += summary.is_final;
}

static int32_t evaluate(void *user_data, const tabiya_bitboards *board) {
  return !user_data && board->layout == TABIYA_LAYOUT_A8_MSB && board->by_kind[TABIYA_ROOK] == 0x80 ? 77 : 0;
}

static void searches(void) {
  tabiya_limits limits = {.size = sizeof limits, .depth = 4, .root_moves = &mate, .root_move_count = 1};
  tabiya_summary summary = {.size = sizeof summary};
  tabiya_line line = {.size = sizeof line};
  tabiya_search *search;
  tabiya_report *report;
  uint32_t results = 0;
  int32_t score;
  OK(tabiya_game_parse_move(game, "Ra2", &limits.scored_move));
  limits.flags = TABIYA_LIMITS_INFINITE;
  OK(tabiya_engine_start(engine, game, &limits, count_results, &results, &search));
  CHECK(tabiya_search_wait(search, 1, NULL) == TABIYA_ERROR_TIMEOUT);
  CHECK(tabiya_engine_reset(engine) == TABIYA_ERROR_BUSY);
  OK(tabiya_search_stop(search));
  OK(tabiya_search_wait(search, TABIYA_FOREVER, NULL));
  tabiya_search_free(search);
  limits.flags = 0;
  OK(tabiya_engine_search(engine, game, &limits, count_results, &results, &report));
  OK(tabiya_report_summary(report, &summary));
  CHECK(results == 2 && summary.search_id == 2 && summary.best_move == mate && summary.line_count == 2);
  OK(tabiya_report_line(report, 0, &line));
  CHECK(line.score_kind == TABIYA_SCORE_MATE && line.score == 1 && line.win == 1000 && line.moves[0] == mate);
  OK(tabiya_report_scored_line(report, &line));
  CHECK(summary.has_scored_line && line.moves[0] == limits.scored_move);
  tabiya_report_free(report);
  limits = (tabiya_limits){.size = sizeof limits, .mate = 1, .flags = TABIYA_LIMITS_SHORTEST_MATE};
  OK(tabiya_engine_search(engine, game, &limits, NULL, NULL, &report));
  OK(tabiya_report_summary(report, &summary));
  CHECK(summary.mate_verdict == TABIYA_MATE_SHORTEST);
  tabiya_report_free(report);
  OK(tabiya_engine_set_evaluation(engine, evaluate, TABIYA_LAYOUT_A8_MSB, NULL, 0));
  OK(tabiya_engine_evaluate(engine, game, &score));
  CHECK(score == 77);
}

static void count_best_moves(void *found, const char *line) {
  *(int *)found += IS(line, "bestmove a1a8");
}

static void protocols(void) {
  tabiya_protocol *protocol;
  int found = 0;
  OK(tabiya_protocol_new(count_best_moves, &found, &protocol));
  OK(tabiya_protocol_send(protocol, "uci\nposition fen " MATE_IN_ONE "\ngo depth 3"));
  OK(tabiya_protocol_finish(protocol));
  tabiya_protocol_free(protocol);
  CHECK(found == 1);
}

static void files(const char *tablebase_directory) {
  static const char games[] = "[White \"W\"]\n1. e4 $1 {good} (1. d4) 1... e5 *", records[] = MATE_IN_ONE " bm Ra8;";
  static const unsigned char entry[16] = {0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 0x03, 0x1c, 0, 7};
  tabiya_pgn_item items[8] = {{.size = sizeof items[0]}};
  tabiya_book_move choice = {.size = sizeof choice};
  tabiya_probe probe = {.size = sizeof probe};
  tabiya_reader *reader;
  tabiya_pgn *pgn;
  tabiya_epd *epd;
  tabiya_book *book;
  tabiya_tablebases *tablebases;
  tabiya_move best;
  OK(tabiya_reader_from_memory(records, strlen(records), &reader));
  OK(tabiya_reader_next_epd(reader, 0, &epd));
  OK(tabiya_epd_moves(epd, "bm", &best, 1, &count));
  CHECK(best == mate);
  tabiya_epd_free(epd);
  tabiya_reader_free(reader);
  OK(tabiya_reader_from_memory(games, strlen(games), &reader));
  OK(tabiya_reader_next_pgn(reader, &pgn));
  OK(tabiya_pgn_items(pgn, items, COUNT(items), &count));
  CHECK(count == 7 && IS(items[0].uci, "e2e4") && items[1].glyph == 1 && items[2].kind == TABIYA_PGN_COMMENT);
  CHECK(items[4].depth == 1 && IS(items[6].san, "e5") && items[6].side_to_move == TABIYA_BLACK);
  OK(tabiya_pgn_game(pgn, 0, game));
  tabiya_pgn_free(pgn);
  tabiya_reader_free(reader);
  OK(tabiya_book_from_memory(entry, sizeof entry, &book));
  OK(tabiya_book_moves(book, game, &choice, 1, &count));
  CHECK(choice.move == items[0].move && choice.weight == 7);
  tabiya_book_free(book);
  if (!tablebase_directory) return;
  OK(tabiya_game_set_fen(game, "7k/8/6K1/8/8/8/8/R7 w", 0));
  OK(tabiya_tablebases_open(tablebase_directory, &tablebases));
  OK(tabiya_tablebases_probe(tablebases, game, &probe));
  CHECK(probe.wdl == TABIYA_WDL_WIN && probe.has_dtz && probe.dtz == 1 && probe.best_move != TABIYA_NO_MOVE);
  tabiya_tablebases_free(tablebases);
}

static void parts(void) {
  const int16_t scores[] = {5, 9, -3};
  const int32_t codes[12] = {'P', 'N', 'B', 'R', 'Q', 'K', 'p', 'n', 'b', 'r', 'q', 'k'};
  const char squares[64] = {[0] = 'k', [49] = 'p', [56] = 'K', [63] = 'n', [7] = 'r', [15] = 'R'};
  tabiya_bitboards board = {.size = sizeof board, .layout = TABIYA_LAYOUT_A8_LSB};
  tabiya_plain_move moves[TABIYA_MOVES_CAPACITY];
  tabiya_table_entry entry = {7, 990, 3, TABIYA_BOUND_LOWER};
  tabiya_picker picker;
  tabiya_table *table;
  OK(tabiya_picker_init_i16(&picker, scores, COUNT(scores), TABIYA_CPU_AUTO));
  CHECK(tabiya_picker_next(&picker) == 1 && tabiya_picker_next(&picker) == 0);
  CHECK(tabiya_last_bit(6, TABIYA_BITS_FAXON) == 2 && tabiya_knight_attacks(0, TABIYA_LAYOUT_A1_LSB) == 0x20400);
  OK(tabiya_bitboards_read_squares(&board, squares, 1, codes));
  CHECK(tabiya_bitboards_moves(&board, TABIYA_STAGE_NOISY, moves, COUNT(moves)) == 1);
  CHECK(moves[0].to_square == 49 && moves[0].kind == TABIYA_KING && moves[0].captured == TABIYA_PAWN);
  CHECK(tabiya_bitboards_exchange(&board, 15, 7, TABIYA_NO_PIECE) == 500);
  OK(tabiya_table_new(1, 900, &table));
  tabiya_table_store(table, 42, 4, &entry);
  CHECK(tabiya_table_probe(table, 42, 2, &entry) && entry.score == 992 && entry.bound == TABIYA_BOUND_LOWER);
  tabiya_table_free(table);
}

int main(int argc, char **argv) {
  CHECK(tabiya_version_number() / 1000000 == 1 && tabiya_version_number() >= TABIYA_VERSION_NUMBER);
  OK(tabiya_game_new(&game));
  OK(tabiya_engine_new(&engine));
  positions();
  options();
  searches();
  protocols();
  files(argc > 1 ? argv[1] : NULL);
  parts();
  tabiya_engine_free(engine);
  tabiya_game_free(game);
  return 0;
}
