/* A host that links the archive before -lm. Rust's functions of the same names set no errno. */
#include "../c/harness.h"

#include <errno.h>
#include <math.h>

static void run_tests(char **arguments) {
  (void)arguments;
  volatile double minus_one = -1, zero = 0;
  tabiya_engine_free(new_engine());
  errno = 0;
  CHECK(isnan(sqrt(minus_one)) && errno == EDOM);
  errno = 0;
  CHECK(isnan(fmod(minus_one, zero)) && errno == EDOM);
}
