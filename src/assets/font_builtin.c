// The built-in font. It has a file of its own so that only a game that uses it carries its bytes.
#include "assets/font.h"

#include "natiny/font.h"

extern const unsigned char font_builtin_file[];
extern const size_t font_builtin_file_size;

NatinyFont natiny_font_create_builtin(float size)
{
    if (!gpu_check_started(__func__))
        return 0;
    return font_create(font_builtin_file, font_builtin_file_size, "the built-in font", size,
                       __func__);
}
