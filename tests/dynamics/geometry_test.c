// Hulls, meshes, gaps, casts and trees, against what holds for all inputs.
#include "dynamics/collide.h"
#include "scene.h"

TEST(the_hull_of_a_box_is_that_box)
{
    uint64_t seed = 1;
    Vec3 points[200], size = {1, 2, 3}, center = {5, 6, 7};
    for (int i = 0; i < 200; i++) {
        Vec3 corner = {i & 1 ? 0.5F : -0.5F, i & 2 ? 0.5F : -0.5F, i & 4 ? 0.5F : -0.5F};
        points[i] =
            vec3_add(center, vec3_times(size, i >= 184 ? corner : random_vector(&seed, 0.5F)));
    }
    Geometry hull, box = geometry_box(size);
    assert_true(geometry_hull(&hull, (PointList){points, sizeof *points, 200}, &(Error){0}));
    assert_int_equal(hull.hull->face_count, 6);
    Solid solid = geometry_solid(&hull);
    assert_near(solid.volume, 6, 1e-4);
    assert_near(vec3_length(vec3_sub(solid.center, center)), 0, 1e-5);
    assert_near(solid.inertia.xx, 6 * (4 + 9) / 12.0, 1e-3);
    assert_near(solid.inertia.zz, geometry_solid(&box).inertia.zz, 1e-3);
    assert_near(solid.inertia.xy, 0, 1e-3);
    geometry_free(&hull);
}

TEST(a_hull_of_too_many_points_still_fits_closely)
{
    uint64_t seed = 2;
    static Vec3 points[5000];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = vec3_normalize(random_vector(&seed, 1));
    Geometry hull;
    assert_true(
        geometry_hull(&hull, (PointList){points, sizeof *points, COUNT_OF(points)}, &(Error){0}));
    assert_int_equal(hull.hull->corner_count, HULL_MAX_CORNERS);
    assert_near(geometry_thickness(&hull), 1, 0.1);
    geometry_free(&hull);
}

TEST(unusable_points_and_triangles_are_refused_or_left_out)
{
    Vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {2, 0, 0}};
    PointList list = {points, sizeof *points, 4};
    const uint32_t indices[] = {0, 0, 1, 0, 1, 3, 0, 2, 1};
    Geometry geometry;
    Error error;
    assert_false(geometry_hull(&geometry, list, &error));
    assert_contains(error.message, "one plane");
    assert_false(geometry_mesh(&geometry, list, indices, 2, &error));
    assert_contains(error.message, "no triangle has any area");
    assert_true(geometry_mesh(&geometry, list, indices, 3, &error));
    assert_int_equal(geometry.mesh->triangles.count, 1);
    geometry_free(&geometry);
    points[2].y = NAN;
    assert_false(geometry_mesh(&geometry, list, indices, 3, &error));
    assert_contains(error.message, "point 2 is NaN");
}

static float separation_along(const Pair* pair, Vec3 normal)
{
    return vec3_dot(pair_farthest_b(pair, vec3_opposite(normal)), normal) -
           vec3_dot(geometry_farthest(pair->a, normal), normal) - pair->a->radius;
}

TEST(no_direction_separates_better_than_the_gap)
{
    uint64_t seed = 3;
    for (int i = 0; i < 5000; i++) {
        int first = i % FORM_COUNT, second = i / FORM_COUNT % FORM_COUNT;
        Geometry a = scene_form(MAX(first, second), 1.5F), b = scene_form(MIN(first, second), 1);
        Vec3 euler = i % 3 ? random_vector(&seed, 180) : (Vec3){90.0F * (float)(i % 2), 0, 0};
        Vec3 place = i < 50 ? VEC3_NULL : random_vector(&seed, 1.4F);
        Pair pair = {&a, &b, pose_matrix(scene_pose(place, euler)), .margin = 10};
        Gap gap = collide_gap(&pair);
        float tolerance = 1e-3F + 0.02F * MAX(-gap.separation, 0);
        assert_near(vec3_length(gap.normal), 1, 1e-5);
        assert_near(separation_along(&pair, gap.normal), gap.separation, tolerance);
        for (int k = 0; k < 30; k++) {
            Vec3 other =
                vec3_normalize(vec3_add(gap.normal, random_vector(&seed, k % 2 ? 3 : 0.1F)));
            assert_true(separation_along(&pair, other) < gap.separation + tolerance);
        }

        // The contact points of a shallow overlap reach as deep.
        Patch patches[MAX_PATCHES];
        if (gap.separation < -0.01F && gap.separation > -0.1F) {
            assert_int_equal(collide(&pair, patches), 1);
            float deepest = FLT_MAX;
            for (int k = 0; k < patches->count; k++)
                deepest = MIN(deepest, patches->points[k].separation);
            assert_near(deepest, gap.separation, 0.02);
        }
        geometry_free(&a);
        geometry_free(&b);
    }
}

