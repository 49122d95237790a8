#include "legacy.h"

unsigned char first_in_word[4][65536], last_in_word[4][65536], count_in_word[65536];

void init_bits(void) {
  for (int word = 1; word < 65536; word++) {
    int first = 0, last = 15;
    while (!(word & 0x8000 >> first)) first++;
    while (!(word & 0x8000 >> last)) last--;
    count_in_word[word] = (unsigned char)(count_in_word[word / 2] + word % 2);
    for (int place = 0; place < 4; place++) {
      first_in_word[place][word] = (unsigned char)(16 * place + first);
      last_in_word[place][word] = (unsigned char)(16 * place + last);
    }
  }
}
