// Tile maps behind handles: loading them, and their layers.
#include "kit/tilemap.h"

#include "base/hooks.h"
#include "base/log.h"
#include "base/vectors.h"
#include "kit/art.h"
#include "natiny/texture.h"
#include "render/transform.h"
#include "resource/origin.h"
#include "resource/resource.h"

#include <string.h>

static Pool maps = {.kind = HANDLE_TILEMAP};

static void release(Tilemap* map)
{
    for (size_t i = 0; map->textures && i < map->data.pictures.count; i++)
        texture_release(map->textures[i]);
    tiled_free(&map->data);
}

static void shut_down(void)
{
    POOL_EACH (Tilemap, map, &maps) {
        release(map);
        memory_free(map);
    }
    pool_free(&maps);
}

Tilemap* tilemap_get(Handle handle, const char* function, int argument)
{
    return pool_get(&maps, handle, function, argument);
}

// ---- Loading

static bool load_pictures(Tilemap* map, Error* error)
{
    enum { MOST_PIXELS = 1 << 29 }; // One picture may be named many times, with different keys.
    TiledMap* data = &map->data;
    uint64_t pixels = 0;
    map->textures = arena_alloc(&data->arena, data->pictures.count * sizeof *map->textures);
    if (!map->textures)
        return error_out_of_memory(error);
    for (size_t i = 0; i < data->pictures.count; i++) {
        const TiledPicture* picture = &data->pictures.items[i];
        map->textures[i] =
            art_load(picture->path, picture->keyed ? picture->key : NULL, "a tile map", error);
        if (!map->textures[i])
            return false;
        const GpuTextureInfo* info = &map->textures[i]->binding.texture->info;
        pixels += (uint64_t)info->width * info->height;
        if (pixels > MOST_PIXELS)
            return error_set(error, "its pictures have over %d pixels in all", MOST_PIXELS);
        natiny_texture_set_filter(map->textures[i]->handle, map->filter);
    }

    for (size_t i = 0; i < data->tiles.count; i++) {
        TiledTile tile = data->tiles.items[i];
        if (tile.width &&
            !art_reaches(map->textures[tile.picture], tile.x + tile.width, tile.y + tile.height))
            return error_set(error,
                             "\"%s\" is smaller than its tileset says; save that in Tiled again",
                             data->pictures.items[tile.picture].path);
    }
    return true;
}

/// Fills in a map that has only its filter. On failure it logs, and there is nothing to free.
static bool load(Tilemap* map, NatinyResource resource, const char* function, int argument)
{
    const Resource* file =
        gpu_check_started(function) ? resource_get(resource, function, argument) : NULL;
    Error error;
    if (!file)
        return false;
    if (!tiled_read(&map->data, resource_name(file), file->data, file->size, resource_read, &error))
        return log_error(function, "%s", error.message);
    if (!load_pictures(map, &error)) {
        release(map);
        return log_error(function, "\"%s\": %s", resource_name(file), error.message);
    }

    if (map->data.warning.message[0])
        log_warning(function, "%s", map->data.warning.message);
    for (size_t i = 0; i < map->data.layers.count; i++)
        tilemap_check_shapes(map, &map->data.layers.items[i], function);
    return true;
}

NatinyTilemap natiny_tilemap_load(NatinyResource resource)
{
    Tilemap map = {.filter = NATINY_FILTER_NEAREST};
    if (!load(&map, resource, __func__, 1))
        return 0;
    hooks_set(HOOK_TILEMAPS, (Hooks){.shutdown = shut_down});
    Handle handle;
    Tilemap* kept = pool_create(&maps, sizeof *kept, &handle);
    if (kept) {
        *kept = map;
        return origin_note(handle, resource);
    }
    release(&map);
    return log_error(__func__, "out of memory");
}

static TiledLayer* find_layer(const Tilemap* map, const char* name)
{
    for (size_t i = 0; i < map->data.layers.count; i++)
        if (strcmp(map->data.layers.items[i].name, name) == 0)
            return &map->data.layers.items[i];
    return NULL;
}

int natiny_tilemap_reload(NatinyTilemap handle, NatinyResource resource)
{
    Tilemap* old = tilemap_get(handle, __func__, 1);
    if (!old)
        return 0;
    Tilemap map = {.filter = old->filter, .time = old->time};
    if (!load(&map, resource, __func__, 2))
        return 0;

    for (size_t i = 0; i < map.data.layers.count; i++) {
        TiledLayer* layer = &map.data.layers.items[i];
        const TiledLayer* before = find_layer(old, layer->name);
        if (before && before->adjusted) {
            layer->visible = before->visible;
            layer->solid = before->solid;
            layer->adjusted = true;
        }
    }
    release(old);
    *old = map;
    origin_note(handle, resource);
    return 1;
}

void natiny_tilemap_destroy(NatinyTilemap handle)
{
    Tilemap* map = tilemap_get(handle, __func__, 1);
    if (map)
        release(map);
    memory_free(map);
    pool_remove(&maps, handle);
}

