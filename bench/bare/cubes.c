// The cubes workload with no engine: one uniform and one OpenGL draw for each cube. It prints the
// milliseconds a frame and the red in the last one.
#include "../scene.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

#include <math.h>
#include <stdio.h>

static void add_stage(GLuint program, GLenum kind, const char* text)
{
    GLuint stage = glCreateShader(kind);
    glShaderSource(stage, 1, &text, NULL);
    glCompileShader(stage);
    glAttachShader(program, stage);
}

static GLint use_program(void)
{
    GLuint program = glCreateProgram();
    add_stage(program, GL_VERTEX_SHADER,
              "#version 330\nlayout(location = 0) in vec3 position; uniform mat4 matrix;\n"
              "void main() { gl_Position = matrix * vec4(position, 1.0); }");
    add_stage(program, GL_FRAGMENT_SHADER,
              "#version 330\nout vec4 color; void main() { color = vec4(1.0); }");
    glLinkProgram(program);
    glUseProgram(program);
    return glGetUniformLocation(program, "matrix");
}

static void use_cube(void)
{
    static const uint16_t indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    float corners[8][3];
    for (int i = 0; i < 8; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = i >> axis & 1 ? 0.5F : -0.5F;

    GLuint array;
    GLuint buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
}

static void draw(GLint uniform, int frame)
{
    // The projection, for 60 degrees and distances from 1 to 1,000, is multiplied out by hand.
    const float fy = 1.7320508F;
    const float fx = fy * HEIGHT / WIDTH;
    const float fz = -1001.0F / 999;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < CUBES; i++) {
        float angle = cube_degrees(i, frame) * 0.017453292F;
        float s = sinf(angle);
        float c = cosf(angle);
        const float matrix[4][4] = {
            {fx * c, 0, -fz * s, s},
            {0, fy, 0, 0},
            {fx * s, 0, fz * c, -c},
            {fx * cube_x(i), fy * cube_y(i), -fz * CUBE_DISTANCE - 2000.0F / 999, CUBE_DISTANCE},
        };
        glUniformMatrix4fv(uniform, 1, GL_FALSE, matrix[0]);
        glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL);
    }
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window = SDL_CreateWindow("cubes", WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window))
        return 1;
    SDL_GL_SetSwapInterval(0);
    GLint uniform = use_program();
    use_cube();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    int timed = get_timed_frames();
    Uint64 start = 0;
    for (int frame = 0; frame < SKIPPED + timed; frame++) {
        start = frame == SKIPPED ? SDL_GetTicksNS() : start;
        SDL_PumpEvents();
        draw(uniform, frame + 1);
        SDL_GL_SwapWindow(window);
    }
    double elapsed = (double)(SDL_GetTicksNS() - start) / 1e6;

    static uint8_t pixels[WIDTH * HEIGHT * 4];
    draw(uniform, SKIPPED + timed);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    printf("%f %f\n", elapsed / timed, sum_red(pixels));
    SDL_Quit();
    return 0;
}
