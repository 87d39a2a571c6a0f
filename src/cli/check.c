// `natiny check`: compiles shaders without a GPU, and can print what a backend would be given.
#include "cli/cli.h"

#include "assets/shader.h"
#include "base/array.h"
#include "nsl/nsl.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { UNSET = -1 };

typedef struct {
    ARRAY(const char*) paths;
    int target; ///< An NslTarget, or UNSET to print no code.
    int stage;  ///< An NslStage, or UNSET for both.
} Request;

static const char* const target_names[NSL_TARGET_COUNT] = {
    [NSL_TARGET_SPIRV] = "spirv", [NSL_TARGET_GLSL] = "glsl", [NSL_TARGET_GLSL_ES] = "glsl-es",
    [NSL_TARGET_HLSL] = "hlsl",   [NSL_TARGET_MSL] = "msl",   [NSL_TARGET_WGSL] = "wgsl",
};

static const char* const stage_names[NSL_STAGE_COUNT] = {
    [NSL_STAGE_VERTEX] = "vertex",
    [NSL_STAGE_FRAGMENT] = "fragment",
};

static int find_name(const char* name, const char* const* names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    return UNSET;
}

static int read_request_word(CommandLine* line, Request* request)
{
    const char* value;
    if (cli_take_option(line, "--emit", &value)) {
        request->target = find_name(value, target_names, NSL_TARGET_COUNT);
        if (request->target == UNSET)
            return cli_fail(CLI_MISUSE,
                            "--emit takes spirv, glsl, glsl-es, hlsl, msl or wgsl, not \"%s\"",
                            value);
    } else if (cli_take_option(line, "--stage", &value)) {
        request->stage = find_name(value, stage_names, NSL_STAGE_COUNT);
        if (request->stage == UNSET)
            return cli_fail(CLI_MISUSE, "--stage takes vertex or fragment, not \"%s\"", value);
    } else if (cli_at_option(line)) {
        return cli_fail(CLI_MISUSE, "check has no option %s", line->words[line->next]);
    } else if (!array_push(&request->paths, line->words[line->next++])) {
        return cli_fail(CLI_FAILURE, "out of memory");
    }
    return CLI_SUCCESS;
}

static int read_request(CommandLine* line, Request* request)
{
    while (line->next < line->count) {
        int status = read_request_word(line, request);
        if (status != CLI_SUCCESS)
            return status;
    }
    if (request->paths.count == 0)
        return cli_fail(CLI_MISUSE, "check needs a file");
    if (request->stage != UNSET && request->target == UNSET)
        return cli_fail(CLI_MISUSE, "--stage needs --emit");
    if (request->target == NSL_TARGET_SPIRV &&
        (request->stage == UNSET || request->paths.count > 1))
        return cli_fail(CLI_MISUSE, "SPIR-V is binary, so --emit spirv needs --stage and one file");
    return CLI_SUCCESS;
}

static bool read_include(const char* path, Buffer* contents, void* userdata, Error* error)
{
    (void)userdata;
    return shader_is_library(path) ? shader_read_library(path, contents, error)
                                   : file_read(path, contents, error);
}

/// Returns the program, or NULL after printing why there is none.
static NslProgram* compile_file(const char* path)
{
    Buffer text = {0};
    Buffer diagnostics = {0};
    Error error;
    NslProgram* program = NULL;

    if (cli_ends_with(path, ".lua") || file_get_kind(path) == FILE_FOLDER) {
        cli_fail(CLI_FAILURE,
                 "\"%s\" is not a shader; to try a game, run it with --headless --frames 60", path);
    } else if (file_read(path, &text, &error)) {
        NslSource source = {
            .name = path, .text = buffer_text(&text), .size = text.size, .read = read_include};
        program = nsl_compile(&source, &diagnostics);
        if (diagnostics.size > 0) {
            bool ended = diagnostics.data[diagnostics.size - 1] == '\n';
            fprintf(stderr, "%s%s", diagnostics.data, ended ? "" : "\n");
        } else if (!program) {
            cli_fail(CLI_FAILURE, "\"%s\": out of memory", path);
        }
    } else {
        cli_fail(CLI_FAILURE, "%s", error.message);
    }
    buffer_free(&diagnostics);
    buffer_free(&text);
    return program;
}

static int print_code(const NslProgram* program, const char* path, const Request* request)
{
    bool several = request->stage == UNSET || request->paths.count > 1;
    Buffer code = {0};
    bool emitted = true;
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        if (request->stage != UNSET && request->stage != stage)
            continue;
        if (several)
            buffer_printf(&code, "// %s, %s stage\n", path, stage_names[stage]);
        emitted = emitted && nsl_emit(program, request->target, stage, &code);
    }

    int status = CLI_SUCCESS;
    if (!emitted || code.failed)
        status = cli_fail(CLI_FAILURE, "\"%s\": out of memory", path);
    else if (fwrite(buffer_text(&code), 1, code.size, stdout) != code.size || fflush(stdout) != 0)
        status = cli_fail(CLI_FAILURE, "the code of \"%s\" could not be written: %s", path,
                          strerror(errno));
    buffer_free(&code);
    return status;
}

static int check_files(const Request* request)
{
    int status = CLI_SUCCESS;
    for (size_t i = 0; i < request->paths.count; i++) {
        const char* path = request->paths.items[i];
        NslProgram* program = compile_file(path);
        if (!program) {
            status = CLI_FAILURE;
            continue;
        }
        if (request->target != UNSET && print_code(program, path, request) != CLI_SUCCESS)
            status = CLI_FAILURE;
        nsl_free(program);
    }
    return status;
}

int cli_check(CommandLine* line)
{
    Request request = {.target = UNSET, .stage = UNSET};
    int status = read_request(line, &request);
    if (status == CLI_SUCCESS)
        status = check_files(&request);
    array_free(&request.paths);
    return status;
}
