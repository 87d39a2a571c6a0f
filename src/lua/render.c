// Lua's forms of the 2D calls that take lists.
#include "lua/manual.h"

#include "lua/arguments.h"
#include "lua/tables.h"
#include "natiny/render.h"

// ---- Points and vertices

static const char* const vertex_names[] = {"x", "y", "u", "v", "r", "g", "b", "a"};
static const float vertex_defaults[COUNT_OF(vertex_names)] = {[4] = 1, 1, 1, 1};

static const Record point_record = {2, 2, vertex_defaults, vertex_names, true};
static const Record vertex_record = {COUNT_OF(vertex_names), 2, vertex_defaults, vertex_names,
                                     true};

/// Like table_read_records, but also takes a flat list of all their numbers in turn.
static const void* read_records(lua_State* L, int index, const Record* record, uint32_t* count,
                                ListSpace* space)
{
    luaL_checktype(L, index, LUA_TTABLE);
    bool flat = lua_rawgeti(L, index, 1) != LUA_TTABLE;
    lua_pop(L, 1);
    if (!flat)
        return table_read_records(L, index, record, count, space);

    *count = 0;
    const void* numbers = table_read_list(L, index, ENTRY_FLOAT, count, space);
    if (*count % record->floats)
        luaL_argerror(L, index,
                      lua_pushfstring(L, "a multiple of %d numbers expected, got %d",
                                      (int)record->floats, (int)*count));
    *count /= record->floats;
    return numbers;
}

int manual_render_polyline(lua_State* L)
{
    Misfit misfit = {0};
    ListSpace space;
    uint32_t count;
    float thickness = vm_has_argument(L, 2) ? argument_float(L, 2) : 1;
    uint32_t style = vm_has_argument(L, 3) ? argument_uint(L, 3, &misfit) : 0;
    const NatinyVec2* points = read_records(L, 1, &point_record, &count, &space);
    if (arguments_fit(L, misfit, "natiny_render_polyline"))
        natiny_render_polyline(points, count, thickness, style);
    return 0;
}

int manual_render_polygon(lua_State* L)
{
    ListSpace space;
    uint32_t count;
    const NatinyVec2* points = read_records(L, 1, &point_record, &count, &space);
    natiny_render_polygon(points, count);
    return 0;
}

int manual_render_polygon_outline(lua_State* L)
{
    ListSpace space;
    uint32_t count;
    float thickness = vm_has_argument(L, 2) ? argument_float(L, 2) : 1;
    const NatinyVec2* points = read_records(L, 1, &point_record, &count, &space);
    natiny_render_polygon_outline(points, count, thickness);
    return 0;
}

int manual_render_triangles(lua_State* L)
{
    ListSpace spaces[2];
    uint32_t vertex_count;
    uint32_t index_count = 0;
    lua_settop(L, 3);
    NatinyTexture texture = lua_isnil(L, 1) ? 0 : argument_handle(L, 1);
    const NatinyVertex2D* vertices = read_records(L, 2, &vertex_record, &vertex_count, &spaces[0]);
    const uint32_t* indices =
        lua_isnil(L, 3) ? NULL : table_read_list(L, 3, ENTRY_UINT, &index_count, &spaces[1]);
    natiny_render_triangles(texture, vertices, vertex_count, indices, index_count);
    return 0;
}

// ---- Sprites. Their lists are converted a piece at a time, so that the copy stays in the cache.

enum { PIECE = 512 };

/// The lists lie on the stack in this order, from FIRST_LIST on.
enum { X, Y, ROTATION, SCALE, VALUE, FRAME, COLOR, LIST_COUNT, FIRST_LIST = 4 };

static const char* const list_names[LIST_COUNT] = {"x",     "y",     "rotation", "scale",
                                                   "value", "frame", "color"};

typedef union {
    float floats[PIECE];
    uint32_t uints[PIECE];
} Piece;

/// Returns `count` entries that follow entry `first`, or NULL if there is no such list.
static const void* read_piece(lua_State* L, int list, uint32_t first, uint32_t count, Piece* piece)
{
    int index = FIRST_LIST + list;
    if (lua_isnil(L, index))
        return NULL;

    bool whole = list >= FRAME;
    uint32_t i = whole ? vm_read_uints(L, index, first, count, piece->uints)
                       : vm_read_floats(L, index, first, count, piece->floats);
    for (; i < count; i++) {
        bool is_number = lua_rawgeti(L, index, (lua_Integer)first + i + 1) == LUA_TNUMBER;
        double number = lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (!is_number || (whole && !(number >= 0 && number <= UINT32_MAX)))
            luaL_argerror(L, 2,
                          lua_pushfstring(L, "entry %I of '%s' must be a number%s",
                                          (lua_Integer)first + i + 1, list_names[list],
                                          whole ? " from 0 to 0xFFFFFFFF" : ""));
        if (whole)
            piece->uints[i] = (uint32_t)number;
        else
            piece->floats[i] = (float)number;
    }
    return piece;
}

int manual_render_sprites(lua_State* L)
{
    Misfit misfit = {0};
    lua_settop(L, FIRST_LIST - 1);
    NatinyTexture texture = argument_handle(L, 1);
    NatinySprites sprites = {.frame_w = table_read_field(L, 2, ENTRY_FLOAT, "frame_w").as_float,
                             .frame_h = table_read_field(L, 2, ENTRY_FLOAT, "frame_h").as_float};
    for (int list = 0; list < LIST_COUNT; list++) {
        int type = lua_getfield(L, 2, list_names[list]);
        if (type != LUA_TTABLE && (type != LUA_TNIL || list <= Y))
            luaL_argerror(L, 2,
                          lua_pushfstring(L, "field '%s' must be a list, got %s", list_names[list],
                                          lua_typename(L, type)));
    }
    uint32_t count =
        lua_isnil(L, 3) ? (uint32_t)lua_rawlen(L, FIRST_LIST) : argument_uint(L, 3, &misfit);
    if (!arguments_fit(L, misfit, "natiny_render_sprites"))
        return 0;

    // Not on the stack, where a metamethod above could pile up 200 of them. No Lua runs below.
    static Piece pieces[LIST_COUNT];
    uint32_t first = 0;
    do {
        uint32_t size = MIN(count - first, PIECE);
        sprites.x = read_piece(L, X, first, size, &pieces[X]);
        sprites.y = read_piece(L, Y, first, size, &pieces[Y]);
        sprites.rotation = read_piece(L, ROTATION, first, size, &pieces[ROTATION]);
        sprites.scale = read_piece(L, SCALE, first, size, &pieces[SCALE]);
        sprites.value = read_piece(L, VALUE, first, size, &pieces[VALUE]);
        sprites.frame = read_piece(L, FRAME, first, size, &pieces[FRAME]);
        sprites.color = read_piece(L, COLOR, first, size, &pieces[COLOR]);
        natiny_render_sprites(texture, &sprites, size);
        first += size;
    } while (first < count);
    return 0;
}
