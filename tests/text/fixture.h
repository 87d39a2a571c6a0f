// Fonts and short cuts for the text tests.
#pragma once

#include "base/buffer.h"
#include "support/test.h"
#include "text/text.h"

// From fonts-dejavu-core, fonts-wqy-microhei, fonts-lohit-deva and fonts-noto-color-emoji.
#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define DEJAVU_MONO "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
#define MICRO_HEI "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
#define EMOJI "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
#define LOHIT "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf"

/// A test with an engine, which fails if any memory is left when its fonts are closed.
#define TEXT_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_start, fixture_stop)

int fixture_start(void** state);
int fixture_stop(void** state);
TextEngine* fixture_get_engine(void);

Buffer read_file(const char* path);

/// Returns a table's record in a font's directory: its tag, checksum, offset and length.
uint8_t* find_table_record(const Buffer* file, const char* tag);

const uint8_t* find_table(const Buffer* file, const char* tag);
uint32_t read_big_endian(const uint8_t* bytes, int count);

/// The font is closed when the test ends.
TextFont* open_font(const char* path, float size);
TextFont* open_font_bytes(const Buffer* file, float size);

TextLayout lay_out(TextFont* font, const char* text, float max_width);
float width_of(TextFont* font, const char* text);
uint32_t caret_at(TextFont* font, const char* text, float x);

/// Appends up to `most` random pieces: words of several scripts, marks, spaces and broken UTF-8.
void append_random_text(Buffer* text, uint64_t* seed, uint32_t most);
