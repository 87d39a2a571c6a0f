// Sends standard output and standard error to the system's log, on a phone, where nobody sees them.
// For log.c alone, which every program links.
#pragma once

#if defined(__APPLE__)
#include <TargetConditionals.h>
#endif

#if defined(__ANDROID__) || (defined(__APPLE__) && TARGET_OS_IOS)

#include <stdio.h>
#include <unistd.h>

#if defined(__ANDROID__)
#include <android/log.h>
#else
#include <os/log.h>
#endif

static int write_to_system(void* stream, const char* text, int size)
{
    int length = size > 0 && text[size - 1] == '\n' ? size - 1 : size;
#if defined(__ANDROID__)
    int priority = fileno(stream) == STDERR_FILENO ? ANDROID_LOG_WARN : ANDROID_LOG_INFO;
    __android_log_print(priority, "natiny", "%.*s", length, text);
#else
    os_log(OS_LOG_DEFAULT, "%{public}.*s", length, text);
    (void)!write(fileno(stream), text, (size_t)size); // A Mac that launched the app shows this.
#endif
    return size;
}

static FILE* divert(FILE* stream)
{
    FILE* diverted = funopen(stream, NULL, write_to_system, NULL, NULL);
    if (diverted)
        setvbuf(diverted, NULL, _IOLBF, BUFSIZ);
    return diverted ? diverted : stream;
}

__attribute__((constructor)) static void use_system_log(void)
{
    stdout = divert(stdout);
    stderr = divert(stderr);
}

#endif
