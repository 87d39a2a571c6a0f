// Reads the JSON that Aseprite writes beside an exported sprite sheet.
#include "sprites/sheet.h"

#include "sprites/reader.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_SIDE = 65535, MOST_REPEATS = 65535, USUAL_MILLISECONDS = 100 };

/// Its files have the number 0xA5E0 after their size.
static bool is_document(const uint8_t* bytes, size_t size)
{
    return size >= 6 && bytes[4] == 0xe0 && bytes[5] == 0xa5;
}

static SheetRect read_rect(Reader* reader, Json* rect, int32_t least)
{
    return (SheetRect){reader_whole(reader, rect, "x", least, LONGEST_SIDE),
                       reader_whole(reader, rect, "y", least, LONGEST_SIDE),
                       reader_whole(reader, rect, "w", 0, LONGEST_SIDE),
                       reader_whole(reader, rect, "h", 0, LONGEST_SIDE)};
}

static SheetFrame read_frame(Reader* reader, Json* json)
{
    if (reader_flag(reader, json, "rotated", false))
        reader_fail(reader, "rotated frames are not supported; pack the sheet without rotation");
    reader_require(reader, json, "frame");
    SheetRect region = read_rect(reader, reader_object(reader, json, "frame"), 0);
    Json* trimmed = reader_object(reader, json, "spriteSourceSize");
    Json* full = reader_object(reader, json, "sourceSize");
    SheetRect within = trimmed ? read_rect(reader, trimmed, -LONGEST_SIDE)
                               : (SheetRect){0, 0, region.width, region.height};
    SheetRect whole = full ? read_rect(reader, full, 0) : region;
    float milliseconds = reader_number(reader, json, "duration", USUAL_MILLISECONDS);

    // With inner padding, the region is larger on every side than what it shows.
    return (SheetFrame){region,
                        within.x - (region.width - within.width) / 2,
                        within.y - (region.height - within.height) / 2,
                        whole.width,
                        whole.height,
                        MAX(milliseconds, 1) / 1000};
}

static void read_frames(Reader* reader, SheetData* sheet, Json* frames)
{
    size_t count = yyjson_arr_size(frames) + yyjson_obj_size(frames);
    if (count == 0)
        reader_fail(reader, "it has no \"frames\", so it is not a sheet that Aseprite exported");
    if (count > SHEET_MOST_FRAMES)
        reader_fail(reader, "there are %zu frames; the limit is %d", count, SHEET_MOST_FRAMES);
    sheet->frames = reader_alloc(reader, reader->kept, count, sizeof *sheet->frames);

    // A hash is in the order of the frames too, whatever its keys say.
    yyjson_arr_iter items = yyjson_arr_iter_with(frames);
    yyjson_obj_iter members = yyjson_obj_iter_with(frames);
    while (!reader->failed && sheet->frame_count < count) {
        snprintf(reader->place, sizeof reader->place, ", frame %u", sheet->frame_count);
        Json* frame = yyjson_is_arr(frames)
                          ? yyjson_arr_iter_next(&items)
                          : yyjson_obj_iter_get_val(yyjson_obj_iter_next(&members));
        sheet->frames[sheet->frame_count++] = read_frame(reader, frame);
    }
}

/// Aseprite writes the count as a text.
static uint32_t read_repeats(Reader* reader, Json* tag)
{
    const char* text = yyjson_get_str(reader_member(tag, "repeat"));
    if (!text)
        return (uint32_t)reader_whole(reader, tag, "repeat", 0, MOST_REPEATS);
    char* end;
    long count = strtol(text, &end, 10);
    if (*end || count < 0 || count > MOST_REPEATS)
        return reader_fail(reader, "\"repeat\" is not a count from 0 to %d", MOST_REPEATS);
    return (uint32_t)count;
}

static void read_tag(Reader* reader, SheetData* sheet, Json* tag)
{
    static const char* const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    const char* name = reader_keep(reader, reader_peek(reader, tag, "name"));
    reader_enter(reader, "tag", name);
    uint32_t from = (uint32_t)reader_whole(reader, tag, "from", 0, READER_LARGEST);
    uint32_t to = (uint32_t)reader_whole(reader, tag, "to", (int32_t)from, READER_LARGEST);
    if (to >= sheet->frame_count)
        reader_fail(reader,
                    "it ends at frame %u, but the sheet has only %u frames; export all frames, "
                    "without Ignore Empty",
                    to, sheet->frame_count);
    int direction = reader_choice(reader, tag, "direction", "direction", directions);
    bool reversed = direction % 2;
    SheetAnimation animation = {name, reversed ? to : from, reversed ? from : to,
                                read_repeats(reader, tag), direction >= 2};
    if (sheet->animations.count == SHEET_MOST_ANIMATIONS)
        reader_fail(reader, "there are more than %d tags", SHEET_MOST_ANIMATIONS);
    if (!reader->failed && !array_push(&sheet->animations, animation))
        reader_fail(reader, "out of memory");
}

static void read_slice(Reader* reader, SheetData* sheet, Json* json)
{
    const char* name = reader_keep(reader, reader_peek(reader, json, "name"));
    reader_enter(reader, "slice", name);
    READER_EACH (reader, key, reader_array(reader, json, "keys")) {
        SheetRect pivot = read_rect(reader, reader_object(reader, key, "pivot"), -LONGEST_SIDE);
        SheetSlice slice = {name, (uint32_t)reader_whole(reader, key, "frame", 0, READER_LARGEST),
                            read_rect(reader, reader_object(reader, key, "bounds"), -LONGEST_SIDE),
                            pivot.x, pivot.y};
        if (!array_push(&sheet->slices, slice))
            reader_fail(reader, "out of memory");
    }
}

bool sheet_read_aseprite(SheetData* sheet, const char* path, const uint8_t* bytes, size_t size,
                         Error* error)
{
    *sheet = (SheetData){0};
    Reader reader = {.kept = &sheet->arena, .error = error, .path = path};
    if (is_document(bytes, size))
        reader_fail(&reader, "Aseprite's own documents (.aseprite) are not supported; use Export "
                             "Sprite Sheet, with JSON Data");
    Json* root = reader_parse(&reader, bytes, size);
    if (reader_member(root, "textures"))
        reader_fail(&reader, "sheets of several pictures (multipack) are not supported");
    read_frames(&reader, sheet, reader_member(root, "frames"));

    reader.place[0] = '\0';
    Json* meta = reader_object(&reader, root, "meta");
    sheet->image = reader_locate(&reader, reader_peek(&reader, meta, "image"));
    if (!*sheet->image)
        reader_fail(&reader, "it names no \"image\"; export the sheet with an Output File");
    Json* slices = reader_array(&reader, meta, "slices");
    READER_EACH (&reader, tag, reader_array(&reader, meta, "frameTags"))
        read_tag(&reader, sheet, tag);
    READER_EACH (&reader, slice, slices)
        read_slice(&reader, sheet, slice);

    arena_free(&reader.scratch);
    if (reader.failed)
        sheet_free(sheet);
    return !reader.failed;
}
