// The OpenGL 3.3 backend: its context, its windows and its pacing.
#include "gpu/opengl/opengl.h"

#include <SDL3/SDL_error.h>

OpenglFunctions gl;
Opengl opengl;

static bool load_functions(Error* error)
{
#define LOAD(Result, name, ...)                                                  \
    gl.name = (Result(APIENTRY*)(__VA_ARGS__))SDL_GL_GetProcAddress("gl" #name); \
    missing = gl.name ? missing : "gl" #name;

    const char* missing = NULL;
    OPENGL_FUNCTIONS(LOAD)
#undef LOAD
    return !missing || error_set(error, "the driver lacks %s", missing);
}

static bool create_context(Error* error)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    // A window only ever receives a finished picture.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);

    opengl.hidden_window = SDL_CreateWindow("", 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    opengl.context = opengl.hidden_window ? SDL_GL_CreateContext(opengl.hidden_window) : NULL;
    return opengl.context ||
           error_set(error, "no driver for OpenGL 3.3 was found (%s)", SDL_GetError());
}

static void set_lasting_state(void)
{
    GLuint vertex_array;
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    gl.GenBuffers(1, &opengl.uniform_buffer);
    gl.GenFramebuffers(1, &opengl.pass_framebuffer);
    gl.GenFramebuffers(1, &opengl.read_framebuffer);
    gl.GenFramebuffers(1, &opengl.write_framebuffer);
    opengl.draw_buffers = 1;

    // These bring OpenGL into line with the other APIs.
    gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl.Disable(GL_DITHER);
}

static bool start(GpuOptions options, GpuLimits* limits, Error* error)
{
    opengl = (Opengl){.options = options};
    if (!create_context(error) || !load_functions(error))
        return false;
    set_lasting_state();
    opengl_labels_start();

    GLint side = 0;
    GLint samples = 0;
    gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    gl.GetIntegerv(GL_MAX_SAMPLES, &samples);
    // A driver rounds 2 up to 4 if it must, so only counts from 4 on are certain to be exact.
    *limits = (GpuLimits){(uint32_t)side, samples >= 8 ? 4 | 8 : 4, true, true, true};
    const char* name = (const char*)gl.GetString(GL_RENDERER);
    SDL_strlcpy(limits->device_name, name ? name : "", sizeof limits->device_name);
    return opengl_check(error);
}

static void stop(void)
{
    if (opengl.context) { // Its objects go with it.
        SDL_GL_MakeCurrent(opengl.hidden_window, opengl.context);
        SDL_GL_DestroyContext(opengl.context);
    }
    if (opengl.hidden_window)
        SDL_DestroyWindow(opengl.hidden_window);
    opengl = (Opengl){0};
}

static bool window_attach(PlatformWindow* window, Error* error)
{
    return SDL_GL_MakeCurrent(platform_window_get_native(window), opengl.context) ||
           error_set(error, "OpenGL cannot draw to the window: %s", SDL_GetError());
}

static void window_detach(PlatformWindow* window)
{
    if (SDL_GL_GetCurrentWindow() == platform_window_get_native(window))
        SDL_GL_MakeCurrent(opengl.hidden_window, opengl.context);
    opengl.paced_window = NULL;
}

static void present(const GpuPresent* shown, bool paced)
{
    SDL_Window* window = platform_window_get_native(shown->window);
    if (!SDL_GL_MakeCurrent(window, opengl.context))
        return;

    int interval = paced && shown->vsync && opengl.options.vsync;
    if (window != opengl.paced_window || interval != opengl.swap_interval)
        SDL_GL_SetSwapInterval(interval);
    opengl.paced_window = window;
    opengl.swap_interval = interval;

    // A window's row 0 is its bottom, where a texture's is its top.
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    GpuRect area = gpu_present_area(shown, (uint32_t)width, (uint32_t)height);
    if (area.width != width || area.height != height) {
        gl.Disable(GL_SCISSOR_TEST);
        gl.ClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
    }
    opengl_blit(shown->texture, (GpuRect){area.x, height - area.y, area.width, -area.height},
                shown->nearest);
    SDL_GL_SwapWindow(window);
}

static bool submit(uint32_t slot, Error* error)
{
    opengl.fences[slot] = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);

    GLsync* next = &opengl.fences[(slot + 1) % GPU_FRAME_SLOTS];
    if (*next) {
        const GLuint64 second = 1000000000;
        while (gl.ClientWaitSync(*next, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED)
            continue;
        gl.DeleteSync(*next);
        *next = NULL;
    }
    return !opengl.options.validate || opengl_check(error);
}

const GpuBackend gpu_backend_opengl = {
    .language = NSL_TARGET_GLSL,
    .opengl = true,
    .start = start,
    .stop = stop,
    .window_attach = window_attach,
    .window_detach = window_detach,
    .texture_create = opengl_texture_create,
    .texture_destroy = opengl_texture_destroy,
    .texture_upload = opengl_texture_upload,
    .texture_read = opengl_texture_read,
    .shader_create = opengl_shader_create,
    .shader_destroy = opengl_shader_destroy,
    .buffer_create = opengl_buffer_create,
    .buffer_destroy = opengl_buffer_destroy,
    .buffer_upload = opengl_buffer_upload,
    .block_map = opengl_block_map,
    .begin = opengl_begin,
    .pass_begin = opengl_pass_begin,
    .draw = opengl_draw,
    .pass_end = opengl_pass_end,
    .present = present,
    .submit = submit,
    .texture_label = opengl_texture_label,
    .buffer_label = opengl_buffer_label,
    .group = opengl_group,
};
