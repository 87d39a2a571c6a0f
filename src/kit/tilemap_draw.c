// Draws the part of a tile map that is in view, by the rules of Tiled's own renderer.
#include "kit/tilemap.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/sprite.h"
#include "render/target.h"

/// So that the sum of six steps of 1 / 60 is the start of a second frame of 0.1 seconds.
static const double slack = 1e-5;

/// One layer being drawn. Neighbouring cells are often alike, so it keeps the latest tile's cut.
typedef struct {
    const Tilemap* map;
    Transform2D transform; ///< From the layer's own coordinates.
    TiledBounds view;      ///< In those.
    const char* function;
    const TiledTile* tile;
    const Texture* texture;
    SpriteSource source;
    SpriteCut cut;
} Brush;

/// Returns the tile whose picture an animated one has now, or NULL if that is missing.
static const TiledTile* find_shown(const Tilemap* map, const TiledTile* tile)
{
    const TiledDetails* details = tile->details;
    if (!details || details->frame_count == 0)
        return tile;
    const TiledFrame *frame = details->frames, *last = frame + details->frame_count - 1;
    double time = last->end > 0 ? fmod(map->time + slack, last->end) : -1;
    while (frame < last && time >= frame->end)
        frame++;
    return tiled_find_tile(&map->data, frame->tile);
}

/// Readies the brush for a tile at a size. False if there is nothing to draw.
static bool dip(Brush* brush, const TiledTile* tile, float width, float height)
{
    const TiledTile* shown = find_shown(brush->map, tile);
    if (!shown)
        return false;
    const Texture* texture = brush->map->textures[shown->picture];
    if (texture != brush->texture && !sprite_open(&brush->source, texture->handle, brush->function))
        return false;
    brush->texture = texture;
    brush->tile = tile;
    Box texels = {shown->x, shown->y, (float)(shown->x + shown->width),
                  (float)(shown->y + shown->height)};
    brush->cut = sprite_cut(&brush->source, texels, width, height);
    return true;
}

static bool paint(const Brush* brush, const Transform2D* transform, Box box, uint32_t cell)
{
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        bool right = i >= 2, bottom = i == 1 || i == 2, swapped = cell & TILED_FLIP_DIAGONAL;
        bool at_right = (swapped ? bottom : right) != ((cell & TILED_FLIP_X) != 0);
        bool at_bottom = (swapped ? right : bottom) != ((cell & TILED_FLIP_Y) != 0);
        corners[i] = transform_point(transform, at_right ? box.right : box.left,
                                     at_bottom ? box.bottom : box.top);
    }
    float area = (box.right - box.left) * (box.bottom - box.top);
    return sprite_put(&brush->source, &brush->cut, corners, area);
}

static Point size_of_cell(const TiledTile* tile, uint32_t cell)
{
    return cell & TILED_FLIP_DIAGONAL ? (Point){tile->height, tile->width}
                                      : (Point){tile->width, tile->height};
}

// ---- The three kinds of layer

/// A tile stands on the bottom left corner of its cell. False if no more can be drawn.
static bool draw_cell(Brush* brush, uint32_t cell, int32_t column, int32_t row)
{
    const TiledMap* map = &brush->map->data;
    const TiledTile* tile = tiled_find_tile(map, cell);
    if (!tile || (tile != brush->tile && !dip(brush, tile, tile->width, tile->height)))
        return true;
    const TiledTileset* tileset = &map->tilesets.items[tile->tileset];
    float left = (float)column * (float)map->tile_width + tileset->offset_x;
    float bottom = (float)(row + 1) * (float)map->tile_height + tileset->offset_y;
    Point size = size_of_cell(tile, cell);
    return paint(brush, &brush->transform, (Box){left, bottom - size.y, left + size.x, bottom},
                 cell);
}

static void draw_cells(Brush* brush, const TiledLayer* layer)
{
    const TiledMap* map = &brush->map->data;
    Range columns, rows;
    tilemap_find_cells(map, layer, brush->view, &columns, &rows);
    for (int32_t down = 0; down < rows.end - rows.first; down++) {
        int32_t row = map->upward ? rows.end - 1 - down : rows.first + down;
        const uint32_t* cells = tiled_find_cell(layer, layer->column, row);
        for (int32_t across = 0; across < columns.end - columns.first; across++) {
            int32_t column = map->leftward ? columns.end - 1 - across : columns.first + across;
            uint32_t cell = cells[column - layer->column];
            if (cell && !draw_cell(brush, cell, column, row))
                return;
        }
    }
}

