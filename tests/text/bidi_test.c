// The bidirectional algorithm against Unicode's two conformance files, from Debian's unicode-data.
#include "text/bidi.h"
#include "text/fixture.h"

#include <stdlib.h>

enum { LONGEST = 256, REMOVED = 255 }; // The files write "x" for a character that X9 removes.

typedef struct {
    uint32_t items[LONGEST];
    size_t count;
} Numbers;

/// Reads numbers up to a semicolon or the end, and steps past that.
static void read_numbers(char** cursor, int base, Numbers* numbers)
{
    numbers->count = 0;
    while (*(*cursor += strspn(*cursor, " \t")) && **cursor != ';') {
        assert_true(numbers->count < LONGEST);
        bool removed = **cursor == 'x';
        numbers->items[numbers->count++] = removed ? REMOVED : strtoul(*cursor, cursor, base);
        *cursor += removed;
    }
    *cursor += **cursor == ';';
}

/// Cuts the next line out of a text, or returns NULL at its end.
static char* next_line(char** cursor, const char* end)
{
    char* line = *cursor;
    char* line_end = memchr(line, '\n', (size_t)(end - line));
    if (!line_end)
        return NULL;
    *line_end = '\0';
    *cursor = line_end + 1;
    return line;
}

static bool agrees(Bidi* bidi, const Numbers* text, BidiDirection direction, const Numbers* levels,
                   const Numbers* order)
{
    assert_true(bidi_resolve(bidi, text->items, text->count, direction));
    BidiItem items[LONGEST];
    size_t count = 0;
    for (uint32_t i = 0; i < text->count; i++) {
        if (levels->items[i] == REMOVED)
            continue;
        if (levels->items[i] != bidi->characters.items[i].level)
            return false;
        items[count++] = (BidiItem){i, bidi->characters.items[i].level};
    }
    bidi_reorder(items, count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].index != order->items[i])
            return false;
    }
    return count == order->count;
}

TEST(every_character_case_passes)
{
    Buffer file = read_file("/usr/share/unicode/BidiCharacterTest.txt");
    Bidi bidi = {0};
    size_t cases = 0;
    char* rest = file.data;
    for (char* line; (line = next_line(&rest, file.data + file.size));) {
        if (*line == '#' || !*line)
            continue;
        Numbers fields[5] = {0}; // Text, direction, paragraph level, levels, order.
        char* cursor = line;
        for (int i = 0; i < 5; i++)
            read_numbers(&cursor, i ? 10 : 16, &fields[i]);
        if (!agrees(&bidi, &fields[0], fields[1].items[0], &fields[3], &fields[4]) ||
            bidi.level != fields[2].items[0])
            fail_msg("wrong result for %s", line);
        cases++;
    }
    assert_true(cases > 90000);
    bidi_free(&bidi);
    buffer_free(&file);
}

/// Reads names of classes, and gives a character of each.
static void read_classes(char** cursor, Numbers* text)
{
    static const struct {
        const char* name;
        uint32_t codepoint;
    } samples[] = {
        {"L", 'a'},      {"R", 0x5D0},    {"AL", 0x627},   {"EN", '1'},     {"ES", '+'},
        {"ET", '$'},     {"AN", 0x660},   {"CS", ','},     {"NSM", 0x301},  {"BN", 0xAD},
        {"B", 0x2029},   {"S", '\t'},     {"WS", ' '},     {"ON", '!'},     {"LRE", 0x202A},
        {"LRO", 0x202D}, {"RLE", 0x202B}, {"RLO", 0x202E}, {"PDF", 0x202C}, {"LRI", 0x2066},
        {"RLI", 0x2067}, {"FSI", 0x2068}, {"PDI", 0x2069},
    };
    for (text->count = 0; **cursor != ';'; *cursor += **cursor == ' ') {
        char name[4] = "";
        for (size_t i = 0; **cursor >= 'A' && i < 3; i++)
            name[i] = *(*cursor)++;
        size_t sample = 0;
        while (name[0] != samples[sample].name[0] || strcmp(name, samples[sample].name) != 0)
            sample++;
        text->items[text->count++] = samples[sample].codepoint;
    }
    (*cursor)++;
}

TEST(every_class_case_passes)
{
    static const BidiDirection directions[] = {BIDI_FROM_TEXT, BIDI_LEFT_TO_RIGHT,
                                               BIDI_RIGHT_TO_LEFT};
    Buffer file = read_file("/usr/share/unicode/BidiTest.txt");
    Bidi bidi = {0};
    Numbers text = {0};
    Numbers levels = {0};
    Numbers order = {0};
    size_t cases = 0;
    char* rest = file.data;
    for (char* line; (line = next_line(&rest, file.data + file.size));) {
        char* cursor = *line == '@' ? strchr(line, ':') + 1 : line;
        if (*line == '@')
            read_numbers(&cursor, 10, line[1] == 'L' ? &levels : &order);
        if (*line == '@' || *line == '#' || !*line)
            continue;
        read_classes(&cursor, &text);
        unsigned long wanted = strtoul(cursor, NULL, 16);
        for (int i = 0; i < 3; i++) {
            if (wanted >> i & 1 && !agrees(&bidi, &text, directions[i], &levels, &order))
                fail_msg("wrong result for %s in direction %d", line, directions[i]);
            cases += wanted >> i & 1;
        }
    }
    assert_true(cases > 700000);
    bidi_free(&bidi);
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_case_passes),
        cmocka_unit_test(every_class_case_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
