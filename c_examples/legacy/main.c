/* Enough UCI to play a match, with `perft DEPTH` and `bench DEPTH`. It reads no input while it
 * thinks, so `go` without a limit takes a second. Arguments are commands too, one each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "legacy.h"

static const char *const bench_positions[] = {BENCH_POSITIONS};

static game_t game;
static int megabytes = 16, threads = 1;

long long now_ms(void) {
#ifdef _WIN32
  /* MinGW may lack timespec_get, but on Windows this is the wall clock. */
  return clock() * 1000LL / CLOCKS_PER_SEC;
#else
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
#endif
}

static long long perft(const board_t *board, int depth) {
  list_t list;
  long long leaves = 0;
  if (depth <= 0) return 1;
  generate(board, &list, 0);
  for (int i = 0; i < list.count; i++) {
    board_t next = *board;
    if (make_move(&next, list.moves[i])) leaves += perft(&next, depth - 1);
  }
  return leaves;
}

static int start_game(const char *fen) {
  board_t board;
  if (!read_fen(&board, fen)) return 0;
  game.start = game.board = board;
  game.length = 0;
  return 1;
}

static int play(const char *text) {
  list_t list;
  generate(&game.board, &list, 0);
  for (int i = 0; i < list.count && game.length < MAX_GAME; i++) {
    board_t next = game.board;
    if (strcmp(move_text(list.moves[i]), text) == 0 && make_move(&next, list.moves[i])) {
      game.keys[game.length] = game.board.key;
      game.moves[game.length++] = list.moves[i];
      game.board = next;
      return 1;
    }
  }
  return 0;
}

static void position(char *command) {
  char *fen = strstr(command, "fen "), *moves = strstr(command, "moves ");
  if (!start_game(fen ? fen + 4 : START)) {
    puts("info string error: bad position");
    return;
  }
  for (char *word = moves ? strtok(moves + 6, " \r\n") : NULL; word; word = strtok(NULL, " \r\n")) {
    if (!play(word)) {
      printf("info string error: bad move %s\n", word);
      return;
    }
  }
}

static long long number_after(const char *command, const char *word, long long otherwise) {
  const char *found = strstr(command, word);
  long long number = found ? strtoll(found + strlen(word), NULL, 10) : otherwise;
  return found && number < 1 ? 1 : number > INT32_MAX ? INT32_MAX : number;
}

static result_t report(result_t result) {
  int is_mate = abs(result.score) >= SLOWEST_MATE, moves = (MATE - abs(result.score) + 1) / 2;
  printf("info depth %d score %s %d nodes %lld\n", result.depth, is_mate ? "mate" : "cp",
         !is_mate ? result.score : result.score > 0 ? moves : -moves, result.nodes);
  printf("bestmove %s\n", move_text(result.move));
  return result;
}

static void go(const char *command) {
  long long left = number_after(command, game.board.turn == WHITE ? "wtime" : "btime", 0);
  long long increment = number_after(command, game.board.turn == WHITE ? "winc" : "binc", 0);
  limits_t limits = {(int)number_after(command, "depth", 0), number_after(command, "nodes", 0), 0, left > 0};
  limits.milliseconds = left ? plan_time(left, increment, 1 + game.length / 2) : number_after(command, "movetime", 0);
  if (!limits.depth && !limits.nodes && !limits.milliseconds) limits.milliseconds = 1000;
  report(think(&game, limits));
}

static void bench(int depth) {
  long long nodes = 0, began = now_ms();
  forget_searches();
  for (size_t i = 0; i < sizeof bench_positions / sizeof bench_positions[0]; i++) {
    start_game(bench_positions[i]);
    nodes += report(think(&game, (limits_t){.depth = depth})).nodes;
  }
  long long elapsed = now_ms() - began;
  printf("%lld nodes %lld nps\n", nodes, 1000 * nodes / (elapsed ? elapsed : 1));
}

static void set_option(const char *command) {
  int *option = strstr(command, "Hash") ? &megabytes : strstr(command, "Threads") ? &threads : NULL;
  int old = option ? *option : 0;
  if (option) *option = (int)number_after(command, "value", old);
  if (!option || !configure_search(megabytes, threads)) {
    puts("info string error: bad option");
    if (option) *option = old;
  }
}

static void obey(char *command) {
  char word[16] = "";
  sscanf(command, "%15s", word);
  if (strcmp(word, "uci") == 0) {
    puts("id name Legacy\nid author the Tabiya project\noption name Hash type spin default 16 min 1 max 1024");
    printf("option name Threads type spin default 1 min 1 max %d\nuciok\n", most_threads);
  }
  if (strcmp(word, "isready") == 0) puts("readyok");
  if (strcmp(word, "setoption") == 0) set_option(command);
  if (strcmp(word, "ucinewgame") == 0) forget_searches();
  if (strcmp(word, "position") == 0) position(command);
  if (strcmp(word, "go") == 0) go(command);
  if (strcmp(word, "perft") == 0) printf("%lld\n", perft(&game.board, (int)number_after(command, word, 1)));
  if (strcmp(word, "bench") == 0) bench(strpbrk(command, "123456789") ? (int)number_after(command, word, 1) : 8);
  if (strcmp(word, "quit") == 0) exit(EXIT_SUCCESS);
  fflush(stdout);
}

int main(int argc, char **argv) {
  static char line[8 * MAX_GAME];
  init_bits();
  init_attacks();
  init_keys();
  if (!configure_search(megabytes, threads)) return EXIT_FAILURE;
  start_game(START);
  for (int i = 1; i < argc; i++) obey(argv[i]);
  while (argc == 1 && fgets(line, sizeof line, stdin)) obey(line);
  return EXIT_SUCCESS;
}
