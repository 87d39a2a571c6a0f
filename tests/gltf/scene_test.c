// Nodes, scenes, materials, skins, morph targets, animations, cameras and lights.
#include "fixture.h"

TEST(transforms_apply_from_the_node_up_to_its_root)
{
    add_triangle();
    // The child comes first in the file. Its parent turns X to Y, and its grandparent doubles.
    assert_loads(try_glb(ONE_MESH
                         ",'nodes':[{'mesh':0,'name':'leaf','translation':[1,0,0],'scale':[3,1,1]},"
                         "{'children':[2],'matrix':[2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,7,1]},"
                         "{'children':[0],'rotation':[0,0,0.70710678,0.70710678]}]"));
    assert_vector(corner(0).position, 0, 2, 7);
    assert_vector(corner(1).position, 0, 8, 7);
    assert_vector(corner(2).position, -2, 2, 7);
    assert_string_equal(model.nodes[0].name, "leaf");
    assert_int_equal(model.nodes[0].parent, 2);
    assert_memory_equal(model.node_order, ((uint32_t[]){1, 2, 0}), 12);
}

static float random_signed(uint64_t* seed)
{
    float size = 0.25F + (float)random_below(seed, 1000) / 500;
    return random_below(seed, 2) ? size : -size;
}

static Vec3 random_vector(uint64_t* seed)
{
    float x = random_signed(seed);
    float y = random_signed(seed);
    return (Vec3){x, y, random_signed(seed)};
}

TEST(any_matrix_splits_into_parts_that_give_it_back)
{
    uint64_t seed = 4;
    add_triangle();
    for (int round = 0; round < 200; round++) {
        Quat rotation = quat_from_euler(vec3_scale(random_vector(&seed), 80));
        Vec3 scale = random_vector(&seed);
        scale.y *= round % 10 != 0;
        Affine a = affine_compose((Vec3){1, 2, 3}, rotation, scale);
        assert_loads(try_glb(ONE_MESH ",'nodes':[{'mesh':0,'matrix':[%.9g,%.9g,%.9g,0,"
                                      "%.9g,%.9g,%.9g,0,%.9g,%.9g,%.9g,0,1,2,3,1]}]",
                             a.x.x, a.x.y, a.x.z, a.y.x, a.y.y, a.y.z, a.z.x, a.z.y, a.z.z));
        const GltfNode* node = &model.nodes[0];
        Affine b = affine_compose(node->translation, node->rotation, node->scale);
        assert_vector(b.x, a.x.x, a.x.y, a.x.z);
        assert_vector(b.y, a.y.x, a.y.y, a.y.z);
        assert_vector(b.z, a.z.x, a.z.y, a.z.z);
        assert_vector(b.origin, 1, 2, 3);
    }
}

TEST(a_solid_faces_outwards_under_any_scale_and_mirror)
{
    // One face of an octahedron around the origin, whose normal lies along no axis.
    ADD_FLOATS("VEC3", 1, 0, 0, 0, 1, 0, 0, 0, 1);
    ADD_FLOATS("VEC3", 1, 1, 1, 1, 1, 1, 1, 1, 1);
    uint64_t seed = 5;
    for (int round = 0; round < 100; round++) {
        Vec3 outer = random_vector(&seed);
        Vec3 inner = random_vector(&seed);
        assert_loads(try_glb("'meshes':[{'primitives':[{'attributes':{'POSITION':0%s}}]}],"
                             "'nodes':[{'mesh':0},{'children':[2],'scale':[%g,%g,%g]},"
                             "{'mesh':0,'scale':[%g,%g,%g],'rotation':[0.1,0.5,0.5,0.7]}]",
                             round % 2 ? ",'NORMAL':1" : "", outer.x, outer.y, outer.z, inner.x,
                             inner.y, inner.z));
        assert_int_equal(baked.parts.count, 1);
        for (size_t i = 0; i < 6; i++) {
            Vec3 facing = vec3_normalize(winding(i / 3));
            assert_true(vec3_dot(facing, corner(i).position) > 0);
            assert_vector(corner(i).normal, facing.x, facing.y, facing.z);
        }
    }
}

