// glTF's animations, with each channel joined to its sampler's keys.
#include "gltf/document.h"

#include <string.h>

/// Finds the property that a channel moves. False for one that only an extension knows.
static bool read_target(GltfDocument* document, Json* object, GltfChannel* channel)
{
    static const char* const names[] = {"translation", "rotation", "scale", "weights"};
    GltfTask* task = document->task;
    const GltfModel* model = document->model;
    const char* path = json_as_string(json_member(object, "path"));
    channel->node = json_index(task, object, "node", model->node_count);
    if (channel->node == GLTF_NONE)
        return false;

    uint32_t mesh = model->nodes[channel->node].mesh;
    const uint32_t widths[] = {3, 4, 3, mesh == GLTF_NONE ? 0 : model->meshes[mesh].target_count};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(path, names[i]) == 0) {
            channel->property = i;
            channel->width = widths[i];
        }
    }
    return channel->width > 0;
}

static void read_times(GltfDocument* document, Json* sampler, GltfChannel* channel)
{
    GltfTask* task = document->task;
    json_require(task, sampler, "input");
    GltfAccessor* input = gltf_find_accessor(document, sampler, "input", 1, 1);
    const float* times = gltf_get_finite_floats(task, input, "input");
    if (!times || !task_spend(task, input->count, 1))
        return;
    for (uint32_t i = 1; i < input->count; i++)
        if (times[i] < times[i - 1])
            task_fail(task, "key %u is earlier than the one before it", i);
    channel->times = times;
    channel->key_count = input->count;
}

static void read_values(GltfDocument* document, Json* sampler, GltfChannel* channel)
{
    static const char* const names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    GltfTask* task = document->task;
    channel->interpolation = json_choice(task, sampler, "interpolation", names);

    uint32_t width = channel->property == GLTF_WEIGHTS ? 1 : channel->width;
    json_require(task, sampler, "output");
    GltfAccessor* output = gltf_find_accessor(document, sampler, "output", width, width);
    channel->values = gltf_get_finite_floats(task, output, "output");

    uint64_t needed = (uint64_t)channel->key_count * (channel->width / width) *
                      (channel->interpolation == GLTF_CUBIC ? 3 : 1);
    if (output && output->count != needed)
        task_fail(task, "a sampler has %u values where its %u keys need %llu", output->count,
                  channel->key_count, (unsigned long long)needed);
}

void gltf_read_animation(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfAnimation* animation = item;
    animation->name = json_name(task, object);
    JsonList channels = json_list(task, object, "channels");
    JsonList sampler_list = json_list(task, object, "samplers");
    animation->channels = task_alloc(task, channels.count, sizeof *animation->channels);
    Json** samplers = task_alloc(task, sampler_list.count, sizeof *samplers);
    if (!animation->channels || !samplers)
        return;
    for (uint32_t i = 0; i < sampler_list.count; i++)
        samplers[i] = json_next_object(task, &sampler_list);

    for (Json* source; (source = json_next_object(task, &channels));) {
        GltfChannel channel = {0};
        uint32_t sampler = json_required_index(task, source, "sampler", sampler_list.count);
        if (task->failed || !read_target(document, json_object(task, source, "target"), &channel))
            continue;
        task_spend(task, json_member_count(samplers[sampler]), 1); // Channels may share a sampler.
        read_times(document, samplers[sampler], &channel);
        read_values(document, samplers[sampler], &channel);
        if (channel.key_count == 0)
            continue;
        animation->channels[animation->channel_count++] = channel;
        animation->duration = MAX(animation->duration, channel.times[channel.key_count - 1]);
    }
}
