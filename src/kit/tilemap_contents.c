// What is in a tile map: its cells, objects and custom properties.
#include "kit/tilemap.h"

#include "base/log.h"
#include "natiny/render.h"

#include <math.h>

_Static_assert(NATINY_TILEMAP_TILE == TILED_TILE && NATINY_TILEMAP_TEXT == TILED_LABEL,
               "shapes pass between the two unchanged");

// ---- Cells

static uint32_t flip_of(uint32_t cell)
{
    return (cell & TILED_FLIP_X ? NATINY_FLIP_X : 0) | (cell & TILED_FLIP_Y ? NATINY_FLIP_Y : 0) |
           (cell & TILED_FLIP_DIAGONAL ? NATINY_FLIP_DIAGONAL : 0);
}

static const TiledDetails* find_details(const Tilemap* map, uint32_t tile)
{
    const TiledTile* found = map ? tiled_find_tile(&map->data, tile) : NULL;
    return found ? found->details : NULL;
}

bool tilemap_make_cell(const Tilemap* map, uint32_t tile, uint32_t flip, uint32_t* cell,
                       const char* function)
{
    if (tile > TILED_TILE_MASK || (tile && !tiled_find_tile(&map->data, tile)))
        return log_error(function, "the map has no tile %u", tile);
    if (flip > flip_of(UINT32_MAX))
        return log_error(function, "%u is not a mask of NATINY_FLIP_* constants", flip);
    *cell = tile | (flip & NATINY_FLIP_X ? TILED_FLIP_X : 0) |
            (flip & NATINY_FLIP_Y ? TILED_FLIP_Y : 0) |
            (flip & NATINY_FLIP_DIAGONAL ? TILED_FLIP_DIAGONAL : 0);
    return true;
}

static const TiledLayer* get_tile_layer(const Tilemap* map, const char* name, const char* function)
{
    const TiledLayer* layer = tilemap_get_layer(map, name, function);
    if (!layer || layer->kind == TILED_TILE_LAYER)
        return layer;
    log_error(function, "\"%s\" is not a tile layer", name);
    return NULL;
}

static int count_cells(double length, double size)
{
    double cells = floor(length / size);
    return (int)CLAMP(cells, INT32_MIN, INT32_MAX);
}

void natiny_tilemap_find_cell(NatinyTilemap handle, const char* name, float x, float y, int* column,
                              int* row)
{
    const Tilemap* map = tilemap_get(handle, __func__, 1);
    const TiledLayer* layer = get_tile_layer(map, name, __func__);
    if (column)
        *column = layer ? count_cells((double)x - layer->offset_x, map->data.tile_width) : 0;
    if (row)
        *row = layer ? count_cells((double)y - layer->offset_y, map->data.tile_height) : 0;
}

uint32_t natiny_tilemap_get_tile(NatinyTilemap handle, const char* name, int column, int row,
                                 uint32_t* flip)
{
    const TiledLayer* layer = get_tile_layer(tilemap_get(handle, __func__, 1), name, __func__);
    const uint32_t* cell = layer ? tiled_find_cell(layer, column, row) : NULL;
    if (flip)
        *flip = cell ? flip_of(*cell) : 0;
    return cell ? *cell & TILED_TILE_MASK : 0;
}

bool natiny_tilemap_set_tile(NatinyTilemap handle, const char* name, int column, int row,
                             uint32_t tile, uint32_t flip)
{
    const Tilemap* map = tilemap_get(handle, __func__, 1);
    const TiledLayer* layer = get_tile_layer(map, name, __func__);
    if (!layer)
        return false;
    uint32_t* cell = tiled_find_cell(layer, column, row);
    return cell ? tilemap_make_cell(map, tile, flip, cell, __func__)
                : log_error(__func__, "the cell %d, %d is outside \"%s\"", column, row, name);
}

const char* natiny_tilemap_get_tile_type(NatinyTilemap handle, uint32_t tile)
{
    const TiledDetails* details = find_details(tilemap_get(handle, __func__, 1), tile);
    return details && details->type ? details->type : "";
}

// ---- Objects

NatinyTilemapObject tilemap_describe_object(const TiledLayer* layer, const TiledObject* object)
{
    return (NatinyTilemapObject){.id = object->id,
                                 .name = object->name,
                                 .type = object->type,
                                 .layer = layer->name,
                                 .shape = object->shape,
                                 .x = object->x + layer->offset_x,
                                 .y = object->y + layer->offset_y,
                                 .w = object->width,
                                 .h = object->height,
                                 .rotation = object->rotation,
                                 .tile = object->cell & TILED_TILE_MASK,
                                 .flip = flip_of(object->cell),
                                 .visible = object->visible,
                                 .text = object->text,
                                 .points = object->points,
                                 .point_count = object->point_count};
}