TEST(instances_are_placed_within_their_node)
{
#define INSTANCED                                                                             \
    ONE_MESH ",'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':{'" \
             "attributes':{%s}}}}]"
    add_triangle();
    ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 2);
    ADD("VEC4", BYTE, true, int8_t, 0, 0, 0, 127, 0, 0, 90, 90);
    ADD_FLOATS("VEC3", -1, 1, 1, 3, 1, 1);
    assert_loads(try_glb(INSTANCED, "'TRANSLATION':1,'ROTATION':2,'SCALE':3"));
    assert_int_equal(baked.indices.count, 6);
    assert_vector(winding(0), 0, 0, 4);
    assert_vector(corner(4).position, 0, 6, 4);
    assert_refused(try_glb(INSTANCED, "'TRANSLATION':0,'SCALE':3"), "differ in length");
}

TEST(one_scene_is_shown_of_several_or_of_none)
{
#define NODES \
    ONE_MESH ",'nodes':[{'mesh':0,'translation':[0,0,1]},{'mesh':0,'children':[2]},{'mesh':0}]"
#define SCENES NODES ",'scenes':[{'nodes':[0],'name':'one'},{'nodes':[1,1]},{}]"
    add_triangle();
    assert_loads(try_glb(SCENES));
    assert_int_equal(baked.indices.count, 3);
    assert_near(corner(0).position.z, 1);
    assert_string_equal(model.scenes[0].name, "one");
    assert_loads(try_glb(SCENES ",'scene':1"));
    assert_int_equal(baked.indices.count, 6);
    assert_near(corner(0).position.z, 0);
    assert_refused(try_glb(SCENES ",'scene':2"), "the model's scene has no geometry");
    assert_refused(try_glb(SCENES ",'scene':3"), "\"scene\" refers to item 3 of a list of 3");

    assert_loads(try_glb(NODES));
    assert_int_equal(baked.indices.count, 9);
    assert_loads(try_glb(ONE_MESH));
    assert_int_equal(baked.indices.count, 3);
}

TEST(nodes_must_form_a_forest_with_sound_transforms)
{
    static const char* const cases[][2] = {
        {"{'children':[0]}", "nodes[0] is its own ancestor"},
        {"{},{'children':[0,2]},{'children':[1]}", "nodes[1] is its own ancestor"},
        {"{'children':[2]},{'children':[2]},{}",
         "nodes[1]: nodes[2] is already a child of nodes[0]"},
        {"{'children':[1]}", "nodes[0]: \"children\" refers to item 1 of a list of 1"},
        {"{'mesh':1}", "\"mesh\" refers to item 1"},
        {"{'scale':[3e38,3e38,3e38]}", "its scale is too large to represent"},
        {"{'scale':[1,1]}", "\"scale\" must have 3 numbers, not 2"},
        {"{'translation':[1,1e39,1]}", "other than a finite number"},
        {"{'translation':[1,NaN,1]}", "other than a finite number"},
        {"{'translation':[3e38,0,0],'children':[1]},{'translation':[3e38,0,0],'mesh':0}",
         "nodes[1] has a vertex too far out"},
    };
    add_triangle();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(try_glb(ONE_MESH ",'nodes':[%s]", cases[i][0]), cases[i][1]);
}

TEST(parts_follow_the_materials_with_those_that_blend_last)
{
#define WITH(material) "{'attributes':{'POSITION':0},'material':" #material "}"
    add_triangle();
    assert_loads(
        try_glb("'materials':[{'alphaMode':'BLEND'},{},{'name':'unused'},{'alphaMode':'MASK'}],"
                "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}," WITH(3) "," WITH(
                    0) "," WITH(1) "]},"
                                   "{'primitives':[" WITH(3) "]}]"));
    static const uint32_t expected[][2] = {{1, 3}, {3, 6}, {4, 3}, {0, 3}};
    assert_int_equal(baked.parts.count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(baked.parts.items[i].material, expected[i][0]);
        assert_int_equal(baked.parts.items[i].index_count, expected[i][1]);
    }
}

