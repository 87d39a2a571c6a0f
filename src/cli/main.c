// The `natiny` program: reads the options, then plays a game or runs a tool.
#include "cli/cli.h"

#include "cli/stamp.h"
#include "natiny.h"
#include "platform/journal.h"
#include "platform/process.h"
#include "platform/settings.h"

#include <stdio.h>

/// An option that stands for an environment variable.
typedef struct {
    const char* name;
    const char* variable;
    const char* value; ///< What the variable becomes, or NULL if the option is followed by that.
} Option;

static const Option options[] = {
    {"--backend", "NATINY_BACKEND"},
    {"--headless", "NATINY_HEADLESS", "1"},
    {"--frames", "NATINY_FRAMES"},
    {"--fixed-dt", "NATINY_FIXED_DT"},
    {"--screenshot", "NATINY_SCREENSHOT"},
    {"--vsync", "NATINY_VSYNC", "1"},
    {"--no-vsync", "NATINY_VSYNC", "0"},
    {"--threads", "NATINY_THREADS"},
    {"--validate", "NATINY_VALIDATE", "1"},
    {"--audio-out", "NATINY_AUDIO_OUT"},
    {"--record", "NATINY_RECORD"},
    {"--replay", "NATINY_REPLAY"},
    {"--seed", "NATINY_SEED"},
};

static const char help[] =
    "Usage:\n"
    "  natiny [OPTIONS]                  Run data/main.lua, beside this program\n"
    "  natiny [OPTIONS] FILE.lua [ARGS]  Run a script\n"
    "  natiny [OPTIONS] FOLDER [ARGS]    Run FOLDER/main.lua, or FOLDER/data/main.lua\n"
    "  natiny new NAME                   Make a starter game in the folder NAME\n"
    "  natiny pack FOLDER                Pack a folder's files\n"
    "  natiny ship FOLDER -o OUT         Make the folder that a game's players get\n"
    "  natiny check FILE.nsl...          Compile shaders and report their mistakes\n"
    "\n"
    "Options come before the game. Each overrides an environment variable:\n"
    "  --backend NAME       NATINY_BACKEND     Draw with d3d12, metal, vulkan, opengl or none\n"
    "  --headless           NATINY_HEADLESS    Draw without a display\n"
    "  --frames N           NATINY_FRAMES      End the loop after N frames\n"
    "  --fixed-dt SECONDS   NATINY_FIXED_DT    Give every frame this dt\n"
    "  --screenshot FILE    NATINY_SCREENSHOT  Save the last frame as a PNG\n"
    "  --audio-out FILE     NATINY_AUDIO_OUT   Save the sound as a WAV\n"
    "  --record FILE        NATINY_RECORD      Record the run\n"
    "  --replay FILE        NATINY_REPLAY      Repeat a recorded run\n"
    "  --seed N             NATINY_SEED        Seed the random numbers\n"
    "  --vsync, --no-vsync  NATINY_VSYNC       Wait for the display, or do not\n"
    "  --threads N          NATINY_THREADS     Use N threads, the main one included\n"
    "  --validate           NATINY_VALIDATE    Turn on the graphics API's own checks\n"
    "  --watch                                 Follow the game's files as they are saved\n"
    "  --passphrase TEXT                       Open the game's encrypted packs\n"
    "  -h, --help                              Show this text\n"
    "  --version                               Show the version\n"
    "\n"
    "Options of new:\n"
    "  --c                  Make a CMake project in C, and not a Lua game\n"
    "\n"
    "Options of pack:\n"
    "  -o OUT               Write the packs to OUT, and not into FOLDER\n"
    "  --passphrase TEXT    Encrypt them\n"
    "\n"
    "Options of ship:\n"
    "  --zip                Make OUT.zip too, or only the zip if OUT ends in .zip\n"
    "  --passphrase TEXT    Encrypt the packs\n"
    "  --platform NAME      Take the player from that platform's Lua bundle, by name or folder\n"
    "  --force              Replace what an earlier ship made\n"
    "  --program FILE       Ship this C game in place of the player, with FOLDER as its data\n"
    "  --icon FILE          A square picture; FOLDER's icon.png by default\n"
    "  --title TEXT         The app's name; --id NAME, its identifier, as in com.example.game\n"
    "  --version 1.2.0      What players see; --build N, what must rise with each release\n"
    "  --orientation WAY    A phone's: any, portrait or landscape\n"
    "  --keystore FILE      Android's release key, with --key-alias NAME and --key-pass TEXT\n"
    "  --identity NAME      Apple's signing identity, with --profile FILE for iOS\n"
    "\n"
    "Options of check:\n"
    "  --emit LANGUAGE      Print the code as spirv, glsl, glsl-es, hlsl, msl or wgsl\n"
    "  --stage STAGE        Print only the vertex or the fragment stage\n";

