// Reads tilesets, each a grid on one picture or a collection of them, into the map's table of
// tiles.
#include "sprites/tiled_reader.h"

#include <math.h>
#include <string.h>

static uint16_t read_side(Reader* reader, Json* json, const char* key, int32_t least)
{
    return (uint16_t)reader_whole(reader, json, key, least, TILED_LONGEST_SIDE);
}

/// Returns the place of the latest tileset's tile `id` in the table, which grows to hold it.
static TiledTile* make_tile(TiledReader* tiled, uint32_t id)
{
    TiledMap* map = tiled->map;
    size_t number = (size_t)array_last(&map->tilesets)->first_tile + id;
    size_t missing = number < map->tiles.count ? 0 : number + 1 - map->tiles.count;
    if (number >= TILED_MOST_TILES)
        reader_fail(&tiled->reader, "tile numbers go beyond the limit of %d", TILED_MOST_TILES);
    if (tiled->reader.failed || !array_reserve(&map->tiles, missing)) {
        reader_fail(&tiled->reader, "out of memory");
        return NULL;
    }
    memset(map->tiles.items + map->tiles.count, 0, missing * sizeof(TiledTile));
    map->tiles.count += missing;
    map->tiles.items[number].tileset = (uint16_t)(map->tilesets.count - 1);
    return &map->tiles.items[number];
}

/// Notes that a tile, however it is flipped, reaches this far from its cell's bottom left corner.
static void note_reach(TiledMap* map, float reach)
{
    const TiledTileset* tileset = array_last(&map->tilesets);
    float offset = MAX(fabsf(tileset->offset_x), fabsf(tileset->offset_y));
    float beyond = MAX(reach - (float)MIN(map->tile_width, map->tile_height), 0);
    map->overhang = MAX(map->overhang, beyond + offset);
}

static void read_grid(TiledReader* tiled, Json* json, int32_t picture)
{
    Reader* reader = &tiled->reader;
    if (!reader_member(json, "imagewidth"))
        reader_fail(reader, "a picture of no stated size is not supported; save the file with a "
                            "later Tiled");
    uint16_t width = read_side(reader, json, "tilewidth", 1);
    uint16_t height = read_side(reader, json, "tileheight", 1);
    int margin = read_side(reader, json, "margin", 0), gap = read_side(reader, json, "spacing", 0);
    int columns = (read_side(reader, json, "imagewidth", 1) - margin + gap) / (width + gap);
    int rows = (read_side(reader, json, "imageheight", 1) - margin + gap) / (height + gap);
    note_reach(tiled->map, MAX(width, height));

    for (int id = MAX(columns, 0) * MAX(rows, 0) - 1; id >= 0; id--) {
        TiledTile* tile = make_tile(tiled, (uint32_t)id);
        if (!tile)
            return;
        *tile = (TiledTile){(uint16_t)(margin + id % columns * (width + gap)),
                            (uint16_t)(margin + id / columns * (height + gap)),
                            width,
                            height,
                            (uint16_t)picture,
                            tile->tileset};
    }
}

static void read_own_picture(TiledReader* tiled, Json* json, TiledTile* tile)
{
    Reader* reader = &tiled->reader;
    int32_t picture = tiled_read_picture(tiled, json);
    if (picture < 0)
        return;
    bool is_part = reader_member(json, "width");
    tile->picture = (uint16_t)picture;
    tile->x = read_side(reader, json, "x", 0);
    tile->y = read_side(reader, json, "y", 0);
    tile->width = read_side(reader, json, is_part ? "width" : "imagewidth", 1);
    tile->height = read_side(reader, json, is_part ? "height" : "imageheight", 1);
    note_reach(tiled->map, MAX(tile->width, tile->height));
}

static void read_animation(TiledReader* tiled, Json* json, TiledDetails* details)
{
    Reader* reader = &tiled->reader;
    Json* frames = reader_array(reader, json, "animation");
    details->frames =
        reader_alloc(reader, reader->kept, yyjson_arr_size(frames), sizeof(TiledFrame));
    double milliseconds = 0;
    READER_EACH (reader, frame, frames) {
        milliseconds += reader_whole(reader, frame, "duration", 0, READER_LARGEST);
        uint32_t id = (uint32_t)reader_whole(reader, frame, "tileid", 0, TILED_MOST_TILES);
        details->frames[details->frame_count++] =
            (TiledFrame){array_last(&tiled->map->tilesets)->first_tile + id, milliseconds / 1000};
    }
}

