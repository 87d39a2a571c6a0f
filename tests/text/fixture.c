// Fonts and short cuts for the text tests.
#include "text/fixture.h"

#include "base/memory.h"

#include <stdio.h>

static struct {
    TextEngine* engine;
    TextFont fonts[16];
    size_t font_count;
} fixture;

int fixture_start(void** state)
{
    (void)state;
    fixture.engine = text_engine_create();
    return !fixture.engine;
}

int fixture_stop(void** state)
{
    (void)state;
    for (size_t i = 0; i < fixture.font_count; i++)
        text_font_set_fallback(&fixture.fonts[i], NULL);
    while (fixture.font_count)
        text_font_close(&fixture.fonts[--fixture.font_count]);
    text_engine_destroy(fixture.engine);
    return memory_get_stats().live_blocks != 0;
}

TextEngine* fixture_get_engine(void)
{
    return fixture.engine;
}

Buffer read_file(const char* path)
{
    Buffer contents = {0};
    FILE* file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
        return contents;
    }
    char part[1 << 16];
    for (size_t size = sizeof part; size == sizeof part;) {
        size = fread(part, 1, sizeof part, file);
        buffer_append(&contents, part, size);
    }
    fclose(file);
    return contents;
}

uint32_t read_big_endian(const uint8_t* bytes, int count)
{
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

uint8_t* find_table_record(const Buffer* file, const char* tag)
{
    uint8_t* record = (uint8_t*)file->data + 12;
    while (memcmp(record, tag, 4) != 0)
        record += 16;
    return record;
}

const uint8_t* find_table(const Buffer* file, const char* tag)
{
    return (const uint8_t*)file->data + read_big_endian(find_table_record(file, tag) + 8, 4);
}

TextFont* open_font_bytes(const Buffer* file, float size)
{
    Error error;
    assert_true(fixture.font_count < COUNT_OF(fixture.fonts));
    TextFont* font = &fixture.fonts[fixture.font_count];
    if (!text_font_open(font, fixture.engine, file->data, file->size, size, &error))
        fail_msg("%s", error.message);
    fixture.font_count++;
    return font;
}

TextFont* open_font(const char* path, float size)
{
    Buffer file = read_file(path);
    TextFont* font = open_font_bytes(&file, size);
    buffer_free(&file);
    return font;
}

TextLayout lay_out(TextFont* font, const char* text, float max_width)
{
    Error error;
    TextLayout layout;
    assert_true(text_layout(font, text, strlen(text), max_width, &layout, &error));
    return layout;
}

float width_of(TextFont* font, const char* text)
{
    return lay_out(font, text, 0).width;
}

uint32_t caret_at(TextFont* font, const char* text, float x)
{
    Error error;
    uint32_t offset;
    assert_true(text_offset_at(font, text, strlen(text), x, &offset, &error));
    return offset;
}

void append_random_text(Buffer* text, uint64_t* seed, uint32_t most)
{
    static const char* const pieces[] = {
        " ",        " ",  " ",      " ",      "a",      "To",     "office", "AVATAR", "well-",
        "1,5",      "(",  ")",      ".",      "\t",     "\n",     "\r\n",   "\x01",   "\xFF",
        "\xE4\xB8", "é",  "\u0301", "\u200D", "\u00AD", "\uFEFF", "\u202E", "\u2067", "\u2069",
        "سلام",     "لا", "שלום",   "漢字",   "。",     "한글",   "क्षि",    "🚀",
    };
    for (uint32_t count = random_below(seed, most + 1); count > 0; count--)
        buffer_print(text, pieces[random_below(seed, COUNT_OF(pieces))]);
}
