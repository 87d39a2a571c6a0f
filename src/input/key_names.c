// What keys are called: by the character that the user's layout prints on them, or in English.
#include "input/input.h"

#include "base/utf8.h"
#include "natiny/input.h"
#include "platform/journal.h"

#include <string.h>

/// Keys with consecutive codes, and their names, each ended by a zero byte, with one more at the
/// end.
static const struct {
    uint16_t first;
    const char* names;
} runs[] = {
    {NATINY_INPUT_KEY_SPACE, "Space\0"},
    {NATINY_INPUT_KEY_WORLD_1, "World 1\0World 2\0"},
    {NATINY_INPUT_KEY_ESCAPE,
     "Escape\0Enter\0Tab\0Backspace\0Insert\0Delete\0Right\0Left\0Down\0Up\0"
     "Page Up\0Page Down\0Home\0End\0"},
    {NATINY_INPUT_KEY_CAPS_LOCK, "Caps Lock\0Scroll Lock\0Num Lock\0Print Screen\0Pause\0"},
    {NATINY_INPUT_KEY_F1, "F1\0F2\0F3\0F4\0F5\0F6\0F7\0F8\0F9\0F10\0F11\0F12\0F13\0F14\0F15\0F16\0"
                          "F17\0F18\0F19\0F20\0F21\0F22\0F23\0F24\0F25\0"},
    {NATINY_INPUT_KEY_KP_0,
     "Keypad 0\0Keypad 1\0Keypad 2\0Keypad 3\0Keypad 4\0Keypad 5\0Keypad 6\0Keypad 7\0Keypad 8\0"
     "Keypad 9\0Keypad .\0Keypad /\0Keypad *\0Keypad -\0Keypad +\0Keypad Enter\0Keypad =\0"},
    {NATINY_INPUT_KEY_LEFT_SHIFT, "Left Shift\0Left Ctrl\0Left Alt\0Left Super\0Right Shift\0"
                                  "Right Ctrl\0Right Alt\0Right Super\0Menu\0"},
};

/// The code of each of these keys is the character that it has in the US layout.
static const char character_keys[] = "',-./0123456789;=ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]`";

static bool has_character(uint32_t key)
{
    return key > 0 && key < 0x80 && strchr(character_keys, (int)key);
}

static const char* find_name(uint32_t key)
{
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        uint32_t code = runs[i].first;
        for (const char* name = runs[i].names; *name; name += strlen(name) + 1)
            if (code++ == key)
                return name;
    }
    return "";
}

bool key_exists(uint32_t key)
{
    return has_character(key) || *find_name(key);
}

const char* natiny_input_get_key_name(uint32_t key)
{
    static char spelled[NATINY_INPUT_KEY_WORLD_2 + 1][5];
    if (!has_character(key) && key != NATINY_INPUT_KEY_WORLD_1 && key != NATINY_INPUT_KEY_WORLD_2)
        return find_name(key);

    uint32_t usual = has_character(key) ? key : 0;
    uint32_t symbol = events_get_key_symbol(key);
    symbol = symbol > ' ' ? symbol : usual;
    journal_observe(NOTE_KEY_NAME, &symbol, &usual, sizeof symbol);
    if (symbol == 0 || symbol > UTF8_LAST_CODEPOINT)
        return find_name(key);
    spelled[key][utf8_encode(symbol, spelled[key])] = '\0';
    return spelled[key];
}