static void count_hit(void* context, const Hit* hit)
{
    (void)hit;
    ++*(int*)context;
}

static bool overlaps_at(World* world, Probe probe, Vec3 direction, float distance, float extra)
{
    int count = 0;
    probe.pose.position = vec3_add_scaled(probe.pose.position, direction, distance);
    probe.geometry.radius += extra;
    dynamics_overlap(world, &probe, count_hit, &count);
    return count > 0;
}

TEST(a_cast_stops_where_overlap_begins)
{
    uint64_t seed = 4;
    World* world = dynamics_create(NULL);
    for (int i = 0; i < 120; i++) {
        Vec3 place = random_vector(&seed, 8);
        scene_add_turned(world, BODY_STATIC,
                         i % 6 < FORM_COUNT ? scene_form(i % 6, 2) : scene_sheet(3, 3), place,
                         random_vector(&seed, 180));
    }
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        Vec3 start = vec3_scale(vec3_normalize(random_vector(&seed, 1)), 20);
        Vec3 direction = vec3_normalize(vec3_sub(random_vector(&seed, 6), start));
        Probe probe = {i % 3 == 2 ? geometry_capsule(0.2F, 1)
                                  : geometry_sphere(0.3F * (float)(i % 3)),
                       {start, QUAT_IDENTITY},
                       UINT32_MAX};
        Hit hit;
        bool met = dynamics_cast(world, &probe, direction, 40, &hit);
        hits += met;
        for (int k = 0; k < 60; k++)
            assert_false(overlaps_at(world, probe, direction,
                                     ((met ? hit.distance : 40) - 0.01F) * (float)k / 59, 0));
        assert_true(!met || overlaps_at(world, probe, direction, hit.distance, 1e-3F));
        assert_true(!met || vec3_dot(hit.normal, direction) < 0);
    }
    assert_true(hits > 400);
    dynamics_destroy(world);
}

TEST(no_ray_slips_between_triangles)
{
    uint64_t seed = 5;
    World* world = dynamics_create(NULL);
    scene_add(world, BODY_STATIC, scene_sheet(16, 16), VEC3_NULL);
    for (int i = 0; i < 2000; i++) {
        Vec3 corner = {(float)random_below(&seed, 15) - 7, 0, (float)random_below(&seed, 15) - 7};
        Vec3 start =
            vec3_add(corner, vec3_add((Vec3){0, 9, 0}, random_vector(&seed, i % 2 ? 5 : 0)));
        Probe ray = {geometry_sphere(0), {start, QUAT_IDENTITY}, UINT32_MAX};
        Hit hit;
        assert_true(dynamics_cast(world, &ray, vec3_normalize(vec3_sub(corner, start)), 99, &hit));
        assert_near(hit.distance, vec3_length(vec3_sub(corner, start)), 1e-4);
    }
    dynamics_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hull_of_a_box_is_that_box),
        cmocka_unit_test(a_hull_of_too_many_points_still_fits_closely),
        cmocka_unit_test(unusable_points_and_triangles_are_refused_or_left_out),
        cmocka_unit_test(no_direction_separates_better_than_the_gap),
        cmocka_unit_test(a_cast_stops_where_overlap_begins),
        cmocka_unit_test(no_ray_slips_between_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
