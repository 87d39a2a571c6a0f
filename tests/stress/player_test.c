// The player and its tools run out of memory at each point in turn. They fail with a status, leak
// nothing, and leave no half-made output.
#include "support/scratch.h"

#include "base/memory.h"
#include "cli/cli.h"
#include "famine.h"

#include <dirent.h>

static const char game[] = "local natiny = require('natiny')\n"
                           "assert(natiny.backend.init())\n"
                           "local kept = natiny.reload.keep('kept', { runs = require('zero') })\n"
                           "local window = natiny.window.create('game', 8, 8)\n"
                           "natiny.backend.loop(function()\n"
                           "    natiny.window.bind(window, natiny.render.cover)\n"
                           "    if kept.runs == 0 and not os.remove('first run') then\n"
                           "        error('it forgot')\n"
                           "    end\n"
                           "    kept.runs = kept.runs + 1\n"
                           "    local stop = kept.runs == 1 and natiny.reload.restart\n"
                           "    ;(stop or natiny.backend.quit)()\n"
                           "end)\n";

static int count_outputs(void)
{
    DIR* folder = opendir("out");
    assert_non_null(folder);
    int count = -2; // For "." and "..".
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static int play(CommandLine* line)
{
    return cli_play(line, "game", NULL);
}

static void starve(Tool* tool, char** words)
{
    int count = 0;
    while (words[count])
        count++;
    scratch_write("game/main.lua", game);
    scratch_write("game/zero.lua", "return 0");
    scratch_write("a.nsl",
                  "void vertex() { POSITION = vec4(0); } void fragment() { COLOR = vec4(1); }");
    int status = CLI_FAILURE;
    int failures = 0;
    bool starved = true;
    for (size_t round = 0; starved; round++) {
        scratch_write("first run", "");
        mkdir("out", 0777);
        famine_begin(round);
        status = tool(&(CommandLine){words, count});
        starved = famine_end();

        failures += status == CLI_FAILURE;
        if (memory_get_stats().live_blocks)
            fail_msg("it leaks in round %zu", round);
        if (status != CLI_SUCCESS && count_outputs())
            fail_msg("it leaves output in round %zu", round);
        if (count_outputs())
            assert_int_equal(system("rm -r out"), 0);
    }
    assert_int_equal(status, CLI_SUCCESS);
    assert_in_range(failures, 4, INT32_MAX);
}

TEST(playing_and_restarting)
{
    starve(play, (char*[]){NULL});
}

TEST(checking)
{
    starve(cli_check, (char*[]){"a.nsl", "--emit", "msl", NULL});
}

TEST(making_a_game)
{
    starve(cli_new, (char*[]){"out/game", NULL});
}

TEST(packing)
{
    starve(cli_pack, (char*[]){"game", "-o", "out", NULL});
}

TEST(shipping)
{
    starve(cli_ship, (char*[]){"game", "-o", "out/game.zip", "--program", "/bin/true", NULL});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(playing_and_restarting),
        SCRATCH_TEST(checking),
        SCRATCH_TEST(making_a_game),
        SCRATCH_TEST(packing),
        SCRATCH_TEST(shipping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
