// Textures, as the engine's other modules see them.
#pragma once

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct {
    Handle handle;
    GpuBinding binding; ///< Its pixels, and how 2D draws sample them.
    const char* owner;  ///< NULL, or what owns it, such as "a font". Users cannot then change it.
    bool borrowed;      ///< Whether the owner also makes and destroys its pixels.
    Image* copy; ///< NULL, or each level of its pixels, kept once an image has been uploaded.
} Texture;

extern Pool texture_pool;

/// Returns a handle's texture, or logs why not (see pool_get) and returns NULL.
static inline Texture* texture_get(Handle handle, const char* function, int argument)
{
    return pool_get(&texture_pool, handle, function, argument);
}

/// Like texture_get for argument 1, but refuses a texture that has an owner.
Texture* texture_get_own(Handle handle, const char* function);

/// Like texture_get_own, but also refuses a cube map.
Texture* texture_get_changeable(Handle handle, const char* function);

/// Takes over `pixels` in place of the texture's own.
void texture_replace_pixels(Texture* texture, GpuTexture* pixels);

void texture_drop_copy(Texture* texture);

/// Gives `pixels` a handle and takes them over, even on failure. NULL `pixels` give NULL and leave
/// `error` alone, so that the call that makes them can be the argument.
Texture* texture_adopt(GpuTexture* pixels, const char* owner, Error* error);

/// Makes a texture with no pixels yet, for an owner that will lend it some.
Texture* texture_borrow(const char* owner, Error* error);

/// Returns the sampler bits for two NATINY_FILTER_* values. Anything unknown is linear.
GpuSampler texture_sampler_from_filters(uint32_t min_filter, uint32_t mag_filter);

/// Replaces a sampler's wrap modes with two NATINY_WRAP_* values, other than the default.
GpuSampler texture_sampler_with_wraps(GpuSampler sampler, uint32_t wrap_u, uint32_t wrap_v);

/// Copies pixels to a new image. On failure it logs and returns 0.
Handle texture_read_to_image(GpuTexture* pixels, const char* function);

/// Destroys a texture, whoever owns it. NULL is ignored.
void texture_release(Texture* texture);

void texture_release_all(void);