static void read_tile(TiledReader* tiled, Json* json)
{
    Reader* reader = &tiled->reader;
    TiledTile* tile = make_tile(tiled, (uint32_t)reader_whole(reader, json, "id", 0, INT32_MAX));
    TiledDetails* details = reader_alloc(reader, reader->kept, 1, sizeof *details);
    if (!tile || !details)
        return;
    read_own_picture(tiled, json, tile);
    tile->details = details;
    details->type = tiled_read_type(reader, json);
    details->properties = tiled_read_properties(tiled, json);
    details->passable = tiled_find_property(details->properties, "solid") &&
                        !tiled_is_set(details->properties, "solid");
    details->one_way = tiled_is_set(details->properties, "one_way");
    read_animation(tiled, json, details);

    Json* shapes = reader_object(reader, json, "objectgroup");
    details->shapes = tiled_read_objects(tiled, shapes, &details->shape_count);
    for (uint32_t i = 0; i < details->shape_count; i++) {
        TiledBounds bounds = details->shapes[i].bounds;
        float out = MAX(MAX(-bounds.left, bounds.right - (float)tile->width),
                        MAX(-bounds.top, bounds.bottom - (float)tile->height));
        note_reach(tiled->map, (float)MAX(MAX(tile->width, tile->height), tiled->map->tile_width) +
                                   MAX(out, 0));
    }
}

static void read_placing(Reader* reader, Json* json, TiledTileset* tileset)
{
    static const char* const sizes[] = {"tile", NULL};
    static const char* const fills[] = {"stretch", NULL};
    static const char* const anchors[] = {"unspecified", "topleft",     "top",   "topright",
                                          "left",        "center",      "right", "bottomleft",
                                          "bottom",      "bottomright", NULL};
    enum { BOTTOM_LEFT = 6 };
    reader_choice(reader, json, "tilerendersize", "tile render size", sizes);
    reader_choice(reader, json, "fillmode", "fill mode", fills);
    int anchor = reader_choice(reader, json, "objectalignment", "object alignment", anchors) - 1;
    anchor = anchor < 0 ? BOTTOM_LEFT : anchor;
    int across = anchor % 3, down = anchor / 3;
    tileset->anchor_x = (float)across / 2;
    tileset->anchor_y = (float)down / 2;

    Json* offset = reader_object(reader, json, "tileoffset");
    tileset->offset_x = reader_number(reader, offset, "x", 0);
    tileset->offset_y = reader_number(reader, offset, "y", 0);
}

static void read_contents(TiledReader* tiled, Json* json, TiledTileset tileset)
{
    Reader* reader = &tiled->reader;
    TiledMap* map = tiled->map;
    reader_enter(reader, "tileset", reader_peek(reader, json, "name"));
    reader_require(reader, json, "tilewidth");
    read_placing(reader, json, &tileset);
    if (yyjson_is_obj(reader_member(json, "tiles")) || reader_member(json, "tileproperties"))
        reader_fail(reader, "tiles in the form of Tiled 1.1 and earlier are not supported; save "
                            "the file with a later Tiled");
    if (map->tilesets.count == TILED_MOST_ITEMS)
        reader_fail(reader, "the map has more than %d tilesets", TILED_MOST_ITEMS);
    if (reader->failed || !array_push(&map->tilesets, tileset)) {
        reader_fail(reader, "out of memory");
        return;
    }

    // The one before may have grown since the map was saved. The map uses none of what it gained.
    tiled_spend(tiled, (int64_t)(map->tiles.count - MIN(map->tiles.count, tileset.first_tile)));
    map->tiles.count = MIN(map->tiles.count, tileset.first_tile);

    int32_t picture = tiled_read_picture(tiled, json);
    if (picture >= 0)
        read_grid(tiled, json, picture);
    READER_EACH (reader, tile, reader_array(reader, json, "tiles"))
        read_tile(tiled, tile);
}

void tiled_read_tileset(TiledReader* tiled, Json* reference)
{
    Reader* reader = &tiled->reader;
    const TiledMap* map = tiled->map;
    int32_t least = map->tilesets.count ? (int32_t)array_last(&map->tilesets)->first_tile : 1;
    const char* source = reader_peek(reader, reference, "source");
    if (*source == ':') // Such as the rules for automapping, which are built into Tiled.
        reader_fail(reader, "Tiled's built-in tileset \"%.64s\" is not supported", source);
    TiledTileset tileset = {
        reader_locate(reader, source),
        (uint32_t)reader_whole(reader, reference, "firstgid", least, TILED_MOST_TILES)};

    const char* map_path = reader->path;
    read_contents(tiled, *tileset.path ? tiled_open(tiled, tileset.path) : reference, tileset);
    reader->path = map_path;
    reader->place[0] = '\0';
}
