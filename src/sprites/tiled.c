// Reads a Tiled map and its tree of layers ("JSON Map Format", in Tiled's manual).
#include "sprites/tiled_reader.h"

#include <string.h>

/// A small map could name one large file thousands of times, under any number of paths.
static void note_file(TiledReader* tiled, const Buffer* file)
{
    uint64_t hash = hash_bytes(file->data, file->size);
    bool known = false;
    for (size_t i = 0; i < tiled->file_hashes.count; i++)
        known |= tiled->file_hashes.items[i] == hash;
    tiled->repeated_bytes += known ? file->size : 0;
    if (tiled->repeated_bytes > (uint64_t)TILED_MOST_REPEATED_MIB << 20)
        reader_fail(&tiled->reader, "the files that it uses again come to more than %d MiB",
                    TILED_MOST_REPEATED_MIB);
    if (!array_push(&tiled->file_hashes, hash))
        reader_fail(&tiled->reader, "out of memory");
}

Json* tiled_open(TiledReader* tiled, const char* path)
{
    Reader* reader = &tiled->reader;
    if (tiled->file_hashes.count == TILED_MOST_ITEMS)
        reader_fail(reader, "it uses more than %d files", TILED_MOST_ITEMS);
    Buffer file = {0};
    Error error;
    if (!reader->failed && !tiled->read_file(path, &file, &error))
        reader_fail(reader, "%s", error.message);
    note_file(tiled, &file);

    reader->path = path;
    reader->place[0] = '\0';
    Json* root = tiled_parse(reader, (const uint8_t*)buffer_text(&file), file.size);
    buffer_free(&file);
    return root;
}

void tiled_spend(TiledReader* tiled, int64_t steps)
{
    tiled->effort += tiled->reader.failed ? 0 : steps;
    if (tiled->effort > TILED_MOST_CELLS)
        reader_fail(&tiled->reader,
                    "the map's chunks, points and overlapping tilesets come to more than %d",
                    TILED_MOST_CELLS);
}

void tiled_warn(TiledReader* tiled, const char* cause)
{
    if (!tiled->map->warning.message[0])
        error_set(&tiled->map->warning, "\"%s\"%s: %s", tiled->reader.path, tiled->reader.place,
                  cause);
}

int32_t tiled_read_picture(TiledReader* tiled, Json* json)
{
    Reader* reader = &tiled->reader;
    TiledMap* map = tiled->map;
    if (reader_member(json, "imagedata"))
        reader_fail(reader, "embedded pictures are not supported; keep each in a file of its own");
    TiledPicture picture = {reader_locate(reader, reader_peek(reader, json, "image"))};
    picture.keyed = tiled_read_color(reader, json, "transparentcolor", picture.key);
    if (reader->failed || !*picture.path)
        return -1;

    for (size_t i = 0; i < map->pictures.count; i++) {
        const TiledPicture* known = &map->pictures.items[i];
        if (strcmp(known->path, picture.path) == 0 && known->keyed == picture.keyed &&
            memcmp(known->key, picture.key, sizeof picture.key) == 0)
            return (int32_t)i;
    }
    if (map->pictures.count == TILED_MOST_ITEMS)
        reader_fail(reader, "the map has more than %d pictures", TILED_MOST_ITEMS);
    else if (!array_push(&map->pictures, picture))
        reader_fail(reader, "out of memory");
    return reader->failed ? -1 : (int32_t)map->pictures.count - 1;
}

// ---- Layers

static float read_factor(Reader* reader, Json* json, const char* key, float of_group)
{
    float factor = of_group * reader_number(reader, json, key, 1);
    return CLAMP(factor, -(float)READER_LARGEST, (float)READER_LARGEST);
}

static TiledLayer read_common(TiledReader* tiled, Json* json, int32_t parent)
{
    static const char* const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    static const char* const blend_modes[] = {"normal", NULL};
    static const TiledLayer top = {.parallax_x = 1, .parallax_y = 1, .tint = {1, 1, 1, 1}};
    Reader* reader = &tiled->reader;
    const TiledLayer* group = parent < 0 ? &top : &tiled->map->layers.items[parent];

    TiledLayer layer = {reader_keep(reader, reader_peek(reader, json, "name")), .parent = parent};
    reader_enter(reader, "layer", layer.name);
    layer.kind = (TiledKind)reader_choice(reader, json, "type", "kind of layer", kinds);
    reader_choice(reader, json, "mode", "blend mode", blend_modes);
    layer.visible = reader_flag(reader, json, "visible", true);
    layer.offset_x = group->offset_x + reader_number(reader, json, "offsetx", 0);
    layer.offset_y = group->offset_y + reader_number(reader, json, "offsety", 0);
    layer.parallax_x = read_factor(reader, json, "parallaxx", group->parallax_x);
    layer.parallax_y = read_factor(reader, json, "parallaxy", group->parallax_y);

    uint8_t tint[4] = {255, 255, 255, 255};
    tiled_read_color(reader, json, "tintcolor", tint);
    for (int i = 0; i < 4; i++)
        layer.tint[i] = group->tint[i] * (float)tint[i] / 255;
    float opacity = reader_number(reader, json, "opacity", 1);
    layer.tint[3] *= CLAMP(opacity, 0, 1);

    layer.properties = tiled_read_properties(tiled, json);
    layer.solid = tiled_find_property(layer.properties, "solid")
                      ? tiled_is_set(layer.properties, "solid")
                      : group->solid;
    layer.picture = -1;
    return layer;
}

