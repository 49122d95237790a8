/* Bit scans by a table for each 16-bit word. A board that is scanned must not be empty. */

extern unsigned char first_in_word[4][65536], last_in_word[4][65536], count_in_word[65536];

void init_bits(void);

static inline int first_square(bitboard board) {
  if (board >> 32) return board >> 48 ? first_in_word[0][board >> 48] : first_in_word[1][board >> 32];
  return board >> 16 ? first_in_word[2][board >> 16] : first_in_word[3][board];
}

static inline int last_square(bitboard board) {
  if (board << 32) return board << 48 ? last_in_word[3][board & 65535] : last_in_word[2][board >> 16 & 65535];
  return board << 16 ? last_in_word[1][board >> 32 & 65535] : last_in_word[0][board >> 48];
}

static inline int pop_square(bitboard *board) {
  int square = last_square(*board);
  *board &= *board - 1;
  return square;
}

static inline int count_squares(bitboard board) {
  return count_in_word[board & 65535] + count_in_word[board >> 16 & 65535] +
         count_in_word[board >> 32 & 65535] + count_in_word[board >> 48];
}
