// `natiny new`: writes a starter game, from the templates in packaging/starter.
#include "cli/cli.h"

#include "platform/disk.h"
#include "platform/draft.h"
#include "platform/file.h"

#include <stdio.h>
#include <string.h>
#include <zstd.h>

extern const unsigned char starter_lua_main[], starter_lua_settings[], starter_lua_stubs[];
extern const unsigned char starter_c_main[], starter_c_project[];
extern const size_t starter_lua_stubs_size;

/// How a language writes text between double quotes.
typedef struct {
    const char* special; ///< The characters that need a backslash before them.
    int base; ///< Of the three digits that stand for a control character, or 0 if it needs none.
} Quoting;

static const Quoting lua_quoting = {"\"\\", 10};
static const Quoting c_quoting = {"\"\\?", 8}; // Two question marks may start a trigraph.
static const Quoting cmake_quoting = {"\"\\$;"};

typedef struct {
    const char* name;
    const unsigned char* text;
    const Quoting* quoting;    ///< NULL if the text has no blanks to fill in.
    const size_t* packed_size; ///< NULL unless the text is compressed.
} Template;

/// Only data/ is shipped, so the editor's files lie outside it.
static const Template lua_project[] = {
    {"data/main.lua", starter_lua_main, &lua_quoting},
    {".luarc.json", starter_lua_settings},
    {".natiny/natiny.lua", starter_lua_stubs, NULL, &starter_lua_stubs_size},
    {NULL},
};

static const Template c_project[] = {
    {"main.c", starter_c_main, &c_quoting},
    {"CMakeLists.txt", starter_c_project, &cmake_quoting},
    {NULL},
};

typedef struct {
    const char* marker;
    const char* value;
} Blank;

static void print_quoted(Buffer* out, const char* text, const Quoting* quoting)
{
    for (const unsigned char* c = (const unsigned char*)text; *c; c++) {
        int base = quoting->base;
        if (*c < ' ' && base)
            buffer_printf(out, "\\0%d%d", *c / base, *c % base);
        else
            buffer_printf(out, "%s%c", strchr(quoting->special, *c) ? "\\" : "", *c);
    }
}

/// `blanks` ends with one that has no marker. What is filled in is not searched again.
static void fill_in(Buffer* out, const Template* file, const Blank* blanks)
{
    for (const char* text = (const char*)file->text; *text;) {
        const Blank* blank = blanks;
        while (blank->marker && strncmp(text, blank->marker, strlen(blank->marker)) != 0)
            blank++;
        if (blank->marker && file->quoting) {
            print_quoted(out, blank->value, file->quoting);
            text += strlen(blank->marker);
        } else {
            buffer_append(out, text++, 1);
        }
    }
}

/// The bytes are our own, so only memory can fail.
static void unpack(Buffer* out, const Template* file)
{
    enum { MOST_GROWTH = 16 };
    size_t room = *file->packed_size * MOST_GROWTH;
    char* bytes = buffer_extend(out, room);
    size_t size = bytes ? ZSTD_decompress(bytes, room, file->text, *file->packed_size) : 0;
    out->failed |= ZSTD_isError(size);
    if (!out->failed)
        buffer_shorten(out, size);
}

static bool write_project(const Draft* draft, const Template* files, Error* error)
{
    Buffer player_folder = {0};
    Buffer text = {0};
    bool written = file_get_program_folder(&player_folder, error);
    const Blank blanks[] = {
        {"@TITLE@", strrchr(draft->target.data, '/') + 1},
        {"@PLAYER_FOLDER@", buffer_text(&player_folder)},
        {NULL},
    };
    for (const Template* file = files; written && file->name; file++) {
        buffer_clear(&text);
        if (file->packed_size)
            unpack(&text, file);
        else
            fill_in(&text, file, blanks);
        written = text.failed ? error_out_of_memory(error)
                              : draft_write(draft, file->name, text.data, text.size, false, error);
    }
    buffer_free(&text);
    buffer_free(&player_folder);
    return written;
}

static void print_next_step(const char* player, const char* folder, bool in_c)
{
    printf("Made \"%s\". Run it with:\n  ", folder);
    if (in_c) {
        fputs("cd ", stdout);
        cli_print_path(folder);
        puts(" && cmake -B build && cmake --build build && build/game");
        return;
    }
    cli_print_word(player);
    putchar(' ');
    cli_print_path(folder);
    putchar('\n');
}

int cli_new(CommandLine* line)
{
    const char* folder = NULL;
    bool in_c = false;
    const ToolOption options[] = {{"--c", .flag = &in_c}, {NULL}};
    int status = cli_read_tool(line, options, "a name", &folder);
    if (status != CLI_SUCCESS)
        return status;
    if (disk_is_occupied(folder))
        return cli_fail(CLI_FAILURE, "\"%s\" already exists; choose another name", folder);

    Draft draft = {0};
    Error error;
    if (draft_begin(&draft, folder, &error) &&
        write_project(&draft, in_c ? c_project : lua_project, &error) &&
        draft_publish(&draft, false, &error))
        print_next_step(line->words[0], folder, in_c);
    else
        status = cli_fail(CLI_FAILURE, "%s", error.message);
    draft_end(&draft);
    return status;
}