uint32_t natiny_tilemap_get_objects(NatinyTilemap handle, const char* name,
                                    NatinyTilemapObject* objects, uint32_t capacity)
{
    const Tilemap* map = tilemap_get(handle, __func__, 1);
    if (!map)
        return 0;
    Range layers = tilemap_get_layers(map, name, __func__);
    uint32_t count = 0;
    for (int32_t index = layers.first; index < layers.end; index++) {
        const TiledLayer* layer = &map->data.layers.items[index];
        for (uint32_t i = 0; i < layer->object_count; i++, count++)
            if (objects && count < capacity)
                objects[count] = tilemap_describe_object(layer, &layer->objects[i]);
    }
    return count;
}

static TiledObject* get_object(const Tilemap* map, uint32_t id, const char* function)
{
    if (!map)
        return NULL;
    for (size_t index = 0; index < map->data.layers.count; index++) {
        const TiledLayer* layer = &map->data.layers.items[index];
        for (uint32_t i = 0; i < layer->object_count; i++)
            if (layer->objects[i].id == id)
                return &layer->objects[i];
    }
    log_error(function, "the map has no object %u", id);
    return NULL;
}

void natiny_tilemap_set_object_visible(NatinyTilemap handle, uint32_t id, bool visible)
{
    TiledObject* object = get_object(tilemap_get(handle, __func__, 1), id, __func__);
    if (object)
        object->visible = visible;
}

// ---- Properties

PropertyChain tilemap_chain_object(const Tilemap* map, const TiledObject* object)
{
    const TiledDetails* details = find_details(map, object->cell);
    return (PropertyChain){{object->properties, object->template_properties,
                            details ? details->properties : (TiledProperties){0}}};
}

static const TiledProperty* look_up(PropertyChain chain, const char* name)
{
    const TiledProperty* property = NULL;
    for (size_t i = 0; name && !property && i < COUNT_OF(chain.sets); i++)
        property = tiled_find_property(chain.sets[i], name);
    return property;
}

const TiledProperty* tilemap_get_property(Handle handle, const char* name)
{
    const Tilemap* map = tilemap_get(handle, "natiny_tilemap_get_property", 1);
    return map ? look_up((PropertyChain){{map->data.properties}}, name) : NULL;
}

const TiledProperty* tilemap_get_layer_property(Handle handle, const char* layer, const char* name)
{
    const char* function = "natiny_tilemap_get_layer_property";
    const TiledLayer* found = tilemap_get_layer(tilemap_get(handle, function, 1), layer, function);
    return found ? look_up((PropertyChain){{found->properties}}, name) : NULL;
}

const TiledProperty* tilemap_get_tile_property(Handle handle, uint32_t tile, const char* name)
{
    const Tilemap* map = tilemap_get(handle, "natiny_tilemap_get_tile_property", 1);
    const TiledDetails* details = find_details(map, tile);
    return details ? look_up((PropertyChain){{details->properties}}, name) : NULL;
}

const TiledProperty* tilemap_get_object_property(Handle handle, uint32_t id, const char* name)
{
    const char* function = "natiny_tilemap_get_object_property";
    const Tilemap* map = tilemap_get(handle, function, 1);
    const TiledObject* object = get_object(map, id, function);
    return object ? look_up(tilemap_chain_object(map, object), name) : NULL;
}

static bool store_property(const TiledProperty* property, double* number, const char** text)
{
    if (number)
        *number = property ? property->number : 0;
    if (text)
        *text = property ? property->text : "";
    return property;
}

bool natiny_tilemap_get_property(NatinyTilemap map, const char* name, double* number,
                                 const char** text)
{
    return store_property(tilemap_get_property(map, name), number, text);
}

bool natiny_tilemap_get_layer_property(NatinyTilemap map, const char* layer, const char* name,
                                       double* number, const char** text)
{
    return store_property(tilemap_get_layer_property(map, layer, name), number, text);
}

bool natiny_tilemap_get_tile_property(NatinyTilemap map, uint32_t tile, const char* name,
                                      double* number, const char** text)
{
    return store_property(tilemap_get_tile_property(map, tile, name), number, text);
}

bool natiny_tilemap_get_object_property(NatinyTilemap map, uint32_t id, const char* name,
                                        double* number, const char** text)
{
    return store_property(tilemap_get_object_property(map, id, name), number, text);
}
