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

    // These bring OpenGL into line with the other APIs.
    gl.Disable(GL_DITHER);
    if (!opengl.es) {
        gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
        gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
}

bool opengl_prepare(bool es, bool (*has_extension)(const char* name), GpuLimits* limits,
                    Error* error)
{
    opengl = (Opengl){.es = es};
    set_lasting_state();

    GLint side = 0;
    GLint samples = 0;
    gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    gl.GetIntegerv(GL_MAX_SAMPLES, &samples);
    *limits = (GpuLimits){
        .texture_side = (uint32_t)side,
        // A driver rounds 2 up to 4 if it must, so only counts from 4 on are certain to be exact.
        // On ES, the most may not hold for every format.
        .sample_counts = samples >= 8 && !es ? 4 | 8 : 4,
        .float32_filter = !es || has_extension("GL_OES_texture_float_linear"),
        .float32_blend = !es || has_extension("GL_EXT_float_blend"),
        .float32_single_sample = es,
        .wireframe = !es,
    };
    opengl.last_vertex_provokes = es && !has_extension("GL_WEBGL_provoking_vertex");
    opengl.draws_floats = !es || has_extension("GL_EXT_color_buffer_float");
    opengl.draws_halves = opengl.draws_floats || has_extension("GL_EXT_color_buffer_half_float");
    return opengl_prepare_showing(error) && opengl_check(error);
}
