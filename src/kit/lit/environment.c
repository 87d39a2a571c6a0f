// Light from a panorama: spherical harmonics for matte surfaces, and a cube map whose levels are
// ever more blurred for shiny ones (Karis, "Real Shading in Unreal Engine 4", 2013).
#include "natiny/lighting.h"

#include "assets/image.h"
#include "base/log.h"
#include "kit/lit/lit.h"

enum {
    PANORAMA_SIDE = 4096, ///< A larger one is halved until it fits.
    SOURCE_SIDE = 512,    ///< The largest that the cube is made from.
    SOURCE_LEVELS = 10,
    CUBE_SIDE = 128,
    CUBE_LEVELS = 6,
    MOST_SAMPLES = 256,
};

static const float pi = 3.14159265F;

/// A panorama in linear floats, and its halves.
typedef struct {
    Image levels[SOURCE_LEVELS];
    int count;
} Source;

// ---- The panorama

static bool make_linear(const Image* given, Image* linear, Error* error)
{
    if (!image_create(linear, given->width, given->height, IMAGE_RGBA32F, error))
        return false;
    float from_byte[256];
    for (int i = 0; i < 256; i++)
        from_byte[i] = natiny_color_to_linear((NatinyColor){(float)i / 255}).r;

    const float most = 65504; // What the textures can hold.
    float* floats = linear->pixels;
    for (size_t i = 0; i < image_size(linear) / sizeof *floats; i++) {
        float value = given->format == IMAGE_RGBA8 ? from_byte[((const uint8_t*)given->pixels)[i]]
                                                   : ((const float*)given->pixels)[i];
        floats[i] = value > 0 ? MIN(value, most) : 0;
    }
    return true;
}

static bool shrink_to(Image* image, uint32_t side, Error* error)
{
    while (MAX(image->width, image->height) > side) {
        Image half;
        if (!image_halve(image, &half, error))
            return false;
        image_free(image);
        *image = half;
    }
    return true;
}

static Vec3 read_pixel(const Image* image, int x, int y)
{
    int width = (int)image->width;
    size_t index =
        (size_t)CLAMP(y, 0, (int)image->height - 1) * image->width + (size_t)((x + width) % width);
    const float* pixel = (const float*)image->pixels + 4 * index;
    return (Vec3){pixel[0], pixel[1], pixel[2]};
}

static Vec3 mix(Vec3 a, Vec3 b, float share)
{
    return vec3_add_scaled(a, vec3_sub(b, a), share);
}

static Vec3 sample_level(const Image* image, float u, float v)
{
    float x = u * (float)image->width + 0.5F; // One too many, to stay above 0.
    float y = v * (float)image->height + 0.5F;
    int right = (int)x;
    int below = (int)y;
    Vec3 upper = mix(read_pixel(image, right - 1, below - 1), read_pixel(image, right, below - 1),
                     x - (float)right);
    Vec3 lower =
        mix(read_pixel(image, right - 1, below), read_pixel(image, right, below), x - (float)right);
    return mix(upper, lower, y - (float)below);
}

/// Returns the level whose pixels are about as large as a solid angle.
static float find_level(const Source* source, float solid_angle)
{
    float pixels = (float)source->levels->width * (float)source->levels->height;
    return CLAMP(0.5F * log2f(solid_angle * pixels / (2 * pi * pi)), 0, (float)source->count - 1);
}

static Vec3 sample(const Source* source, Vec3 direction, float level)
{
    float u = atan2f(direction.x, -direction.z) / (2 * pi) + 0.5F;
    float v = acosf(CLAMP(direction.y, -1, 1)) / pi;
    int finer = (int)level;
    Vec3 light = sample_level(&source->levels[finer], u, v);
    return level > (float)finer
               ? mix(light, sample_level(&source->levels[finer + 1], u, v), level - (float)finer)
               : light;
}

// ---- Matte surfaces

/// The terms are those of light_ambient in shaders/lighting.nsl. Each factor is the square of its
/// harmonic's constant, times what a cosine lobe leaves of that band, times the sphere's 4 pi.
static void find_harmonics(const Source* source, Vec3 harmonics[9])
{
    enum { ROWS = 64, COLUMNS = 2 * ROWS };
    static const float factors[9] = {1, 2, 0.3125F, 2, 2, 3.75F, 3.75F, 3.75F, 0.9375F};
    const Image* image = source->levels;
    while (image->width > COLUMNS)
        image++;

    for (int row = 0; row < ROWS; row++) {
        // Each row stands for a band of the sphere, whose mean height and squared height are exact.
        float top = cosf(pi * (float)row / ROWS);
        float bottom = cosf(pi * (float)(row + 1) / ROWS);
        float y = (top + bottom) / 2;
        float y2 = (top * top + top * bottom + bottom * bottom) / 3;
        Vec3 sums[9] = {{0}};
        for (int column = 0; column < COLUMNS; column++) {
            float u = ((float)column + 0.5F) / COLUMNS;
            float x = sqrtf(1 - y2) * sinf((u - 0.5F) * 2 * pi);
            float z = sqrtf(1 - y2) * -cosf((u - 0.5F) * 2 * pi);
            const float terms[9] = {1, y, 3 * y2 - 1, x, z, x * y, y * z, z * x, x * x - z * z};
            Vec3 light = sample_level(image, u, ((float)row + 0.5F) / ROWS);
            for (size_t i = 0; i < 9; i++)
                sums[i] = vec3_add_scaled(sums[i], light, terms[i]);
        }
        for (size_t i = 0; i < 9; i++)
            harmonics[i] =
                vec3_add_scaled(harmonics[i], sums[i], factors[i] * (top - bottom) / 2 / COLUMNS);
    }
}

