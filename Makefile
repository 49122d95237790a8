EXE ?= tabiya
CARGO ?= cargo
PYTHON ?= python3
CFLAGS ?= -O2 -Wall -Wextra

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
# PROFILE=name installs another cargo profile, and PREBUILT=directory what is already built there.
PROFILE = release
PREBUILT =
# The cargo features of `make static`.
FEATURES = network

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
BUILT := $(or $(PREBUILT),$(TARGET)/$(if $(CARGO_BUILD_TARGET),$(CARGO_BUILD_TARGET)/)$(PROFILE:dev=debug))
DOT_EXE := $(if $(filter Windows_NT,$(OS)),.exe)
# The shared library as cargo names it, and as programs ask for it.
IS_MAC := $(filter Darwin,$(shell uname -s))
SHARED := $(if $(IS_MAC),libtabiya.dylib,libtabiya.so)
SONAME := $(if $(IS_MAC),libtabiya.1.dylib,libtabiya.so.1)
VENV := .venv
PYTEST := $(VENV)/bin/python -m pytest
CLIPPY := $(CARGO) clippy --all-targets
VALGRIND := valgrind --quiet --error-exitcode=99 --leak-check=full --fair-sched=yes
ARM := aarch64-unknown-linux-gnu
WASM := wasm32-unknown-unknown
CHECKED := aarch64-linux-android aarch64-apple-ios aarch64-apple-darwin x86_64-apple-darwin x86_64-pc-windows-msvc

# With the public test files, the ignored tests run too, apart from the slow ones.
WITH_DATA := --include-ignored --skip slow_ $(if $(TABIYA_TEACHER),,--skip the_teacher_gives_its_published_scores)
TEST_FLAGS := $(if $(TABIYA_TEST_DATA),$(WITH_DATA))

.PHONY: engine run test lint header perft-deep bench valgrind abi fuzz
.PHONY: build static install uninstall test-install test-sources test-arm check-systems cross-targets picker-size

# The program, as $(EXE), with the network EVALFILE in it. OpenBench passes a CC or CXX that need not be a C compiler.
engine: export TABIYA_EVALFILE = $(EVALFILE)
engine:
	env -u CC -u CXX $(CARGO) build --release --bin tabiya
	$(if $(EVALFILE),"$(TARGET)/release/tabiya" bench 1 --option "EvalFile=$(EVALFILE)" >/dev/null)
	cp -f "$(TARGET)/release/tabiya$(DOT_EXE)" "$(EXE:.exe=)$(DOT_EXE)"

# A search from C, through the shared library. FEN='...' gives it another position.
run: build
	ln -sf $(SHARED) "$(BUILT)/$(SONAME)"
	$(CC) $(CFLAGS) -Iinclude c_examples/threaded_search.c -o "$(BUILT)/threaded_search" \
		-L"$(BUILT)" -ltabiya -Wl,-rpath,"$(abspath $(BUILT))"
	"$(BUILT)/threaded_search" $(if $(FEN),"$(FEN)")

build:
	$(if $(PREBUILT),,$(CARGO) build --locked --profile $(PROFILE))

# The static library alone, as $(BUILT)/static/libtabiya.a. It needs no linker for the target's programs.
static: export CARGO_PROFILE_RELEASE_LTO ?= fat
static:
	$(if $(PREBUILT),,$(CARGO) rustc --locked --profile $(PROFILE) --lib --crate-type staticlib \
		--no-default-features --features "$(FEATURES)")
	sh scripts/archive.sh "$(BUILT)/libtabiya.a" "$(BUILT)/static/libtabiya.a"

install uninstall: export PREFIX := $(PREFIX)
install uninstall: export BINDIR := $(BINDIR)
install uninstall: export LIBDIR := $(LIBDIR)
install uninstall: export INCLUDEDIR := $(INCLUDEDIR)

install: build
	sh scripts/install.sh "$(BUILT)"

uninstall:
	sh scripts/install.sh --remove

# The Python tests run beside the others, which leave a core idle at times.
.PHONY: test-rust test-python
# A first build takes longer if it is incremental.
test test-rust: export CARGO_INCREMENTAL ?= 0
test: $(VENV)/requirements.txt
	$(CARGO) test --features lab,dev-faults --no-run
	$(MAKE) -j2 test-rust test-python

test-rust:
	MAKEFLAGS= $(CARGO) test --features lab,dev-faults -- $(TEST_FLAGS)

test-python:
	MAKEFLAGS= TABIYA_BIN="$(TARGET)/debug/tabiya" PYTHONPATH="$(CURDIR)/bindings/python/src" \
		TABIYA_LIBRARY="$(TARGET)/debug/deps/$(SHARED)" \
		$(PYTEST) tests/python >"$(TARGET)/pytest.log" 2>&1; status=$$?; cat "$(TARGET)/pytest.log"; exit $$status

