// A map from the Tiled editor as plain data, and reading it from JSON (1.2 and later) or XML.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

/// A cell is a tile's number, or 0, with these flags. The diagonal flip comes first.
#define TILED_FLIP_X 0x80000000U
#define TILED_FLIP_Y 0x40000000U
#define TILED_FLIP_DIAGONAL 0x20000000U
#define TILED_TILE_MASK 0x0fffffffU

enum {
    TILED_MOST_TILES = 1 << 20,
    TILED_LONGEST_SIDE = 16384, ///< Of a tile or a picture.
    TILED_MOST_CELLS = 1 << 25, ///< In all layers together.
    TILED_MOST_ITEMS = 4096,    ///< Of layers, of pictures, and of tilesets and templates together.
    TILED_MOST_DEPTH = 32,      ///< Of groups, and of properties within properties.
    TILED_MOST_REPEATED_MIB = 2, ///< Of files that are the same as one that was read before.
};

typedef struct {
    float left, top, right, bottom;
} TiledBounds;

typedef enum { TILED_TEXT = 1, TILED_NUMBER, TILED_INTEGER, TILED_BOOLEAN } TiledType;

/// The members of a class come one by one, named as in "stats.speed".
typedef struct {
    const char* name;
    TiledType type;
    const char* text; ///< A file's path is joined to the map's, and a colour is "#rrggbbaa".
    double number;
} TiledProperty;

typedef struct {
    const TiledProperty* items;
    size_t count;
} TiledProperties;

typedef enum {
    TILED_RECTANGLE,
    TILED_ELLIPSE,
    TILED_POINT,
    TILED_POLYGON,
    TILED_POLYLINE,
    TILED_LABEL,
    TILED_CAPSULE,
    TILED_TILE,
} TiledShape;

typedef struct {
    uint32_t id;
    const char *name, *type, *text;
    TiledShape shape;
    float x, y; ///< Its top left corner, about which it is turned, within its layer.
    float width, height, rotation;
    float anchor_y;      ///< The y that Tiled stores, and sorts by.
    TiledBounds bounds;  ///< Of all of it, as it is turned.
    uint32_t cell;       ///< For TILED_TILE.
    const float* points; ///< Pairs, from (x, y).
    uint32_t point_count;
    bool visible;
    float opacity;
    TiledProperties properties, template_properties;
} TiledObject;

typedef struct {
    uint32_t tile;
    double end; ///< In seconds from the animation's start.
} TiledFrame;

/// What only some tiles have.
typedef struct {
    const char* type;
    TiledProperties properties;
    TiledFrame* frames;
    uint32_t frame_count;
    TiledObject* shapes; ///< For collisions, from the tile's top left.
    uint32_t shape_count;
    bool passable, one_way; ///< The properties "solid", if it is false, and "one_way".
} TiledDetails;

typedef struct {
    uint16_t x, y, width, height; ///< In its picture. The width is 0 if there is no such tile.
    uint16_t picture, tileset;
    const TiledDetails* details; ///< May be NULL.
} TiledTile;

typedef struct {
    const char* path; ///< Of its own file, or "".
    uint32_t first_tile;
    float offset_x, offset_y;
    float anchor_x, anchor_y; ///< Where an object's position is on it, from 0 to 1.
} TiledTileset;

typedef struct {
    const char* path;
    bool keyed; ///< Whether pixels of the colour `key` are clear.
    uint8_t key[4];
} TiledPicture;

typedef enum { TILED_TILE_LAYER, TILED_OBJECT_LAYER, TILED_IMAGE_LAYER, TILED_GROUP } TiledKind;

/// The offset, parallax and tint include those of its groups.
typedef struct {
    const char* name;
    TiledKind kind;
    int32_t parent; ///< The group's index, or -1.
    uint32_t end;   ///< The index after its own and those of the layers within it.
    bool visible, solid;
    bool adjusted; ///< For the map's user to note that it has changed those two.
    float offset_x, offset_y, parallax_x, parallax_y;
    float tint[4]; ///< With the opacity in its alpha.
    TiledProperties properties;

    int32_t column, row, columns, rows; ///< What `cells` covers.
    uint32_t* cells;

    TiledObject* objects;
    uint32_t object_count;
    const TiledObject** drawn; ///< The objects that are tiles, in the order of their drawing.
    uint32_t drawn_count;

    int32_t picture; ///< -1 for none.
    bool repeat_x, repeat_y;
} TiledLayer;

typedef struct {
    Arena arena;
    int32_t column, row, columns, rows; ///< Only an infinite map starts away from (0, 0).
    int32_t tile_width, tile_height;
    bool leftward, upward; ///< The order in which tiles are drawn.
    float overhang;        ///< How far a tile, or its shapes, may reach out of its cell.
    float parallax_x, parallax_y;
    float background[4];
    TiledProperties properties;
    ARRAY(TiledPicture) pictures;
    ARRAY(TiledTileset) tilesets;
    ARRAY(TiledTile) tiles;   ///< By their numbers.
    ARRAY(TiledLayer) layers; ///< From the bottom up, with a group before its members.
    Error warning;            ///< Empty, or the first thing that was left out.
} TiledMap;

/// Appends a file to `contents`. Its error names the path.
typedef bool (*TiledFileReader)(const char* path, Buffer* contents, Error* error);

/// Reads the map `path` with its tilesets and templates, but not its pictures. The error names the
/// file, and after one there is nothing to free.
bool tiled_read(TiledMap* map, const char* path, const uint8_t* bytes, size_t size,
                TiledFileReader read_file, Error* error);

void tiled_free(TiledMap* map);

/// Returns NULL if there is none of that name.
const TiledProperty* tiled_find_property(TiledProperties properties, const char* name);

/// Tells whether there is a property of that name, and it is neither false nor 0.
bool tiled_is_set(TiledProperties properties, const char* name);

/// Returns a cell's tile, or NULL if it has none.
static inline const TiledTile* tiled_find_tile(const TiledMap* map, uint32_t cell)
{
    uint32_t number = cell & TILED_TILE_MASK;
    return number < map->tiles.count && map->tiles.items[number].width ? &map->tiles.items[number]
                                                                       : NULL;
}

/// Returns a layer's cell, or NULL for a place outside it.
static inline uint32_t* tiled_find_cell(const TiledLayer* layer, int32_t column, int32_t row)
{
    int64_t across = (int64_t)column - layer->column, down = (int64_t)row - layer->row;
    bool inside = across >= 0 && across < layer->columns && down >= 0 && down < layer->rows;
    return inside ? &layer->cells[down * layer->columns + across] : NULL;
}