TEST(materials_keep_their_inputs)
{
    add_triangle();
    assert_loads(try_glb(
        ONE_MESH
        ",'images':[{'uri':'a.png'},{'uri':'b.png'}],"
        "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9985},{'minFilter':"
        "9986}],"
        "'textures':[{'source':1,'sampler':0},{'source':0,'sampler':1},{}],"
        "'materials':[{'name':'brass','doubleSided':true,'alphaMode':'MASK','alphaCutoff':0.25,"
        "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.4],'metallicFactor':0.5,"
        "'roughnessFactor':0.6,'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':"
        "1}},"
        "'normalTexture':{'index':1,'scale':2},'occlusionTexture':{'index':0,'strength':0.7,'"
        "texCoord':1},"
        "'emissiveTexture':{'index':2},'emissiveFactor':[1,0.5,0],'extensions':{'KHR_materials_"
        "unlit':{},"
        "'KHR_materials_emissive_strength':{'emissiveStrength':4}}},"
        "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,0,0,1],"
        "'glossinessFactor':0.75,'diffuseTexture':{'index':1}}}},{}]"));
    const GltfMaterial* brass = &model.materials[0];
    assert_string_equal(brass->name, "brass");
    assert_true(brass->double_sided && brass->unlit && brass->alpha == GLTF_ALPHA_MASK);
    assert_vector(((Vec3){brass->alpha_cutoff, brass->metallic, brass->roughness}), 0.25F, 0.5F,
                  0.6F);
    assert_vector(((Vec3){brass->color[3], brass->normal_scale, brass->occlusion_strength}), 0.4F,
                  2, 0.7F);
    assert_near(brass->emissive[1], 2);
    static const uint32_t images[GLTF_MAP_COUNT] = {1, 0, 0, 1, GLTF_NONE};
    for (int i = 0; i < GLTF_MAP_COUNT; i++)
        assert_int_equal(brass->maps[i].image, images[i]);
    assert_int_equal(brass->maps[GLTF_MAP_OCCLUSION].uv_set, 1);
    assert_contains(warnings, "textures[2]: it has no image");

    GltfSampler first = brass->maps[GLTF_MAP_COLOR].sampler;
    GltfSampler second = brass->maps[GLTF_MAP_NORMAL].sampler;
    assert_true(first.wrap_u == GLTF_WRAP_CLAMP && first.wrap_v == GLTF_WRAP_MIRROR);
    assert_true(first.mag_nearest && !first.min_nearest);
    assert_true(second.wrap_u == GLTF_WRAP_REPEAT && second.min_nearest && !second.mag_nearest);

    const GltfMaterial* older = &model.materials[1];
    assert_vector(((Vec3){older->color[1], older->metallic, older->roughness}), 0, 0, 0.25F);
    assert_int_equal(older->maps[GLTF_MAP_COLOR].image, 0);
    const GltfMaterial* plain = &model.materials[2];
    assert_vector(((Vec3){plain->alpha_cutoff, plain->metallic, plain->roughness}), 0.5F, 1, 1);
    assert_true(!plain->double_sided && !plain->unlit && plain->alpha == GLTF_ALPHA_OPAQUE);
}

TEST(a_texture_transform_scales_then_turns_then_moves)
{
    add_triangle();
    ADD_FLOATS("VEC2", 9, 9, 9, 9, 9, 9);
    ADD_FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    // A quarter turn from the bottom left corner takes u up the picture and v across it.
    assert_loads(
        try_glb("'images':[{'uri':'a.png'}],'textures':[{'source':0}],'materials':[{"
                "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{"
                "'KHR_texture_transform':{'offset':[0,1],'rotation':1.57079633,"
                "'scale':[0.5,0.25],'texCoord':1}}}}}],'meshes':[{'primitives':[{'material':0,"
                "'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2}}]}]"));
    static const float expected[][2] = {{0, 1}, {0, 0.5F}, {0.25F, 1}};
    for (size_t i = 0; i < 3; i++) {
        assert_near(corner(i).u, expected[i][0]);
        assert_near(corner(i).v, expected[i][1]);
    }
}

