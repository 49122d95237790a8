/* Talks UCI to an engine inside this process, where an app would use pipes to another.
 * Usage: embedded_uci [FEN] */
#include <stdio.h>
#include <stdlib.h>

#include "tabiya.h"

static void check(tabiya_status status) {
  if (status != TABIYA_OK) {
    fprintf(stderr, "error: %s\n", tabiya_last_error());
    exit(EXIT_FAILURE);
  }
}

/* In place of reading the engine's output. It runs on the protocol's thread. */
static void receive(void *refused, const char *line) {
  printf("%s\n", line);
  if (strstr(line, "info string error") == line) *(int *)refused = 1;
}

int main(int argc, char **argv) {
  char position[1024] = "position startpos moves e2e4 c7c5";
  if (argc > 1) snprintf(position, sizeof position, "position fen %s", argv[1]);

  /* In place of starting a process. */
  int refused = 0;
  tabiya_protocol *uci;
  check(tabiya_protocol_new(receive, &refused, &uci));

  /* In place of writing to its input. */
  check(tabiya_protocol_send(uci, "uci"));
  check(tabiya_protocol_send(uci, "isready"));
  check(tabiya_protocol_send(uci, position));
  check(tabiya_protocol_send(uci, "go depth 8"));

  /* In place of closing its input and waiting for it to exit. */
  check(tabiya_protocol_finish(uci));
  tabiya_protocol_free(uci);
  return refused ? EXIT_FAILURE : EXIT_SUCCESS;
}
