// Regions of textures.
//
// A filter reads up to half a texel past a region's edge, and a mipmap mixes whole blocks of
// texels. So texture coordinates are clamped half a texel inside the region, as a sampler would
// clamp them for a texture of its own, and only the mipmaps whose blocks line up with the region
// are used.
#include "render/sprite.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/target.h"

bool sprite_open(SpriteSource* source, Handle handle, const char* function)
{
    const Texture* texture = texture_get(handle, function, 1);
    if (!texture)
        return false;
    const GpuTextureInfo* info = &texture->binding.texture->info;
    *source = (SpriteSource){
        .binding = texture->binding,
        .size = {(float)info->width, (float)info->height},
        .texel = {1 / (float)info->width, 1 / (float)info->height},
        .custom = material_find(stack_get_top()->material) != NULL,
        .function = function,
    };
    source->overshoots = source->custom && target_is_multisampled();
    return true;
}

// ---- Cutting

/// The texels that a region touches along one axis.
typedef struct {
    uint32_t first, end;
    bool limited; ///< False if the sampler's own wrap mode applies.
} Span;

static inline Span find_span(float from, float to, float size)
{
    if (from < 0 || to > size || (from == 0 && to == size))
        return (Span){0};
    uint32_t end = (uint32_t)to;
    return (Span){(uint32_t)from, end + ((float)end < to), true};
}

/// Returns a number whose lowest set bit is the largest block of texels that lines up with a span.
static inline uint32_t span_edges(Span span, float size)
{
    return span.limited ? span.first | span.end | (uint32_t)size : 0;
}

/// Returns the side of a texel of the smallest mipmap that will be read, having limited the sampler
/// to those whose texels lie wholly in or out of the region.
static inline uint32_t limit_mipmaps(GpuBinding* binding, uint32_t edges, float texels_per_pixel)
{
    if (binding->texture->info.levels == 1)
        return 1;

    // Regions packed anyhow line up with 2 by chance. Ignoring that lets them share a sampler.
    uint32_t largest = edges & 3 ? 1 : MIN(edges & -edges, 1U << (GPU_SAMPLER_MOST_LEVELS - 1));
    const float rounding = 1.001F; // So that a texel for each pixel does not count as shrunk.
    uint32_t block = 1;
    uint32_t levels = 1;
    for (; block < largest && (float)block * rounding < texels_per_pixel; block *= 2)
        levels++;
    if (block == largest)
        binding->sampler = gpu_sampler_with_levels(binding->sampler, levels);
    return block;
}

/// Returns how many texels inside its edges a region is clamped.
static inline float find_rim(const SpriteSource* source, uint32_t block, float texels_per_pixel)
{
    float reach = source->binding.sampler & GPU_SAMPLER_NEAREST ? 0 : (float)block / 2;
    // With multisampling a shader runs at a pixel's centre even if only its corner is covered.
    const float half_diagonal = 0.71F;
    // Rasterisers move corners to a grid, which matters once a pixel holds several texels.
    const float snapping = 1.0F / 16; // The coarsest grid that is allowed.
    float astray = source->overshoots ? half_diagonal : texels_per_pixel > 1.5F ? snapping : 0;
    return MAX(reach + (source->custom ? astray * texels_per_pixel : 0), 0.5F);
}

static inline void limit_span(Span span, float rim, float texel, float* low, float* high)
{
    if (!span.limited)
        return;
    rim = MIN(rim, (float)(span.end - span.first) / 2);
    *low = ((float)span.first + rim) * texel;
    *high = ((float)span.end - rim) * texel;
}

SpriteCut sprite_cut_edges(const SpriteSource* source, float left, float top, float right,
                           float bottom, float width, float height)
{
    const Box region = {left, top, right, bottom};
    const float far = 1e30F;
    Point texel = source->texel;
    Span across = find_span(region.left, region.right, source->size.x);
    Span down = find_span(region.top, region.bottom, source->size.y);
    SpriteCut cut = {
        source->binding,
        {region.left * texel.x, region.top * texel.y, region.right * texel.x,
         region.bottom * texel.y},
        {-far, -far, far, far},
        across.limited || down.limited,
    };
    float density =
        MAX((region.right - region.left) / width, (region.bottom - region.top) / height);
    density /= batch_cursor.pixels;
    cut.binding.sampler |= density <= 1 ? BATCH_UNSHRUNK : 0;
    if (!cut.limited)
        return cut;

    uint32_t edges = span_edges(across, source->size.x) | span_edges(down, source->size.y);
    float rim = find_rim(source, limit_mipmaps(&cut.binding, edges, density), density);
    limit_span(across, rim, texel.x, &cut.limits.left, &cut.limits.right);
    limit_span(down, rim, texel.y, &cut.limits.top, &cut.limits.bottom);
    return cut;
}