#define SKINNED(skin)                                                                      \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}," \
    "{'primitives':[{'attributes':{'POSITION':0}}]}],'skins':[{" skin "}],"                \
    "'nodes':[{'mesh':0,'skin':0,'translation':[50,50,50]},"                               \
    "{'children':[2],'rotation':[0,0.70710678,0,0.70710678]},{'children':[3]},"            \
    "{'children':[4],'translation':[0,1,0]},{'children':[5],'translation':[0,2,0]},{'mesh':1}]"

TEST(a_skin_is_baked_in_the_pose_of_its_joints)
{
    add_triangle();
    ADD("VEC4", UBYTE, false, uint8_t, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0);
    ADD("VEC4", UBYTE, true, uint8_t, 255, 0, 0, 0, 100, 100, 0, 0, 255, 0, 0, 0);
    ADD_FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1);

    // A plain node turns X to -Z, and another lies between the joints. The second joint is 3 up
    // and was bound at 1. The mesh's own node counts for nothing, and a plain mesh follows a joint.
    assert_loads(try_glb(SKINNED("'name':'arm','joints':[2,4],'inverseBindMatrices':3")));
    assert_vector(corner(0).position, 0, 0, 0);
    assert_vector(corner(1).position, 0, 1, -1);
    assert_vector(corner(2).position, 0, 3, 0);
    assert_vector(corner(4).position, 0, 3, -1);
    assert_string_equal(model.skins[0].name, "arm");
    assert_vector(model.skins[0].inverse_binds[1].origin, 0, -1, 0);

    assert_loads(try_glb(SKINNED("'joints':[2,4]")));
    assert_vector(corner(2).position, 0, 4, 0);
    assert_refused(try_glb(SKINNED("'joints':[2]")), "names joint 1 of a skin that has 1");
    assert_refused(try_glb(SKINNED("'joints':[2,6]")), "skins[0]: \"joints\" refers to item 6");
    assert_refused(try_glb(SKINNED("'joints':[2,3,4],'inverseBindMatrices':3")),
                   "2 matrices for 3");
}

#define MORPHING                                                                      \
    "'meshes':[{'weights':[0.5,0],'extras':{'targetNames':['smile']},'primitives':[{" \
    "'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'POSITION':1,'NORMAL':1}]}]}]"

TEST(morph_targets_are_baked_at_the_weights_of_the_node_or_its_mesh)
{
    add_triangle();
    ADD_FLOATS("VEC3", 0, 0, 4, 0, 0, 4, 0, 0, 4);
    assert_loads(try_glb(MORPHING ",'nodes':[{'mesh':0},{'mesh':0,'weights':[1,0.25]}]"));
    assert_vector(corner(1).position, 1.5F, 0, 0);
    assert_vector(corner(4).position, 2, 0, 1);
    assert_string_equal(model.meshes[0].target_names[0], "smile");
    assert_string_equal(model.meshes[0].target_names[1], "");
    assert_refused(try_glb(MORPHING ",'nodes':[{'mesh':0,'weights':[1]}]"), "must have 2 numbers");
}

static bool try_animation(const char* path, const char* sampler)
{
    return try_glb(MORPHING ",'nodes':[{'mesh':0}],'animations':[{'name':'wave','samplers':[{%s}],"
                            "'channels':[{'sampler':0,'target':{'path':'pointer'}},"
                            "{'sampler':0,'target':{'node':0,'path':'%s'}}]}]",
                   sampler, path);
}