// ---- Shiny surfaces

/// Directions about +Z that a GGX surface which faces +Z reflects, each with the level to read.
typedef struct {
    Row samples[MOST_SAMPLES];
    int count;
} Lobe;

/// Each sample reads a level as wide as its share of the lobe, so that few are enough (Colbert and
/// Krivanek, "GPU-Based Importance Sampling", 2007).
static void make_lobe(Lobe* lobe, const Source* source, uint32_t level)
{
    float side = (float)(CUBE_SIDE >> level);
    float least_level = find_level(source, 4 * pi / (6 * side * side));
    lobe->samples[0] = (Row){{0, 0, 1}, least_level};
    lobe->count = level == 0;

    float roughness = (float)level / (CUBE_LEVELS - 1);
    float a2 = roughness * roughness * roughness * roughness;
    int tries = level ? MIN(12 << level, MOST_SAMPLES) : 0;
    for (int i = 0; i < tries; i++) {
        const float golden_angle = 2.39996323F;
        float share = ((float)i + 0.5F) / (float)tries;
        float cosine2 = (1 - share) / (1 + (a2 - 1) * share); // Of the half vector.
        float z = 2 * cosine2 - 1;
        float out = sqrtf(MAX(1 - z * z, 0));
        float spread = cosine2 * (a2 - 1) + 1;
        float density = a2 / (4 * pi * spread * spread);
        if (z > 0)
            lobe->samples[lobe->count++] =
                (Row){{out * cosf(golden_angle * (float)i), out * sinf(golden_angle * (float)i), z},
                      MAX(find_level(source, 2 / (density * (float)tries)), least_level)};
    }
}

static Vec3 gather_lobe(const Source* source, const Lobe* lobe, Vec3 normal)
{
    Vec3 side = vec3_normalize(
        vec3_cross(fabsf(normal.y) < 0.999F ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0}, normal));
    Affine frame = {side, vec3_cross(normal, side), normal};
    Vec3 sum = {0, 0, 0};
    float total = 0;
    for (const Row* each = lobe->samples; each < lobe->samples + lobe->count; each++) {
        sum = vec3_add_scaled(sum, sample(source, affine_direction(&frame, each->xyz), each->w),
                              each->xyz.z);
        total += each->xyz.z;
    }
    return vec3_scale(sum, 1 / total);
}

static void paint_face(const Source* source, const Lobe* lobe, uint32_t face, Image* image)
{
    // Each face's right, down and outward, as every graphics API has them.
    static const Affine faces[6] = {
        {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
        {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
        {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
    };
    float side = (float)image->width;
    Row* pixel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            Vec3 place = {(2 * (float)x + 1) / side - 1, (2 * (float)y + 1) / side - 1, 1};
            *pixel++ = (Row){
                gather_lobe(source, lobe, vec3_normalize(affine_direction(&faces[face], place))),
                1};
        }
    }
}

static bool fill_cube(GpuTexture* cube, const Source* source, Error* error)
{
    Image image;
    if (!image_create(&image, CUBE_SIDE, CUBE_SIDE, IMAGE_RGBA32F, error))
        return false;
    bool filled = true;
    for (uint32_t level = 0; filled && level < CUBE_LEVELS; level++) {
        Lobe lobe;
        make_lobe(&lobe, source, level);
        image.width = image.height = CUBE_SIDE >> level;
        for (uint32_t face = 0; filled && face < 6; face++) {
            paint_face(source, &lobe, face, &image);
            filled =
                gpu_texture_upload_image(cube, &image, image_whole(&image), level, face, error);
        }
    }
    image_free(&image);
    return filled;
}

// ---- Together

/// Whether it succeeds or not, what it has made is left in `source` and `made`.
static bool prepare(const Image* given, Source* source, Surroundings* made, Error* error)
{
    Image* image = source->levels;
    if (!make_linear(given, image, error) ||
        !shrink_to(image, MIN(PANORAMA_SIDE, gpu_get_limits()->texture_side), error))
        return false;
    made->panorama = gpu_texture_create(
        (GpuTextureInfo){image->width, image->height, GPU_FORMAT_RGBA16F, 1, 1}, error);
    if (!made->panorama ||
        !gpu_texture_upload_image(made->panorama, image, image_whole(image), 0, 0, error) ||
        !shrink_to(image, SOURCE_SIDE, error))
        return false;
    for (source->count = 1; MAX(image->width, image->height) > 8; source->count++, image++)
        if (!image_halve(image, image + 1, error))
            return false;

    find_harmonics(source, made->harmonics);
    made->environment = gpu_texture_create(
        (GpuTextureInfo){CUBE_SIDE, CUBE_SIDE, GPU_FORMAT_RGBA16F, CUBE_LEVELS, 1, .cube = true},
        error);
    return made->environment && fill_cube(made->environment, source, error);
}

bool natiny_lighting_set_environment(NatinyImage panorama)
{
    const Image* image = panorama ? image_get(panorama, __func__, 1) : NULL;
    if ((panorama && !image) || !gpu_check_started(__func__))
        return false;

    lit_note_use();
    Surroundings made = surroundings;
    made.environment = made.panorama = NULL;
    memset(made.harmonics, 0, sizeof made.harmonics);
    Source source = {0};
    Error error;
    bool prepared = !image || prepare(image, &source, &made, &error);
    for (size_t i = 0; i < SOURCE_LEVELS; i++)
        image_free(&source.levels[i]);

    const Surroundings* unwanted = prepared ? &surroundings : &made;
    gpu_texture_destroy(unwanted->environment);
    gpu_texture_destroy(unwanted->panorama);
    if (prepared)
        surroundings = made;
    return prepared || log_error(__func__, "%s", error.message);
}
