// Maps from the Tiled editor, in JSON or XML. Lengths are the map's pixels. A tile is Tiled's
// global number, with 0 for none. Layers and groups are named as in Tiled; of two with one name,
// the lower is meant. Texts last until the map is reloaded or destroyed.
#pragma once

#include "color.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A map, with its tilesets and their textures.
typedef uint64_t NatinyTilemap;

/// What an object looks like in Tiled.
#define NATINY_TILEMAP_RECTANGLE 0
#define NATINY_TILEMAP_ELLIPSE 1
#define NATINY_TILEMAP_POINT 2
#define NATINY_TILEMAP_POLYGON 3
#define NATINY_TILEMAP_POLYLINE 4
#define NATINY_TILEMAP_TEXT 5
#define NATINY_TILEMAP_CAPSULE 6
#define NATINY_TILEMAP_TILE 7

/// An object of an object layer. In Lua it also has `properties`, a table by name.
typedef struct NatinyTilemapObject {
    uint32_t id;
    const char* name;
    const char* type;  ///< Its class, or else its tile's.
    const char* layer; ///< The name of its layer.
    uint32_t shape;    ///< A `NATINY_TILEMAP_*`.
    float x, y;        ///< Its top left corner in the map, even for a tile.
    float w, h;
    float rotation; ///< In degrees, clockwise about that corner.
    uint32_t tile;
    uint32_t flip; ///< Its tile's `NATINY_FLIP_*` values.
    bool visible;
    const char* text;
    const float* points; ///< Of a polygon or polyline: x and y in turn, from the corner, unturned.
    uint32_t point_count;
} NatinyTilemapObject;

/// Loads a map. Its tilesets, templates and pictures are looked for from its own folder. A feature
/// that cannot be used is named in the message. The textures start with the nearest filter.
/// @raises
NatinyTilemap natiny_tilemap_load(NatinyResource resource);

/// Loads a map again. It keeps its time, its filter, and what you made solid or visible among its
/// layers. On failure it returns 0 and stays as it was.
/// @as return=boolean
/// @raises
int natiny_tilemap_reload(NatinyTilemap map, NatinyResource resource);

/// Frees a map and its textures.
void natiny_tilemap_destroy(NatinyTilemap map);

/// Moves a map's animated tiles on by `dt` seconds.
void natiny_tilemap_update(NatinyTilemap map, float dt);

/// Chooses a `NATINY_FILTER_*` for all of a map's textures.
void natiny_tilemap_set_filter(NatinyTilemap map, uint32_t filter);

/// Gives the rectangle that a map's cells cover. Only an infinite map's starts away from (0, 0).
/// @out x y w h
void natiny_tilemap_get_bounds(NatinyTilemap map, float* x, float* y, float* w, float* h);

/// Gives the size of a map's cells.
/// @out width height
void natiny_tilemap_get_cell_size(NatinyTilemap map, int* width, int* height);

/// Gives a map's background colour, which is not drawn for you; clear if it has none.
/// @out r g b a
void natiny_tilemap_get_background(NatinyTilemap map, float* r, float* g, float* b, float* a);

/// Returns how many layers and groups a map has.
uint32_t natiny_tilemap_get_layer_count(NatinyTilemap map);

/// Returns the name of a layer or group, or "". They count from 0, in Lua too, and from the
/// bottom up, with a group before its members.
const char* natiny_tilemap_get_layer_name(NatinyTilemap map, uint32_t index);

/// Shows or hides a layer or group. A hidden layer can still be solid.
void natiny_tilemap_set_layer_visible(NatinyTilemap map, const char* layer, bool visible);

/// Chooses whether a layer, or all those of a group, stop `natiny_slide_move`. At first they do if
/// they have the custom property "solid".
/// @default solid=true
void natiny_tilemap_set_layer_solid(NatinyTilemap map, const char* layer, bool solid);

/// Gives the cell of a tile layer in which a point lies. It may be outside the map.
/// @out column row
void natiny_tilemap_find_cell(NatinyTilemap map, const char* layer, float x, float y, int* column,
                              int* row);

/// Returns the tile in a cell, and gives its `NATINY_FLIP_*` values. Outside the layer it is 0.
/// @out flip
uint32_t natiny_tilemap_get_tile(NatinyTilemap map, const char* layer, int column, int row,
                                 uint32_t* flip);

/// Replaces the tile in a cell. Returns false for a cell outside the layer, or an unknown tile.
/// @default flip=0
bool natiny_tilemap_set_tile(NatinyTilemap map, const char* layer, int column, int row,
                             uint32_t tile, uint32_t flip);

/// Returns a tile's class, or "".
const char* natiny_tilemap_get_tile_type(NatinyTilemap map, uint32_t tile);

/// Copies up to `capacity` objects of a layer or group, or of the whole map for NULL, and returns
/// how many there are.
/// @manual map: NatinyTilemap, layer?: string -> objects: (NatinyTilemapObject|{properties: table})[]
uint32_t natiny_tilemap_get_objects(NatinyTilemap map, const char* layer,
                                    NatinyTilemapObject* objects, uint32_t capacity);

/// Shows or hides an object. A hidden one is neither drawn nor solid.
void natiny_tilemap_set_object_visible(NatinyTilemap map, uint32_t id, bool visible);

/// Looks up a custom property of a map, and returns false if there is none. A boolean is the number
/// 0 or 1, and the text of a number is "". A colour is the text "#rrggbbaa", a file is a path to
/// load, and a member of a class is named as in "stats.speed".
/// @manual map: NatinyTilemap, name: string -> value: string|number|boolean|nil
bool natiny_tilemap_get_property(NatinyTilemap map, const char* name, double* number,
                                 const char** text);

/// Like `natiny_tilemap_get_property`, for a layer or group.
/// @manual map: NatinyTilemap, layer: string, name: string -> value: string|number|boolean|nil
bool natiny_tilemap_get_layer_property(NatinyTilemap map, const char* layer, const char* name,
                                       double* number, const char** text);

/// Like `natiny_tilemap_get_property`, for a tile.
/// @manual map: NatinyTilemap, tile: integer, name: string -> value: string|number|boolean|nil
bool natiny_tilemap_get_tile_property(NatinyTilemap map, uint32_t tile, const char* name,
                                      double* number, const char** text);

/// Like `natiny_tilemap_get_property`, for an object. It inherits its template's and its tile's.
/// @manual map: NatinyTilemap, id: integer, name: string -> value: string|number|boolean|nil
bool natiny_tilemap_get_object_property(NatinyTilemap map, uint32_t id, const char* name,
                                        double* number, const char** text);

/// Draws a map's visible layers, tinted by the draw colour, with its origin at that of the
/// transform. What is out of view costs nothing. Of the objects, only tiles are drawn. Name a layer
/// or group to draw just that, as when sprites go between two.
/// @default layer=NULL
void natiny_render_tilemap(NatinyTilemap map, const char* layer);

/// Draws one of a map's tiles, animated, with its top left at (`x`, `y`).
/// @default flip=0
void natiny_render_tile(NatinyTilemap map, uint32_t tile, float x, float y, uint32_t flip);

#ifdef __cplusplus
}
#endif
