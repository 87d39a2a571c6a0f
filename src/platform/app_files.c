// Finds an app's list of files, and answers for them.
#include "platform/app_files.h"

#include <SDL3/SDL.h>

#include <string.h>

#if defined(_WIN32)
#include <direct.h>
#else
#include <unistd.h>
#endif

enum { LONGEST_PATH = 1024 };

/// It lasts as long as the process.
static struct {
    SDL_InitState state;
    char home[LONGEST_PATH];
    char store[LONGEST_PATH]; ///< What comes before a name for SDL to open it.
    char* index;
    size_t first, end; ///< Of its entries.
} app;

/// Returns the name of the entry at `*cursor` and steps past it, or NULL at the end.
static const char* next_entry(size_t* cursor, uint64_t* size)
{
    *cursor = MAX(*cursor, app.first);
    if (*cursor >= app.end)
        return NULL;
    char* name = app.index + *cursor;
    *cursor += strlen(name) + 1;
    *size = SDL_strtoull(name, &name, 10);
    return name + (*name == ' ');
}

static void find_home(const char* identifier)
{
#if defined(SDL_PLATFORM_ANDROID)
    (void)identifier;
    const char* path = SDL_GetAndroidInternalStoragePath();
    SDL_snprintf(app.home, sizeof app.home, "%s/", path ? path : ".");
#elif defined(SDL_PLATFORM_IOS)
    (void)identifier;
    const char* path = SDL_GetUserFolder(SDL_FOLDER_DOCUMENTS);
    SDL_strlcpy(app.home, path ? path : "./", sizeof app.home);
#else
    char* path = SDL_GetPrefPath("", identifier);
    SDL_strlcpy(app.home, path ? path : "./", sizeof app.home);
    SDL_free(path);
#endif
}

/// The app's folders are made for real, so that the game can save into them.
static void move_in(void)
{
    (void)!chdir(app.home);
    size_t cursor = 0;
    uint64_t size;
    for (const char* name; (name = next_entry(&cursor, &size));)
        if (*name && name[strlen(name) - 1] == '/')
            SDL_CreateDirectory(name);
}

static void read_index(void)
{
#if !defined(SDL_PLATFORM_ANDROID) // There, SDL looks for a relative path in the APK.
    const char* base = SDL_GetBasePath();
    if (!base || SDL_strlcpy(app.store, base, sizeof app.store) >= sizeof app.store)
        return;
#endif
    char path[LONGEST_PATH + sizeof APP_FILES_INDEX];
    SDL_snprintf(path, sizeof path, "%s" APP_FILES_INDEX, app.store);
    size_t size = 0;
    char* index = SDL_LoadFile(path, &size);
    char* line_end = index ? strchr(index, '\n') : NULL;
    if (!line_end || strncmp(index, APP_FILES_HEADING, strlen(APP_FILES_HEADING)) != 0) {
        SDL_free(index);
        return;
    }
    *line_end = '\0';
    app.index = index;
    app.first = (size_t)(line_end + 1 - index);
    app.end = size;
    find_home(index + strlen(APP_FILES_HEADING));
    move_in();
}

const char* app_files_get_home(void)
{
    if (SDL_ShouldInit(&app.state)) {
        read_index();
        SDL_SetInitialized(&app.state, true);
    }
    return app.index ? app.home : NULL;
}

/// Writes a path as the index would: from the private folder, with "/" after each part.
static bool simplify(const char* path, char name[LONGEST_PATH])
{
    if (!app_files_get_home())
        return false;
    if (*path == '/') {
        size_t length = strlen(app.home) - 1;
        if (strncmp(path, app.home, length) != 0 || (path[length] && path[length] != '/'))
            return false;
        path += length;
    }
    size_t size = 0;
    for (size_t length = 0; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            if (size == 0)
                return false;
            for (size--; size > 0 && name[size - 1] != '/';)
                size--;
        } else if (length != 1 || *path != '.') {
            if (size + length + 2 > LONGEST_PATH)
                return false;
            memcpy(name + size, path, length);
            size += length;
            name[size++] = '/';
        }
    }
    name[size] = '\0';
    return true;
}

static const char* find_entry(const char* path, uint64_t* size)
{
    char wanted[LONGEST_PATH];
    if (!simplify(path, wanted) || !*wanted)
        return NULL;
    wanted[strlen(wanted) - 1] = '\0';
    size_t cursor = 0;
    for (const char* name; (name = next_entry(&cursor, size));)
        if (strcmp(name, wanted) == 0)
            return name;
    *size = 0;
    return NULL;
}

bool app_files_find(const char* path, uint64_t* size)
{
    return find_entry(path, size) != NULL;
}

void* app_files_open(const char* path)
{
    const char* name = find_entry(path, &(uint64_t){0});
    if (!name)
        return NULL;
    char stored[2 * LONGEST_PATH];
    SDL_snprintf(stored, sizeof stored, "%s%s", app.store, name);
    return SDL_IOFromFile(stored, "rb");
}

const char* app_files_next(const char* folder, size_t* cursor)
{
    char start[LONGEST_PATH];
    if (!simplify(folder, start))
        return NULL;
    size_t length = strlen(start);
    uint64_t size;
    for (const char* name; (name = next_entry(cursor, &size));)
        if (strncmp(name, start, length) == 0 && name[length] && !strchr(name + length, '/'))
            return name + length;
    return NULL;
}
