// Fuzzes the image decoders and the reader of animated GIF files.
#include "fuzz/fuzz.h"

#include "image/animation.h"
#include "image/samples.h"

static void check_image(const Image* image)
{
    float color[4];
    assert_true(image_check_size(image->width, image->height, &(Error){0}));
    image_get_pixel(image, image->width - 1, image->height - 1, color);
}

static void run(const uint8_t* bytes, size_t size)
{
    Image image;
    Error error = {0};
    if (fuzz_check_outcome(image_decode(&image, bytes, size, &error), &error))
        check_image(&image);
    image_free(&image);

    ImageAnimation animation;
    if (!image_is_gif(bytes, size) ||
        !fuzz_check_outcome(image_decode_animation(&animation, bytes, size, &error), &error))
        return;
    check_image(&animation.atlas);
    assert_in_range(animation.frame_count, 1,
                    animation.atlas.width / animation.width *
                        (animation.atlas.height / animation.height));
    for (uint32_t i = 0; i < animation.frame_count; i++)
        assert_true(animation.seconds[i] > 0);
    image_free_animation(&animation);
}

static void add_sample(const char* options, const char* format)
{
    Buffer small = {0};
    buffer_printf(&small, "-sample 9x6! %s", options);
    Buffer file = sample_make(&(Sample){small.data, format});
    fuzz_add_seed(file.data, file.size);
    buffer_free(&file);
    buffer_free(&small);
}

static void make_seeds(void)
{
    // PNG and JPEG go straight to libraries, which are not instrumented.
    for (const Sample* sample = samples; sample < samples + sample_count; sample++)
        if (!strstr(sample->format, "png") && !strstr(sample->format, "jpeg"))
            add_sample(sample->options, sample->format);
    add_sample("-colors 8 -dispose previous -delay 5 -page +2+1 -size 3x2 xc:red "
               "-dispose background -page +1+3 xc:blue -dispose none xc:none -loop 3",
               "gif");
}

const Fuzzer fuzz_image = {"image", run, make_seeds};