TEST(animations_keep_their_keys)
{
    add_triangle();
    add_triangle();
    ADD_FLOATS("SCALAR", 0, 0.5F, 2);
    ADD("VEC4", SHORT, true, int16_t, 0, 0, 0, 32767, 0, -32767, 0, 0, 0, 0, 0, 32767);
    add_accessor("'type':'SCALAR','componentType':%d,'count':18", FLOAT);
    ADD_FLOATS("SCALAR", 0, 2, 1);

    assert_loads(try_animation("scale", "'input':2,'output':1"));
    assert_string_equal(model.animations[0].name, "wave");
    assert_near(model.animations[0].duration, 2);
    assert_int_equal(model.animations[0].channel_count, 1);
    GltfChannel channel = model.animations[0].channels[0];
    assert_true(channel.property == GLTF_SCALE && channel.interpolation == GLTF_LINEAR);
    assert_vector(((Vec3){channel.key_count, channel.width, channel.times[1]}), 3, 3, 0.5F);

    assert_loads(try_animation("rotation", "'input':2,'output':3,'interpolation':'STEP'"));
    channel = model.animations[0].channels[0];
    assert_true(channel.property == GLTF_ROTATION && channel.interpolation == GLTF_STEP);
    assert_near(channel.values[5], -1);

    assert_loads(try_animation("weights", "'input':2,'output':4,'interpolation':'CUBICSPLINE'"));
    channel = model.animations[0].channels[0];
    assert_true(channel.width == 2 && channel.interpolation == GLTF_CUBIC);

    assert_refused(try_animation("weights", "'input':2,'output':4"),
                   "18 values where its 3 keys need 6");
    assert_refused(try_animation("rotation", "'input':2,'output':1"), "wrong type for \"output\"");
    assert_refused(try_animation("translation", "'input':5,'output':1"), "key 2 is earlier than");
}

TEST(cameras_and_lights_are_kept)
{
    add_triangle();
    assert_loads(try_glb(
        ONE_MESH
        ",'cameras':[{'type':'perspective','perspective':{'yfov':0.8,'znear':0.1}},"
        "{'type':'orthographic','name':'top','orthographic':{'xmag':2,'ymag':3,'znear':1,'zfar':9}}"
        "],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},{'type':'spot',"
        "'color':[1,0.5,0],'intensity':40,'range':6,'spot':{'innerConeAngle':0.2}}]}},"
        "'nodes':[{'mesh':0,'camera':1,'extensions':{'KHR_lights_punctual':{'light':1}}}]"));
    const GltfCamera* eye = &model.cameras[0];
    const GltfCamera* top = &model.cameras[model.nodes[0].camera];
    assert_true(!eye->orthographic && top->orthographic);
    assert_vector(((Vec3){eye->field_of_view, eye->near_plane, eye->far_plane}), 0.8F, 0.1F, 0);
    assert_vector(((Vec3){top->half_width, top->half_height, top->far_plane}), 2, 3, 9);

    const GltfLight* sun = &model.lights[0];
    const GltfLight* spot = &model.lights[model.nodes[0].light];
    assert_true(sun->kind == GLTF_LIGHT_DIRECTIONAL && spot->kind == GLTF_LIGHT_SPOT);
    assert_vector(((Vec3){sun->color[2], sun->intensity, sun->range}), 1, 1, 0);
    assert_vector(((Vec3){spot->color[1], spot->intensity, spot->range}), 0.5F, 40, 6);
    assert_near(spot->inner_angle, 0.2F);
    assert_near(spot->outer_angle, atanf(1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(transforms_apply_from_the_node_up_to_its_root),
        FIXTURE_TEST(any_matrix_splits_into_parts_that_give_it_back),
        FIXTURE_TEST(a_solid_faces_outwards_under_any_scale_and_mirror),
        FIXTURE_TEST(instances_are_placed_within_their_node),
        FIXTURE_TEST(one_scene_is_shown_of_several_or_of_none),
        FIXTURE_TEST(nodes_must_form_a_forest_with_sound_transforms),
        FIXTURE_TEST(parts_follow_the_materials_with_those_that_blend_last),
        FIXTURE_TEST(materials_keep_their_inputs),
        FIXTURE_TEST(a_texture_transform_scales_then_turns_then_moves),
        FIXTURE_TEST(a_skin_is_baked_in_the_pose_of_its_joints),
        FIXTURE_TEST(morph_targets_are_baked_at_the_weights_of_the_node_or_its_mesh),
        FIXTURE_TEST(animations_keep_their_keys),
        FIXTURE_TEST(cameras_and_lights_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
