// The files that any shader can have with #include <name>.
#include "assets/shader.h"

#include <string.h>

extern const unsigned char color_shader_source[], lighting_shader_source[];

bool shader_is_library(const char* path)
{
    return strncmp(path, NSL_LIBRARY, strlen(NSL_LIBRARY)) == 0;
}

bool shader_read_library(const char* path, Buffer* contents, Error* error)
{
    const char* name = path + strlen(NSL_LIBRARY);
    if (strcmp(name, "color.nsl") == 0)
        buffer_print(contents, (const char*)color_shader_source);
    else if (strcmp(name, "lighting.nsl") == 0)
        buffer_print(contents, (const char*)lighting_shader_source);
    else
        return error_set(error,
                         "the engine has no <%s>, only <color.nsl> and <lighting.nsl>; a file of "
                         "your own goes in double quotes",
                         name);
    return true;
}
