/* Square 0 is the most significant bit, so the last bit is the first square. */

#ifdef BITS_BY_CALL
#include "tabiya.h"
#define SCAN(name, board) (int)tabiya_##name(board, TABIYA_BITS_AUTO)
#else
#include "tabiya_inline.h"
#define SCAN(name, board) (int)tabiya_inline_##name(board)
#endif

#define init_bits() (void)0
#define first_square(board) (SCAN(last_bit, board) ^ 63)
#define last_square(board) (SCAN(first_bit, board) ^ 63)
#define pop_square(board) (SCAN(pop_first_bit, board) ^ 63)
#define count_squares(board) SCAN(count_bits, board)
