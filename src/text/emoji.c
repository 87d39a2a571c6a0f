// Tells which characters are to be shown as colour emoji, after Unicode's UTS #51.
#include "text/engine.h"

enum { TEXT_SELECTOR = 0xFE0E, EMOJI_SELECTOR = 0xFE0F };

/// The pictographs of plane 1 all count, though a few are text by default in the standard.
enum { FIRST_PICTOGRAPH = 0x1F000, LAST_PICTOGRAPH = 0x1FAFF };

/// The ranges of plane 0 that have the property Emoji_Presentation.
static const uint16_t ranges[][2] = {
    {0x231A, 0x231B}, {0x23E9, 0x23EC}, {0x23F0, 0x23F0}, {0x23F3, 0x23F3}, {0x25FD, 0x25FE},
    {0x2614, 0x2615}, {0x2648, 0x2653}, {0x267F, 0x267F}, {0x2693, 0x2693}, {0x26A1, 0x26A1},
    {0x26AA, 0x26AB}, {0x26BD, 0x26BE}, {0x26C4, 0x26C5}, {0x26CE, 0x26CE}, {0x26D4, 0x26D4},
    {0x26EA, 0x26EA}, {0x26F2, 0x26F3}, {0x26F5, 0x26F5}, {0x26FA, 0x26FA}, {0x26FD, 0x26FD},
    {0x2705, 0x2705}, {0x270A, 0x270B}, {0x2728, 0x2728}, {0x274C, 0x274C}, {0x274E, 0x274E},
    {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797}, {0x27B0, 0x27B0}, {0x27BF, 0x27BF},
    {0x2B1B, 0x2B1C}, {0x2B50, 0x2B50}, {0x2B55, 0x2B55},
};

static bool is_emoji_by_default(uint32_t codepoint)
{
    for (size_t i = 0; i < COUNT_OF(ranges) && codepoint >= ranges[i][0]; i++) {
        if (codepoint <= ranges[i][1])
            return true;
    }
    return codepoint >= FIRST_PICTOGRAPH && codepoint <= LAST_PICTOGRAPH;
}

bool text_wants_color(const uint32_t* codepoints, size_t count)
{
    bool wanted = false;
    for (size_t i = 0; i < count; i++) {
        if (codepoints[i] == TEXT_SELECTOR)
            wanted = false;
        else
            wanted |= codepoints[i] == EMOJI_SELECTOR || is_emoji_by_default(codepoints[i]);
    }
    return wanted;
}
