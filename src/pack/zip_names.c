// Turns the names in a zip into those that loads ask for.
#include "pack/zip_names.h"

#include "base/utf8.h"
#include "pack/archive.h"

#include <string.h>

/// The upper half of IBM code page 437, which is the format's own encoding.
static const uint16_t code_page[128] = {
    0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8, 0x00EF,
    0x00EE, 0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2, 0x00FB, 0x00F9,
    0x00FF, 0x00D6, 0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1, 0x00ED, 0x00F3, 0x00FA,
    0x00F1, 0x00D1, 0x00AA, 0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD, 0x00BC, 0x00A1, 0x00AB, 0x00BB,
    0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557,
    0x255D, 0x255C, 0x255B, 0x2510, 0x2514, 0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F,
    0x255A, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550, 0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559,
    0x2558, 0x2552, 0x2553, 0x256B, 0x256A, 0x2518, 0x250C, 0x2588, 0x2584, 0x258C, 0x2590, 0x2580,
    0x03B1, 0x00DF, 0x0393, 0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4, 0x03A6, 0x0398, 0x03A9, 0x03B4,
    0x221E, 0x03C6, 0x03B5, 0x2229, 0x2261, 0x00B1, 0x2265, 0x2264, 0x2320, 0x2321, 0x00F7, 0x2248,
    0x00B0, 0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0,
};

/// Many tools write UTF-8 without setting the flag for it, so the bytes decide.
static bool is_utf8(const char* text, const char* end)
{
    while (text < end)
        if (utf8_next(&text, end) == UTF8_REPLACEMENT)
            return false;
    return true;
}

static void append_from_code_page(Buffer* name, uint8_t byte)
{
    unsigned code = code_page[byte - 128];
    uint8_t two[] = {(uint8_t)(0xC0 | code >> 6), 0x80 | (code & 63)};
    uint8_t three[] = {(uint8_t)(0xE0 | code >> 12), 0x80 | (code >> 6 & 63), two[1]};
    if (code < 0x800)
        buffer_append(name, two, sizeof two);
    else
        buffer_append(name, three, sizeof three);
}

static bool is_separator(char character)
{
    return character == '/' || character == '\\';
}

bool zip_decode_name(const char* stored, size_t size, Buffer* name)
{
    const char* end = stored + size;
    while (end - stored >= 2 && stored[0] == '.' && is_separator(stored[1]))
        stored += 2;

    bool utf8 = is_utf8(stored, end);
    for (const char* next = stored; next < end; next++) {
        if (!utf8 && (uint8_t)*next >= 128)
            append_from_code_page(name, (uint8_t)*next);
        else
            buffer_append(name, is_separator(*next) ? "/" : next, 1);
    }
    const char* text = buffer_text(name);
    return !name->failed && strlen(text) == name->size && archive_is_simple_name(text);
}
