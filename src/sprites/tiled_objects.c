// Reads objects, with the templates that they stand on.
#include "sprites/tiled_reader.h"

#include "base/sort.h"
#include "base/vectors.h"

#include <string.h>

static const TiledObject blank = {.name = "", .text = "", .visible = true, .opacity = 1};

static void read_points(Reader* reader, Json* list, TiledObject* object)
{
    float* points = reader_alloc(reader, reader->kept, yyjson_arr_size(list), 2 * sizeof *points);
    object->points = points;
    object->point_count = 0;
    READER_EACH (reader, point, list) {
        *points++ = reader_number(reader, point, "x", 0);
        *points++ = reader_number(reader, point, "y", 0);
        object->point_count++;
    }
}

static void read_shape(Reader* reader, Json* json, TiledObject* object)
{
    static const char* const keys[] = {
        [TILED_ELLIPSE] = "ellipse",   [TILED_POINT] = "point", [TILED_POLYGON] = "polygon",
        [TILED_POLYLINE] = "polyline", [TILED_LABEL] = "text",  [TILED_CAPSULE] = "capsule",
        [TILED_TILE] = "gid",
    };
    for (size_t shape = TILED_ELLIPSE; shape < COUNT_OF(keys); shape++) {
        Json* member = reader_member(json, keys[shape]);
        if (!member || yyjson_is_false(member))
            continue;
        object->shape = (TiledShape)shape;
        if (shape == TILED_POLYGON || shape == TILED_POLYLINE)
            read_points(reader, reader_array(reader, json, keys[shape]), object);
        else if (shape == TILED_LABEL)
            object->text = reader_keep(reader, reader_peek(reader, member, "text"));
        else if (shape == TILED_TILE)
            object->cell = tiled_read_cell(reader, member);
    }
}

/// Changes what the JSON has, and leaves the rest as the template gave it.
static void read_fields(TiledReader* tiled, Json* json, TiledObject* object)
{
    Reader* reader = &tiled->reader;
    const char* type = tiled_read_type(reader, json);
    object->type = type ? type : object->type;
    if (reader_member(json, "name"))
        object->name = reader_keep(reader, reader_peek(reader, json, "name"));
    object->id = (uint32_t)reader_whole(reader, json, "id", 0, INT32_MAX);
    object->x = reader_number(reader, json, "x", 0);
    object->y = object->anchor_y = reader_number(reader, json, "y", 0);
    object->width = reader_number(reader, json, "width", object->width);
    object->height = reader_number(reader, json, "height", object->height);
    object->rotation = reader_number(reader, json, "rotation", object->rotation);
    object->opacity = reader_number(reader, json, "opacity", object->opacity);
    object->visible = reader_flag(reader, json, "visible", object->visible);
    object->template_properties = object->properties;
    object->properties = tiled_read_properties(tiled, json);
    read_shape(reader, json, object);
}

// ---- Templates

