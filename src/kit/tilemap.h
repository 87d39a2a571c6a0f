// A tile map, as its files, move-and-slide and the Lua binding share it.
#pragma once

#include "assets/texture.h"
#include "natiny/tilemap.h"
#include "sprites/tiled.h"

typedef struct {
    TiledMap data;
    Texture** textures; ///< One for each picture.
    uint32_t filter;
    double time;
} Tilemap;

/// From `first` up to, but not including, `end`.
typedef struct {
    int32_t first, end;
} Range;

// ---- tilemap.c

/// Returns a handle's map, or logs why not (see pool_get) and returns NULL.
Tilemap* tilemap_get(Handle handle, const char* function, int argument);

/// Returns a layer or group, or logs. `map` may be NULL, which has been reported.
TiledLayer* tilemap_get_layer(const Tilemap* map, const char* name, const char* function);

/// Returns the indices of a layer and those within it; of all, for no name; or none, having logged.
Range tilemap_get_layers(const Tilemap* map, const char* name, const char* function);

/// Gives the cells of a tile layer whose tiles may reach into an area, given within the layer.
void tilemap_find_cells(const TiledMap* map, const TiledLayer* layer, TiledBounds area,
                        Range* columns, Range* rows);

// ---- tilemap_contents.c

/// Joins a tile and its NATINY_FLIP_* values into a cell, or logs and returns false.
bool tilemap_make_cell(const Tilemap* map, uint32_t tile, uint32_t flip, uint32_t* cell,
                       const char* function);

NatinyTilemapObject tilemap_describe_object(const TiledLayer* layer, const TiledObject* object);

/// The properties that something has, with those that win first.
typedef struct {
    TiledProperties sets[3];
} PropertyChain;

PropertyChain tilemap_chain_object(const Tilemap* map, const TiledObject* object);

/// These are the public functions, with the property's type. They give NULL if there is none.
const TiledProperty* tilemap_get_property(Handle map, const char* name);
const TiledProperty* tilemap_get_layer_property(Handle map, const char* layer, const char* name);
const TiledProperty* tilemap_get_tile_property(Handle map, uint32_t tile, const char* name);
const TiledProperty* tilemap_get_object_property(Handle map, uint32_t id, const char* name);

// ---- tilemap_solids.c

typedef void (*SolidVisitor)(TiledBounds solid, bool one_way, void* userdata);

/// Visits all the solid rectangles that touch an area, and perhaps some more.
void tilemap_visit_solids(const Tilemap* map, TiledBounds area, SolidVisitor visit, void* userdata);

/// Warns if a layer is solid and has shapes that are not upright rectangles.
void tilemap_check_shapes(const Tilemap* map, const TiledLayer* layer, const char* function);
