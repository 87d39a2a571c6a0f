// Bounds the glyphs that are made of others, in OpenType's glyf and CBDT tables.
//
// FreeType follows components without a useful limit, so a small font could overflow its stack or
// keep it busy for years. Its hinter loads glyphs of its own choosing, so all are checked at once.
#include "text/engine.h"

#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

enum { MOST_COMPONENTS = 2048, DEEPEST_COMPONENT = 64 };

enum {
    GLYPH_HEADER_SIZE = 10,
    WORD_ARGUMENTS = 1,
    ONE_SCALE = 8,
    MORE_COMPONENTS = 32,
    TWO_SCALES = 64,
    MATRIX = 128,
};

typedef ARRAY(uint8_t) Table;

/// What a glyph expands to. It is all zero until it is known.
typedef struct {
    uint16_t components, depth;
} Expansion;

typedef struct {
    Table places, glyphs;
    bool long_places;
    uint32_t count;
    Expansion* known;
} Outlines;

/// Reads a big-endian number, in which bytes past the table's end are 0.
static uint32_t read_number(const Table* table, uint64_t at, int size)
{
    uint32_t number = 0;
    for (uint64_t end = at + size; at < end; at++)
        number = number << 8 | (at < table->count ? table->items[at] : 0);
    return number;
}

/// Copies `size` bytes of a table, or all for 0. A missing one is empty. False if memory ran out.
static bool copy_table(FT_Face face, FT_ULong tag, FT_ULong size, Table* table)
{
    if (!size && (FT_Load_Sfnt_Table(face, tag, 0, NULL, &size) || !size))
        return true;
    if (!array_reserve(table, size))
        return false;
    table->count = FT_Load_Sfnt_Table(face, tag, 0, table->items, &size) ? 0 : size;
    return true;
}

// ---- Outlines

static uint64_t find_glyph(const Outlines* outlines, uint64_t glyph)
{
    return outlines->long_places ? read_number(&outlines->places, 4 * glyph, 4)
                                 : 2 * read_number(&outlines->places, 2 * glyph, 2);
}

static uint32_t get_component_size(uint32_t flags)
{
    uint32_t transform = flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0;
    return (flags & WORD_ARGUMENTS ? 8 : 6) + transform;
}

/// Fills in what is known of a glyph that lies `level` deep in another. False if it is too much.
static bool expand(const Outlines* outlines, uint32_t glyph, int level)
{
    if (glyph == outlines->count) // It stands for any that the font lacks.
        return true;
    const Table* table = &outlines->glyphs;
    uint64_t at = find_glyph(outlines, glyph), end = find_glyph(outlines, glyph + 1);
    end = end < at ? table->count : MIN(end, table->count); // As FreeType has it.
    if (outlines->known[glyph].components || read_number(table, at, 2) <= INT16_MAX)
        return true;

    Expansion whole = {0};
    uint32_t flags = MORE_COMPONENTS;
    for (at += GLYPH_HEADER_SIZE; at < end && flags & MORE_COMPONENTS;
         at += get_component_size(flags)) {
        flags = read_number(table, at, 2);
        uint32_t part = MIN(read_number(table, at + 2, 2), outlines->count);
        if (level == DEEPEST_COMPONENT || !expand(outlines, part, level + 1))
            return false;
        whole.components += 1 + outlines->known[part].components;
        whole.depth = MAX(whole.depth, 1 + outlines->known[part].depth);
        if (whole.components > MOST_COMPONENTS || whole.depth > DEEPEST_COMPONENT)
            return false;
    }
    outlines->known[glyph] = whole;
    return true;
}

static bool expand_all(const Outlines* outlines, Error* error)
{
    for (uint32_t glyph = 0; glyph < outlines->count; glyph++)
        if (!expand(outlines, glyph, 0))
            return error_set(error, "glyph %u has over %d components, or they lie over %d deep",
                             glyph, MOST_COMPONENTS, DEEPEST_COMPONENT);
    return true;
}

static bool check_outlines(FT_Face face, Error* error)
{
    const TT_Header* header = FT_Get_Sfnt_Table(face, FT_SFNT_HEAD);
    Outlines outlines = {.long_places = header && header->Index_To_Loc_Format,
                         .count = (uint32_t)face->num_glyphs};
    FT_ULong places = (FT_ULong)outlines.count + 1;
    outlines.known = memory_zeroed(places, sizeof *outlines.known);
    // FreeType reads on past the stated end of a loca table that is too short.
    FT_ULong places_size = places * (outlines.long_places ? 4 : 2);
    bool copied = outlines.known && copy_table(face, TTAG_glyf, 0, &outlines.glyphs) &&
                  copy_table(face, TTAG_loca, places_size, &outlines.places);
    bool sound = copied ? expand_all(&outlines, error) : error_out_of_memory(error);
    array_free(&outlines.places);
    array_free(&outlines.glyphs);
    memory_free(outlines.known);
    return sound;
}

// ---- Bitmaps

/// Colour fonts keep their bitmaps as PNG files, so one that builds them from others is refused.
static bool check_strikes(const Table* index, Error* error)
{
    enum { HEADER_SIZE = 8, STRIKE_SIZE = 48, RANGE_SIZE = 8, SMALL_COMPOUND = 8, BIG_COMPOUND };
    uint64_t count = MIN(read_number(index, 4, 4), index->count / STRIKE_SIZE);
    size_t room = index->count / RANGE_SIZE;
    for (uint64_t strike = 0; strike < count; strike++) {
        uint64_t at = HEADER_SIZE + strike * STRIKE_SIZE;
        uint64_t ranges = read_number(index, at, 4), range_count = read_number(index, at + 8, 4);
        if (range_count > room)
            return error_set(error, "the font is corrupt: it claims more bitmaps than it lists");
        room -= (size_t)range_count;
        for (uint64_t i = 0; i < range_count; i++) {
            uint64_t header = ranges + read_number(index, ranges + i * RANGE_SIZE + 4, 4);
            uint32_t format = read_number(index, header + 2, 2);
            if (format == SMALL_COMPOUND || format == BIG_COMPOUND)
                return error_set(error, "its bitmaps have components, which is not supported");
        }
    }
    return true;
}

static bool check_bitmaps(FT_Face face, Error* error)
{
    Table index = {0};
    bool sound = copy_table(face, TTAG_CBLC, 0, &index) ? check_strikes(&index, error)
                                                        : error_out_of_memory(error);
    array_free(&index);
    return sound;
}

bool text_check_components(const TextFace* face, Error* error)
{
    return face->has_bitmaps ? check_bitmaps(face->outlines, error)
                             : check_outlines(face->outlines, error);
}