# Installs the release build outside the checkout, and uses it from each language. See docs/contributing.md.
test-install: build $(VENV)/install-requirements.txt
	TABIYA_BUILT="$(abspath $(BUILT))" $(PYTEST) tests/install --ignore tests/install/test_sources.py
	MYPYPATH=bindings/python/src $(VENV)/bin/mypy --strict --allow-untyped-calls bindings/python/hatch_build.py bindings/python/examples

picker-size: build
	$(MAKE) -C c_examples/legacy picker-size LIBDIR="$(abspath $(BUILT))" INCLUDEDIR=../../include EXE="$(TARGET)/legacy"

# The ways of building from a git URL or a source package, which see only what is committed.
test-sources: $(VENV)/install-requirements.txt
	CARGO_TARGET_DIR="$(TARGET)/sources" $(PYTEST) tests/install/test_sources.py

test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER = aarch64-linux-gnu-gcc
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER = qemu-aarch64
test-arm: export CC_aarch64_unknown_linux_gnu = aarch64-linux-gnu-gcc
test-arm: export TABIYA_C_RUNNER = qemu-aarch64
test-arm: export QEMU_LD_PREFIX = /usr/aarch64-linux-gnu

# Tests that are quick under emulation, and then the bench against that of the native program NATIVE.
NATIVE ?= $(TARGET)/debug/tabiya
ARM_TESTS ?= --test picker --test nnue --test movegen --test c_examples -- $(TEST_FLAGS) --skip cpp --skip published_counts
test-arm:
	$(CARGO) test --target $(ARM) $(ARM_TESTS)
	$(CARGO) test --target $(ARM) --test search every_tier
	"$(NATIVE)" bench 8 >"$(TARGET)/$(ARM)/native.txt"
	qemu-aarch64 "$(TARGET)/$(ARM)/debug/tabiya" bench 8 --option Cpu=neon >"$(TARGET)/$(ARM)/neon.txt"
	cd "$(TARGET)/$(ARM)" && diff -I ' nps$$' native.txt neon.txt && tail -n 1 native.txt neon.txt

