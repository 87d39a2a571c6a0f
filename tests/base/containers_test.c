// The allocator, arrays, arenas and buffers.
#include "support/test.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

#if ARENA_GUARD
#include <sanitizer/asan_interface.h>
#endif

TEST(the_allocator_counts_and_refuses_overflow)
{
    MemoryStats before = memory_get_stats();
    char* block = memory_resize(memory_alloc(100), 30);
    assert_int_equal(memory_get_stats().live_bytes, before.live_bytes + 30);
    assert_null(memory_resize(block, SIZE_MAX));
    assert_null(memory_zeroed(SIZE_MAX / 2 + 2, 2));
    assert_null(memory_copy("", SIZE_MAX));
    memory_free(block);
    assert_int_equal(memory_get_stats().live_bytes, before.live_bytes);
    assert_int_equal(memory_get_stats().live_blocks, before.live_blocks);
}

TEST(an_array_that_cannot_grow_keeps_its_items)
{
    ARRAY(int) squares = {0};
    for (int i = 0; i < 1024; i++)
        assert_true(array_push(&squares, i * i));

    memory_fail_after(0);
    assert_false(array_push(&squares, -1));
    assert_false(array_reserve(&squares, SIZE_MAX - 5));
    assert_int_equal(squares.count, 1024);
    for (int i = 0; i < 1024; i++)
        assert_int_equal(squares.items[i], i * i);
    array_free(&squares);
}

TEST(arena_blocks_are_zeroed_aligned_and_apart)
{
    enum { COUNT = 300 };
    Arena arena = {0};
    size_t calls = 0;
    for (int round = 0; round < 4; round++) {
        uint64_t seed = 1;
        uint8_t* blocks[COUNT];
        size_t sizes[COUNT];
        calls = memory_get_stats().calls;
        for (size_t i = 0; i < COUNT; i++) {
            sizes[i] = 1 + random_below(&seed, 3000);
            blocks[i] = arena_alloc(&arena, sizes[i]);
            assert_int_equal((uintptr_t)blocks[i] % 16, 0);
            assert_int_equal(blocks[i][0] | blocks[i][sizes[i] - 1], 0);
            memset(blocks[i], (int)(i % 255 + 1), sizes[i]);
#if ARENA_GUARD
            assert_true(__asan_address_is_poisoned(blocks[i] + sizes[i]));
#endif
        }
        for (size_t i = 0; i < COUNT; i++)
            assert_int_equal(blocks[i][0] + blocks[i][sizes[i] - 1], 2 * (i % 255 + 1));
        arena_reset(&arena);
    }
    assert_int_equal(memory_get_stats().calls, calls); // The last round needed no new block.
    arena_free(&arena);
}

TEST(a_buffer_formats_any_length_and_remembers_failure)
{
    Buffer buffer = {0};
    assert_string_equal(buffer_text(&buffer), "");
    for (int width = 1; width < 600; width++) {
        buffer_clear(&buffer);
        buffer_printf(&buffer, "%*d", width, 7);
        assert_int_equal(strlen(buffer_text(&buffer)), width);
        assert_int_equal(buffer.data[width - 1], '7');
    }

    assert_null(buffer_extend(&buffer, SIZE_MAX));
    buffer_print(&buffer, "more");
    assert_true(buffer.failed);
    assert_int_equal(buffer.size, 599);
    buffer_free(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_allocator_counts_and_refuses_overflow),
        cmocka_unit_test(an_array_that_cannot_grow_keeps_its_items),
        cmocka_unit_test(arena_blocks_are_zeroed_aligned_and_apart),
        cmocka_unit_test(a_buffer_formats_any_length_and_remembers_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
