// Crash handlers and report files. After a crash the heap may be damaged, so nothing here uses it.
#include "platform/crash.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(_WIN32)
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#if defined(__GLIBC__) || defined(__APPLE__)
#include <execinfo.h>
#endif

enum { PATH_SIZE = 4096, DEEPEST_BACKTRACE = 62 };

static struct {
    void (*report)(const char* cause);
    char path[PATH_SIZE];
    int file;
} crash = {.file = -1};

static bool write_all(int file, const char* text)
{
    for (size_t left = strlen(text); left > 0;) {
        ptrdiff_t written = write(file, text, (unsigned)left);
        if (written <= 0)
            return false;
        text += written;
        left -= (size_t)written;
    }
    return true;
}

/// Returns a number's digits, which it puts at the end of `space`.
static const char* spell(uint64_t number, unsigned base, char space[24])
{
    char* digit = &space[23];
    *digit = '\0';
    do
        *--digit = "0123456789abcdef"[number % base];
    while (number /= base);
    return digit;
}

static void report_once(const char* cause)
{
    void (*report)(const char*) = crash.report;
    crash.report = NULL;
    if (report)
        report(cause);
}

// ---- Each system

#if defined(_WIN32)

static LPTOP_LEVEL_EXCEPTION_FILTER earlier_filter;

static LONG WINAPI filter(EXCEPTION_POINTERS* exception)
{
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    report_once(code == EXCEPTION_ACCESS_VIOLATION ? "a bad memory access"
                : code == EXCEPTION_STACK_OVERFLOW ? "a stack overflow"
                                                   : "an unhandled exception");
    return earlier_filter ? earlier_filter(exception) : EXCEPTION_CONTINUE_SEARCH;
}

static void handle_abort(int number)
{
    (void)number;
    report_once("a call to abort");
}

static void install(void)
{
    SetThreadStackGuarantee(&(ULONG){64 << 10});
    earlier_filter = SetUnhandledExceptionFilter(filter);
    signal(SIGABRT, handle_abort);
}

static int create(const char* path)
{
    static wchar_t wide[PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_SIZE))
        return -1;
    return _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_TEXT, _S_IREAD | _S_IWRITE);
}

static const char* find_temporary_folder(void)
{
    static wchar_t wide[MAX_PATH + 1];
    static char folder[PATH_SIZE];
    GetTempPathW(MAX_PATH + 1, wide);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, folder, PATH_SIZE, NULL, NULL);
    return folder;
}

void crash_write_backtrace(void)
{
    void* calls[DEEPEST_BACKTRACE];
    char space[24];
    crash_write("The program is at 0x");
    crash_write(spell((uintptr_t)GetModuleHandleW(NULL), 16, space));
    for (int i = 0, count = CaptureStackBackTrace(0, DEEPEST_BACKTRACE, calls, NULL); i < count;
         i++) {
        crash_write("\n0x");
        crash_write(spell((uintptr_t)calls[i], 16, space));
    }
    crash_write("\n");
}

#else

static struct {
    int number;
    const char* cause;
    struct sigaction earlier;
} signals[] = {
    {SIGSEGV, "a bad memory access (SIGSEGV)"},  {SIGBUS, "a bad memory access (SIGBUS)"},
    {SIGILL, "an illegal instruction (SIGILL)"}, {SIGFPE, "an arithmetic fault (SIGFPE)"},
    {SIGABRT, "a call to abort (SIGABRT)"},
};

static void handle(int number)
{
    const char* cause = "";
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i].number, &signals[i].earlier, NULL);
        cause = signals[i].number == number ? signals[i].cause : cause;
    }
    alarm(5); // A backtrace may wait for a lock that the crash left held.
    report_once(cause);
    alarm(0);
    raise(number); // It is delivered once this returns, so a debugger sees the place of the crash.
}

static void install(void)
{
#if !defined(__EMSCRIPTEN__)
    static char spare_stack[128 << 10]; // For when the crash is that the real one ran out.
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
#endif
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i].number, &action, &signals[i].earlier);
}

static int create(const char* path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static const char* find_temporary_folder(void)
{
    const char* folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

void crash_write_backtrace(void)
{
#if defined(__GLIBC__) || defined(__APPLE__)
    void* calls[DEEPEST_BACKTRACE];
    backtrace_symbols_fd(calls, backtrace(calls, DEEPEST_BACKTRACE), crash.file);
#else
    crash_write("This system does not tell.\n");
#endif
}

#endif

// ---- All of them

void crash_catch(void (*report)(const char* cause))
{
    if (!crash.report)
        install();
    crash.report = report;
}

static bool open_in(const char* folder, uint64_t number, const char* start)
{
    char space[24];
    const char* parts[] = {folder, "/natiny-crash-", spell(number, 10, space), ".txt"};
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        size_t length = strlen(parts[i]);
        if (used + length >= PATH_SIZE)
            return false;
        memcpy(crash.path + used, parts[i], length + 1);
        used += length;
    }
    crash.file = create(crash.path);
    if (crash.file < 0)
        return false;
    if (write_all(crash.file, start))
        return true;
    crash_close_report(); // A full disk may still have room for an empty file.
    unlink(crash.path);
    return false;
}

const char* crash_open_report(const char* folder, const char* start)
{
#if defined(__EMSCRIPTEN__)
    return NULL; // A page has no disk to leave a report on.
#endif
    enum { TRIES = 16 }; // Several programs may crash within a second.
    uint64_t now = (uint64_t)time(NULL);
    for (unsigned i = 0; i < 2 * TRIES; i++)
        if (open_in(i < TRIES ? folder : find_temporary_folder(), now + i % TRIES, start))
            return crash.path;
    return NULL;
}

void crash_write(const char* text)
{
    write_all(crash.file, text);
}

void crash_close_report(void)
{
    close(crash.file);
    crash.file = -1;
}

bool crash_may_have_display(void)
{
#if defined(__linux__) && !defined(__ANDROID__)
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
#else
    return true;
#endif
}

void crash_print(const char* text)
{
    write_all(2, text);
}
