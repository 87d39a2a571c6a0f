// Runs a Lua script with the engine, and lets it call functions under caps on memory and CPU time.
//
// The linker sends every call of malloc here, from Lua and the other libraries as well. Unlike
// RLIMIT_AS, that works under AddressSanitizer, and counts bytes rather than address space.
#include "lua/script.h"
#include "pack/format.h"
#include "platform/journal.h"

#include <lauxlib.h>

#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static struct {
    _Atomic int64_t used, cap;
    _Atomic int64_t peak; ///< It includes what was asked for and refused.
    char overtime[256];   ///< The last words, if the time runs out.
} caps = {.cap = INT64_MAX};

static bool admit(uint64_t size, void* replaced)
{
    int64_t total =
        caps.used + (int64_t)MIN(size, INT64_MAX / 2) - (int64_t)malloc_usable_size(replaced);
    caps.peak = MAX(caps.peak, total);
    return total <= caps.cap;
}

static void* note_taken(void* block)
{
    caps.used += (int64_t)malloc_usable_size(block);
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t items, size_t size), *__wrap_calloc(size_t items, size_t size);
void *__real_realloc(void*block, size_t size), *__wrap_realloc(void*block, size_t size);
void __real_free(void*block), __wrap_free(void*block);

void* __wrap_malloc(size_t size)
{
    return admit(size, NULL) ? note_taken(__real_malloc(size)) : NULL;
}

void* __wrap_calloc(size_t items, size_t size)
{
    return admit((uint64_t)items * size, NULL) ? note_taken(__real_calloc(items, size)) : NULL;
}

void* __wrap_realloc(void* block, size_t size)
{
    int64_t before = (int64_t)malloc_usable_size(block);
    void* moved = admit(size, block) ? __real_realloc(block, size) : NULL;
    caps.used -= moved ? before : 0;
    return note_taken(moved);
}

void __wrap_free(void* block)
{
    caps.used -= (int64_t)malloc_usable_size(block);
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

static void give_up(int signal)
{
    (void)signal;
    _exit(write(STDOUT_FILENO, caps.overtime, strlen(caps.overtime)) < 0 ? 2 : 1);
}

static void allow_seconds(rlim_t seconds)
{
    struct rusage usage;
    struct rlimit limit;
    getrusage(RUSAGE_SELF, &usage);
    getrlimit(RLIMIT_CPU, &limit);
    rlim_t spent = (rlim_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    limit.rlim_cur = MIN(spent + seconds, limit.rlim_max);
    setrlimit(RLIMIT_CPU, &limit);
}

/// capped(name, bytes, seconds, fn) returns the most bytes that `fn` wanted at once, and what it
/// raised. If `fn` runs out of time, the program ends.
static int capped(lua_State* L)
{
    enum { NAME = 1, BYTES, SECONDS, FUNCTION };
    enum { AN_HOUR = 3600 };
    snprintf(caps.overtime, sizeof caps.overtime, "FAILED: %s took too long\n",
             luaL_checkstring(L, NAME));
    lua_settop(L, FUNCTION);
    allow_seconds((rlim_t)luaL_checkinteger(L, SECONDS));

    int64_t start = caps.used;
    caps.peak = start;
    caps.cap = start + luaL_checkinteger(L, BYTES);
    if (lua_pcall(L, 0, 0, 0) == LUA_OK)
        lua_pushnil(L);
    caps.cap = INT64_MAX;
    allow_seconds(AN_HOUR);

    lua_pushinteger(L, caps.peak - start);
    lua_insert(L, -2);
    return 2;
}

/// seal(bytes, passphrase) returns a pack's seal, and the sealed bytes. "" does not encrypt.
static int seal(lua_State* L)
{
    size_t size;
    const char* bytes = luaL_checklstring(L, 1, &size);
    const char* passphrase = luaL_checkstring(L, 2);
    PackKeys keys = {0};
    Error error;
    if (*passphrase && !pack_derive_keys(&keys, passphrase, &error))
        return luaL_error(L, "%s", error.message);

    uint8_t* sealed = memcpy(lua_newuserdatauv(L, size + PACK_TAG_SIZE, 0), bytes, size);
    uint8_t made[PACK_SEAL_SIZE];
    pack_seal(&keys, sealed, size, made);
    lua_pushlstring(L, (const char*)made, sizeof made);
    lua_pushlstring(L, (const char*)sealed, size + pack_get_tag_size(&keys));
    return 2;
}

/// checksum(bytes) returns a pack's id.
static int checksum(lua_State* L)
{
    size_t size;
    const char* bytes = luaL_checklstring(L, 1, &size);
    lua_pushinteger(L, (lua_Integer)pack_checksum(bytes, size));
    return 1;
}

/// replay(path) has the engine replay a file when it next starts, or none for nil.
static int replay(lua_State* L)
{
    journal_stop();
    lua_pushboolean(L, setenv("NATINY_REPLAY", luaL_optstring(L, 1, ""), true) == 0);
    return 1;
}

int main(int count, char** arguments)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGXCPU, give_up);
    lua_State* L = luaL_newstate();
    script_open_libraries(L);
    lua_register(L, "capped", capped);
    lua_register(L, "seal", seal);
    lua_register(L, "checksum", checksum);
    lua_register(L, "replay", replay);
    lua_newtable(L);
    for (int i = 1; i < count; i++) {
        lua_pushstring(L, arguments[i]);
        lua_rawseti(L, -2, i - 1);
    }
    lua_setglobal(L, "arg");

    int status = count > 1 ? luaL_dofile(L, arguments[1]) : 0;
    if (status)
        puts(lua_tostring(L, -1));
    lua_close(L);
    return status;
}
