#include "tabiya_sliders.h"

extern tabiya_sliders sliders;

#define bishop_attacks(square, occupied) tabiya_sliders_bishop(&sliders, square, occupied)
#define rook_attacks(square, occupied) tabiya_sliders_rook(&sliders, square, occupied)