// ---- The whole

void natiny_tilemap_update(NatinyTilemap handle, float dt)
{
    Tilemap* map = tilemap_get(handle, __func__, 1);
    if (map && dt >= 0 && isfinite(dt))
        map->time += dt;
    else if (map)
        log_error(__func__, "dt is %g; it must be finite and not negative", dt);
}

void natiny_tilemap_set_filter(NatinyTilemap handle, uint32_t filter)
{
    Tilemap* map = tilemap_get(handle, __func__, 1);
    if (!map)
        return;
    if (filter > NATINY_FILTER_NEAREST) {
        log_error(__func__, "%u is not a NATINY_FILTER_* constant", filter);
        return;
    }
    map->filter = filter;
    for (size_t i = 0; i < map->data.pictures.count; i++)
        natiny_texture_set_filter(map->textures[i]->handle, filter);
}

/// Returns an empty one for a bad handle, so that getters give zeros.
static const TiledMap* get_data(Handle handle, const char* function)
{
    static const TiledMap empty = {0};
    const Tilemap* map = tilemap_get(handle, function, 1);
    return map ? &map->data : &empty;
}

void natiny_tilemap_get_bounds(NatinyTilemap handle, float* x, float* y, float* w, float* h)
{
    const TiledMap* map = get_data(handle, __func__);
    Point cell = {(float)map->tile_width, (float)map->tile_height};
    point_store((Point){(float)map->column * cell.x, (float)map->row * cell.y}, x, y);
    point_store((Point){(float)map->columns * cell.x, (float)map->rows * cell.y}, w, h);
}

void natiny_tilemap_get_cell_size(NatinyTilemap handle, int* width, int* height)
{
    const TiledMap* map = get_data(handle, __func__);
    if (width)
        *width = map->tile_width;
    if (height)
        *height = map->tile_height;
}

void natiny_tilemap_get_background(NatinyTilemap handle, float* r, float* g, float* b, float* a)
{
    floats_store(get_data(handle, __func__)->background, r, g, b, a);
}

// ---- Layers

uint32_t natiny_tilemap_get_layer_count(NatinyTilemap handle)
{
    return (uint32_t)get_data(handle, __func__)->layers.count;
}

const char* natiny_tilemap_get_layer_name(NatinyTilemap handle, uint32_t index)
{
    const TiledMap* map = get_data(handle, __func__);
    return index < map->layers.count ? map->layers.items[index].name : "";
}

TiledLayer* tilemap_get_layer(const Tilemap* map, const char* name, const char* function)
{
    TiledLayer* layer = map && name ? find_layer(map, name) : NULL;
    if (layer || !map)
        return layer;
    Buffer known = {0};
    for (size_t i = 0; i < map->data.layers.count && known.size < 200; i++)
        buffer_printf(&known, "%s\"%.40s\"", i ? ", " : "; it has ",
                      map->data.layers.items[i].name);
    log_error(function, "the map has no layer \"%s\"%s", name ? name : "NULL", buffer_text(&known));
    buffer_free(&known);
    return NULL;
}

Range tilemap_get_layers(const Tilemap* map, const char* name, const char* function)
{
    if (!name)
        return (Range){0, map ? (int32_t)map->data.layers.count : 0};
    const TiledLayer* layer = tilemap_get_layer(map, name, function);
    return layer ? (Range){(int32_t)(layer - map->data.layers.items), (int32_t)layer->end}
                 : (Range){0};
}

void natiny_tilemap_set_layer_visible(NatinyTilemap handle, const char* name, bool visible)
{
    TiledLayer* layer = tilemap_get_layer(tilemap_get(handle, __func__, 1), name, __func__);
    if (layer) {
        layer->visible = visible;
        layer->adjusted = true;
    }
}

void natiny_tilemap_set_layer_solid(NatinyTilemap handle, const char* name, bool solid)
{
    const Tilemap* map = tilemap_get(handle, __func__, 1);
    TiledLayer* first = tilemap_get_layer(map, name, __func__);
    if (!first)
        return;
    for (TiledLayer* layer = first; layer < map->data.layers.items + first->end; layer++) {
        bool unchecked = !layer->solid && !layer->adjusted;
        layer->solid = solid;
        layer->adjusted = true;
        if (unchecked)
            tilemap_check_shapes(map, layer, __func__);
    }
}

static Range find_range(double low, double high, double size, int32_t first, int32_t count)
{
    double from = floor(low / size), to = floor(high / size) + 1;
    return (Range){(int32_t)CLAMP(from, first, first + count),
                   (int32_t)CLAMP(to, first, first + count)};
}

void tilemap_find_cells(const TiledMap* map, const TiledLayer* layer, TiledBounds area,
                        Range* columns, Range* rows)
{
    double more = map->overhang;
    *columns = find_range(area.left - more, area.right + more, map->tile_width, layer->column,
                          layer->columns);
    *rows =
        find_range(area.top - more, area.bottom + more, map->tile_height, layer->row, layer->rows);
}
