EXE ?= tabiya
CARGO ?= cargo
PYTHON ?= python3
CFLAGS ?= -O2 -Wall -Wextra

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
VENV := .venv
CLIPPY := $(CARGO) clippy --all-targets
VALGRIND := valgrind --quiet --error-exitcode=99 --leak-check=full --fair-sched=yes

.PHONY: engine run test lint header perft-deep bench valgrind

# The program, as $(EXE). OpenBench passes a CC or CXX that need not be a C compiler.
engine:
	env -u CC -u CXX $(CARGO) build --release --bin tabiya
	cp -f "$(TARGET)/release/tabiya" "$(EXE)"

# A search from C, through the shared library. FEN='...' gives it another position.
run:
	$(CARGO) build --release --lib
	ln -sf libtabiya.so "$(TARGET)/release/libtabiya.so.1"
	$(CC) $(CFLAGS) -Iinclude c_examples/threaded_search.c -o "$(TARGET)/release/threaded_search" \
		-L"$(TARGET)/release" -ltabiya -Wl,-rpath,"$(TARGET)/release"
	"$(TARGET)/release/threaded_search" $(if $(FEN),"$(FEN)")

test: $(VENV)/requirements.txt
	$(CARGO) test --features lab
	TABIYA_BIN="$(TARGET)/debug/tabiya" $(VENV)/bin/python -m pytest tests/python

lint: $(VENV)/requirements.txt
	$(CARGO) fmt --check
	$(CLIPPY) --features lab -- -D warnings
	$(CLIPPY) --no-default-features -- -D warnings
	$(CLIPPY) --all-features -- -D warnings
	$(VENV)/bin/ruff check .
	$(VENV)/bin/mypy --strict benches/compare.py

# build.rs writes the header into OUT_DIR, and cargo tells where that is.
header:
	out=$$($(CARGO) check --lib --features lab --message-format=json-render-diagnostics) && \
	cp "$$(printf '%s\n' "$$out" | sed -n '/TABIYA_TARGET/s/.*"out_dir":"\([^"]*\)".*/\1/p')/tabiya.h" include/

perft-deep:
	$(CARGO) test --release --test movegen -- --ignored --nocapture --exact every_published_count

bench:
	$(CARGO) bench

valgrind:
	TABIYA_C_RUNNER="$(VALGRIND)" $(CARGO) test --features lab --test c_api --test c_examples

$(VENV)/bin/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/requirements.txt: tests/python/requirements.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet -r $<
	cp $< $@
