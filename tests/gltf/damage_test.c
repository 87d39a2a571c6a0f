// Files that are cut short, changed or far too demanding, and memory that runs out.
#include "fixture.h"

#include <stdlib.h>

enum { SAMPLE_GLB, SAMPLE_EMBEDDED, SAMPLE_EXTERNAL, SAMPLE_OBJ, SAMPLE_COUNT };

static Buffer make_sample(int sample)
{
    Buffer copy = {0};
    if (sample == SAMPLE_OBJ) {
        buffer_print(&copy, rich_obj);
    } else {
        const char* uri = sample == SAMPLE_EXTERNAL ? "a.bin" : make_data_uri("data:;base64,");
        const Buffer* file = sample == SAMPLE_GLB ? make_glb(rich_gltf) : make_gltf(uri, rich_gltf);
        buffer_append(&copy, file->data, file->size);
    }
    assert_loads(try_file(copy.data, copy.size));
    unload();
    return copy;
}

TEST(a_truncated_gltf_is_refused_and_a_truncated_obj_does_no_harm)
{
    add_rich_data();
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        Buffer file = make_sample(sample);
        for (size_t size = 4; size < file.size; size++) {
            bool loaded = try_file(file.data, size);
            if (sample != SAMPLE_OBJ)
                assert_refused(loaded, "truncated");
        }
        buffer_free(&file);
    }
}

/// Changing a digit keeps the text well formed, so the change reaches the checks behind the parser.
static void mutate(Buffer* file, uint64_t* seed)
{
    char* at = file->data + random_below(seed, (uint32_t)file->size);
    char* digit = at + strcspn(at, "0123456789");
    if (random_below(seed, 4) && *digit)
        *digit = (char)('0' + random_below(seed, 10));
    else
        *at = (char)(*at ^ 1 << random_below(seed, 8));
}

TEST(a_changed_file_loads_whole_or_gives_a_cause)
{
    const char* setting = getenv("NATINY_FUZZ_ROUNDS");
    long rounds = setting ? strtol(setting, NULL, 10) : 1500;
    uint64_t seed = 8;
    add_rich_data();
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        Buffer file = make_sample(sample);
        long loaded = 0;
        for (long round = 0; round < rounds; round++) {
            Buffer changed = {0};
            buffer_append(&changed, file.data, file.size);
            for (int change = 0; change <= round % 3; change++)
                mutate(&changed, &seed);
            loaded += try_file(changed.data, changed.size);
            buffer_free(&changed);
        }
        assert_in_range(loaded, rounds / 20, rounds - rounds / 20);
        buffer_free(&file);
    }
}

TEST(any_allocation_may_fail)
{
    add_rich_data();
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        Buffer file = make_sample(sample);
        MemoryStats before = memory_get_stats();
        assert_loads(try_file(file.data, file.size));
        for (size_t successes = memory_get_stats().calls - before.calls; successes-- > 0;) {
            unload();
            memory_fail_after(successes);
            bool loaded = try_file(file.data, file.size); // It can do without a material library.
            assert_contains(loaded ? warnings : error.message, "out of memory");
            unload();
            assert_int_equal(memory_get_stats().live_blocks, before.live_blocks);
        }
        buffer_free(&file);
    }
}

static void repeat(Buffer* text, const char* item, int count)
{
    for (int i = 0; i < count; i++)
        buffer_print(text, item);
}

TEST(a_small_file_cannot_demand_a_great_deal)
{
    add_accessor("'type':'VEC3','componentType':5126,'count':4000000000");
    assert_refused(try_glb(ONE_MESH), "meshes[0]: the model expands to over 256 MiB");
    fixture_reset(NULL);

    Buffer nodes = {0};
    add_accessor("'type':'VEC3','componentType':5126,'count':90000");
    repeat(&nodes, "{'mesh':0},", 5000);
    assert_refused(try_glb(ONE_MESH ",'nodes':[%s{}]", nodes.data), "the model expands to over");
    buffer_free(&nodes);
}

TEST(lists_files_and_faces_have_limits)
{
    Buffer text = {0};
    add_triangle();
    repeat(&text, "0,", GLTF_MAX_ITEMS);
    assert_refused(try_glb("'nodes':[%s0]", text.data), "\"nodes\" has 1048577 items");

    buffer_clear(&text);
    buffer_print(&text, "v 0 0 0\nf");
    repeat(&text, " 1", GLTF_MAX_CORNERS + 1);
    assert_refused(try_text(text.data), "line 2: the line has over 65536 corners");

    buffer_clear(&text);
    for (int i = 0; i <= GLTF_MAX_FILES; i++)
        buffer_printf(&text, "mtllib %d\n", i);
    buffer_print(&text, "v 0 0 0");
    assert_refused(try_text(text.data), "refers to over 4096 files");
    assert_null(strstr(warnings, "line 17:"));
    buffer_free(&text);
}

TEST(depth_costs_no_stack)
{
    enum { DEPTH = 100000 };
    Buffer text = {0};
    add_triangle();
    for (int i = 0; i < DEPTH; i++)
        buffer_printf(&text, "{'children':[%d],'translation':[0,0,1]},", i);
    assert_loads(try_glb(ONE_MESH ",'nodes':[{'mesh':0},%s{}]", text.data));
    assert_near(corner(0).position.z, DEPTH);

    buffer_clear(&text);
    repeat(&text, "[", DEPTH);
    repeat(&text, "]", DEPTH);
    assert_loads(try_glb(ONE_MESH ",'extras':%s", text.data));
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_truncated_gltf_is_refused_and_a_truncated_obj_does_no_harm),
        FIXTURE_TEST(a_changed_file_loads_whole_or_gives_a_cause),
        FIXTURE_TEST(any_allocation_may_fail),
        FIXTURE_TEST(a_small_file_cannot_demand_a_great_deal),
        FIXTURE_TEST(lists_files_and_faces_have_limits),
        FIXTURE_TEST(depth_costs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