static void draw_objects(Brush* brush, const TiledLayer* layer, NatinyColor tint)
{
    TiledBounds view = brush->view;
    for (uint32_t i = 0; i < layer->drawn_count; i++) {
        const TiledObject* object = layer->drawn[i];
        TiledBounds bounds = object->bounds;
        if (!object->visible || bounds.right < view.left || bounds.left > view.right ||
            bounds.bottom < view.top || bounds.top > view.bottom ||
            !dip(brush, tiled_find_tile(&brush->map->data, object->cell), object->width,
                 object->height))
            continue;
        natiny_render_set_color(tint.r, tint.g, tint.b, tint.a * CLAMP(object->opacity, 0, 1));
        Transform2D place =
            transform_combine(&brush->transform,
                              transform_from_turn(object->rotation, (Point){object->x, object->y}));
        if (!paint(brush, &place, (Box){0, 0, object->width, object->height}, object->cell))
            return;
    }
}

/// Along an axis on which the picture repeats, one quad spans the view and the sampler wraps.
static void draw_picture(Brush* brush, const TiledLayer* layer)
{
    const Texture* texture = brush->map->textures[layer->picture];
    if (!sprite_open(&brush->source, texture->handle, brush->function))
        return;
    TiledBounds view = brush->view;
    Point size = brush->source.size;
    Box box = {layer->repeat_x ? view.left : 0, layer->repeat_y ? view.top : 0,
               layer->repeat_x ? view.right : size.x, layer->repeat_y ? view.bottom : size.y};
    if (box.right <= view.left || box.left >= view.right || box.bottom <= view.top ||
        box.top >= view.bottom)
        return;

    float u = fmodf(box.left, size.x) / size.x, v = fmodf(box.top, size.y) / size.y;
    brush->cut = (SpriteCut){
        texture->binding,
        {u, v, u + (box.right - box.left) / size.x, v + (box.bottom - box.top) / size.y}};
    brush->cut.binding.sampler |=
        (layer->repeat_x ? GPU_WRAP_REPEAT << GPU_SAMPLER_WRAP_U_SHIFT : 0) |
        (layer->repeat_y ? GPU_WRAP_REPEAT << GPU_SAMPLER_WRAP_V_SHIFT : 0);
    paint(brush, &brush->transform, box, 0);
}

// ---- The public functions

static bool is_shown(const TiledMap* map, const TiledLayer* layer)
{
    while (layer->visible && layer->parent >= 0)
        layer = &map->layers.items[layer->parent];
    return layer->visible;
}

/// A layer with parallax is in its own place when the view is centred on the parallax origin.
static void draw_layer(const Tilemap* map, const TiledLayer* layer, Box view, NatinyColor color,
                       const char* function)
{
    float x = layer->offset_x +
              (1 - layer->parallax_x) * ((view.left + view.right) / 2 - map->data.parallax_x);
    float y = layer->offset_y +
              (1 - layer->parallax_y) * ((view.top + view.bottom) / 2 - map->data.parallax_y);
    if (!isfinite(x + y + view.left + view.top + view.right + view.bottom))
        return;
    Brush brush = {
        map,
        transform_combine(&batch_cursor.transform, (Transform2D){{1, 0}, {0, 1}, {x, y}}),
        {view.left - x, view.top - y, view.right - x, view.bottom - y},
        function};

    NatinyColor tint = natiny_color_multiply(
        color, (NatinyColor){layer->tint[0], layer->tint[1], layer->tint[2], layer->tint[3]});
    natiny_render_set_color(tint.r, tint.g, tint.b, tint.a);
    if (layer->kind == TILED_TILE_LAYER)
        draw_cells(&brush, layer);
    else if (layer->kind == TILED_OBJECT_LAYER)
        draw_objects(&brush, layer, tint);
    else if (layer->picture >= 0)
        draw_picture(&brush, layer);
}

void natiny_render_tilemap(NatinyTilemap handle, const char* name)
{
    const Tilemap* map = tilemap_get(handle, __func__, 1);
    if (!map || !stack_get_bound(__func__))
        return;
    float x, y, width, height;
    natiny_render_get_visible_area(&x, &y, &width, &height);
    NatinyColor color;
    natiny_render_get_color(&color.r, &color.g, &color.b, &color.a);

    Range layers = tilemap_get_layers(map, name, __func__);
    for (int32_t i = layers.first; width > 0 && height > 0 && i < layers.end; i++)
        if (is_shown(&map->data, &map->data.layers.items[i]))
            draw_layer(map, &map->data.layers.items[i], (Box){x, y, x + width, y + height}, color,
                       __func__);
    natiny_render_set_color(color.r, color.g, color.b, color.a);
}

void natiny_render_tile(NatinyTilemap handle, uint32_t number, float x, float y, uint32_t flip)
{
    Brush brush = {tilemap_get(handle, __func__, 1), .function = __func__};
    uint32_t cell = 0;
    if (!brush.map || !tilemap_make_cell(brush.map, number, flip, &cell, __func__) ||
        !batch_check_finite(x + y, __func__))
        return;
    const TiledTile* tile = tiled_find_tile(&brush.map->data, cell);
    if (!tile || !dip(&brush, tile, tile->width, tile->height))
        return;
    Point size = size_of_cell(tile, cell);
    paint(&brush, &batch_cursor.transform, (Box){x, y, x + size.x, y + size.y}, cell);
}
