// Fuzzes the frame around a save, and the Lua value in it. The checksum is put right.
#include "fuzz/fuzz.h"

#include "lua/serial.h"
#include "natiny/save.h"
#include "pack/archive.h"
#include "platform/file.h"
#include "platform/settings.h"
#include "resource/save.h"

/// What can be read can be written, and that can be read again.
static void decode(const uint8_t* bytes, size_t size)
{
    lua_State* L = luaL_newstate();
    Buffer again = {0};
    if (serial_decode(L, bytes, size) && serial_encode(L, -1, &again) && !again.failed)
        assert_true(serial_decode(L, (const uint8_t*)again.data, again.size));
    buffer_free(&again);
    lua_close(L);
}

static void run(const uint8_t* bytes, size_t size)
{
    Buffer file = {0};
    buffer_append(&file, bytes, size >= 8 ? size - 8 : 0);
    archive_put(&file, hash_bytes(file.data, file.size), 8);
    fuzz_write("game/save", buffer_text(&file), file.size);
    buffer_free(&file);

    Save save = {0};
    if (save_read("save", &save, &(Error){0}) && save.kind == SAVE_LUA_VALUE)
        decode(save.contents, save.size);
    buffer_free(&save.file);
}

static void start(void)
{
    Buffer here = {0};
    assert_true(file_get_working_folder(&here, &(Error){0}));
    settings_override("XDG_DATA_HOME", here.data);
    assert_true(natiny_save_set_game("game") && natiny_save_get_folder());
    buffer_free(&here);
}

static void make_seeds(void)
{
    fuzz_add_files("tests/resource/samples/saves/*", NULL);
}

const Fuzzer fuzz_save = {"save", run, make_seeds, start};
