// The value of an animation's channel at a time (glTF 2.0, appendix C).
#include "gltf/gltf.h"

#include <string.h>

GltfMoment gltf_find_moment(const GltfChannel* channel, float time)
{
    const float* times = channel->times;
    uint32_t last = channel->key_count - 1;
    if (time >= times[last] || !(time >= times[0]))
        return (GltfMoment){time >= times[last] ? last : 0};

    uint32_t key = 0;
    for (uint32_t span = last; span > 1;) {
        uint32_t half = span / 2;
        key += times[key + half] <= time ? half : 0;
        span -= half;
    }
    float length = times[key + 1] - times[key];
    return (GltfMoment){key, MIN((time - times[key]) / length, 1), length};
}

/// Returns sin(t angle) / sin(angle), from its series in 1 - cos(angle) (Eberly, "A Fast and
/// Accurate Algorithm for Computing SLERP", 2011). Near keys need two terms, and no C library is
/// involved.
static float sine_ratio(float t, float gap)
{
    float term = t;
    float sum = t;
    for (int i = 1; term > 1e-7F; i++) {
        float n = (float)i;
        term *= gap * (n * n - t * t) / (n * (2 * n + 1));
        sum += term;
    }
    return sum;
}

static Quat read_quat(const float* values)
{
    return quat_normalize((Quat){values[0], values[1], values[2], values[3]});
}

static Quat slerp(Quat a, Quat b, float t)
{
    float cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    float gap = MAX(1 - fabsf(cosine), 0);
    float from = sine_ratio(1 - t, gap);
    float to = copysignf(sine_ratio(t, gap), cosine);
    return (Quat){a.x * from + b.x * to, a.y * from + b.y * to, a.z * from + b.z * to,
                  a.w * from + b.w * to};
}

/// Each key is an in-tangent, a value and an out-tangent.
static void sample_spline(const float* key, size_t width, GltfMoment moment, float* value)
{
    float t = moment.share;
    float u = 1 - t;
    for (size_t i = 0; i < width; i++) {
        float from = key[width + i];
        float curve = t == 0
                          ? from
                          : u * u * ((1 + 2 * t) * from + t * moment.length * key[2 * width + i]) +
                                t * t *
                                    ((3 - 2 * t) * key[4 * width + i] -
                                     u * moment.length * key[3 * width + i]);
        value[i] = isfinite(curve) ? curve : from;
    }
}

void gltf_sample(const GltfChannel* channel, GltfMoment moment, float* value)
{
    size_t width = channel->width;
    bool cubic = channel->interpolation == GLTF_CUBIC;
    const float* key = channel->values + moment.key * width * (cubic ? 3 : 1);
    float t = channel->interpolation == GLTF_LINEAR ? moment.share : 0;
    if (cubic)
        sample_spline(key, width, moment, value);

    if (channel->property == GLTF_ROTATION) {
        Quat turn = read_quat(cubic ? value : key);
        if (t > 0)
            turn = slerp(turn, read_quat(key + 4), t);
        memcpy(value, &turn, sizeof turn);
    } else if (!cubic) {
        for (size_t i = 0; i < width; i++)
            value[i] = t > 0 ? key[i] * (1 - t) + key[width + i] * t : key[i];
    }
}