static void read_layer(TiledReader* tiled, Json* json, int32_t parent, int depth)
{
    Reader* reader = &tiled->reader;
    TiledMap* map = tiled->map;
    TiledLayer layer = read_common(tiled, json, parent);
    if (layer.kind == TILED_TILE_LAYER) {
        tiled_read_cells(tiled, json, &layer);
    } else if (layer.kind == TILED_OBJECT_LAYER) {
        layer.objects = tiled_read_objects(tiled, json, &layer.object_count);
        tiled_sort_objects(tiled, json, &layer);
    } else if (layer.kind == TILED_IMAGE_LAYER) {
        layer.picture = tiled_read_picture(tiled, json);
        layer.repeat_x = reader_flag(reader, json, "repeatx", false);
        layer.repeat_y = reader_flag(reader, json, "repeaty", false);
    }

    size_t index = map->layers.count;
    if (index == TILED_MOST_ITEMS)
        reader_fail(reader, "the map has more than %d layers", TILED_MOST_ITEMS);
    if (depth > TILED_MOST_DEPTH)
        reader_fail(reader, "groups are nested more than %d deep", TILED_MOST_DEPTH);
    if (reader->failed || !array_push(&map->layers, layer)) {
        reader_fail(reader, "out of memory");
        return;
    }
    Json* members = layer.kind == TILED_GROUP ? reader_array(reader, json, "layers") : NULL;
    READER_EACH (reader, member, members)
        read_layer(tiled, member, (int32_t)index, depth + 1);
    map->layers.items[index].end = (uint32_t)map->layers.count;
}

// ---- The map

static void read_header(TiledReader* tiled, Json* root)
{
    static const char* const orientations[] = {"orthogonal", NULL};
    static const char* const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    Reader* reader = &tiled->reader;
    TiledMap* map = tiled->map;
    const char* type = reader_peek(reader, root, "type");
    if (strcmp(type, "world") == 0)
        reader_fail(reader, "worlds are not supported; load each of its maps");
    if (!reader_member(root, "layers"))
        reader_fail(reader, "it is not a Tiled map%s%.32s", *type ? ", but a " : "", type);
    reader_choice(reader, root, "orientation", "orientation", orientations);

    int order = reader_choice(reader, root, "renderorder", "render order", orders);
    map->leftward = order & 1;
    map->upward = order & 2;
    map->columns = reader_whole(reader, root, "width", 0, TILED_MOST_CELLS);
    map->rows = reader_whole(reader, root, "height", 0, TILED_MOST_CELLS);
    map->tile_width = reader_whole(reader, root, "tilewidth", 1, TILED_LONGEST_SIDE);
    map->tile_height = reader_whole(reader, root, "tileheight", 1, TILED_LONGEST_SIDE);
    map->parallax_x = reader_number(reader, root, "parallaxoriginx", 0);
    map->parallax_y = reader_number(reader, root, "parallaxoriginy", 0);
    map->properties = tiled_read_properties(tiled, root);

    uint8_t background[4] = {0};
    tiled_read_color(reader, root, "backgroundcolor", background);
    for (int i = 0; i < 4; i++)
        map->background[i] = (float)background[i] / 255;
}

/// An infinite map's own size means nothing, so it takes that of its tile layers together.
static void measure_infinite(TiledMap* map)
{
    int32_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (size_t i = 0; i < map->layers.count; i++) {
        const TiledLayer* layer = &map->layers.items[i];
        if (layer->columns == 0 || layer->rows == 0)
            continue;
        left = MIN(left, layer->column);
        top = MIN(top, layer->row);
        right = MAX(right, layer->column + layer->columns);
        bottom = MAX(bottom, layer->row + layer->rows);
        map->column = left, map->row = top, map->columns = right - left, map->rows = bottom - top;
    }
}

bool tiled_read(TiledMap* map, const char* path, const uint8_t* bytes, size_t size,
                TiledFileReader read_file, Error* error)
{
    *map = (TiledMap){0};
    TiledReader tiled = {{.kept = &map->arena, .error = error, .path = path}, map, read_file};
    Reader* reader = &tiled.reader;
    Json* root = tiled_parse(reader, bytes, size);
    read_header(&tiled, root);
    bool infinite = reader_flag(reader, root, "infinite", false);
    Json* layers = reader_array(reader, root, "layers");
    READER_EACH (reader, tileset, reader_array(reader, root, "tilesets"))
        tiled_read_tileset(&tiled, tileset);
    READER_EACH (reader, layer, layers)
        read_layer(&tiled, layer, -1, 0);
    if (infinite)
        measure_infinite(map);

    arena_free(&reader->scratch);
    array_free(&tiled.file_hashes);
    array_free(&tiled.templates);
    array_free(&tiled.properties);
    if (reader->failed)
        tiled_free(map);
    return !reader->failed;
}

void tiled_free(TiledMap* map)
{
    arena_free(&map->arena);
    array_free(&map->pictures);
    array_free(&map->tilesets);
    array_free(&map->tiles);
    array_free(&map->layers);
    *map = (TiledMap){0};
}
