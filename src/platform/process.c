// Runs other programs, with SDL.
#include "platform/process.h"

#include <SDL3/SDL_process.h>

#include <stdlib.h>

enum { NOT_FOUND_STATUS = 127 }; ///< Where the C library cannot tell at once.

const char* process_get_variable(const char* name)
{
    const char* value = getenv(name);
    return value && *value ? value : NULL;
}

static SDL_Process* start(const char* const* words, bool with_errors)
{
    SDL_PropertiesID options = SDL_CreateProperties();
    SDL_Environment* environment = SDL_CreateEnvironment(true); // SDL's own copy may be stale.
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void*)words);
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ENVIRONMENT_POINTER, environment);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetBooleanProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, with_errors);
    SDL_Process* process = SDL_CreateProcessWithProperties(options);
    SDL_DestroyEnvironment(environment);
    SDL_DestroyProperties(options);
    return process;
}

ProcessResult process_run(const char* const* words, Buffer* output, Error* error)
{
    SDL_Process* process = start(words, !output);
    size_t size = 0;
    int status = NOT_FOUND_STATUS;
    char* text = process ? SDL_ReadProcess(process, &size, &status) : NULL;
    SDL_DestroyProcess(process);
    if (output)
        buffer_append(output, text, size);
    while (size > 0 && SDL_isspace(text[size - 1]))
        size--;
    if (status == NOT_FOUND_STATUS)
        error_set(error, "%s was not found", words[0]);
    else if (status != 0)
        error_set(error, "%s failed: %.*s", words[0], (int)size, text ? text : "");
    SDL_free(text);
    return status == 0                  ? PROCESS_SUCCEEDED
           : status == NOT_FOUND_STATUS ? PROCESS_MISSING
                                        : PROCESS_FAILED;
}
