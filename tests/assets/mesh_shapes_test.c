// The generated meshes, against the volumes and areas of the solids that they stand for.
#include "support/test.h"

#include "assets/mesh.h"
#include "base/hooks.h"
#include "base/log.h"
#include "natiny/mesh.h"

static const double pi = 3.14159265358979323846;

static int start(void** state)
{
    (void)state;
    return !gpu_start(GPU_API_NONE, (GpuOptions){0}, &(Error){0});
}

static int stop(void** state)
{
    (void)state;
    hooks_run_shutdown();
    gpu_stop();
    return 0;
}

/// The volume comes from the divergence theorem, so it is right only for a closed mesh that faces
/// out.
static void check_solid(NatinyMesh handle, double volume, double area, Vec3 size)
{
    const Mesh* mesh = pool_find(&mesh_pool, handle);
    assert_non_null(mesh);
    for (size_t i = 0; i < mesh->data.indices.count; i += 3) {
        const GpuMeshVertex* a = &mesh->data.vertices.items[mesh->data.indices.items[i]];
        const GpuMeshVertex* b = &mesh->data.vertices.items[mesh->data.indices.items[i + 1]];
        const GpuMeshVertex* c = &mesh->data.vertices.items[mesh->data.indices.items[i + 2]];
        Vec3 normal =
            vec3_cross(vec3_sub(b->position, a->position), vec3_sub(c->position, a->position));
        volume -= vec3_dot(a->position, normal) / 6;
        area -= vec3_length(normal) / 2;

        assert_true(vec3_dot(vec3_normalize(normal), a->normal) > 0.99);
        assert_float_equal(vec3_length(a->normal), 1, 1e-5);
        assert_true(a->u >= 0 && a->u <= 1 && a->v >= 0 && a->v <= 1);
        // With v downwards, a texture that is not mirrored turns the other way.
        assert_true((b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v) < 0);
    }
    assert_float_equal(volume, 0, 0.02);
    assert_float_equal(area, 0, 0.02);
    assert_float_equal(vec3_length(vec3_sub(vec3_scale(size, 0.5F), mesh->bounds.high)), 0, 1e-5);
    assert_float_equal(vec3_length(vec3_add(mesh->bounds.low, mesh->bounds.high)), 0, 1e-5);
}

TEST(each_shape_has_its_volume_area_and_size)
{
    check_solid(natiny_mesh_cube(1, 2, 3, 0), 6, 22, (Vec3){1, 2, 3});
    check_solid(natiny_mesh_cube(1, 2, 3, 5), 6, 22, (Vec3){1, 2, 3});
    check_solid(natiny_mesh_plane(4, 2, 3, 7), 0, 8, (Vec3){4, 0, 2});
    check_solid(natiny_mesh_sphere(1, 128, 64), 4 * pi / 3, 4 * pi, (Vec3){2, 2, 2});
    check_solid(natiny_mesh_capsule(1, 5, 128, 32), 4 * pi / 3 + 3 * pi, 10 * pi, (Vec3){2, 5, 2});
    check_solid(natiny_mesh_capsule(1, 0.5F, 128, 32), 4 * pi / 3, 4 * pi, (Vec3){2, 2, 2});
    check_solid(natiny_mesh_cylinder(1, 3, 128), 3 * pi, 8 * pi, (Vec3){2, 3, 2});
    check_solid(natiny_mesh_cone(0.6F, 0.8F, 128), 0.096 * pi, 0.96 * pi, (Vec3){1.2F, 0.8F, 1.2F});
}

TEST(too_little_detail_is_raised_and_too_much_is_refused)
{
    const Mesh* coarsest = pool_find(&mesh_pool, natiny_mesh_sphere(1, 0, 0));
    assert_int_equal(coarsest->data.indices.count, 6 * 3); // Two pyramids of three sides.

    log_set_muted(true);
    assert_false(natiny_mesh_sphere(1, UINT32_MAX, UINT32_MAX));
    assert_contains(log_get_error(), "at most 16777216 vertices");
    assert_false(natiny_mesh_cube(1, 1, 1, UINT32_MAX));
    assert_false(natiny_mesh_capsule(1, 1, 3, UINT32_MAX));
    assert_false(natiny_mesh_cone(NAN, 1, 8));
    assert_contains(log_get_error(), "NaN");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_its_volume_area_and_size),
        cmocka_unit_test(too_little_detail_is_raised_and_too_much_is_refused),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
