/* A host that loads the library as a plug-in, again and again. It is not linked to it. */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <pthread.h>

#include "process.h"
#include "tabiya.h"

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), _Exit(EXIT_FAILURE)))
/* Declares a pointer with the name and the type of the function. */
#define LOOK_UP(function)                       \
  __typeof__(function) *function;               \
  *(void **)&function = dlsym(library, #function); \
  CHECK(function)

static void *use(void *library) {
  LOOK_UP(tabiya_game_new);
  LOOK_UP(tabiya_game_free);
  LOOK_UP(tabiya_engine_new);
  LOOK_UP(tabiya_engine_search);
  LOOK_UP(tabiya_engine_free);
  LOOK_UP(tabiya_report_free);
  tabiya_game *game;
  tabiya_engine *engine;
  tabiya_report *result;
  tabiya_limits limits = {.size = sizeof limits, .depth = 2};
  CHECK(tabiya_game_new(NULL) == TABIYA_ERROR_INVALID_ARGUMENT);
  CHECK(tabiya_game_new(&game) == TABIYA_OK && tabiya_engine_new(&engine) == TABIYA_OK);
  CHECK(tabiya_engine_search(engine, game, &limits, NULL, NULL, &result) == TABIYA_OK);
  tabiya_report_free(result);
  tabiya_engine_free(engine);
  tabiya_game_free(game);
  return NULL;
}

static void on_a_thread(void *(*work)(void *), void *argument) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, work, argument) == 0 && pthread_join(thread, NULL) == 0);
}

static void *load(const char *path) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  CHECK(library);
  return library;
}

static void *load_use_and_close(void *path) {
  void *library = load(path);
  use(library);
  CHECK(dlclose(library) == 0);
  return NULL;
}

/* The thread that used the library ends after the dlclose, or before it. */
static void cycles(int count, char *path) {
  for (; count > 0; count -= 2) {
    on_a_thread(load_use_and_close, path);
    void *library = load(path);
    on_a_thread(use, library);
    CHECK(dlclose(library) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
  }
}

int main(int argc, char **argv) {
  alarm(300);
  CHECK(argc == 2);
  long threads = holdings().threads;
  cycles(repeats(50), argv[1]);
  await_threads(threads);
  struct holdings before = holdings();
  cycles(repeats(1000), argv[1]);
  CHECK(is_flat_since(before));
  return 0;
}
