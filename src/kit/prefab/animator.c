// Samples and blends an animator's tracks, straight into its entities.
#include "kit/prefab/animator.h"

/// What a channel animates.
typedef struct {
    float* values; ///< NULL if the game has destroyed it.
    EntityIndex entity;
} Place;

static Place find_place(const Animator* animator, const GltfChannel* channel)
{
    Handle handle = animator->nodes[channel->node];
    if (!pool_find(&entities.pool, handle))
        return (Place){0};

    EntityIndex entity = entity_index(handle);
    Node* node = &entities.nodes[entity];
    if (channel->property == GLTF_WEIGHTS) {
        const Model* model = model_find(handle);
        return (Place){model && model->rig ? model->rig->weights : NULL, entity};
    }
    void* values = channel->property == GLTF_ROTATION      ? (void*)&node->rotation
                   : channel->property == GLTF_TRANSLATION ? (void*)&node->position
                                                           : (void*)&node->scale;
    return (Place){values, entity};
}

static void note_change(Place place, GltfProperty property)
{
    if (property == GLTF_ROTATION)
        entities.nodes[place.entity].has_euler = false;
    if (property != GLTF_WEIGHTS)
        entity_note_change(place.entity, property == GLTF_ROTATION      ? ENTITY_TURNED
                                         : property == GLTF_TRANSLATION ? ENTITY_MOVED
                                                                        : 0);
}

/// Finds a channel's moment, unless it is that of the channel before.
static GltfMoment follow(const GltfAnimation* animation, uint32_t index, float time,
                         GltfMoment before)
{
    const GltfChannel* channel = &animation->channels[index];
    return index > 0 && channel->times == channel[-1].times ? before
                                                            : gltf_find_moment(channel, time);
}

static void pose_alone(const Animator* animator, const GltfAnimation* animation, float time)
{
    GltfMoment moment = {0};
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        const GltfChannel* channel = &animation->channels[i];
        Place place = find_place(animator, channel);
        moment = follow(animation, i, time, moment);
        if (place.values) {
            gltf_sample(channel, moment, place.values);
            note_change(place, channel->property);
        }
    }
}

// ---- Blending

/// A rotation is added on the side of the sum that it is nearer to, so that it turns the short way.
static void add_weighted(float* sum, const float* value, float weight, const GltfChannel* channel)
{
    if (channel->property == GLTF_ROTATION)
        weight = copysignf(weight, sum[0] * value[0] + sum[1] * value[1] + sum[2] * value[2] +
                                       sum[3] * value[3]);
    for (uint32_t i = 0; i < channel->width; i++)
        sum[i] += value[i] * weight;
}

static const float* find_rest(const GltfNode* node, GltfProperty property)
{
    const void* rests[] = {[GLTF_TRANSLATION] = &node->translation,
                           [GLTF_ROTATION] = &node->rotation,
                           [GLTF_SCALE] = &node->scale,
                           [GLTF_WEIGHTS] = node->weights};
    return rests[property];
}

static void complete(Place place, const GltfChannel* channel, const Prefab* prefab, float share)
{
    const float* rest = find_rest(&prefab->outline.model.nodes[channel->node], channel->property);
    if (rest)
        add_weighted(place.values, rest, MAX(1 - share, 0), channel);
    Node* node = &entities.nodes[place.entity];
    if (channel->property == GLTF_ROTATION)
        node->rotation = quat_normalize(node->rotation);
    note_change(place, channel->property);
}

typedef enum { STEP_CLEAR, STEP_ADD, STEP_COMPLETE, STEP_COUNT } Step;

static void blend(const Animator* animator, const Prefab* prefab, const Track* track, Step step)
{
    const GltfAnimation* animation = &prefab->outline.model.animations[track->animation];
    GltfMoment moment = {0};
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        const GltfChannel* channel = &animation->channels[i];
        Place place = find_place(animator, channel);
        float* share = &prefab->shares[channel->node][channel->property];
        if (step == STEP_ADD)
            moment = follow(animation, i, track->time, moment);
        if (!place.values)
            continue;

        if (step == STEP_CLEAR) {
            memset(place.values, 0, channel->width * sizeof(float));
            *share = 0;
        } else if (step == STEP_ADD) {
            gltf_sample(channel, moment, prefab->sample);
            add_weighted(place.values, prefab->sample, track->weight, channel);
            *share += track->weight;
        } else if (*share >= 0) {
            complete(place, channel, prefab, *share);
            *share = -1; // Other tracks may animate it too.
        }
    }
}

void animator_pose(const Animator* animator, const Prefab* prefab)
{
    const Track* tracks = animator->tracks;
    if (animator->track_count == 1 && tracks->weight == 1) {
        pose_alone(animator, &prefab->outline.model.animations[tracks->animation], tracks->time);
        return;
    }
    for (Step step = 0; step < STEP_COUNT; step++)
        for (uint32_t i = 0; i < animator->track_count; i++)
            blend(animator, prefab, &tracks[i], step);
}
