/*
 * The attacks of bishops, rooks and queens, inline, by dense magic bitboards.
 * MIT OR Apache-2.0.
 *
 * This header stands alone: it needs neither tabiya.h nor the library. The tables are yours:
 *
 *   tabiya_sliders sliders;            (static or on the heap, since it has 844 KiB)
 *   tabiya_sliders_init(&sliders, 0);  (once)
 *   attacks = tabiya_sliders_rook(&sliders, square, occupied);
 *
 * Once they are filled, any number of threads may read them. No pointer may be NULL. Names that
 * end in an underscore are private.
 */

#ifndef TABIYA_SLIDERS_H
#define TABIYA_SLIDERS_H

#include <stdint.h>

#if defined(__GNUC__)
#define TABIYA_INLINE_ static __inline__
#elif defined(_MSC_VER)
#define TABIYA_INLINE_ static __inline
#else
#define TABIYA_INLINE_ static
#endif

typedef struct tabiya_magic_ {
  /* The squares whose occupancy matters. */
  uint64_t blockers;
  uint64_t multiplier;
  uint32_t shift;
  uint32_t first_row;
} tabiya_magic_;

/* It holds no pointer, so it may be copied or shared between processes. */
typedef struct tabiya_sliders {
  /* A row for each set of blockers of each square: 5,248 for bishops and 102,400 for rooks. */
  uint64_t attacks_[5248 + 102400];
  /* Bishops and then rooks, by your square. */
  tabiya_magic_ magics_[2][64];
} tabiya_sliders;

TABIYA_INLINE_ uint64_t tabiya_magic_row_(const tabiya_magic_ *magic, uint64_t occupied) {
  return magic->first_row + ((occupied & magic->blockers) * magic->multiplier >> magic->shift);
}

