# Legacy, with any of its parts replaced by Tabiya's: `make PICKER=1 TABLE=1`.
# BITS=calls takes the scans from the library, and BITS=1 from the inline header. ATTACKS=inline
# takes the sliders from theirs. PICKER=strided picks in the scan's own order, which TIES=1 puts to
# the test. SEARCH=1 has a picker, a history, a table and a clock of its own.
PARTS := EVAL BITS ATTACKS MOVEGEN EXCHANGE PICKER HISTORY TABLE SEARCH

INCLUDEDIR ?= ../../include
LIBDIR ?= ../../target/release
LINK ?= static
EXE ?= legacy
CFLAGS ?= -O2 -Wall -Wextra
# For `make match`.
LAB ?= $(LIBDIR)/tabiya-lab
MATCH ?= --tc 1+0.01 --pairs 200

on = $(filter-out 0,$($(1)))
part = $(if $(call on,$(1)),tabiya/)$(2).c

SOURCES := main.c board.c $(call part,EVAL,eval) $(if $(call on,BITS),,bits.c) $(call part,ATTACKS,attacks) \
	$(call part,MOVEGEN,movegen) $(call part,EXCHANGE,exchange) $(call part,PICKER,picker) \
	$(call part,HISTORY,history) $(call part,TABLE,table) $(call part,SEARCH,search) \
	$(if $(call on,SEARCH),clock.c,$(call part,CLOCK,clock))
DEFINES := $(if $(call on,BITS),-DPART_BITS) $(if $(filter calls,$(BITS)),-DBITS_BY_CALL) \
	$(if $(call on,PICKER),-DPART_PICKER) $(if $(filter strided,$(PICKER)),-DPICKER_BY_STRIDE) \
	$(if $(filter inline,$(ATTACKS)),-DPART_SLIDERS) $(if $(call on,TIES),-DLEAVE_TIES)
OWN_SOURCES := board.c bits.c attacks.c movegen.c exchange.c picker.c history.c table.c search.c clock.c
NEEDS_LIBRARY := $(strip $(filter tabiya/%,$(SOURCES)) $(filter calls,$(BITS)))

COMPILE = $(CC) -std=c11 $(CFLAGS) -I"$(INCLUDEDIR)"
# In a checkout the archive may be cargo's own, which defines more than tabiya_*.
# On Windows that one is all there is.
IS_MINGW := $(findstring mingw,$(shell $(CC) -dumpmachine))
ARCHIVE_SCRIPT := $(if $(IS_MINGW),,$(wildcard ../../scripts/archive.sh))
ARCHIVE := $(if $(ARCHIVE_SCRIPT),$(EXE)-libtabiya.a,$(LIBDIR)/libtabiya.a)
static = "$(ARCHIVE)" -Wl,--gc-sections $(if $(IS_MINGW),-static -lws2_32 -luserenv -lntdll,-pthread -ldl -lm)
# Programs look for the soname, so a link of that name goes beside them.
shared = -L"$(LIBDIR)" -ltabiya -Wl,-rpath,'$$ORIGIN' && \
	ln -sf "$$(cd "$(LIBDIR)" && pwd)/libtabiya.so" "$$(dirname "$(EXE)")/libtabiya.so.1"

program = "$$(dirname "$(EXE)")/$$(basename "$(EXE)")-$(1)"

.PHONY: engine archive compare match time-evaluator time-probes time-pickers count-pickers
.PHONY: evaluator-size picker-size clean

# It is always built anew, since the switches leave no trace that make could see.
engine: $(if $(NEEDS_LIBRARY),$(if $(filter static,$(LINK)),archive))
	$(COMPILE) $(DEFINES) $(SOURCES) -o "$(EXE)" $(if $(NEEDS_LIBRARY),$($(LINK)))

archive:
	$(if $(ARCHIVE_SCRIPT),sh $(ARCHIVE_SCRIPT) "$(LIBDIR)/libtabiya.a" "$(ARCHIVE)")

compare:
	MAKE="$(MAKE)" sh compare.sh $(PARTS)

# Plays the engine with the given switches against the one with none.
match: engine
	$(COMPILE) $(OWN_SOURCES) main.c eval.c -o "$(EXE)-plain"
	"$(LAB)" match "$(abspath $(EXE))" "$(abspath $(EXE))-plain" $(MATCH) $(if $(OPENINGS),--openings "$(OPENINGS)")

time-evaluator:
	$(COMPILE) time_evaluator.c $(OWN_SOURCES) -o "$(EXE)-evaluator" $(shared)
	$(call program,evaluator) $(or $(ROUNDS),31) $(NODES)

time-probes:
	$(COMPILE) time_probes.c -o "$(EXE)-probes" $(shared)
	$(call program,probes) "$(SYZYGY)" $(ROUNDS)

time-pickers:
	$(COMPILE) time_pickers.c picker.c -o "$(EXE)-pickers" $(shared)
	$(call program,pickers) $(ROUNDS)

# Instructions a list, in the rows and columns of time-pickers, which has 4096 lists.
count-pickers:
	$(COMPILE) time_pickers.c picker.c -o "$(EXE)-pickers" $(shared)
	valgrind --quiet --tool=callgrind --toggle-collect=pick_from_all_lists --dump-after=pick_from_all_lists \
		--combine-dumps=yes --callgrind-out-file="$(EXE)-counts" $(call program,pickers) 1 >/dev/null
	awk '/^totals:/ && $$2 { printf "%6.0f%s", $$2 / 4096, ++n % 6 ? " " : "\n" }' "$(EXE)-counts"

evaluator-size: archive
	$(COMPILE) -s evaluator_only.c -o "$(EXE)-evaluator-only" $(static)
	wc -c "$(EXE)-evaluator-only"

picker-size: archive
	$(COMPILE) -s picker_only.c -o "$(EXE)-picker-only" $(static)
	wc -c "$(EXE)-picker-only"
	test $$(wc -c <"$(EXE)-picker-only") -lt 400000

clean:
	rm -f legacy legacy-* libtabiya.so.1
