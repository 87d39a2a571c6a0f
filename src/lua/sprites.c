// Lua's forms of the calls on tile maps, and of move-and-slide.
#include "lua/manual.h"

#include "kit/tilemap.h"
#include "lua/arguments.h"
#include "natiny/slide.h"

enum { FEW_BOXES = 128, MOST_BOXES = 1 << 24 };

// ---- Properties

static int push_property(lua_State* L, const TiledProperty* property)
{
    if (!property)
        lua_pushnil(L);
    else if (property->type == TILED_TEXT)
        lua_pushstring(L, property->text);
    else if (property->type == TILED_BOOLEAN)
        lua_pushboolean(L, property->number != 0);
    else if (property->type == TILED_INTEGER)
        lua_pushinteger(L, (lua_Integer)property->number);
    else
        lua_pushnumber(L, property->number);
    return 1;
}

int manual_tilemap_get_property(lua_State* L)
{
    NatinyTilemap map = argument_handle(L, 1);
    return push_property(L, tilemap_get_property(map, luaL_checkstring(L, 2)));
}

int manual_tilemap_get_layer_property(lua_State* L)
{
    NatinyTilemap map = argument_handle(L, 1);
    const char* layer = luaL_checkstring(L, 2);
    return push_property(L, tilemap_get_layer_property(map, layer, luaL_checkstring(L, 3)));
}

static int push_property_of(lua_State* L,
                            const TiledProperty* (*get)(Handle, uint32_t, const char*),
                            const char* function)
{
    Misfit misfit = {0};
    NatinyTilemap map = argument_handle(L, 1);
    uint32_t number = argument_uint(L, 2, &misfit);
    const char* name = luaL_checkstring(L, 3);
    return push_property(L, arguments_fit(L, misfit, function) ? get(map, number, name) : NULL);
}

int manual_tilemap_get_tile_property(lua_State* L)
{
    return push_property_of(L, tilemap_get_tile_property, "natiny_tilemap_get_tile_property");
}

int manual_tilemap_get_object_property(lua_State* L)
{
    return push_property_of(L, tilemap_get_object_property, "natiny_tilemap_get_object_property");
}

// ---- Objects

static void push_fields(lua_State* L, const NatinyTilemapObject* object)
{
    static const char* const names[] = {"id",   "shape", "tile",  "flip", "point_count",
                                        "x",    "y",     "w",     "h",    "rotation",
                                        "name", "type",  "layer", "text"};
    const uint32_t integers[] = {object->id, object->shape, object->tile, object->flip,
                                 object->point_count};
    const float numbers[] = {object->x, object->y, object->w, object->h, object->rotation};
    const char* const texts[] = {object->name, object->type, object->layer, object->text};

    const char* const* name = names;
    lua_createtable(L, 0, COUNT_OF(names) + 3);
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        lua_pushinteger(L, integers[i]);
        lua_setfield(L, -2, *name++);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        lua_pushnumber(L, numbers[i]);
        lua_setfield(L, -2, *name++);
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        lua_pushstring(L, texts[i]);
        lua_setfield(L, -2, *name++);
    }
    lua_pushboolean(L, object->visible);
    lua_setfield(L, -2, "visible");
}

