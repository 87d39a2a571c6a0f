// Reads all of a loaded model, to check the promises that let its users skip checks of their own.
#include "fixture.h"

static void check_finite(const void* numbers, size_t count)
{
    for (size_t i = 0; numbers && i < count; i++)
        assert_true(isfinite(((const float*)numbers)[i]));
}

static void check_below(const uint32_t* numbers, size_t count, uint32_t limit)
{
    for (size_t i = 0; numbers && i < count; i++)
        assert_true(numbers[i] < limit);
}

static void check_optional(uint32_t index, uint32_t count)
{
    assert_true(index == GLTF_NONE || index < count);
}

static void check_primitive(const GltfMesh* mesh, const GltfPrimitive* primitive)
{
    size_t count = primitive->vertex_count;
    assert_true(primitive->material < model.material_count);
    assert_true(primitive->index_count > 0 && primitive->index_count % primitive->shape == 0);
    check_below(primitive->indices, primitive->index_count, primitive->vertex_count);
    check_finite(primitive->positions, count * 3);
    check_finite(primitive->normals, count * 3);
    check_finite(primitive->tangents, count * 4);
    check_finite(primitive->colors, count * primitive->color_width);
    for (int set = 0; set < GLTF_UV_SETS; set++)
        check_finite(primitive->uvs[set], count * 2);
    for (int set = 0; set < GLTF_JOINT_SETS; set++) {
        assert_int_equal(!primitive->joints[set], !primitive->weights[set]);
        check_below(primitive->joints[set], count * 4, mesh->joints_named);
        check_finite(primitive->weights[set], count * 4);
    }
    for (uint32_t i = 0; primitive->targets && i < mesh->target_count; i++) {
        check_finite(primitive->targets[i].positions, count * 3);
        check_finite(primitive->targets[i].normals, count * 3);
        check_finite(primitive->targets[i].tangents, count * 3);
    }
}

static void check_node(const GltfNode* node)
{
    assert_non_null(node->name);
    check_optional(node->parent, model.node_count);
    check_optional(node->mesh, model.mesh_count);
    check_optional(node->skin, model.skin_count);
    check_optional(node->camera, model.camera_count);
    check_optional(node->light, model.light_count);
    check_finite(&node->local, 12);
    check_finite(&node->rotation, 4);
    check_finite(node->instances, (size_t)node->instance_count * 12);
    if (node->mesh != GLTF_NONE)
        check_finite(node->weights, model.meshes[node->mesh].target_count);
    if (node->skin != GLTF_NONE)
        assert_true(model.meshes[node->mesh].joints_named <= model.skins[node->skin].joint_count);
}

static void check_channel(const GltfChannel* channel)
{
    size_t per_key = channel->interpolation == GLTF_CUBIC ? 3 : 1;
    assert_true(channel->node < model.node_count && channel->key_count > 0);
    check_finite(channel->times, channel->key_count);
    check_finite(channel->values, per_key * channel->key_count * channel->width);
}

static void check_baked(void)
{
    size_t next_index = 0;
    for (const GltfPart* part = baked.parts.items; part <= array_last(&baked.parts); part++) {
        assert_int_equal(part->first_index, next_index);
        next_index += part->index_count;
        for (size_t i = part->first_index; i < next_index; i++)
            assert_true(baked.indices.items[i] - part->first_vertex < part->vertex_count);
    }
    assert_int_equal(next_index, baked.indices.count);
    for (size_t i = 0; i < baked.vertices.count; i++) {
        assert_true(vec3_is_finite(baked.vertices.items[i].position));
        assert_near(vec3_length(baked.vertices.items[i].normal), 1);
    }
}

void check_whole(void)
{
    for (uint32_t i = 0; i < model.material_count; i++) {
        for (int kind = 0; kind < GLTF_MAP_COUNT; kind++) {
            const GltfMap* map = &model.materials[i].maps[kind];
            check_optional(map->image, model.image_count);
            check_finite(map->transform, 6);
            assert_true(map->uv_set < GLTF_UV_SETS);
        }
    }
    for (uint32_t i = 0; i < model.image_count; i++)
        assert_int_equal(!model.images[i].path, !!model.images[i].bytes);
    for (uint32_t i = 0; i < model.mesh_count; i++)
        for (uint32_t j = 0; j < model.meshes[i].primitive_count; j++)
            check_primitive(&model.meshes[i], &model.meshes[i].primitives[j]);
    for (uint32_t i = 0; i < model.node_count; i++)
        check_node(&model.nodes[i]);
    for (uint32_t i = 0; i < model.skin_count; i++) {
        check_below(model.skins[i].joints, model.skins[i].joint_count, model.node_count);
        check_finite(model.skins[i].inverse_binds, (size_t)model.skins[i].joint_count * 12);
    }
    for (uint32_t i = 0; i < model.scene_count; i++)
        check_below(model.scenes[i].roots, model.scenes[i].root_count, model.node_count);
    for (uint32_t i = 0; i < model.animation_count; i++)
        for (uint32_t j = 0; j < model.animations[i].channel_count; j++)
            check_channel(&model.animations[i].channels[j]);
    check_baked();
}
