// Lua's forms of the 3D calls that take lists, or more than their C forms do.
#include "lua/manual.h"

#include "assets/material.h"
#include "assets/mesh.h"
#include "base/log.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "lua/tables.h"
#include "natiny.h"

static uint64_t optional_handle(lua_State* L, int index)
{
    return vm_has_argument(L, index) ? argument_handle(L, index) : 0;
}

static uint32_t optional_uint(lua_State* L, int index, Misfit* misfit)
{
    return vm_has_argument(L, index) ? argument_uint(L, index, misfit) : 0;
}

// ---- Entities. A handle that is given along is checked first, so that a failure leaves nothing.

/// Returns the result of a call that was made with errors muted, or raises its error.
static int push_made(lua_State* L, uint64_t handle)
{
    log_set_muted(false);
    if (!handle)
        return binding_raise(L);
    lua_pushinteger(L, (lua_Integer)handle);
    return 1;
}

int manual_pivot_create(lua_State* L)
{
    NatinyEntity parent = optional_handle(L, 1);
    log_set_muted(true);
    bool valid = !parent || natiny_entity_get_alive(parent) ||
                 log_error("natiny_pivot_create", "the parent is not a live entity");
    NatinyPivot pivot = valid ? natiny_pivot_create() : 0;
    if (pivot)
        natiny_entity_set_parent(pivot, parent);
    return push_made(L, pivot);
}

int manual_model_create(lua_State* L)
{
    const char* function = "natiny_model_create";
    NatinyMesh mesh = optional_handle(L, 1);
    NatinyMaterial material = optional_handle(L, 2);
    log_set_muted(true);
    bool valid = (!mesh || mesh_get(mesh, function, 1)) &&
                 (!material || pool_get(&material_pool, material, function, 2));
    NatinyModel model = valid ? natiny_model_create() : 0;
    if (model) {
        natiny_model_set_mesh(model, mesh);
        natiny_model_set_material(model, material);
    }
    return push_made(L, model);
}

// ---- Meshes

typedef struct {
    const NatinyVertex* vertices;
    const uint32_t* indices;
    uint32_t vertex_count, index_count;
    ListSpace vertex_space, index_space;
} Geometry;

static void read_geometry(lua_State* L, int index, Geometry* geometry)
{
    static const float defaults[12] = {[8] = 1, 1, 1, 1};
    static const Record record = {COUNT_OF(defaults), 3, defaults};
    _Static_assert(sizeof defaults == sizeof(NatinyVertex), "a vertex is all floats");

    lua_settop(L, 3);
    geometry->vertices =
        table_read_records(L, index, &record, &geometry->vertex_count, &geometry->vertex_space);
    geometry->index_count = 0;
    geometry->indices = lua_isnil(L, index + 1)
                            ? NULL
                            : table_read_list(L, index + 1, ENTRY_UINT, &geometry->index_count,
                                              &geometry->index_space);
}

int manual_mesh_create(lua_State* L)
{
    Misfit misfit = {0};
    Geometry given;
    uint32_t primitive = optional_uint(L, 3, &misfit);
    read_geometry(L, 1, &given);
    log_set_muted(true);
    if (!arguments_fit(L, misfit, "natiny_mesh_create"))
        return push_made(L, 0);
    return push_made(L, natiny_mesh_create(given.vertices, given.vertex_count, given.indices,
                                           given.index_count, primitive));
}

int manual_mesh_upload(lua_State* L)
{
    Geometry given;
    NatinyMesh mesh = argument_handle(L, 1);
    read_geometry(L, 2, &given);
    log_set_muted(true);
    bool updated = natiny_mesh_upload(mesh, given.vertices, given.vertex_count, given.indices,
                                      given.index_count);
    log_set_muted(false);
    return updated ? 0 : binding_raise(L);
}

int manual_render_mesh_instances(lua_State* L)
{
    static const char* const names[] = {"x",  "y",       "z",       "rx",      "ry",     "rz",
                                        "sx", "sy",      "sz",      "r",       "g",      "b",
                                        "a",  "value_x", "value_y", "value_z", "value_w"};
    static const float defaults[COUNT_OF(names)] = {[6] = 1, 1, 1, 1, 1, 1, 1};
    static const Record record = {COUNT_OF(names), 0, defaults, names};
    _Static_assert(sizeof defaults == sizeof(NatinyInstance), "an instance is all floats");

    ListSpace space;
    uint32_t count;
    NatinyMesh mesh = argument_handle(L, 1);
    const NatinyInstance* instances = table_read_records(L, 2, &record, &count, &space);
    natiny_render_mesh_instances(mesh, instances, count);
    return 0;
}

// ---- Passes

int manual_render_tag(lua_State* L)
{
    Misfit misfit = {0};
    uint32_t sort = optional_uint(L, 2, &misfit);
    luaL_argexpected(L, vm_has_argument(L, 1), 1, "string or table");
    table_spread_strings(L, 1);

    const char* tags[8]; // With more, the call is refused before it reads any.
    uint32_t count = (uint32_t)lua_gettop(L);
    for (uint32_t i = 0; i < MIN(count, COUNT_OF(tags)); i++)
        tags[i] = lua_tostring(L, (int)i + 1);
    if (!arguments_fit(L, misfit, "natiny_render_tag"))
        return 0;
    if (count == 1)
        natiny_render_tag(tags[0], sort);
    else
        natiny_render_tags(tags, count, sort);
    return 0;
}

int manual_render_tags(lua_State* L)
{
    return manual_render_tag(L);
}