static const char* file_name(const char* path)
{
    const char* slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/// Counts the bytes at their ends that two paths have in common.
static size_t count_shared_end(const char* a, const char* b)
{
    size_t a_length = strlen(a), b_length = strlen(b), shared = 0;
    while (shared < MIN(a_length, b_length) && a[a_length - 1 - shared] == b[b_length - 1 - shared])
        shared++;
    return shared;
}

/// A template numbers its tile for itself. The map has the same tileset, spelt from its own folder.
static uint32_t renumber_cell(TiledReader* tiled, Json* reference, uint32_t cell)
{
    Reader* reader = &tiled->reader;
    const char* path = reader_locate(reader, reader_peek(reader, reference, "source"));
    uint32_t first = (uint32_t)reader_whole(reader, reference, "firstgid", 1, TILED_MOST_TILES);
    const TiledTileset* best = NULL;
    for (size_t i = 0; i < tiled->map->tilesets.count; i++) {
        const TiledTileset* tileset = &tiled->map->tilesets.items[i];
        if (strcmp(file_name(tileset->path), file_name(path)) == 0 &&
            (!best || count_shared_end(tileset->path, path) > count_shared_end(best->path, path)))
            best = tileset;
    }
    if (!best)
        return reader_fail(reader, "its tileset \"%s\" is not among the map's", path);
    return (cell & ~TILED_TILE_MASK) | ((cell - first + best->first_tile) & TILED_TILE_MASK);
}

static TiledObject read_template(TiledReader* tiled, const char* path)
{
    for (size_t i = 0; i < tiled->templates.count; i++)
        if (strcmp(tiled->templates.items[i].path, path) == 0)
            return tiled->templates.items[i].object;

    Reader* reader = &tiled->reader;
    Reader before = *reader;
    Json* root = tiled_open(tiled, path);
    TiledObject object = blank;
    reader_require(reader, root, "object");
    read_fields(tiled, reader_object(reader, root, "object"), &object);
    if (object.shape == TILED_TILE)
        object.cell = renumber_cell(tiled, reader_object(reader, root, "tileset"), object.cell);
    if (!array_push(&tiled->templates, (TiledTemplate){path, object}))
        reader_fail(reader, "out of memory");
    reader->path = before.path;
    memcpy(reader->place, before.place, sizeof reader->place);
    return object;
}

// ---- Placing

/// Tiled places a tile by its anchor, and every other shape by its top left.
static void place_tile(TiledReader* tiled, TiledObject* object, float sine, float cosine)
{
    const TiledTile* tile = tiled_find_tile(tiled->map, object->cell);
    if (!tile) {
        tiled_warn(tiled, "an object's tile is in no tileset, and is left out");
        object->shape = TILED_RECTANGLE;
        object->cell = 0;
        return;
    }
    const TiledTileset* tileset = &tiled->map->tilesets.items[tile->tileset];
    object->width = object->width > 0 ? object->width : (float)tile->width;
    object->height = object->height > 0 ? object->height : (float)tile->height;
    object->type = object->type || !tile->details ? object->type : tile->details->type;
    float x = (tileset->offset_x / (float)tile->width - tileset->anchor_x) * object->width;
    float y = (tileset->offset_y / (float)tile->height - tileset->anchor_y) * object->height;
    object->x += x * cosine - y * sine;
    object->y += x * sine + y * cosine;
}

static TiledBounds find_bounds(const TiledObject* object, float sine, float cosine)
{
    const float corners[] = {
        0, 0, object->width, 0, 0, object->height, object->width, object->height};
    const float* points = object->point_count ? object->points : corners;
    TiledBounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t left = object->point_count ? object->point_count : 4; left > 0; left--) {
        float x = object->x + points[0] * cosine - points[1] * sine;
        float y = object->y + points[0] * sine + points[1] * cosine;
        bounds = (TiledBounds){MIN(bounds.left, x), MIN(bounds.top, y), MAX(bounds.right, x),
                               MAX(bounds.bottom, y)};
        points += 2;
    }
    return bounds;
}

static TiledObject read_object(TiledReader* tiled, Json* json)
{
    Reader* reader = &tiled->reader;
    const char* template = reader_locate(reader, reader_peek(reader, json, "template"));
    TiledObject object = *template ? read_template(tiled, template) : blank;
    read_fields(tiled, json, &object);
    tiled_spend(tiled, object.point_count); // A template's are gone through for each of its uses.
    if (reader->failed)
        return blank;

    float sine, cosine;
    sine_cosine_degrees(object.rotation, &sine, &cosine);
    if (object.shape == TILED_TILE)
        place_tile(tiled, &object, sine, cosine);
    object.type = object.type ? object.type : "";
    object.bounds = find_bounds(&object, sine, cosine);
    return object;
}

TiledObject* tiled_read_objects(TiledReader* tiled, Json* layer, uint32_t* count)
{
    Reader* reader = &tiled->reader;
    Json* list = reader_array(reader, layer, "objects");
    TiledObject* objects =
        reader_alloc(reader, reader->kept, yyjson_arr_size(list), sizeof *objects);
    *count = 0;
    READER_EACH (reader, json, list)
        objects[(*count)++] = read_object(tiled, json);
    return objects;
}

void tiled_sort_objects(TiledReader* tiled, Json* json, TiledLayer* layer)
{
    static const char* const orders[] = {"topdown", "index", NULL};
    Reader* reader = &tiled->reader;
    bool by_index = reader_choice(reader, json, "draworder", "draw order", orders);
    SortItem* items =
        reader_alloc(reader, &reader->scratch, layer->object_count, 2 * sizeof *items);
    layer->drawn = reader_alloc(reader, reader->kept, layer->object_count, sizeof *layer->drawn);
    if (reader->failed)
        return;

    for (TiledObject* each = layer->objects; each < layer->objects + layer->object_count; each++)
        if (each->shape == TILED_TILE)
            items[layer->drawn_count++] =
                (SortItem){by_index ? 0 : sort_key_from_float(each->anchor_y), each};
    const SortItem* sorted = sort_items(items, items + layer->drawn_count, layer->drawn_count);
    for (uint32_t i = 0; i < layer->drawn_count; i++)
        layer->drawn[i] = sorted[i].item;
}
