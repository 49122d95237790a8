/* Legacy: a small chess engine in the style of the 1990s, there to have its parts replaced.
 *
 * Square 0 is a8 and square 63 is h1, and square 0 is the most significant bit of a bitboard.
 * Each file in tabiya/ stands in for the file of the same name here. */
#ifndef LEGACY_H
#define LEGACY_H

#include <stdint.h>

typedef uint64_t bitboard;

#ifdef PART_BITS
#include "tabiya/bits.h"
#else
#include "bits.h"
#endif

#ifdef PART_PICKER
#include "tabiya.h"
#endif

enum { WHITE, BLACK };
enum { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, EMPTY };
enum { A8 = 0, E8 = 4, H8 = 7, A1 = 56, E1 = 60, H1 = 63 };
enum { MAX_MOVES = 512, MAX_PLY = 96, MAX_GAME = 4096, MAX_THREADS = 64 };
enum { MATE = 30000, SLOWEST_MATE = MATE - MAX_PLY };

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
#define BENCH_POSITIONS \
  START, \
  "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/1P2PN2/PBPNBPPP/R2Q1RK1 w - -", \
  "r3k2r/ppq2ppp/2nbpn2/3p4/3P2b1/2NB1N2/PPPBQPPP/R3K2R b KQkq -", \
  "2rq1rk1/1b2bppp/p2ppn2/1p2n3/3NPP2/1BN1B3/PPP1Q1PP/3R1RK1 b - -", \
  "r4rk1/1pp1qpp1/p1np1n1p/4p3/2B1P3/2PP1N1P/PP1Q1PP1/R3R1K1 w - -", \
  "3r2k1/p4ppp/1p2b3/2q1P3/2P5/1P2Q1P1/P4PBP/3R2K1 w - -", \
  "8/1p3pk1/p2r2p1/3P3p/2P2P2/1P4P1/3RK2P/8 w - -", \
  "8/5pk1/1P2n1p1/7p/4B2P/6P1/p4PK1/8 w - -"

#define BIT(square) (UINT64_C(0x8000000000000000) >> (square))
#define ROW(row) (UINT64_C(0xff00000000000000) >> 8 * (row))
#define COLUMN(column) (UINT64_C(0x8080808080808080) >> (column))
#define FORWARD(side) ((side) == WHITE ? -8 : 8)
#define OCCUPIED(board) ((board)->all[WHITE] | (board)->all[BLACK])
#define BOTH(board, kind) ((board)->pieces[WHITE][kind] | (board)->pieces[BLACK][kind])

/* A pawn that does not promote has the promotion PAWN, which is 0. No move is 0. */
typedef uint32_t move_t;
enum { EN_PASSANT = 1 << 24, CASTLING = 1 << 25 };
#define MOVE(from, to, kind, captured) ((move_t)((from) | (to) << 6 | (kind) << 12 | (captured) << 16))
#define PROMOTING(kind) ((move_t)(kind) << 20)
#define FROM(move) ((int)((move) & 63))
#define TO(move) ((int)((move) >> 6 & 63))
#define SQUARES(move) ((int)((move) & 4095))
#define KIND(move) ((int)((move) >> 12 & 7))
#define CAPTURED(move) ((int)((move) >> 16 & 7))
#define PROMOTION(move) ((int)((move) >> 20 & 7))
#define IS_QUIET(move) (CAPTURED(move) == EMPTY && !PROMOTION(move))

typedef struct {
  bitboard pieces[2][6], all[2];
  bitboard castling; /* the rooks that may castle */
  uint64_t key;
  unsigned char kind[64];
  int turn, fifty;
  int passed; /* the en passant square, or 0 */
} board_t;

typedef struct {
  int count, picked;
  move_t moves[MAX_MOVES];
  int32_t scores[MAX_MOVES];
#ifdef PART_PICKER
  tabiya_picker picker;
#endif
} list_t;

typedef struct {
  board_t start, board;
  int length;
  move_t moves[MAX_GAME];
  uint64_t keys[MAX_GAME + MAX_PLY + 1]; /* of each position, and then of the line being searched */
} game_t;

/* attacks.c */
void init_attacks(void);
bitboard pawn_attacks(int side, int square);
bitboard knight_attacks(int square);
bitboard king_attacks(int square);
#ifdef PART_SLIDERS
#include "tabiya/sliders.h"
#else
bitboard bishop_attacks(int square, bitboard occupied);
bitboard rook_attacks(int square, bitboard occupied);
#endif

/* board.c */
void init_keys(void);
int read_fen(board_t *board, const char *fen);
bitboard piece_attacks(int kind, int square, bitboard occupied);
int is_attacked(const board_t *board, int square, int by);
int in_check(const board_t *board, int side);
int make_move(board_t *board, move_t move); /* gives 0 if the move was illegal */
void make_null_move(board_t *board);
const char *move_text(move_t move);

/* movegen.c */
extern const int moves_are_legal;
void generate(const board_t *board, list_t *list, int only_noisy);

/* exchange.c */
int exchange(const board_t *board, move_t move);

/* picker.c */
void start_picking(list_t *list);
move_t pick_move(list_t *list);

/* history.c */
void clear_history(void);
int history_score(int side, move_t move); /* from -512 to 512 */
void learn_cutoff(int side, move_t best, const move_t *tried, int count, int depth);

/* table.c */
enum { EXACT, LOWER, UPPER };
typedef struct {
  move_t move;
  int score, depth, bound;
} entry_t;
int resize_table(int megabytes);
void clear_table(void);
void age_table(void);
void prefetch_entry(uint64_t key);
int probe_entry(uint64_t key, int ply, entry_t *entry);
void store_entry(uint64_t key, int ply, entry_t entry);

/* eval.c; it reads neither `kind`, `key` nor `fifty`. */
enum { PAWN_SLOTS = 4096 };
typedef struct {
  struct {
    bitboard pawns[2];
    int score;
  } slots[PAWN_SLOTS];
} pawn_cache_t;
int evaluate(const board_t *board, pawn_cache_t *cache);

/* search.c; a limit of 0 is none. */
typedef struct {
  int depth;
  long long nodes, milliseconds;
  int is_on_clock;
} limits_t;
typedef struct {
  move_t move;
  int score, depth;
  long long nodes;
} result_t;
extern const int most_threads;
int configure_search(int megabytes, int threads);
void forget_searches(void);
result_t think(game_t *game, limits_t limits);

/* clock.c; times are in milliseconds. */
long long plan_time(long long left, long long increment, int move_number); /* gives the most to take */
int may_deepen(long long elapsed, result_t so_far);

/* main.c */
long long now_ms(void);

#endif