static void push_object(lua_State* L, const NatinyTilemapObject* object, PropertyChain chain)
{
    push_fields(L, object);
    lua_newtable(L);
    for (size_t i = 0; i < 2 * (size_t)object->point_count; i++) {
        lua_pushnumber(L, object->points[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "points");

    lua_newtable(L);
    for (size_t set = COUNT_OF(chain.sets); set-- > 0;) {
        for (size_t i = chain.sets[set].count; i-- > 0;) {
            push_property(L, &chain.sets[set].items[i]);
            lua_setfield(L, -2, chain.sets[set].items[i].name);
        }
    }
    lua_setfield(L, -2, "properties");
}

/// Returns the list, given the map and the name of a layer.
static int fill_objects(lua_State* L)
{
    const char* function = "natiny_tilemap_get_objects";
    const Tilemap* map = tilemap_get((Handle)lua_tointeger(L, 1), function, 1);
    Range layers = map ? tilemap_get_layers(map, lua_tostring(L, 2), function) : (Range){0};
    lua_newtable(L);
    lua_Integer count = 0;
    for (int32_t index = layers.first; index < layers.end; index++) {
        const TiledLayer* layer = &map->data.layers.items[index];
        for (uint32_t i = 0; i < layer->object_count; i++) {
            NatinyTilemapObject object = tilemap_describe_object(layer, &layer->objects[i]);
            push_object(L, &object, tilemap_chain_object(map, &layer->objects[i]));
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

/// The collector waits meanwhile, since a finaliser could destroy the map.
int manual_tilemap_get_objects(lua_State* L)
{
    NatinyTilemap map = argument_handle(L, 1);
    const char* layer = luaL_optstring(L, 2, NULL);
    lua_pushcfunction(L, fill_objects);
    lua_pushinteger(L, (lua_Integer)map);
    lua_pushstring(L, layer);
    bool collecting = lua_gc(L, LUA_GCISRUNNING) == 1;
    if (collecting)
        lua_gc(L, LUA_GCSTOP);
    int status = lua_pcall(L, 2, 1, 0);
    if (collecting)
        lua_gc(L, LUA_GCRESTART);
    return status == LUA_OK ? 1 : lua_error(L);
}

// ---- Move-and-slide

/// Reads the table on top of the stack, which is `argument` or an entry of it.
static NatinySlideBox read_box(lua_State* L, int argument)
{
    static const char* const names[] = {"x", "y", "w", "h"};
    luaL_argcheck(L, lua_istable(L, -1), argument, "a box must be a table");
    float numbers[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (lua_getfield(L, -1, names[i]) != LUA_TNUMBER)
            luaL_argerror(L, argument, lua_pushfstring(L, "a box needs the number '%s'", names[i]));
        numbers[i] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    lua_getfield(L, -1, "one_way");
    lua_getfield(L, -2, "drop");
    NatinySlideBox box = {numbers[0], numbers[1],           numbers[2],
                          numbers[3], lua_toboolean(L, -2), lua_toboolean(L, -1)};
    lua_pop(L, 2);
    return box;
}

typedef struct {
    NatinySlideBox own, few[FEW_BOXES];
    const NatinySlideBox* box; ///< Among `boxes` if it is in their list.
    NatinySlideBox* boxes;
    uint32_t count;
    NatinyTilemap map;
} Scene;

/// The box is argument 1, the map is at `index`, and the list after it.
static void read_scene(lua_State* L, int index, Scene* scene)
{
    int list = index + 1;
    lua_settop(L, list);
    lua_pushvalue(L, 1);
    scene->own = read_box(L, 1);
    scene->box = &scene->own;
    scene->map = vm_has_argument(L, index) ? argument_handle(L, index) : 0;
    if (vm_has_argument(L, list))
        luaL_checktype(L, list, LUA_TTABLE);
    luaL_argcheck(L, lua_rawlen(L, list) <= MOST_BOXES, list, "the list is too long");

    scene->count = (uint32_t)lua_rawlen(L, list);
    scene->boxes = scene->count <= FEW_BOXES
                       ? scene->few
                       : lua_newuserdatauv(L, scene->count * sizeof *scene->boxes, 0);
    for (uint32_t i = 0; i < scene->count; i++) {
        lua_rawgeti(L, list, i + 1);
        scene->boxes[i] = read_box(L, list);
        scene->box = lua_rawequal(L, 1, -1) ? &scene->boxes[i] : scene->box;
        lua_pop(L, 1);
    }
}

int manual_slide_move(lua_State* L)
{
    enum { MAP = 4, LIST };
    float dx = argument_float(L, 2), dy = argument_float(L, 3);
    Scene scene;
    read_scene(L, MAP, &scene);
    NatinySlide slide = natiny_slide_move(scene.box, dx, dy, scene.map, scene.boxes, scene.count);
    lua_pushnumber(L, slide.x);
    lua_pushnumber(L, slide.y);
    lua_pushinteger(L, slide.normal_x);
    lua_pushinteger(L, slide.normal_y);
    for (int axis = 0; axis < 2; axis++) {
        int met = axis ? slide.box_y : slide.box_x;
        if (met < 0)
            lua_pushnil(L);
        else
            lua_rawgeti(L, LIST, met + 1);
    }
    return 6;
}

int manual_slide_overlaps(lua_State* L)
{
    Scene scene;
    read_scene(L, 2, &scene);
    lua_pushboolean(L, natiny_slide_overlaps(scene.box, scene.map, scene.boxes, scene.count));
    return 1;
}
