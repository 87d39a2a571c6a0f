// Tiled and Aseprite files that are cut short or changed, and memory that runs out.
#include "support/test.h"

#include "sprites/sheet.h"
#include "sprites/whole.h"

#include <stdio.h>

static const char* const maps[] = {"maps/csv.tmj",       "maps/base64.tmj",   "maps/gzip.tmj",
                                   "maps/zstd.tmj",      "maps/infinite.tmj", "maps/xml.tmx",
                                   "maps/xml-chunks.tmx"};

static uint64_t seed = 9;
static bool damaging; ///< Whether the files that a map refers to are changed too.

/// Most changes keep the JSON valid, so that they reach what reads it.
static void damage(Buffer* file)
{
    static const char* const values[] = {
        "0",  "-1", "1",    "7",    "16384", "65536",  "99999999", "4294967295", "1e300",
        "[]", "{}", "null", "true", "\"\"",  "\"..\"", "[[1]]",    "0.5",        "[{}]"};
    size_t at = random_below(&seed, (uint32_t)file->size);
    const char* colon = strchr(file->data + at, ':');
    if (!colon || random_below(&seed, 5) == 0) {
        file->data[at] = (char)(file->data[at] ^ 1 << random_below(&seed, 7));
        return;
    }
    Buffer changed = {0};
    buffer_append(&changed, file->data, (size_t)(colon - file->data) + 1);
    buffer_printf(&changed, "%s,\"was\"%s", values[random_below(&seed, COUNT_OF(values))], colon);
    buffer_free(file);
    *file = changed;
}

static bool read_sample(const char* path, Buffer* contents, Error* error)
{
    char whole[2048], block[4096];
    snprintf(whole, sizeof whole, "%s/%s", SAMPLES, path);
    FILE* file = fopen(whole, "rb");
    if (!file)
        return error_set(error, "\"%s\" was not found", path);
    for (size_t size = sizeof block; size == sizeof block;) {
        size = fread(block, 1, sizeof block, file);
        buffer_append(contents, block, size);
    }
    fclose(file);
    if (damaging && contents->size > 0 && random_below(&seed, 4) == 0)
        damage(contents);
    return !contents->failed || error_out_of_memory(error);
}

static bool try_map(const char* path, const Buffer* file, size_t size, Error* error)
{
    TiledMap map;
    *error = (Error){0};
    bool loaded = tiled_read(&map, path, (const uint8_t*)file->data, size, read_sample, error);
    assert_int_equal(loaded, error->message[0] == '\0');
    check_map(&map);
    tiled_free(&map);
    return loaded;
}

static bool try_sheet(const char* text, size_t size, Error* error)
{
    SheetData sheet;
    *error = (Error){0};
    bool loaded = sheet_read_aseprite(&sheet, "a.json", (const uint8_t*)text, size, error);
    assert_int_equal(loaded, error->message[0] == '\0');
    for (size_t i = 0; i < sheet.animations.count; i++)
        for (int step = 0; step < 9; step++)
            assert_true(sheet_find_frame(&sheet, &sheet.animations.items[i], 0.04 * step) <
                        sheet.frame_count);
    sheet_free(&sheet);
    return loaded;
}

TEST(a_changed_map_loads_whole_or_gives_a_cause)
{
    int loaded = 0;
    for (size_t round = 0; round < 3000; round++) {
        const char* path = maps[round % COUNT_OF(maps)];
        Buffer file = {0};
        Error error;
        damaging = true;
        assert_true(read_sample(path, &file, &error));
        if (round % 2)
            damage(&file);
        loaded += try_map(path, &file, file.size, &error);
        buffer_free(&file);
    }
    damaging = false;
    assert_in_range(loaded, 500, 2500);
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

TEST(a_changed_or_truncated_sheet_loads_whole_or_gives_a_cause)
{
    Error error;
    for (size_t size = 0; size < sizeof aseprite - 1; size++)
        assert_false(try_sheet(aseprite, size, &error));
    for (int round = 0; round < 3000; round++) {
        Buffer file = {0};
        buffer_print(&file, aseprite);
        damage(&file);
        try_sheet(file.data, file.size, &error);
        buffer_free(&file);
    }
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

TEST(inner_padding_does_not_move_a_frame)
{
    SheetData sheet;
    Error error;
    assert_true(sheet_read_aseprite(&sheet, "art/a.json", (const uint8_t*)aseprite,
                                    sizeof aseprite - 1, &error));
    assert_string_equal(sheet.image, "art/a.png");
    assert_int_equal(sheet.frames[0].offset_x, 2);
    assert_int_equal(sheet.frames[0].offset_y, 1);
    sheet_free(&sheet);
}

TEST(deep_nesting_is_refused)
{
    const char* const nests[][3] = {
        {"\"layers\":[", "{\"type\":\"group\",\"layers\":[", "]}"},
        {"\"layers\":[],\"properties\":[{\"name\":\"a\",\"value\":", "{\"b\":", "}"},
    };
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        Buffer file = {0};
        buffer_printf(&file, "{\"tilewidth\":1,\"tileheight\":1,%s", nests[i][0]);
        for (int level = 0; level < 200000; level++)
            buffer_print(&file, level < 100000         ? nests[i][1]
                                : level == 100000 && i ? "1}"
                                                       : nests[i][2]);
        buffer_print(&file, i ? "}]}" : "]}");
        Error error;
        assert_false(try_map("deep.tmj", &file, file.size, &error));
        assert_contains(error.message, "nested");
        buffer_free(&file);
    }
}

TEST(any_allocation_may_fail)
{
    for (size_t i = 0; i <= COUNT_OF(maps); i++) {
        Buffer file = {0};
        Error error;
        assert_true(i == COUNT_OF(maps) || read_sample(maps[i], &file, &error));
        for (size_t successes = 0;; successes++) {
            memory_fail_after(successes);
            bool loaded = file.data ? try_map(maps[i], &file, file.size, &error)
                                    : try_sheet(aseprite, sizeof aseprite - 1, &error);
            memory_fail_after(SIZE_MAX);
            if (loaded)
                break;
            assert_contains(error.message, "out of memory");
        }
        buffer_free(&file);
        assert_int_equal(memory_get_stats().live_blocks, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_map_loads_whole_or_gives_a_cause),
        cmocka_unit_test(a_changed_or_truncated_sheet_loads_whole_or_gives_a_cause),
        cmocka_unit_test(inner_padding_does_not_move_a_frame),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