/* Walks the four rays from a bit. With a `margin` of 1 it leaves out the last square of each. */
TABIYA_INLINE_ uint64_t tabiya_walk_rays_(int is_rook, int bit, uint64_t occupied, int margin) {
  static const int steps[2][4][2] = {{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}},
                                     {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  uint64_t attacks = 0;
  int ray;
  for (ray = 0; ray < 4; ray++) {
    int across = steps[is_rook][ray][0], up = steps[is_rook][ray][1];
    int file = bit % 8 + across, rank = bit / 8 + up;
    while ((unsigned)(file + margin * across) < 8 && (unsigned)(rank + margin * up) < 8) {
      uint64_t reached = UINT64_C(1) << (8 * rank + file);
      attacks |= reached;
      if (occupied & reached) break;
      file += across;
      rank += up;
    }
  }
  return attacks;
}

/*
 * Fills the tables for a TABIYA_LAYOUT_ value. Sliders move the same in a mirror, so without
 * tabiya.h pass 0 if your square n is the bit `1 << n`, and 2 if it is `1 << (63 - n)`.
 */
TABIYA_INLINE_ void tabiya_sliders_init(tabiya_sliders *sliders, uint32_t layout) {
  static const uint64_t multipliers[2][64] = {
      {UINT64_C(0x8040080104008613), UINT64_C(0x0004410441060020), UINT64_C(0x2208009c24800001),
       UINT64_C(0x0009040700080010), UINT64_C(0x0202121000823084), UINT64_C(0x0488411010100420),
       UINT64_C(0x0003010730400c22), UINT64_C(0x0081090080844000), UINT64_C(0x4a00150414045400),
       UINT64_C(0x0508041000810104), UINT64_C(0x4040500090910004), UINT64_C(0x9002480483005490),
       UINT64_C(0x0300240504000040), UINT64_C(0x0004038860081400), UINT64_C(0x4000008090482004),
       UINT64_C(0x8002002088041040), UINT64_C(0x0208014010041088), UINT64_C(0x50200110b2008502),
       UINT64_C(0x2010020212820288), UINT64_C(0x0004200202060006), UINT64_C(0x6514018200940094),
       UINT64_C(0x00a0208200842080), UINT64_C(0x0020500082082018), UINT64_C(0xa000800044040104),
       UINT64_C(0x0009404408226802), UINT64_C(0x4004201811021080), UINT64_C(0x0000208290010040),
       UINT64_C(0x0201004004004200), UINT64_C(0x0441010000104001), UINT64_C(0x8208002002100400),
       UINT64_C(0x5184820844060290), UINT64_C(0x0680820001011080), UINT64_C(0x0101445000602104),
       UINT64_C(0x0201501081020402), UINT64_C(0x0000180400480048), UINT64_C(0x0081020080080080),
       UINT64_C(0x00100e0200082008), UINT64_C(0x0082086100220080), UINT64_C(0x1008008110008800),
       UINT64_C(0x0004040680042483), UINT64_C(0x4002100404042300), UINT64_C(0x1000845402002020),
       UINT64_C(0x0408a20022005000), UINT64_C(0x2411002018000100), UINT64_C(0x00008400d2008400),
       UINT64_C(0x0020010202000020), UINT64_C(0x8c200200c1000204), UINT64_C(0x0008808306014140),
       UINT64_C(0x111504880c408100), UINT64_C(0x170a024628440024), UINT64_C(0x0004020084044a00),
       UINT64_C(0x00808c0020880100), UINT64_C(0x800c1010203a0000), UINT64_C(0x0002200410009003),
       UINT64_C(0x0005084204240000), UINT64_C(0x00185021020a3000), UINT64_C(0x0282002482182004),
       UINT64_C(0x0202408200826000), UINT64_C(0x000140104200d020), UINT64_C(0x08002080220a0204),
       UINT64_C(0x0000040010420204), UINT64_C(0x9000000404082200), UINT64_C(0x0068200439221c19),
       UINT64_C(0x000428103400a143)},
      {UINT64_C(0x0080002040008016), UINT64_C(0x04400044a0005001), UINT64_C(0x02001220400a0080),
       UINT64_C(0x0100040810010220), UINT64_C(0x2080080002840080), UINT64_C(0x0100010004000208),
       UINT64_C(0x0a80030006000080), UINT64_C(0x820002008020410c), UINT64_C(0x0002800420804002),
       UINT64_C(0x2025004001002082), UINT64_C(0x1301004011002000), UINT64_C(0x0a00808008001000),
       UINT64_C(0x8101000800120500), UINT64_C(0x0012000200481004), UINT64_C(0x2101000200040100),
       UINT64_C(0x04e2800040802900), UINT64_C(0x4080004000402000), UINT64_C(0x0010004020004000),
       UINT64_C(0x0120010021001044), UINT64_C(0x0006210050010048), UINT64_C(0x0011818004000800),
       UINT64_C(0xb608808002000400), UINT64_C(0x0040a40042100801), UINT64_C(0x00000200210a8054),
       UINT64_C(0x4020400480082084), UINT64_C(0x0101021200208040), UINT64_C(0x0831110900200140),
       UINT64_C(0x9190004040080402), UINT64_C(0x00e0080080040080), UINT64_C(0x2045040801204010),
       UINT64_C(0x2080022400300188), UINT64_C(0x0000084600008401), UINT64_C(0x8e10400089800220),
       UINT64_C(0x0210002010400040), UINT64_C(0x1020100080802000), UINT64_C(0x480900200b001000),
       UINT64_C(0x9008002004040040), UINT64_C(0x0100800200800401), UINT64_C(0x4000010204004850),
       UINT64_C(0x448020a10e000044), UINT64_C(0x4080004020004000), UINT64_C(0x0540402010024000),
       UINT64_C(0x0000410320030012), UINT64_C(0x0110001008008080), UINT64_C(0x0201010800110004),
       UINT64_C(0xa00a000810020004), UINT64_C(0x4008210218840050), UINT64_C(0x0100805400820011),
       UINT64_C(0x0000205100800100), UINT64_C(0x811002c009200840), UINT64_C(0x0101801000200280),
       UINT64_C(0x0c00080080900280), UINT64_C(0x0421000800100500), UINT64_C(0x0002020080040080),
       UINT64_C(0x0405002402001100), UINT64_C(0x0204148408410200), UINT64_C(0x0000201300408602),
       UINT64_C(0x0002090020408016), UINT64_C(0x4048082000110041), UINT64_C(0x9892084500205001),
       UINT64_C(0x0001000410020801), UINT64_C(0x0012000821104422), UINT64_C(0x04c0020800900104),
       UINT64_C(0x8085002405108042)}};
  uint32_t rows = 0;
  int is_rook, bit;
  for (is_rook = 0; is_rook < 2; is_rook++) {
    for (bit = 0; bit < 64; bit++) {
      tabiya_magic_ *magic = &sliders->magics_[is_rook][layout & 2 ? 63 - bit : bit];
      uint64_t occupied;
      magic->blockers = tabiya_walk_rays_(is_rook, bit, 0, 1);
      magic->multiplier = multipliers[is_rook][bit];
      magic->first_row = rows;
      magic->shift = 64;
      for (occupied = magic->blockers; occupied; occupied &= occupied - 1) magic->shift--;
      /* Each subset of the blockers in turn, from the empty one until that comes again. */
      do {
        sliders->attacks_[tabiya_magic_row_(magic, occupied)] =
            tabiya_walk_rays_(is_rook, bit, occupied, 0);
        occupied = (occupied - magic->blockers) & magic->blockers;
        rows++;
      } while (occupied);
    }
  }
}

/*
 * The squares that a bishop attacks, up to and with the first occupied one in each direction. Its
 * own square may be occupied or not. Only the low 6 bits of `square` count.
 */
TABIYA_INLINE_ uint64_t tabiya_sliders_bishop(const tabiya_sliders *sliders, uint32_t square,
                                              uint64_t occupied) {
  return sliders->attacks_[tabiya_magic_row_(&sliders->magics_[0][square & 63], occupied)];
}

/* The same for a rook. */
TABIYA_INLINE_ uint64_t tabiya_sliders_rook(const tabiya_sliders *sliders, uint32_t square,
                                            uint64_t occupied) {
  return sliders->attacks_[tabiya_magic_row_(&sliders->magics_[1][square & 63], occupied)];
}

/* The same for a queen. */
TABIYA_INLINE_ uint64_t tabiya_sliders_queen(const tabiya_sliders *sliders, uint32_t square,
                                             uint64_t occupied) {
  return tabiya_sliders_bishop(sliders, square, occupied) |
         tabiya_sliders_rook(sliders, square, occupied);
}

#undef TABIYA_INLINE_

#endif /* TABIYA_SLIDERS_H */
