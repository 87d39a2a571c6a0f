// Damerau's edit distance, in its "optimal string alignment" form.
#include "base/spelling.h"

#include <string.h>

static bool same_letter(char a, char b)
{
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

uint32_t spelling_distance(const char* a, const char* b)
{
    size_t a_length = MIN(strlen(a), SPELLING_LONGEST);
    size_t b_length = MIN(strlen(b), SPELLING_LONGEST);
    uint32_t rows[3][SPELLING_LONGEST + 1] = {0};
    for (size_t i = 0; i <= a_length; i++) {
        uint32_t* row = rows[i % 3];
        const uint32_t* above = rows[(i + 2) % 3];
        const uint32_t* two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = (uint32_t)(i + j);
                continue;
            }
            uint32_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = MIN(replaced, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}
