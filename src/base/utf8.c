// UTF-8 decoding, following table 3-7 of the Unicode Standard.
#include "base/utf8.h"

#include <string.h>

uint32_t utf8_next(const char** cursor, const char* end)
{
    uint8_t lead = (uint8_t)(*cursor)[0];
    (*cursor)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC2 || lead > 0xF4)
        return UTF8_REPLACEMENT;

    // Four leads narrow the range of the next byte, to rule out overlong forms, surrogates and
    // values past the last code point.
    uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    int trailing = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    uint32_t codepoint = lead & (0x3FU >> trailing);
    for (; trailing > 0; trailing--, low = 0x80, high = 0xBF) {
        uint8_t byte = *cursor < end ? (uint8_t)(*cursor)[0] : 0;
        if (byte < low || byte > high)
            return UTF8_REPLACEMENT;
        codepoint = codepoint << 6 | (byte & 0x3FU);
        (*cursor)++;
    }
    return codepoint;
}

size_t utf8_encode(uint32_t codepoint, char bytes[4])
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    if (codepoint > UTF8_LAST_CODEPOINT || (codepoint >= 0xD800 && codepoint < 0xE000))
        codepoint = UTF8_REPLACEMENT;
    size_t more = (codepoint >= 0x80) + (codepoint >= 0x800) + (codepoint >= 0x10000);
    for (size_t i = more; i > 0; i--, codepoint >>= 6)
        bytes[i] = (char)(0x80 | (codepoint & 0x3F));
    bytes[0] = (char)(leads[more] | codepoint);
    return more + 1;
}

size_t utf8_bom_size(const char* text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