# The headers and the legacy example, by the C compilers of 32-bit x86 and MinGW hosts.
.PHONY: check-hosts test-hosts
check-hosts:
	for cc in i686-linux-gnu-gcc i686-w64-mingw32-gcc x86_64-w64-mingw32-gcc; do \
		$$cc -std=c89 -pedantic -Wno-long-long -Wall -Wextra -Wpadded -Wconversion -Werror -Iinclude -fsyntax-only tests/c/header.c && \
		$$cc -std=c11 -Wall -Wextra -Werror -Iinclude -fsyntax-only -DPART_BITS -DPART_PICKER -DPART_SLIDERS \
			c_examples/legacy/main.c c_examples/legacy/tabiya/*.c || exit; \
	done

# Builds the library for such hosts and runs them, which takes minutes for each. It needs Wine too.
HOSTS ?= i686-unknown-linux-gnu x86_64-pc-windows-gnu
test-hosts:
	$(CARGO) build --lib
	.ci/hosts $(HOSTS)

check-systems:
	$(CARGO) clippy --lib --bins $(addprefix --target ,$(ARM) $(CHECKED)) -- -D warnings
	$(CARGO) clippy --lib --target $(WASM) --no-default-features --features network -- -D warnings

# The Rust targets that the last two need.
cross-targets:
	@echo $(ARM) $(CHECKED) $(WASM)

lint: $(VENV)/requirements.txt
	$(CARGO) fmt --check
	$(CLIPPY) --features lab -- -D warnings
	$(CLIPPY) --no-default-features -- -D warnings
	$(CLIPPY) --all-features -- -D warnings
	for crate in fuzz benches/peer; do $(CARGO) fmt --check --manifest-path $$crate/Cargo.toml || exit; done
	$(CLIPPY) --manifest-path fuzz/Cargo.toml --target-dir "$(TARGET)" --no-default-features -- -D warnings
	$(CLIPPY) --manifest-path benches/peer/Cargo.toml --target-dir "$(TARGET)" --no-default-features -- -D warnings
	$(VENV)/bin/ruff check .
	$(VENV)/bin/mypy --strict benches scripts bindings/python/src/tabiya

header: $(VENV)/requirements.txt
	TABIYA_REWRITE=1 $(CARGO) test --features lab,dev-faults --test generated_header
	$(VENV)/bin/python scripts/python_declarations.py include/tabiya.h >"$(TARGET)/_c.py"
	mv "$(TARGET)/_c.py" bindings/python/src/tabiya/
	$(VENV)/bin/python scripts/native_declarations.py dotnet >bindings/dotnet/Tabiya/Native.g.cs
	$(VENV)/bin/python scripts/native_declarations.py dart >bindings/dart/lib/src/native.g.dart

abi:
	sh scripts/abi.sh

fuzz:
	fuzz/run

perft-deep:
	$(CARGO) test --release --test movegen -- --ignored --nocapture --exact slow_every_published_count

bench:
	$(CARGO) bench

valgrind:
	TABIYA_C_RUNNER="$(VALGRIND)" $(CARGO) test --features lab,dev-faults --test c_api --test c_examples --test c_host --test frozen \
		-- $(TEST_FLAGS)

.PHONY: dist dist-archives dist-packages test-dist test-packages test-clients
WITH := sh "$(CURDIR)/scripts/with_tools.sh"
DIST := $(VENV)/bin/python scripts/dist.py
# Rust targets; all of them unless set.
DIST_TARGETS =

dist: dist-archives
	$(MAKE) dist-packages

dist-archives: $(VENV)/dist-requirements.txt
	$(WITH) "$$($(DIST) tools $(DIST_TARGETS))" $(DIST) archives $(DIST_TARGETS)

dist-packages: $(VENV)/dist-requirements.txt
	$(WITH) dotnet $(DIST) packages

# Checks what `make dist` has left. It needs Wine, MinGW, qemu-user and musl.
test-dist: $(VENV)/dist-requirements.txt
	TABIYA_DIST="$(TARGET)/dist" $(PYTEST) tests/dist

# Builds the packages for C# and Dart around this system's library, and lints and tests them outside the checkout.
test-packages: build $(VENV)/requirements.txt
	rm -rf "$(TARGET)/packages"
	$(WITH) dotnet $(VENV)/bin/python scripts/packages.py "$(TARGET)/packages" "$$(rustc --print host-tuple)=$(BUILT)/$(SHARED)"
	TABIYA_PACKAGES="$(TARGET)/packages" $(WITH) "dotnet dart" $(PYTEST) tests/packages
	$(WITH) actionlint actionlint

# Debian's polyglot and xboard drive the program NATIVE.
test-clients: $(VENV)/requirements.txt
	TABIYA_BIN="$(NATIVE)" $(PYTEST) tests/clients

.PHONY: npm site serve lint-web test-web
JS := bindings/js
JS_INPUTS := $(shell find src build networks $(JS)/src $(JS)/wasm/src $(JS)/wasm/.cargo -type f) $(JS)/build.mjs $(JS)/wasm/Cargo.lock

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund

$(JS)/dist/LICENSE-MIT: $(JS)/node_modules/.package-lock.json $(JS_INPUTS)
	cd $(JS) && $(WITH) "$(WASM) wasm-opt" node build.mjs

npm: $(JS)/dist/LICENSE-MIT
	mkdir -p "$(TARGET)/npm"
	cd $(JS) && npm pack --silent --pack-destination "$(TARGET)/npm"

site: $(JS)/dist/LICENSE-MIT web/node_modules/.package-lock.json
	cd web && npx vite build --emptyOutDir --outDir "$(TARGET)/site"

serve: site
	cd web && npx vite preview --outDir "$(TARGET)/site"

lint-web: $(JS)/dist/LICENSE-MIT web/node_modules/.package-lock.json
	$(JS)/node_modules/.bin/biome ci --error-on-warnings
	cd $(JS) && npx tsc
	cd web && npx tsc && npx tsc --project offline
	cd $(JS)/wasm && $(CARGO) fmt --all --check
	cd $(JS)/wasm && for features in "" review; do $(WITH) $(WASM) \
		$(CARGO) clippy --target $(WASM) --target-dir "$(TARGET)/wasm" --features "$$features" -- -D warnings || exit; done

# They need Chromium, and compare the package with the native program NATIVE.
test-web: npm site
	TABIYA_TARGET="$(TARGET)" TABIYA_BIN="$(NATIVE)" node --test --test-concurrency=1 $(JS)/test/*.test.mjs web/test/*.test.mjs

$(VENV)/bin/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/requirements.txt: tests/python/requirements.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet -r $<
	cp $< $@

$(VENV)/install-requirements.txt: tests/install/requirements.txt $(VENV)/requirements.txt
	$(VENV)/bin/pip install --quiet --no-compile -r $<
	cp $< $@

$(VENV)/dist-requirements.txt: scripts/dist-requirements.txt $(VENV)/requirements.txt
	$(VENV)/bin/pip install --quiet -r $<
	cp $< $@
