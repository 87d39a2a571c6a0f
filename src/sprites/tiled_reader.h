// What the parts of the Tiled reader share.
#pragma once

#include "sprites/reader.h"
#include "sprites/tiled.h"

typedef struct {
    const char* path;
    TiledObject object;
} TiledTemplate;

typedef struct TiledUnpacker TiledUnpacker;

typedef struct {
    Reader reader;
    TiledMap* map;
    TiledFileReader read_file;
    ARRAY(uint64_t) file_hashes;
    uint64_t repeated_bytes;
    int64_t cell_count;
    int64_t effort; ///< See tiled_spend.
    TiledUnpacker* unpacker;
    ARRAY(TiledTemplate) templates;
    ARRAY(TiledProperty) properties; ///< Those that are being read.
} TiledReader;

// ---- tiled.c

/// Parses another file and makes it the one being read, which the caller undoes. May give NULL.
Json* tiled_open(TiledReader* tiled, const char* path);

/// Counts steps whose number the size of the files does not bound, and fails after too many.
void tiled_spend(TiledReader* tiled, int64_t steps);

/// Keeps the map's warning, unless it has one.
void tiled_warn(TiledReader* tiled, const char* cause);

/// Returns the index of the picture that `json` names as its "image", or -1 if it names none.
int32_t tiled_read_picture(TiledReader* tiled, Json* json);

// ---- tiled_xml.c

/// Like reader_parse, for a file in either of Tiled's formats.
Json* tiled_parse(Reader* reader, const uint8_t* bytes, size_t size);

// ---- tiled_properties.c

TiledProperties tiled_read_properties(TiledReader* tiled, Json* owner);

/// Reads "#rrggbb" or "#aarrggbb" as RGBA. Returns false, and leaves it, if it is absent or empty.
bool tiled_read_color(Reader* reader, Json* object, const char* key, uint8_t color[4]);

/// Returns what Tiled calls a class; NULL if there is none.
const char* tiled_read_type(Reader* reader, Json* json);

// ---- tiled_tilesets.c

void tiled_read_tileset(TiledReader* tiled, Json* reference);

// ---- tiled_cells.c

void tiled_read_cells(TiledReader* tiled, Json* json, TiledLayer* layer);

/// Checks a number that stands for a cell.
uint32_t tiled_read_cell(Reader* reader, Json* number);

// ---- tiled_objects.c

TiledObject* tiled_read_objects(TiledReader* tiled, Json* layer, uint32_t* count);

/// Fills in the order in which a layer's objects are drawn.
void tiled_sort_objects(TiledReader* tiled, Json* json, TiledLayer* layer);
