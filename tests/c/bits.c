/* Scans, attacks and square numbers, from the library and inline, against plain loops. */
#include "layouts.h"
#include "tabiya_inline.h"
#include "tabiya_sliders.h"

static void check_scans(uint64_t board) {
  uint32_t first = TABIYA_NO_SQUARE, last = TABIYA_NO_SQUARE, count = 0;
  for (uint32_t bit = 0; bit < 64; bit++) {
    if (board >> bit & 1) first = count++ ? first : bit, last = bit;
  }
  uint64_t but_first = board ? board ^ UINT64_C(1) << first : 0, but_last = board ? board ^ UINT64_C(1) << last : 0;
  uint64_t a = board, b = board;
  CHECK(tabiya_inline_pop_first_bit(&a) == first && a == but_first);
  CHECK(tabiya_inline_pop_last_bit(&b) == last && b == but_last);
#define CHECK_INLINE(suffix)                                                                                \
  CHECK(tabiya_inline_first_bit##suffix(board) == first && tabiya_inline_last_bit##suffix(board) == last && \
        tabiya_inline_count_bits##suffix(board) == count)
  CHECK_INLINE(), CHECK_INLINE(_de_bruijn), CHECK_INLINE(_faxon);
  /* The last method is an unknown one. */
  for (uint32_t method = TABIYA_BITS_AUTO; method <= TABIYA_BITS_WORD_TABLES + 1; method++) {
    a = b = board;
    CHECK(tabiya_first_bit(board, method) == first && tabiya_last_bit(board, method) == last);
    CHECK(tabiya_pop_first_bit(&a, method) == first && a == but_first);
    CHECK(tabiya_pop_last_bit(&b, method) == last && b == but_last);
    CHECK(tabiya_count_bits(board, method) == count);
  }
  uint32_t layout = random_bits() % LAYOUTS, listed = 0;
  uint8_t squares[65] = {0};
  squares[count] = 99;
  CHECK(tabiya_list_squares(board, layout, squares) == count && squares[count] == 99);
  for (uint32_t square = 0; square < 64; square++) {
    if (board & bit_in(layout, square_in(layout, square))) CHECK(squares[listed++] == square);
  }
  CHECK(tabiya_list_squares(board, LAYOUTS, squares) == 0);
}

static void scans(void) {
  check_scans(0);
  check_scans(UINT64_MAX);
  for (int low = 0; low < 64; low++) {
    for (int high = low; high < 64; high++) {
      uint64_t ends = UINT64_C(1) << low | UINT64_C(1) << high;
      check_scans(ends);
      check_scans(ends | (random_bits() << low & UINT64_MAX >> (63 - high)));
    }
  }
}

static uint64_t walk(uint32_t layout, int square, int files, int ranks, uint64_t occupied) {
  uint64_t reached = 0;
  for (int file = square % 8 + files, rank = square / 8 + ranks;
       file >= 0 && file < 8 && rank >= 0 && rank < 8 && !(reached & occupied); file += files, rank += ranks) {
    reached |= bit_in(layout, TABIYA_SQUARE(file, rank));
  }
  return reached;
}

static void attacks_from(uint32_t layout, int square, uint64_t occupied) {
  uint64_t bishop = 0, rook = 0, king = 0, knight = 0, pawn[2] = {0, 0};
  uint32_t own = square_in(layout, square);
  for (int files = -2; files <= 2; files++) {
    for (int ranks = -2; ranks <= 2; ranks++) {
      int length = files * files + ranks * ranks;
      uint64_t step = walk(layout, square, files, ranks, UINT64_MAX);
      if (length == 1) rook |= walk(layout, square, files, ranks, occupied), king |= step;
      if (length == 2) bishop |= walk(layout, square, files, ranks, occupied), king |= step, pawn[ranks < 0] |= step;
      if (length == 5) knight |= step;
    }
  }
  CHECK(tabiya_bishop_attacks(own, occupied, layout) == bishop && tabiya_rook_attacks(own, occupied, layout) == rook);
  CHECK(tabiya_queen_attacks(own, occupied, layout) == (bishop | rook));
  CHECK(tabiya_king_attacks(own, layout) == king && tabiya_knight_attacks(own, layout) == knight);
  CHECK(tabiya_pawn_attacks(TABIYA_WHITE, own, layout) == pawn[0]);
  CHECK(tabiya_pawn_attacks(TABIYA_BLACK, own, layout) == pawn[1]);
}

static void lines_from(uint32_t layout, int square, int other) {
  int files = other % 8 - square % 8, ranks = other / 8 - square / 8;
  uint64_t between = 0, line = 0;
  if (square != other && (!files || !ranks || abs(files) == abs(ranks))) {
    files = (files > 0) - (files < 0), ranks = (ranks > 0) - (ranks < 0);
    between = walk(layout, square, files, ranks, bit_in(layout, other)) ^ bit_in(layout, other);
    line = walk(layout, square, files, ranks, 0) | walk(layout, other, -files, -ranks, 0);
  }
  CHECK(tabiya_squares_between(square_in(layout, square), square_in(layout, other), layout) == between);
  CHECK(tabiya_squares_in_line(square_in(layout, square), square_in(layout, other), layout) == line);
}

static void attacks(void) {
  const uint32_t bad[][2] = {{64, 0}, {127, 3}, {256, 1}, {UINT32_MAX, 2}, {0, LAYOUTS}, {9, UINT32_MAX}};
  for (uint32_t layout = 0; layout < LAYOUTS; layout++) {
    for (int square = 0; square < 64; square++) {
      for (uint64_t occupied = UINT64_MAX, i = 0; i < 8; i++, occupied &= random_bits()) attacks_from(layout, square, occupied);
      for (int other = 0; other < 64; other++) lines_from(layout, square, other);
    }
  }
  for (size_t i = 0; i < COUNT(bad); i++) {
    uint32_t square = bad[i][0], layout = bad[i][1];
    CHECK(!tabiya_pawn_attacks(0, square, layout) && !tabiya_knight_attacks(square, layout));
    CHECK(!tabiya_king_attacks(square, layout) && !tabiya_queen_attacks(square, 0, layout));
    CHECK(!tabiya_bishop_attacks(square, 0, layout) && !tabiya_rook_attacks(square, 0, layout));
    CHECK(!tabiya_squares_between(square, 63, layout) && !tabiya_squares_in_line(63, square, layout));
  }
  CHECK(!tabiya_pawn_attacks(2, 20, 0));
}

/* Every row of the inline tables, with the squares that do not matter filled at random. */
static void inline_sliders(uint32_t layout) {
  static tabiya_sliders sliders;
  size_t rows = 0;
  tabiya_sliders_init(&sliders, layout);
  for (uint32_t square = 0; square < 64; square++) {
    for (int is_rook = 0; is_rook < 2; is_rook++) {
      uint64_t blockers = sliders.magics_[is_rook][square].blockers, subset = 0;
      do {
        uint64_t occupied = subset | (random_bits() & ~blockers);
        CHECK(is_rook ? tabiya_sliders_rook(&sliders, square, occupied) == tabiya_rook_attacks(square, occupied, layout)
                      : tabiya_sliders_bishop(&sliders, square, occupied) == tabiya_bishop_attacks(square, occupied, layout));
        rows++;
      } while ((subset = (subset - blockers) & blockers));
    }
    CHECK(tabiya_sliders_queen(&sliders, square + 64, 0x5a5a5a00) == tabiya_queen_attacks(square, 0x5a5a5a00, layout));
  }
  CHECK(rows == COUNT(sliders.attacks_));
}

static void padded_boards(void) {
#define CHECK_BOTH(name, value) CHECK(tabiya_##name(number) == (value) && tabiya_inline_##name(number) == (value))
  for (uint32_t number = UINT32_MAX - 300; number != 300; number++) {
    uint32_t from_0x88 = TABIYA_NO_SQUARE, from_10x12 = TABIYA_NO_SQUARE;
    for (uint32_t square = 0; square < 64; square++) {
      if (number == square / 8 * 16 + square % 8) from_0x88 = square;
      if (number == (square / 8 + 2) * 10 + square % 8 + 1) from_10x12 = square;
    }
    CHECK_BOTH(square_from_0x88, from_0x88);
    CHECK_BOTH(square_from_10x12, from_10x12);
    CHECK_BOTH(square_to_0x88, number < 64 ? number / 8 * 16 + number % 8 : 0x88);
    CHECK_BOTH(square_to_10x12, number < 64 ? (number / 8 + 2) * 10 + number % 8 + 1 : 0);
  }
}

static void run_tests(char **arguments) {
  (void)arguments;
  scans();
  attacks();
  for (uint32_t layout = 0; layout < LAYOUTS; layout++) inline_sliders(layout);
  padded_boards();
}
