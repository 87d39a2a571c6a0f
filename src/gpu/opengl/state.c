// Sets up a context of OpenGL 3.3, OpenGL ES 3.0 or WebGL 2.
#include "gpu/opengl/opengl.h"

OpenglFunctions gl;
Opengl opengl;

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

    // Before OpenGL 4.1, naming a missing colour would make it incomplete when it reads a depth.
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, opengl.read_framebuffer);
    gl.DrawBuffers(1, &(GLenum){GL_NONE});

    // These bring OpenGL into line with the other APIs.
    gl.Disable(GL_DITHER);
    if (!opengl.es) {
        gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
        gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
}

static uint32_t get_limit(GLenum name)
{
    GLint limit = 0;
    gl.GetIntegerv(name, &limit);
    return (uint32_t)limit;
}

/// The extensions that let OpenGL ES draw into floats do not promise to multisample them.
static bool multisamples_halves(void)
{
    GLint most = 0;
    if (opengl.draws_halves)
        gl.GetInternalformativ(GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES, 1, &most);
    return most >= 4;
}

bool opengl_prepare(bool es, bool (*has_extension)(const char* name), GpuLimits* limits,
                    Error* error)
{
    opengl = (Opengl){.es = es};
    opengl.last_vertex_provokes = es && !has_extension("GL_WEBGL_provoking_vertex");
    opengl.draws_floats = !es || has_extension("GL_EXT_color_buffer_float");
    opengl.draws_halves = opengl.draws_floats || has_extension("GL_EXT_color_buffer_half_float");
    set_lasting_state();

    *limits = (GpuLimits){
        .texture_side = MIN(get_limit(GL_MAX_TEXTURE_SIZE), get_limit(GL_MAX_RENDERBUFFER_SIZE)),
        // A driver rounds 2 up to 4 if it must, so only counts from 4 on are certain to be exact.
        // On ES, the most may not hold for every format.
        .sample_counts = get_limit(GL_MAX_SAMPLES) >= 8 && !es ? 4 | 8 : 4,
        .float32_filter = !es || has_extension("GL_OES_texture_float_linear"),
        .float32_blend = !es || has_extension("GL_EXT_float_blend"),
        .float32_single_sample = es,
        .float16_single_sample = es && !multisamples_halves(),
        .wireframe = !es,
    };
    return opengl_prepare_showing(error) && opengl_check(error);
}