/// Applies the option that comes next, and sets `*status`. Returns false if no such option does.
static bool take_setting(CommandLine* line, int* status)
{
    for (const Option* option = options; option < options + COUNT_OF(options); option++) {
        const char* value = option->value;
        if (value ? !cli_take_word(line, option->name)
                  : !cli_take_option(line, option->name, &value))
            continue;
        if (!*value)
            *status = cli_fail(CLI_MISUSE, "%s needs a value", option->name);
        else if (!settings_override(option->variable, value))
            *status = cli_fail(CLI_FAILURE, "%s could not be set", option->variable);
        return true;
    }
    return false;
}

/// A mistyped option should stop the game before it starts, not when it calls backend.init.
static int check_settings(const CommandLine* line)
{
    Settings settings;
    Error error;
    if (line->next > 1 && !settings_read(&settings, &error))
        return cli_fail(CLI_MISUSE, "%s", error.message);
    return journal_start(&error) ? CLI_SUCCESS : cli_fail(CLI_FAILURE, "%s", error.message);
}

static bool take_help(CommandLine* line)
{
    if (!cli_take_word(line, "--help") && !cli_take_word(line, "-h"))
        return false;
    fputs(help, stdout);
    return true;
}

/// A shipped program runs only its own game, which gets every word after the engine's options.
static int play_shipped(CommandLine* line, const Stamp* stamp)
{
    int status = CLI_SUCCESS;
    while (status == CLI_SUCCESS && take_setting(line, &status))
        continue;
    if (status == CLI_SUCCESS)
        status = check_settings(line);
    cli_take_word(line, "--");
    const char* passphrase = *stamp->passphrase ? stamp->passphrase : NULL;
    return status == CLI_SUCCESS ? cli_play(line, NULL, passphrase) : status;
}

static int play(CommandLine* line)
{
    const char* passphrase = NULL;
    int status = CLI_SUCCESS;
    while (status == CLI_SUCCESS && cli_at_option(line) && !cli_take_word(line, "--")) {
        if (take_help(line))
            return CLI_SUCCESS;
        if (cli_take_word(line, "--version")) {
            puts("natiny " NATINY_VERSION);
            return CLI_SUCCESS;
        }
        if (cli_take_word(line, "--watch"))
            line->watch = true;
        else if (!cli_take_option(line, "--passphrase", &passphrase) &&
                 !take_setting(line, &status))
            return cli_fail(CLI_MISUSE, "there is no option %s", line->words[line->next]);
    }
    if (status == CLI_SUCCESS)
        status = check_settings(line);
    const char* name = line->next < line->count ? line->words[line->next++] : NULL;
    return status == CLI_SUCCESS ? cli_play(line, name, passphrase) : status;
}

int main(int argc, char** argv)
{
    process_start(&argc, &argv);
    CommandLine line = {.words = argv, .count = argc, .next = MIN(argc, 1)};
    Stamp stamp = stamp_read();
    if (stamp.shipped)
        return play_shipped(&line, &stamp);

    Tool* tool = argc > 1 ? cli_find_tool(argv[1]) : NULL;
    if (!tool)
        return play(&line);
    line.next++;
    return take_help(&line) ? CLI_SUCCESS : tool(&line);
}