// ---- Drawing

/// Exact at both ends, so that neighbours that share a corner leave no crack.
static Point mix(Point a, Point b, float t)
{
    return t == 1 ? b : (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

/// Splits an axis where clamping starts and ends: gives each of the four edges its share of the way
/// from `from` to `to`, and its clamped coordinate.
static void split_axis(float from, float to, float low, float high, float shares[4],
                       float values[4])
{
    const float edges[4] = {from, CLAMP(low, from, to), CLAMP(high, from, to), to};
    for (int i = 0; i < 4; i++) {
        shares[i] = to > from ? (edges[i] - from) / (to - from) : (float)(i > 1);
        values[i] = CLAMP(edges[i], low, high);
    }
}

/// A game's shader does not clamp, so this does it with geometry: a middle, and eight pieces of
/// rim.
static bool put_with_rim(const SpriteSource* source, const SpriteCut* cut, const Point corners[4])
{
    GpuVertex* quad = batch_reserve(cut->binding, 9, source->function);
    if (!quad)
        return false;

    float across[4], down[4], u[4], v[4];
    split_axis(cut->uv.left, cut->uv.right, cut->limits.left, cut->limits.right, across, u);
    split_axis(cut->uv.top, cut->uv.bottom, cut->limits.top, cut->limits.bottom, down, v);
    Point grid[4][4];
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            grid[row][column] = mix(mix(corners[0], corners[1], down[row]),
                                    mix(corners[3], corners[2], down[row]), across[column]);

    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++, quad += 4)
            batch_put_corners(
                quad, (Point[]){grid[y][x], grid[y + 1][x], grid[y + 1][x + 1], grid[y][x + 1]},
                (Box){u[x], v[y], u[x + 1], v[y + 1]});
    return true;
}

bool sprite_put(const SpriteSource* source, const SpriteCut* cut, const Point corners[4],
                float area)
{
    if (cut->limited && source->custom)
        return put_with_rim(source, cut, corners);

    GpuValue* limits = NULL;
    GpuVertex* quad = cut->limited
                          ? batch_reserve_clamped(cut->binding, area, &limits, source->function)
                          : batch_reserve_area(cut->binding, 1, area, source->function);
    if (!quad)
        return false;
    for (int i = 0; i < 4 && limits; i++)
        limits[i] =
            (GpuValue){cut->limits.left, cut->limits.top, cut->limits.right, cut->limits.bottom};

    float slot = batch_cursor.slot;
    batch_cursor.slot = limits ? slot + BATCH_SLOT_CLAMPED : slot;
    batch_put_corners(quad, corners, cut->uv);
    batch_cursor.slot = slot;
    return true;
}

bool sprite_put_box(const SpriteSource* source, Box region, Box box)
{
    float width = box.right - box.left;
    float height = box.bottom - box.top;
    if (width <= 0 || height <= 0 || region.right <= region.left || region.bottom <= region.top)
        return true;

    Point corners[4];
    transform_box(&batch_cursor.transform, box, corners);
    SpriteCut cut = sprite_cut(source, region, width, height);
    return sprite_put(source, &cut, corners, width * height);
}

// ---- The public functions

/// Moves the picture's corners among the rectangle's. The diagonal flip comes first, as in Tiled.
static void flip_corners(Point corners[4], uint32_t flip)
{
    const Point plain[4] = {corners[0], corners[1], corners[2], corners[3]};
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t place = flip & NATINY_FLIP_DIAGONAL ? (4 - corner) % 4 : corner;
        place ^= flip & NATINY_FLIP_X ? 3 : 0;
        place ^= flip & NATINY_FLIP_Y ? 1 : 0;
        corners[corner] = plain[place];
    }
}

