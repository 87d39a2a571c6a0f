// Finds the solid rectangles of a tile map: whole cells, tiles' collision shapes, and objects.
#include "kit/tilemap.h"

#include "base/log.h"

#include <math.h>

typedef struct {
    const TiledMap* map;
    const TiledLayer* layer;
    SolidVisitor visit;
    void* userdata;
} Search;

static TiledBounds shift(TiledBounds bounds, float x, float y)
{
    return (TiledBounds){bounds.left + x, bounds.top + y, bounds.right + x, bounds.bottom + y};
}

static void report(const Search* search, TiledBounds bounds, bool one_way)
{
    search->visit(shift(bounds, search->layer->offset_x, search->layer->offset_y), one_way,
                  search->userdata);
}

/// Returns a shape as its cell has flipped it, from the bottom left of the tile.
static TiledBounds flip_shape(TiledBounds shape, const TiledTile* tile, uint32_t cell)
{
    bool swapped = cell & TILED_FLIP_DIAGONAL;
    float width = swapped ? tile->height : tile->width,
          height = swapped ? tile->width : tile->height;
    if (swapped)
        shape = (TiledBounds){shape.top, shape.left, shape.bottom, shape.right};
    if (cell & TILED_FLIP_X)
        shape = (TiledBounds){width - shape.right, shape.top, width - shape.left, shape.bottom};
    if (cell & TILED_FLIP_Y)
        shape = (TiledBounds){shape.left, height - shape.bottom, shape.right, height - shape.top};
    return shift(shape, 0, -height);
}

static void visit_cell(const Search* search, int32_t column, int32_t row)
{
    static const TiledDetails plain = {0};
    const TiledMap* map = search->map;
    uint32_t cell = *tiled_find_cell(search->layer, column, row);
    const TiledTile* tile = tiled_find_tile(map, cell);
    const TiledDetails* details = tile && tile->details ? tile->details : &plain;
    if (!tile || details->passable)
        return;

    float width = (float)map->tile_width, height = (float)map->tile_height;
    float left = (float)column * width, bottom = (float)(row + 1) * height;
    if (details->shape_count == 0)
        report(search, (TiledBounds){left, bottom - height, left + width, bottom},
               details->one_way);

    const TiledTileset* tileset = &map->tilesets.items[tile->tileset];
    for (uint32_t i = 0; i < details->shape_count; i++) {
        const TiledObject* shape = &details->shapes[i];
        if (shape->shape != TILED_POINT)
            report(search,
                   shift(flip_shape(shape->bounds, tile, cell), left + tileset->offset_x,
                         bottom + tileset->offset_y),
                   details->one_way || tiled_is_set(shape->properties, "one_way"));
    }
}

static bool is_one_way(const Tilemap* map, const TiledObject* object)
{
    PropertyChain chain = tilemap_chain_object(map, object);
    for (size_t i = 0; i < COUNT_OF(chain.sets); i++)
        if (tiled_find_property(chain.sets[i], "one_way"))
            return tiled_is_set(chain.sets[i], "one_way");
    return false;
}

void tilemap_visit_solids(const Tilemap* map, TiledBounds area, SolidVisitor visit, void* userdata)
{
    for (size_t index = 0; index < map->data.layers.count; index++) {
        const TiledLayer* layer = &map->data.layers.items[index];
        if (!layer->solid)
            continue;
        Search search = {&map->data, layer, visit, userdata};
        TiledBounds near = shift(area, -layer->offset_x, -layer->offset_y);
        Range columns, rows;
        tilemap_find_cells(&map->data, layer, near, &columns, &rows);
        for (int32_t row = rows.first; row < rows.end; row++)
            for (int32_t column = columns.first; column < columns.end; column++)
                visit_cell(&search, column, row);

        for (uint32_t i = 0; i < layer->object_count; i++) {
            const TiledObject* object = &layer->objects[i];
            TiledBounds bounds = object->bounds;
            if (object->visible && object->shape != TILED_POINT && bounds.left <= near.right &&
                bounds.right >= near.left && bounds.top <= near.bottom && bounds.bottom >= near.top)
                report(&search, bounds, is_one_way(map, object));
        }
    }
}

// ---- What cannot be used

/// Returns the name of the first shape that differs from its bounds, or NULL.
static const char* find_unusable(const TiledObject* objects, uint32_t count)
{
    static const char* const names[TILED_TILE + 1] = {
        [TILED_ELLIPSE] = "an ellipse",
        [TILED_POLYGON] = "a polygon",
        [TILED_POLYLINE] = "a polyline",
        [TILED_CAPSULE] = "a capsule",
    };
    for (uint32_t i = 0; i < count; i++) {
        if (names[objects[i].shape])
            return names[objects[i].shape];
        if (objects[i].shape != TILED_POINT && fmodf(objects[i].rotation, 90) != 0)
            return "a rotated rectangle";
    }
    return NULL;
}

void tilemap_check_shapes(const Tilemap* map, const TiledLayer* layer, const char* function)
{
    enum { MOST_CHECKED = 16 }; // Of a tile's shapes, since this is done for every cell.
    if (!layer->solid)
        return;
    const char* unusable = find_unusable(layer->objects, layer->object_count);
    for (size_t i = 0; !unusable && i < (size_t)layer->columns * (size_t)layer->rows; i++) {
        const TiledTile* tile = tiled_find_tile(&map->data, layer->cells[i]);
        const TiledDetails* details = tile ? tile->details : NULL;
        if (details && !details->passable)
            unusable = find_unusable(details->shapes, MIN(details->shape_count, MOST_CHECKED));
    }
    if (unusable)
        log_warning(function,
                    "the solid layer \"%s\" has %s as a collision shape, which is not supported; "
                    "the upright rectangle around it is used",
                    layer->name, unusable);
}
