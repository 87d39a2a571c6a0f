// Many sprites of one texture in one call.
#include "natiny/render.h"

#include "base/log.h"
#include "render/sprite.h"

/// How many plain sprites are checked and reserved together.
enum { RUN_LENGTH = 256 };

/// The cells that a texture is divided into.
typedef struct {
    Point cell;
    uint32_t columns, count;
} Grid;

static bool find_grid(const NatinySprites* sprites, Point size, Grid* grid, const char* function)
{
    Point cell = {sprites->frame_w == 0 ? size.x : sprites->frame_w,
                  sprites->frame_h == 0 ? size.y : sprites->frame_h};
    if (!(cell.x >= 1 && cell.x <= size.x && cell.y >= 1 && cell.y <= size.y))
        return log_error(function, "a frame of %g by %g does not fit the texture of %g by %g",
                         cell.x, cell.y, size.x, size.y);
    uint32_t columns = (uint32_t)(size.x / cell.x);
    *grid = (Grid){cell, columns, columns * (uint32_t)(size.y / cell.y)};
    return true;
}

/// Multiplies the bytes of a vertex colour by those of 0xRRGGBBAA.
static uint32_t tint(uint32_t color, uint32_t by)
{
    uint8_t* bytes = (uint8_t*)&color;
    for (size_t i = 0; i < 4; i++)
        bytes[i] = (uint8_t)((bytes[i] * (by >> (24 - 8 * i) & 0xFF) + 127) / 255);
    return color;
}

/// Draws sprites from `first` to before `end`, with all that they may have. False to give up.
static bool draw_each(const SpriteSource* source, const NatinySprites* sprites, Grid grid,
                      uint32_t first, uint32_t end)
{
    uint32_t color = batch_cursor.color;
    GpuValue value = batch_get_value();
    bool drawn = true;
    for (uint32_t i = first; i < end && drawn; i++) {
        float scale = sprites->scale ? sprites->scale[i] : 1;
        float rotation = sprites->rotation ? sprites->rotation[i] : 0;
        float own_value = sprites->value ? sprites->value[i] : 0;
        Point size = {grid.cell.x * scale, grid.cell.y * scale};
        Point place = {sprites->x[i], sprites->y[i]};
        if (!batch_check_finite(place.x + place.y + size.x + size.y + rotation + own_value,
                                source->function) ||
            scale == 0)
            continue;

        uint32_t frame = sprites->frame ? sprites->frame[i] % grid.count : 0;
        uint32_t row = frame / grid.columns;
        Point texel = {(float)(frame - row * grid.columns) * grid.cell.x, (float)row * grid.cell.y};
        SpriteCut cut = sprite_cut(
            source, (Box){texel.x, texel.y, texel.x + grid.cell.x, texel.y + grid.cell.y},
            fabsf(size.x), fabsf(size.y));
        Point corners[4];
        sprite_place(corners, place, box_around((Point){0}, (Point){size.x / 2, size.y / 2}),
                     rotation);
        if (sprites->color)
            batch_cursor.color = tint(color, sprites->color[i]);
        if (sprites->value)
            batch_set_value((GpuValue){own_value, value.y, value.z, value.w});
        drawn = sprite_put(source, &cut, corners, size.x * size.y);
    }
    batch_cursor.color = color;
    batch_set_value(value);
    return drawn;
}

/// Draws a run of sprites that differ only in place, and show their whole texture.
static bool draw_plain(const SpriteSource* source, const float* xs, const float* ys, uint32_t count)
{
    Point size = source->size;
    GpuVertex* quad = batch_reserve_area(batch_bind_sized(source->binding, size.x, size.y), count,
                                         size.x * size.y, source->function);
    if (!quad)
        return false;

    // Each corner is the transformed centre plus or minus one of two half diagonals.
    Transform2D transform = batch_cursor.transform;
    Point falling = transform_direction(&transform, size.x / 2, size.y / 2);
    Point rising = transform_direction(&transform, size.x / 2, -size.y / 2);
    for (uint32_t i = 0; i < count; i++, quad += 4) {
        Point center = transform_point(&transform, xs[i], ys[i]);
        const Point corners[] = {point_subtract(center, falling), point_subtract(center, rising),
                                 point_advance(center, falling, 1),
                                 point_advance(center, rising, 1)};
        batch_put_corners(quad, corners, (Box){0, 0, 1, 1});
    }
    return true;
}

/// Only infinity and NaN do not give 0 when multiplied by it, and that test needs no branch.
static bool all_finite(const float* xs, const float* ys, uint32_t count)
{
    int faults = 0;
    for (uint32_t i = 0; i < count; i++)
        faults |= (xs[i] + ys[i]) * 0 != 0;
    return !faults;
}

void natiny_render_sprites(NatinyTexture texture, const NatinySprites* sprites, uint32_t count)
{
    SpriteSource source;
    Grid grid = {.columns = 1, .count = 1};
    if (!sprite_open(&source, texture, __func__) || count == 0)
        return;
    if (!sprites || !sprites->x || !sprites->y) {
        log_error(__func__, "the sprites, or their x or y, are NULL");
        return;
    }
    if (!find_grid(sprites, source.size, &grid, __func__))
        return;

    bool plain = !sprites->rotation && !sprites->scale && !sprites->color && !sprites->value &&
                 grid.cell.x == source.size.x && grid.cell.y == source.size.y;
    for (uint32_t first = 0, run; first < count; first += run) {
        const float* xs = sprites->x + first;
        const float* ys = sprites->y + first;
        run = MIN(count - first, RUN_LENGTH);
        if (!(plain && all_finite(xs, ys, run)
                  ? draw_plain(&source, xs, ys, run)
                  : draw_each(&source, sprites, grid, first, first + run)))
            return;
    }
}
