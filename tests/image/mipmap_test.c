// Halving, against the definition of a box filter.
#include "image/image.h"
#include "support/test.h"

#include <math.h>

static Error error;

static double get_channel(const Image* image, size_t x, size_t y, size_t channel)
{
    size_t index = 4 * (y * image->width + x) + channel;
    if (image->format == IMAGE_RGBA8)
        return ((uint8_t*)image->pixels)[index];
    return ((float*)image->pixels)[index];
}

/// Cuts each old pixel into as many parts as the half has pixels. A new one covers whole parts.
static double find_mean(const Image* image, const Image* half, size_t x, size_t y, size_t channel)
{
    double sum = 0;
    for (size_t row = y * image->height; row < (y + 1) * image->height; row++)
        for (size_t column = x * image->width; column < (x + 1) * image->width; column++)
            sum += get_channel(image, column / half->width, row / half->height, channel);
    return sum / image->width / image->height;
}

static void check(uint32_t width, uint32_t height, ImageFormat format, uint64_t* seed)
{
    Image image;
    Image half;
    assert_true(image_create(&image, width, height, format, &error));
    for (size_t i = 0; i < (size_t)width * height * 4; i++) {
        if (format == IMAGE_RGBA8)
            ((uint8_t*)image.pixels)[i] = (uint8_t)random_next(seed);
        else
            ((float*)image.pixels)[i] = (float)random_below(seed, 10000) / 32;
    }
    assert_true(image_halve(&image, &half, &error));
    assert_int_equal(half.width, MAX(width / 2, 1));
    assert_int_equal(half.height, MAX(height / 2, 1));

    for (size_t i = 0; i < (size_t)half.width * half.height * 4; i++) {
        size_t x = i / 4 % half.width;
        size_t y = i / 4 / half.width;
        double got = get_channel(&half, x, y, i % 4);
        double mean = find_mean(&image, &half, x, y, i % 4);
        if (fabs(got - mean) > (format == IMAGE_RGBA8 ? 0.501 : 0.001))
            fail_msg("%u x %u: (%zu, %zu) is %g, not %g", width, height, x, y, got, mean);
    }
    image_free(&image);
    image_free(&half);
}

TEST(each_pixel_is_the_mean_of_what_it_covers)
{
    uint64_t seed = 17;
    for (ImageFormat format = IMAGE_RGBA8; format <= IMAGE_RGBA32F; format++) {
        for (uint32_t width = 1; width <= 12; width++)
            for (uint32_t height = 1; height <= 12; height++)
                check(width, height, format, &seed);
        check(256, 1, format, &seed);
        check(3, 255, format, &seed);
    }
}

TEST(white_stays_white_down_to_one_pixel)
{
    Image image;
    assert_true(image_create(&image, 1023, 77, IMAGE_RGBA8, &error));
    memset(image.pixels, 0xFF, image_size(&image));
    while (image.width > 1) {
        Image half;
        assert_true(image_halve(&image, &half, &error));
        image_free(&image);
        image = half;
    }
    assert_memory_equal(image.pixels, "\xFF\xFF\xFF\xFF", 4);
    image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_is_the_mean_of_what_it_covers),
        cmocka_unit_test(white_stays_white_down_to_one_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
