# Legacy, with any of its parts replaced by Tabiya's: `make PICKER=1 TABLE=1`.
# BITS=calls takes the scans from the library, and BITS=1 from the inline header.
PARTS := BITS ATTACKS MOVEGEN EXCHANGE PICKER HISTORY TABLE SEARCH

INCLUDEDIR ?= ../../include
LIBDIR ?= ../../target/release
LINK ?= static
EXE ?= legacy
CFLAGS ?= -O2 -Wall -Wextra

on = $(filter-out 0,$($(1)))
part = $(if $(call on,$(1)),tabiya/)$(2).c

SOURCES := main.c board.c eval.c $(if $(call on,BITS),,bits.c) $(call part,ATTACKS,attacks) \
	$(call part,MOVEGEN,movegen) $(call part,EXCHANGE,exchange) $(call part,PICKER,picker) \
	$(call part,HISTORY,history) $(call part,TABLE,table) $(call part,SEARCH,search)
DEFINES := $(if $(call on,BITS),-DPART_BITS) $(if $(filter calls,$(BITS)),-DBITS_BY_CALL) \
	$(if $(call on,PICKER),-DPART_PICKER)
NEEDS_LIBRARY := $(strip $(filter tabiya/%,$(SOURCES)) $(filter calls,$(BITS)))

COMPILE = $(CC) -std=c11 $(CFLAGS) -I"$(INCLUDEDIR)"
# In a checkout the archive may be cargo's own, which defines more than tabiya_*.
ARCHIVE_SCRIPT := $(wildcard ../../scripts/archive.sh)
ARCHIVE := $(if $(ARCHIVE_SCRIPT),$(EXE)-libtabiya.a,$(LIBDIR)/libtabiya.a)
static = "$(ARCHIVE)" -Wl,--gc-sections -pthread -ldl -lm
# Programs look for the soname, so a link of that name goes beside them.
shared = -L"$(LIBDIR)" -ltabiya -Wl,-rpath,'$$ORIGIN' && \
	ln -sf "$$(cd "$(LIBDIR)" && pwd)/libtabiya.so" "$$(dirname "$(EXE)")/libtabiya.so.1"

.PHONY: engine archive compare time-pickers picker-size clean

# It is always built anew, since the switches leave no trace that make could see.
engine: $(if $(NEEDS_LIBRARY),$(if $(filter static,$(LINK)),archive))
	$(COMPILE) $(DEFINES) $(SOURCES) -o "$(EXE)" $(if $(NEEDS_LIBRARY),$($(LINK)))

archive:
	$(if $(ARCHIVE_SCRIPT),sh $(ARCHIVE_SCRIPT) "$(LIBDIR)/libtabiya.a" "$(ARCHIVE)")

compare:
	MAKE="$(MAKE)" sh compare.sh $(PARTS)

time-pickers:
	$(COMPILE) time_pickers.c picker.c -o "$(EXE)-pickers" $(shared)
	"$$(dirname "$(EXE)")/$$(basename "$(EXE)")-pickers" $(ROUNDS)

picker-size: archive
	$(COMPILE) -s picker_only.c -o "$(EXE)-picker-only" $(static)
	wc -c "$(EXE)-picker-only"
	test $$(wc -c <"$(EXE)-picker-only") -lt 400000

clean:
	rm -f legacy legacy-* libtabiya.so.1
