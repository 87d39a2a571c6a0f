#include "scene.h"

Geometry scene_form(int form, float size)
{
    float r = size / 2;
    if (form == FORM_HULL) { // An eight-sided prism.
        Vec3 points[16];
        for (int i = 0; i < 16; i++) {
            float near = (i & 1 ? 0.5F : -0.5F) * r, far = i & 2 ? r : -r;
            points[i] = (Vec3){i & 4 ? near : far, i & 8 ? r : -r, i & 4 ? far : near};
        }
        Geometry hull;
        assert_true(geometry_hull(&hull, (PointList){points, sizeof *points, 16}, &(Error){0}));
        return hull;
    }
    return form == FORM_SPHERE     ? geometry_sphere(r)
           : form == FORM_CAPSULE  ? geometry_capsule(r / 2, size)
           : form == FORM_CYLINDER ? geometry_cylinder(r, size)
                                   : geometry_box((Vec3){size, size, size});
}

Geometry scene_sheet(float size, uint32_t cells)
{
    float* heights = memory_zeroed((size_t)(cells + 1) * (cells + 1), sizeof *heights);
    Geometry sheet;
    assert_true(
        geometry_height_field(&sheet, heights, cells + 1, cells + 1, size, size, &(Error){0}));
    memory_free(heights);
    return sheet;
}

Pose scene_pose(Vec3 position, Vec3 euler)
{
    return (Pose){position, quat_from_euler(euler)};
}

uint32_t scene_add_turned(World* world, BodyType type, Geometry geometry, Vec3 position, Vec3 euler)
{
    static uint64_t last_user;
    uint32_t body = dynamics_add_body(world, geometry, ++last_user);
    assert_int_not_equal(body, DYNAMICS_NONE);
    assert_true(dynamics_set_type(world, body, type));
    dynamics_set_pose(world, body, scene_pose(position, euler));
    return body;
}

uint32_t scene_add(World* world, BodyType type, Geometry geometry, Vec3 position)
{
    return scene_add_turned(world, type, geometry, position, VEC3_NULL);
}

uint32_t scene_box(World* world, BodyType type, Vec3 size, Vec3 position)
{
    return scene_add(world, type, geometry_box(size), position);
}

uint32_t scene_floor(World* world)
{
    return scene_box(world, BODY_STATIC, (Vec3){200, 2, 200}, (Vec3){0, -1, 0});
}

uint32_t scene_join(World* world, JointKind kind, uint32_t a, uint32_t b, Vec3 anchor, Vec3 axis)
{
    static uint64_t last_user;
    uint32_t joint = dynamics_add_joint(world, kind, (uint32_t[]){a, b}, (Vec3[]){anchor, anchor},
                                        axis, ++last_user);
    assert_int_not_equal(joint, DYNAMICS_NONE);
    return joint;
}

void scene_push(World* world, uint32_t body, Vec3 velocity)
{
    dynamics_set_velocity(world, body, velocity, VEC3_NULL);
}

void scene_run(World* world, int ticks)
{
    for (int i = 0; i < ticks; i++)
        assert_true(dynamics_step(world));
}

Vec3 scene_position(const World* world, uint32_t body)
{
    return dynamics_body(world, body)->pose.position;
}

bool scene_is_awake(const World* world, uint32_t body)
{
    return idset_has(&world->state.awake, body);
}

uint64_t scene_hash(const World* world)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < world->state.live_bodies.count; i++) {
        const Body* body = dynamics_body(world, world->state.live_bodies.ids.items[i]);
        hash = hash * 31 + hash_bytes(&body->pose, sizeof(Pose));
        hash = hash * 31 + hash_bytes(&body->velocity, sizeof(Vec3));
        hash = hash * 31 + hash_bytes(&body->spin, sizeof(Vec3));
    }
    return hash;
}

float random_between(uint64_t* seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 20) / (1 << 20);
}

Vec3 random_vector(uint64_t* seed, float limit)
{
    float x = random_between(seed, -limit, limit);
    float y = random_between(seed, -limit, limit);
    return (Vec3){x, y, random_between(seed, -limit, limit)};
}

void scene_jumble(World* world, int count)
{
    enum { SIDE = 17 };
    uint64_t seed = 5;
    float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - SIDE / 2, z = i / SIDE - SIDE / 2;
        heights[i] = (float)(x * x + z * z) / 8 + random_between(&seed, 0, 0.3F);
    }
    Geometry bowl;
    assert_true(geometry_height_field(&bowl, heights, SIDE, SIDE, 32, 32, &(Error){0}));
    scene_add(world, BODY_STATIC, bowl, VEC3_NULL);
    uint32_t paddle = scene_box(world, BODY_KINEMATIC, (Vec3){3, 0.5F, 0.5F}, (Vec3){0, 1.5F, 0});
    dynamics_set_velocity(world, paddle, VEC3_NULL, (Vec3){0, 0.5F, 0});
    uint32_t walker = dynamics_add_character(world, 0.3F, 1.8F, UINT64_MAX);
    dynamics_set_pose(world, walker, (Pose){{7, 4, 0}, QUAT_IDENTITY});
    world->state.characters.items[0].walk = (Vec3){-1, 0, 0};

    for (int i = 0, last = 0; i < count; i++) {
        int column = i % 7 - 3, row = i / 7 % 7 - 3, layer = i / 49;
        Vec3 place = {1.3F * (float)column, 3 + 1.3F * (float)layer, 1.3F * (float)row};
        uint32_t body = scene_add_turned(world, BODY_DYNAMIC, scene_form(i % FORM_COUNT, 0.8F),
                                         place, random_vector(&seed, 180));
        dynamics_body(world, body)->restitution = i % 9 ? 0 : 0.5F;
        if (i % 14 == 1)
            scene_join(world, (JointKind)(i / 14 % JOINT_GRAB), (uint32_t)last, body, place,
                       (Vec3){1, 0, 0});
        last = (int)body;
    }
}
