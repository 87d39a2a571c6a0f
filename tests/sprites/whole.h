// What the tests that damage sheets and maps share: a sheet, and a check of a loaded map.
#pragma once

#include "sprites/tiled.h"
#include "support/test.h"

static const char aseprite[] =
    "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 6, \"h\": 6}, \"duration\": 50,"
    " \"spriteSourceSize\": {\"x\": 3, \"y\": 2, \"w\": 4, \"h\": 4}, \"sourceSize\": {\"w\": 9,"
    " \"h\": 9}}, \"b\": {\"frame\": {\"x\": 6, \"y\": 0, \"w\": 6, \"h\": 6}}}, \"meta\": {"
    "\"image\": \"a.png\", \"frameTags\": [{\"name\": \"t\", \"from\": 0, \"to\": 1, \"repeat\":"
    " \"3\", \"direction\": \"pingpong\"}], \"slices\": [{\"name\": \"s\", \"keys\": [{\"frame\":"
    " 0, \"bounds\": {\"x\": -1, \"y\": 2, \"w\": 3, \"h\": 4}}]}]}}";

/// Checks all that the map's users take on trust.
static inline void check_map(const TiledMap* map)
{
    for (size_t i = 0; i < map->tiles.count; i++) {
        const TiledTile* tile = &map->tiles.items[i];
        assert_true(!tile->width || (tile->height && tile->picture < map->pictures.count &&
                                     tile->tileset < map->tilesets.count));
    }
    for (size_t index = 0; index < map->layers.count; index++) {
        const TiledLayer* layer = &map->layers.items[index];
        assert_true(layer->parent < (int32_t)index &&
                    layer->picture < (int32_t)map->pictures.count);
        assert_in_range(layer->end, index + 1, map->layers.count);
        for (int64_t i = 0; i < (int64_t)layer->columns * layer->rows; i++)
            assert_true(!(layer->cells[i] & TILED_TILE_MASK) ||
                        tiled_find_tile(map, layer->cells[i]));
        for (uint32_t i = 0; i < layer->drawn_count; i++)
            assert_non_null(tiled_find_tile(map, layer->drawn[i]->cell));
    }
}
