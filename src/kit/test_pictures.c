// Compares pictures, for games' own tests.
#include "natiny/test.h"

#include "assets/image.h"
#include "base/log.h"
#include "natiny/image.h"
#include "natiny/window.h"
#include "platform/file.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint32_t count;
    uint32_t x, y; ///< Of the first.
} Differences;

static float get_channel(const Image* image, size_t index)
{
    return image->format == IMAGE_RGBA8 ? (float)((const uint8_t*)image->pixels)[index] / 255
                                        : ((const float*)image->pixels)[index];
}

/// The images have one size.
static Differences compare(const Image* first, const Image* second, float tolerance)
{
    // A tolerance of 2/255 must let through a difference of 2/255, however both were rounded.
    float limit = tolerance > 0 ? tolerance + 1e-6F : 0;
    Differences found = {0};
    for (uint32_t pixel = 0; pixel < first->width * first->height; pixel++) {
        bool same = true;
        for (size_t i = 4 * (size_t)pixel; i < 4 * (size_t)pixel + 4; i++)
            same &= fabsf(get_channel(first, i) - get_channel(second, i)) <= limit;
        if (!same && found.count++ == 0)
            found = (Differences){1, pixel % first->width, pixel / first->width};
    }
    return found;
}

static bool check_tolerance(float tolerance, const char* function)
{
    return (tolerance >= 0 && tolerance <= 1) ||
           log_error(function, "the tolerance is %g; it must be from 0 to 1", tolerance);
}

int natiny_test_compare_images(NatinyImage first, NatinyImage second, float tolerance)
{
    const Image* one = image_get(first, __func__, 1);
    const Image* other = one ? image_get(second, __func__, 2) : NULL;
    if (!other || !check_tolerance(tolerance, __func__) || one->width != other->width ||
        one->height != other->height)
        return -1;
    return (int)compare(one, other, tolerance).count;
}

static bool load(const char* path, Image* image, Error* error)
{
    Buffer file = {0};
    bool loaded = file_read(path, &file, error) &&
                  (image_decode(image, (const uint8_t*)file.data, file.size, error) ||
                   error_set(error, "\"%s\": %s", path, error->message));
    buffer_free(&file);
    return loaded;
}

static bool matches(const Image* seen, const char* path, float tolerance, uint32_t allowed,
                    Error* error)
{
    Image expected = {0};
    bool same = load(path, &expected, error);
    if (same && (seen->width != expected.width || seen->height != expected.height))
        same = error_set(error, "the window is %u by %u, and \"%s\" is %u by %u", seen->width,
                         seen->height, path, expected.width, expected.height);
    Differences found = same ? compare(seen, &expected, tolerance) : (Differences){0};
    if (found.count > allowed)
        same = error_set(error, "%u pixels differ from \"%s\", the first at (%u, %u)", found.count,
                         path, found.x, found.y);
    image_free(&expected);
    return same;
}

/// Adds to `error` where the picture went.
static void save_beside(const Image* seen, const char* path, Error* error)
{
    const char* dot = strrchr(path, '.');
    Buffer name = {0};
    buffer_append(&name, path, dot && !strpbrk(dot, "/\\") ? (size_t)(dot - path) : strlen(path));
    buffer_print(&name, ".new.png");

    Buffer png = {0};
    Error cause;
    if ((!name.failed || error_out_of_memory(&cause)) && image_encode_png(seen, &png, &cause) &&
        file_make_parent(name.data, &cause) && file_write(name.data, png.data, png.size, &cause))
        error_set(error, "%s; what was drawn is in \"%s\"", error->message, name.data);
    else
        error_set(error, "%s; what was drawn was not saved: %s", error->message, cause.message);
    buffer_free(&png);
    buffer_free(&name);
}

bool natiny_test_expect_picture(const char* path, float tolerance, uint32_t allowed)
{
    NatinyWindow window = natiny_test_get_window();
    if (!path || !window)
        return log_error(__func__, path ? "no window is open" : "the path is NULL");
    NatinyImage handle =
        check_tolerance(tolerance, __func__) ? natiny_window_read_pixels(window) : 0;
    if (!handle)
        return false;

    const Image* seen = image_get(handle, __func__, 1);
    for (size_t alpha = 3; alpha < image_size(seen); alpha += 4) // As on the screen.
        ((uint8_t*)seen->pixels)[alpha] = 255;
    Error error;
    bool same = matches(seen, path, tolerance, allowed, &error);
    if (!same)
        save_beside(seen, path, &error);
    natiny_image_destroy(handle);
    return same || log_error(__func__, "%s", error.message);
}
