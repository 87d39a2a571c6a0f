// Triangle meshes as colliders: welded, with each triangle's neighbours known, under a tree.
#include "dynamics/geometry.h"

#include <string.h>

/// Corners in the same cell of a grid this fine, in metres, are one. Seams that were computed twice
/// rarely agree to the last bit.
#define WELD_GRID (1.0 / 16384)

/// Open addressing, from a hash to the indices of things that may be equal.
typedef struct {
    uint32_t* slots;
    size_t mask;
} Table;

static bool table_create(Table* table, size_t count)
{
    size_t size = 16;
    while (size < 2 * count)
        size *= 2;
    *table = (Table){memory_zeroed(size, sizeof(uint32_t)), size - 1};
    if (table->slots)
        memset(table->slots, 0xff, size * sizeof(uint32_t));
    return table->slots;
}

typedef struct {
    int64_t x, y, z;
} Cell;

static Cell cell_of(Vec3 p)
{
    return (Cell){(int64_t)floor(p.x / WELD_GRID + 0.5), (int64_t)floor(p.y / WELD_GRID + 0.5),
                  (int64_t)floor(p.z / WELD_GRID + 0.5)};
}

static uint32_t weld(TriangleMesh* mesh, Table* table, Vec3 point)
{
    Cell cell = cell_of(point);
    size_t slot = hash_bytes(&cell, sizeof cell) & table->mask;
    for (; table->slots[slot] != DYNAMICS_NONE; slot = (slot + 1) & table->mask) {
        Cell other = cell_of(mesh->points.items[table->slots[slot]]);
        if (other.x == cell.x && other.y == cell.y && other.z == cell.z)
            return table->slots[slot];
    }
    mesh->points.items[mesh->points.count] = point;
    return table->slots[slot] = (uint32_t)mesh->points.count++;
}

/// A triangle that is thinner than a hundred-thousandth of its length has no normal to trust.
static bool has_area(const Vec3 p[3])
{
    Vec3 u = vec3_sub(p[1], p[0]), v = vec3_sub(p[2], p[0]);
    return vec3_length(vec3_cross(u, v)) > 1e-5F * MAX(vec3_squared(u), vec3_squared(v));
}

static bool add_triangles(TriangleMesh* mesh, PointList points, const uint32_t* indices,
                          size_t count)
{
    Table table;
    if (!array_reserve(&mesh->points, points.count) || !array_reserve(&mesh->triangles, count) ||
        !table_create(&table, points.count))
        return false;
    for (size_t i = 0; i < count; i++) {
        MeshTriangle* triangle = &mesh->triangles.items[mesh->triangles.count];
        Vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            triangle->corners[k] = weld(mesh, &table, point_list_get(points, indices[3 * i + k]));
            triangle->beyond[k] = DYNAMICS_NONE;
            corners[k] = mesh->points.items[triangle->corners[k]];
        }
        mesh->triangles.count += has_area(corners);
    }
    memory_free(table.slots);
    return true;
}

/// Edges are numbered three to a triangle. The key is the same in either direction.
static uint64_t edge_key(const MeshTriangle* triangles, uint32_t edge)
{
    uint64_t from = triangles[edge / 3].corners[edge % 3];
    uint64_t to = triangles[edge / 3].corners[(edge + 1) % 3];
    return MIN(from, to) << 32 | MAX(from, to);
}

static void join_edges(MeshTriangle* triangles, uint32_t edge, uint32_t other)
{
    uint32_t mine = triangles[edge / 3].corners[(edge + 2) % 3];
    uint32_t theirs = triangles[other / 3].corners[(other + 2) % 3];
    if (mine != theirs) { // Or they are the two sides of one sheet.
        triangles[edge / 3].beyond[edge % 3] = theirs;
        triangles[other / 3].beyond[other % 3] = mine;
    }
}

static bool find_neighbours(TriangleMesh* mesh)
{
    MeshTriangle* triangles = mesh->triangles.items;
    Table table;
    if (!table_create(&table, 3 * mesh->triangles.count))
        return false;
    for (uint32_t edge = 0; edge < 3 * mesh->triangles.count; edge++) {
        uint64_t key = edge_key(triangles, edge);
        size_t slot = hash_bytes(&key, sizeof key) & table.mask;
        while (table.slots[slot] != DYNAMICS_NONE && edge_key(triangles, table.slots[slot]) != key)
            slot = (slot + 1) & table.mask;
        if (table.slots[slot] != DYNAMICS_NONE)
            join_edges(triangles, edge, table.slots[slot]);
        table.slots[slot] = edge;
    }
    memory_free(table.slots);
    return true;
}

static bool build_tree(TriangleMesh* mesh)
{
    uint32_t count = (uint32_t)mesh->triangles.count;
    TreeLeaf* leaves = memory_zeroed(count, sizeof *leaves);
    for (uint32_t i = 0; leaves && i < count; i++) {
        Vec3 p[3];
        geometry_triangle(mesh, i, p);
        leaves[i] = (TreeLeaf){aabb_include(aabb_include((Bounds){p[0], p[0]}, p[1]), p[2]), i};
    }
    bool built = leaves && tree_build(&mesh->tree, leaves, count);
    memory_free(leaves);
    return built;
}

static bool check_count(double triangles, Error* error)
{
    return triangles <= TRIMESH_MAX_TRIANGLES ||
           error_set(error, "%.0f triangles are more than the limit of %d", triangles,
                     TRIMESH_MAX_TRIANGLES);
}

bool geometry_mesh(Geometry* geometry, PointList points, const uint32_t* indices,
                   size_t triangle_count, Error* error)
{
    if (!check_count((double)triangle_count, error) || !geometry_check_points(points, error))
        return false;
    TriangleMesh* mesh = memory_zeroed(1, sizeof *mesh);
    if (!mesh)
        return error_out_of_memory(error);

    *geometry = (Geometry){GEOMETRY_MESH, .mesh = mesh};
    bool added = add_triangles(mesh, points, indices, triangle_count);
    bool empty = added && mesh->triangles.count == 0;
    if (added && !empty && find_neighbours(mesh) && build_tree(mesh))
        return true;
    geometry_free(geometry);
    return empty ? error_set(error, "no triangle has any area") : error_out_of_memory(error);
}

bool geometry_height_field(Geometry* geometry, const float* heights, uint32_t columns,
                           uint32_t rows, float width, float depth, Error* error)
{
    if (columns < 2 || rows < 2)
        return error_set(error, "a height field needs at least 2 by 2 heights");
    if (!check_count(2.0 * (columns - 1) * (rows - 1), error))
        return false;
    size_t cells = (size_t)(columns - 1) * (rows - 1), count = (size_t)columns * rows;
    Vec3* points = memory_zeroed(count, sizeof *points);
    uint32_t* indices = memory_zeroed(6 * cells, sizeof *indices);
    bool made = (points && indices) || error_out_of_memory(error);
    if (points && indices) {
        uint32_t* next = indices;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t column = i % columns, row = i / columns;
            points[i] = (Vec3){width * ((float)column / (float)(columns - 1) - 0.5F), heights[i],
                               depth * ((float)row / (float)(rows - 1) - 0.5F)};
            uint32_t cell[6] = {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1};
            for (int k = 0; k < 6 && column + 1 < columns && row + 1 < rows; k++)
                *next++ = cell[k];
        }
        made = geometry_mesh(geometry, (PointList){points, sizeof *points, count}, indices,
                             2 * cells, error);
    }
    memory_free(points);
    memory_free(indices);
    return made;
}
