/* What the process holds, as Linux tells it. */
#include <dirent.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct holdings {
  long threads, files, thread_keys, heap_bytes, resident_bytes, address_bytes;
};

/* Valgrind is many times slower, and watches the memory itself. */
static inline int is_watched(void) {
  const char *runner = getenv("TABIYA_C_RUNNER");
  return runner && *runner;
}

static inline int repeats(int usual) {
  return is_watched() ? usual / 50 : usual;
}

static inline long count_entries(const char *path) {
  DIR *directory = opendir(path);
  long count = 0;
  if (!directory) abort();
  while (readdir(directory)) count++;
  closedir(directory);
  return count;
}

static inline struct holdings holdings(void) {
  struct holdings now = {.threads = count_entries("/proc/self/task"), .files = count_entries("/proc/self/fd")};
  pthread_key_t lowest_free;
  if (pthread_key_create(&lowest_free, NULL) || pthread_key_delete(lowest_free)) abort();
  now.thread_keys = (long)lowest_free;
  FILE *pages = fopen("/proc/self/statm", "r");
  if (!pages || fscanf(pages, "%ld %ld", &now.address_bytes, &now.resident_bytes) != 2) abort();
  fclose(pages);
  now.address_bytes *= sysconf(_SC_PAGESIZE);
  now.resident_bytes *= sysconf(_SC_PAGESIZE);
  now.heap_bytes = (long)(mallinfo2().uordblks + mallinfo2().hblkhd);
  return now;
}

/* Linux lists a thread for a moment after it was joined. The test's alarm ends a wait in vain. */
static inline void await_threads(long count) {
  while (holdings().threads > count) nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

/* In a thousand cycles, a leak of the smallest block shows in the heap. The allowance for the rest is
 * for what malloc keeps in store, and lies far below a thousand stacks or tables. */
static inline int is_flat_since(struct holdings before) {
  await_threads(before.threads);
  struct holdings now = holdings();
  long heap = now.heap_bytes - before.heap_bytes, resident = now.resident_bytes - before.resident_bytes;
  long addresses = now.address_bytes - before.address_bytes;
  if (getenv("TABIYA_SHOW_FIGURES")) {
    fprintf(stderr, "growth in bytes: heap %ld, resident %ld, address space %ld\n", heap, resident, addresses);
  }
  return now.files == before.files && now.thread_keys == before.thread_keys &&
         (is_watched() || (heap < 16 << 10 && resident < 16 << 20 && addresses < 256 << 20));
}