void natiny_render_region(NatinyTexture texture, float source_x, float source_y, float source_w,
                          float source_h, float x, float y, float w, float h, float origin_x,
                          float origin_y, float rotation, uint32_t flip)
{
    SpriteSource source;
    Box region = {source_x, source_y, source_x + source_w, source_y + source_h};
    if (!sprite_open(&source, texture, __func__) ||
        !batch_check_finite(region.right + region.bottom + x + y + w + h + origin_x + origin_y +
                                rotation,
                            __func__))
        return;
    if (flip > (NATINY_FLIP_X | NATINY_FLIP_Y | NATINY_FLIP_DIAGONAL)) {
        log_error(__func__, "%u is not a mask of NATINY_FLIP_* constants", flip);
        return;
    }
    if (w <= 0 || h <= 0 || region.right <= region.left || region.bottom <= region.top)
        return;

    Point corners[4];
    sprite_place(corners, (Point){x, y}, (Box){-origin_x, -origin_y, w - origin_x, h - origin_y},
                 rotation);
    if (flip)
        flip_corners(corners, flip);

    bool swapped = flip & NATINY_FLIP_DIAGONAL;
    SpriteCut cut = sprite_cut(&source, region, swapped ? h : w, swapped ? w : h);
    sprite_put(&source, &cut, corners, w * h);
}

void natiny_render_sprite(NatinyTexture texture, float x, float y, float rotation, float scale_x,
                          float scale_y)
{
    const Texture* found = texture_get(texture, __func__, 1);
    if (!found)
        return;
    float half_w = (float)found->binding.texture->info.width * scale_x / 2;
    float half_h = (float)found->binding.texture->info.height * scale_y / 2;
    if (!batch_check_finite(x + y + rotation + half_w + half_h, __func__))
        return;

    Point corners[4];
    sprite_place(corners, (Point){x, y}, (Box){-half_w, -half_h, half_w, half_h}, rotation);
    Point size = {fabsf(2 * half_w), fabsf(2 * half_h)};
    GpuVertex* quad = batch_reserve_area(batch_bind_sized(found->binding, size.x, size.y), 1,
                                         size.x * size.y, __func__);
    if (quad)
        batch_put_corners(quad, corners, (Box){0, 0, 1, 1});
}

/// Gives the four edges of three slices. Borders that do not fit shrink in proportion.
static void slice_axis(float start, float size, float before, float after, float edges[4])
{
    float fit = before + after > size ? size / (before + after) : 1;
    edges[0] = start;
    edges[1] = start + before * fit;
    edges[3] = start + size;
    edges[2] = fit < 1 ? edges[1] : edges[3] - after;
}

void natiny_render_nine_slice(NatinyTexture texture, const NatinyNineSlice* slice, float x, float y,
                              float w, float h)
{
    SpriteSource source;
    if (!sprite_open(&source, texture, __func__))
        return;
    if (!slice) {
        log_error(__func__, "the slice is NULL");
        return;
    }
    NatinyNineSlice s = *slice;
    s.w = s.w == 0 ? source.size.x - s.x : s.w;
    s.h = s.h == 0 ? source.size.y - s.y : s.h;
    s.scale = s.scale == 0 ? 1 : s.scale;
    if (!batch_check_finite(x + y + w + h + s.x + s.y + s.w + s.h +
                                (s.left + s.top + s.right + s.bottom) * s.scale,
                            __func__) ||
        w <= 0 || h <= 0)
        return;
    if (MIN(MIN(s.left, s.right), MIN(s.top, s.bottom)) < 0 || s.scale < 0 ||
        s.left + s.right >= s.w || s.top + s.bottom >= s.h) {
        log_error(__func__,
                  "the borders and the scale must not be negative, and the borders must leave a "
                  "middle in the region of %g by %g",
                  s.w, s.h);
        return;
    }

    float us[4], vs[4], xs[4], ys[4];
    slice_axis(s.x, s.w, s.left, s.right, us);
    slice_axis(s.y, s.h, s.top, s.bottom, vs);
    slice_axis(x, w, s.left * s.scale, s.right * s.scale, xs);
    slice_axis(y, h, s.top * s.scale, s.bottom * s.scale, ys);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (!sprite_put_box(&source, (Box){us[column], vs[row], us[column + 1], vs[row + 1]},
                                (Box){xs[column], ys[row], xs[column + 1], ys[row + 1]}))
                return;
}
