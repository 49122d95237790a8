/*
 * Inline forms of Tabiya's smallest functions, for which a call costs more than the work.
 * MIT OR Apache-2.0.
 *
 * This header stands alone: it needs neither tabiya.h nor the library. Each tabiya_inline_NAME
 * gives what tabiya_NAME gives, for every argument. In place of a `method` there is a suffix, and
 * without one a function takes the best way that the compiler and the processor have. The word
 * tables are in the library only. Names that end in an underscore are private.
 */

#ifndef TABIYA_INLINE_H
#define TABIYA_INLINE_H

#include <stdint.h>

#if defined(__GNUC__)
#define TABIYA_INLINE_ static __inline__
#elif defined(_MSC_VER)
#define TABIYA_INLINE_ static __inline
#else
#define TABIYA_INLINE_ static
#endif

/* Sets every bit below the most significant one. */
TABIYA_INLINE_ uint64_t tabiya_fill_downward_(uint64_t board) {
  board |= board >> 1;
  board |= board >> 2;
  board |= board >> 4;
  board |= board >> 8;
  board |= board >> 16;
  return board | board >> 32;
}

/* The number of a board's only bit. */
TABIYA_INLINE_ uint32_t tabiya_de_bruijn_(uint64_t bit) {
  static const uint8_t bits[64] = {
       0,  1, 48,  2, 57, 49, 28,  3, 61, 58, 50, 42, 38, 29, 17,  4,
      62, 55, 59, 36, 53, 51, 43, 22, 45, 39, 33, 30, 24, 18, 12,  5,
      63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21, 44, 32, 23, 11,
      46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19,  9, 13,  8,  7,  6};
  return bits[bit * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

/* The number of the highest bit of a board that has all below it too. */
TABIYA_INLINE_ uint32_t tabiya_faxon_(uint64_t filled) {
  static const uint8_t bits[154] = {
      22,  0,  0,  0, 30,  0,  0, 38, 18,  0, 16, 15, 17,  0, 46,  9, 19,  8,  7, 10,  0, 63,
       1, 56, 55, 57,  2, 11,  0, 58,  0,  0, 20,  0,  3,  0,  0, 59,  0,  0,  0,  0,  0, 12,
       0,  0,  0,  0,  0,  0,  4,  0,  0, 60,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 21,  0,
       0,  0, 29,  0,  0, 37,  0,  0,  0, 13,  0,  0, 45,  0,  0,  0,  5,  0,  0, 61,  0,  0,
       0, 53,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 28,  0,  0, 36,  0,  0,  0,  0,  0,  0,
      44,  0,  0,  0,  0,  0, 27,  0,  0, 35,  0, 52,  0,  0, 26,  0, 43, 34, 25, 23, 24, 33,
      31, 32, 42, 39, 40, 51, 41, 14,  0, 49, 47, 48,  0, 50,  6,  0,  0, 62,  0,  0,  0, 54};
  uint32_t hash = (uint32_t)filled ^ (uint32_t)(filled >> 32) ^ UINT32_C(0x01c5fc81);
  hash += hash >> 16;
  hash -= (hash >> 8) + 51;
  return bits[hash & 255];
}

/* In each byte, the number of its bits. */
TABIYA_INLINE_ uint64_t tabiya_counts_by_byte_(uint64_t board) {
  board -= board >> 1 & UINT64_C(0x5555555555555555);
  board = (board & UINT64_C(0x3333333333333333)) + (board >> 2 & UINT64_C(0x3333333333333333));
  return (board + (board >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
}

/* ======== By a named method. A scan of an empty board gives 64. ======== */

TABIYA_INLINE_ uint32_t tabiya_inline_first_bit_de_bruijn(uint64_t board) {
  return board ? tabiya_de_bruijn_(board & (0 - board)) : 64;
}

TABIYA_INLINE_ uint32_t tabiya_inline_last_bit_de_bruijn(uint64_t board) {
  uint64_t filled = tabiya_fill_downward_(board);
  return board ? tabiya_de_bruijn_(filled ^ filled >> 1) : 64;
}

TABIYA_INLINE_ uint32_t tabiya_inline_count_bits_de_bruijn(uint64_t board) {
  return (uint32_t)(tabiya_counts_by_byte_(board) * UINT64_C(0x0101010101010101) >> 56);
}

TABIYA_INLINE_ uint32_t tabiya_inline_first_bit_faxon(uint64_t board) {
  return board ? tabiya_faxon_(board ^ (board - 1)) : 64;
}

TABIYA_INLINE_ uint32_t tabiya_inline_last_bit_faxon(uint64_t board) {
  return board ? tabiya_faxon_(tabiya_fill_downward_(board)) : 64;
}

TABIYA_INLINE_ uint32_t tabiya_inline_count_bits_faxon(uint64_t board) {
  uint64_t bytes = tabiya_counts_by_byte_(board);
  uint32_t sum = (uint32_t)bytes + (uint32_t)(bytes >> 32);
  sum += sum >> 16;
  return (sum + (sum >> 8)) & 255;
}

/* ======== By the best method ======== */

/* The number of the least significant bit that is set, or 64 if none is. */
TABIYA_INLINE_ uint32_t tabiya_inline_first_bit(uint64_t board) {
#if defined(__GNUC__)
  return board ? (uint32_t)__builtin_ctzll(board) : 64;
#else
  return sizeof(void *) < 8 ? tabiya_inline_first_bit_faxon(board)
                            : tabiya_inline_first_bit_de_bruijn(board);
#endif
}

/* The number of the most significant bit that is set, or 64 if none is. Where square 0 is the most
 * significant bit, 63 less this is a board's first square. */
TABIYA_INLINE_ uint32_t tabiya_inline_last_bit(uint64_t board) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(__LZCNT__)
  /* BSR, which the builtin would become, is slower than LZCNT on many AMD processors. One
   * without LZCNT runs it as BSR, and what it then makes of 1 tells the two apart. */
  uint64_t scanned, of_one;
  __asm__("lzcntq %1, %0" : "=r"(scanned) : "0"(board) : "cc");
  __asm__("lzcntq %1, %0" : "=r"(of_one) : "0"(UINT64_C(1)) : "cc");
  return board ? (uint32_t)(scanned ^ of_one) : 64;
#elif defined(__GNUC__)
  return board ? (uint32_t)__builtin_clzll(board) ^ 63 : 64;
#else
  return sizeof(void *) < 8 ? tabiya_inline_last_bit_faxon(board)
                            : tabiya_inline_last_bit_de_bruijn(board);
#endif
}

/* Clears the least significant bit that is set, and gives its number. `board` must not be NULL. */
TABIYA_INLINE_ uint32_t tabiya_inline_pop_first_bit(uint64_t *board) {
  uint32_t bit = tabiya_inline_first_bit(*board);
  *board &= *board - 1;
  return bit;
}

/* The same for the most significant bit. */
TABIYA_INLINE_ uint32_t tabiya_inline_pop_last_bit(uint64_t *board) {
  uint32_t bit = tabiya_inline_last_bit(*board);
  *board &= ~(UINT64_C(1) << (bit & 63));
  return bit;
}

/* How many bits are set. */
TABIYA_INLINE_ uint32_t tabiya_inline_count_bits(uint64_t board) {
#if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__))
  return (uint32_t)__builtin_popcountll(board);
#else
#if defined(__GNUC__) && defined(__x86_64__) && defined(__ELF__)
  /* `volatile` keeps the instruction behind its test. */
  if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
    __asm__ volatile("popcntq %0, %0" : "+r"(board) : : "cc");
    return (uint32_t)board;
  }
#endif
  return sizeof(void *) < 8 ? tabiya_inline_count_bits_faxon(board)
                            : tabiya_inline_count_bits_de_bruijn(board);
#endif
}

/* ======== Padded boards. An index off the board gives the square 64, and the reverse. ======== */

TABIYA_INLINE_ uint32_t tabiya_inline_square_from_0x88(uint32_t index) {
  return index & ~UINT32_C(0x77) ? 64 : (index + (index & 7)) / 2;
}

TABIYA_INLINE_ uint32_t tabiya_inline_square_to_0x88(uint32_t square) {
  return square < 64 ? square + (square & 56) : 0x88;
}

TABIYA_INLINE_ uint32_t tabiya_inline_square_from_10x12(uint32_t index) {
  uint32_t place = index - 21;
  return place < 80 && place % 10 < 8 ? place - place / 10 * 2 : 64;
}

TABIYA_INLINE_ uint32_t tabiya_inline_square_to_10x12(uint32_t square) {
  return square < 64 ? 21 + square + square / 8 * 2 : 0;
}

#undef TABIYA_INLINE_

#endif /* TABIYA_INLINE_H */
