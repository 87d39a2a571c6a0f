// Fuzzes the readers of Tiled's maps and Aseprite's sheets.
#include "fuzz/fuzz.h"

#include "sprites/sheet.h"
#include "sprites/whole.h"

#include <math.h>

static void check_properties(TiledProperties properties)
{
    for (size_t i = 0; i < properties.count; i++)
        assert_non_null(tiled_find_property(properties, properties.items[i].name));
}

static void check_objects(const TiledObject* objects, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const TiledObject* object = &objects[i];
        assert_true(object->name && object->type && isfinite(object->x + object->y));
        assert_true(isfinite(object->bounds.right - object->bounds.left) &&
                    isfinite(object->bounds.bottom - object->bounds.top));
        for (uint32_t k = 0; k < object->point_count * 2; k++)
            assert_true(isfinite(object->points[k]));
        check_properties(object->properties);
        check_properties(object->template_properties);
    }
}

static void check_details(const TiledDetails* details)
{
    check_properties(details->properties);
    check_objects(details->shapes, details->shape_count);
    for (uint32_t i = 0; i < details->frame_count; i++)
        assert_true(details->frames[i].end >= (i ? details->frames[i - 1].end : 0));
}

static void run_map(const uint8_t* bytes, size_t size)
{
    TiledMap map;
    Error error = {0};
    bool read = tiled_read(&map, "maps/map", bytes, size, fuzz_read_file, &error);
    if (!fuzz_check_outcome(read, &error))
        return;
    check_map(&map);
    check_properties(map.properties);
    assert_true(map.tile_width > 0 && map.tile_height > 0 && isfinite(map.overhang));
    for (size_t i = 0; i < map.tiles.count; i++)
        if (map.tiles.items[i].width && map.tiles.items[i].details)
            check_details(map.tiles.items[i].details);
    for (size_t i = 0; i < map.layers.count; i++) {
        const TiledLayer* layer = &map.layers.items[i];
        assert_true(isfinite(layer->offset_x) && isfinite(layer->parallax_x));
        check_properties(layer->properties);
        check_objects(layer->objects, layer->object_count);
    }
    tiled_free(&map);
}

static void make_maps(void)
{
    fuzz_add_files("tests/sprites/samples/maps/*.tm?", "tests/sprites/samples/*/*.{ts?,t?}");
}

static void run_sheet(const uint8_t* bytes, size_t size)
{
    SheetData sheet;
    Error error = {0};
    if (!fuzz_check_outcome(sheet_read_aseprite(&sheet, "a.json", bytes, size, &error), &error))
        return;
    assert_true(sheet.frame_count > 0);
    for (size_t i = 0; i < sheet.animations.count; i++) {
        const SheetAnimation* animation = &sheet.animations.items[i];
        double duration = sheet_find_duration(&sheet, animation);
        assert_true(isfinite(duration) && duration >= 0);
        const double times[] = {-1, 0, duration / 3, duration, duration * 2.5, 1e300};
        for (size_t k = 0; k < COUNT_OF(times); k++)
            assert_true(sheet_find_frame(&sheet, animation, times[k]) < sheet.frame_count);
    }
    sheet_free(&sheet);
}

static void make_sheets(void)
{
    fuzz_add_files("examples/*/assets/*.json", NULL);
    fuzz_add_seed(aseprite, sizeof aseprite - 1);
}

const Fuzzer fuzz_tiled = {"tiled", run_map, make_maps, .is_text = true};
const Fuzzer fuzz_aseprite = {"aseprite", run_sheet, make_sheets, .is_text = true};
