// The pack format in memory: round trips, damage, encryption and the cache.
#include "memory_source.h"
#include "pack/format.h"
#include "support/test.h"

#include <stdio.h>

typedef struct {
    Buffer index;
    Buffer stream;
} Packed;

/// Files that are made up from their number: text and noise in turn, of the sizes listed in turn.
typedef struct {
    size_t count;
    size_t sizes[8];
    size_t size_count;
    uint64_t seed;
} Files;

static const char* const passphrases[] = {NULL, "sésame"};
static const Files few = {5, {300, 300, 0, 1, 40}, 5};

static void make_file(const Files* files, size_t number, char name[32], Buffer* contents)
{
    snprintf(name, 32, "日本/%07zu", number);
    uint64_t seed = files->seed << 32 | number;
    size_t size = files->sizes[number % files->size_count];
    buffer_clear(contents);
    char* bytes = buffer_extend(contents, size);
    for (size_t i = 0; bytes && i < size; i++)
        bytes[i] = (char)(number % 2 ? random_next(&seed) : 'a' + random_below(&seed, 3));
}

static bool append(void* buffer, const void* bytes, size_t size, Error* error)
{
    buffer_append(buffer, bytes, size);
    return !((Buffer*)buffer)->failed || error_out_of_memory(error);
}

static bool try_pack(const Files* files, const char* passphrase, Packed* packed, Error* error)
{
    *packed = (Packed){0};
    PackWriter* writer = pack_writer_create((PackSink){append, &packed->stream}, passphrase, error);
    Buffer contents = {0};
    bool written = writer;
    for (size_t i = 0; written && i < files->count; i++) {
        char name[32];
        make_file(files, i, name, &contents);
        written = contents.failed ? error_out_of_memory(error)
                                  : pack_add(writer, name, (uint32_t)contents.size,
                                             source_of(&contents), error);
    }
    written =
        written && pack_finish(writer, &(PackLayout){.part_size = 1000}, &packed->index, error);
    buffer_free(&contents);
    pack_writer_destroy(writer);
    return written;
}

static Packed pack_files(const Files* files, const char* passphrase)
{
    Packed packed;
    Error error;
    assert_true(try_pack(files, passphrase, &packed, &error));
    return packed;
}

static void packed_free(Packed* packed)
{
    buffer_free(&packed->index);
    buffer_free(&packed->stream);
}

static Pack* open_packed(const Packed* packed, const char* passphrase, Error* error)
{
    return pack_open(packed->index.data, packed->index.size, passphrase, error);
}

/// Returns how many files cannot be read. Any that can must be right.
static size_t count_failures(const Pack* pack, Packed* packed, const Files* files)
{
    PackReader* reader = pack_reader_create(pack, source_of(&packed->stream));
    Buffer expected = {0};
    size_t failures = 0;
    assert_int_equal(pack_get_entries(pack)->count, files->count);
    for (size_t i = 0; i < files->count; i++) {
        char name[32];
        make_file(files, i, name, &expected);
        const ArchiveEntry* entry = archive_find(pack_get_entries(pack), name);
        assert_int_equal(entry->size, expected.size);
        void* bytes = memory_alloc(expected.size); // Exact, so that an overrun is caught.
        Error error;
        if (pack_read(reader, entry, bytes, &error))
            assert_int_equal(memcmp(bytes, expected.data, expected.size), 0);
        else
            failures++;
        memory_free(bytes);
    }
    buffer_free(&expected);
    pack_reader_destroy(reader);
    return failures;
}

static void check_round_trip(const Files* files, const char* passphrase)
{
    Packed packed = pack_files(files, passphrase);
    Error error;
    Pack* pack = open_packed(&packed, passphrase, &error);
    assert_non_null(pack);
    assert_int_equal(count_failures(pack, &packed, files), 0);
    pack_close(pack);
    packed_free(&packed);
}

TEST(sizes_on_each_side_of_a_block_survive)
{
    enum { BLOCK = PACK_BLOCK_SIZE };
    Files files = {
        14, {BLOCK / 2, BLOCK / 2 + 1, BLOCK - 1, BLOCK, BLOCK + 1, 2 * (size_t)BLOCK + 5, 1}, 7};
    for (size_t i = 0; i < COUNT_OF(passphrases); i++) {
        check_round_trip(&files, passphrases[i]);
        check_round_trip(&(Files){0}, passphrases[i]);
    }
}

TEST(a_hundred_thousand_files_survive)
{
    check_round_trip(&(Files){100000, {0, 7, 40}, 3}, "many");
}

TEST(every_change_to_the_index_is_damage_and_not_a_wrong_passphrase)
{
    for (size_t i = 0; i < COUNT_OF(passphrases); i++) {
        Packed packed = pack_files(&few, passphrases[i]);
        Error error;
        for (size_t bit = 0; bit < 8 * packed.index.size; bit++) {
            uint8_t* byte = (uint8_t*)packed.index.data + bit / 8;
            *byte ^= 1 << bit % 8;
            assert_null(open_packed(&packed, passphrases[i], &error));
            assert_contains(error.message, "damaged");
            *byte ^= 1 << bit % 8;
            assert_null(pack_open(packed.index.data, bit / 8, passphrases[i], &error));
            assert_contains(error.message, "damaged");
        }
        packed_free(&packed);
    }
}

TEST(every_change_to_the_stream_fails_the_files_of_one_block)
{
    for (size_t i = 0; i < COUNT_OF(passphrases); i++) {
        Packed packed = pack_files(&few, passphrases[i]);
        Error error;
        Pack* pack = open_packed(&packed, passphrases[i], &error);
        assert_int_equal(pack->blocks.count, 2);
        for (size_t at = 0; at < packed.stream.size; at++) {
            uint8_t* byte = (uint8_t*)packed.stream.data + at;
            *byte ^= 1 << at % 8;
            // The one noisy file has the second block to itself, and the empty file needs none.
            size_t in_block = at < pack->blocks.items[1].position ? 3 : 1;
            assert_int_equal(count_failures(pack, &packed, &few), in_block);
            *byte ^= 1 << at % 8;
        }
        while (packed.stream.size-- > 0)
            assert_true(count_failures(pack, &packed, &few) > 0);
        pack_close(pack);
        packed_free(&packed);
    }
}

static void mend_checksum(Buffer* index)
{
    index->size -= PACK_CHECKSUM_SIZE;
    archive_put(index, pack_checksum(index->data, index->size), PACK_CHECKSUM_SIZE);
}

TEST(passphrases_and_versions_have_their_own_messages)
{
    Packed packed = pack_files(&few, "right");
    Error error;
    assert_null(open_packed(&packed, "Right", &error));
    assert_string_equal(error.message, "the passphrase is wrong");
    assert_null(open_packed(&packed, NULL, &error));
    assert_contains(error.message, "no passphrase was given");
    packed.index.data[PACK_MAGIC_SIZE] = 2;
    mend_checksum(&packed.index);
    assert_null(open_packed(&packed, "right", &error));
    assert_contains(error.message, "is of format 2");
    packed_free(&packed);
}

/// Puts another table into an unencrypted index, with the checksums to match.
static void replace_table(Buffer* index, const uint8_t* table, size_t size)
{
    uint8_t stored[1024];
    size_t stored_size = ZSTD_compress(stored, sizeof stored, table, size, 1);
    assert_false(ZSTD_isError(stored_size));
    pack_seal(&(PackKeys){0}, stored, stored_size, (uint8_t*)index->data + PACK_FIELDS_SIZE);
    index->size = PACK_HEADER_SIZE;
    buffer_append(index, stored, stored_size);
    archive_put(index, 0, PACK_CHECKSUM_SIZE);
    mend_checksum(index);
}

static void check_within_blocks(const Pack* pack, const ArchiveEntry* entry)
{
    for (uint64_t done = 0; done < entry->size; done += PACK_BLOCK_SIZE) {
        uint64_t number = (entry->place >> 32) + done / PACK_BLOCK_SIZE;
        assert_true(number < pack->blocks.count);
        assert_true((uint32_t)entry->place + MIN(entry->size - done, PACK_BLOCK_SIZE) <=
                    pack->blocks.items[number].size);
    }
}

TEST(a_wrong_table_with_right_checksums_is_refused_or_read_within_bounds)
{
    Packed packed = pack_files(&(Files){5, {300, PACK_BLOCK_SIZE + 300, 0, 1, 40}, 5}, NULL);
    uint8_t table[1024];
    size_t size = ZSTD_decompress(table, sizeof table, packed.index.data + PACK_HEADER_SIZE,
                                  packed.index.size - PACK_HEADER_SIZE - PACK_CHECKSUM_SIZE);
    assert_false(ZSTD_isError(size));
    size_t opened = 0;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        table[bit / 8] ^= 1 << bit % 8;
        replace_table(&packed.index, table, size);
        table[bit / 8] ^= 1 << bit % 8;
        Error error;
        Pack* pack = open_packed(&packed, NULL, &error);
        if (!pack)
            continue;
        opened++;
        PackReader* reader = pack_reader_create(pack, source_of(&packed.stream));
        for (size_t i = 0; i < pack->entries.count; i++) {
            check_within_blocks(pack, &pack->entries.items[i]);
            void* bytes = memory_alloc(pack->entries.items[i].size);
            pack_read(reader, &pack->entries.items[i], bytes, &error);
            memory_free(bytes);
        }
        pack_reader_destroy(reader);
        pack_close(pack);
    }
    assert_in_range(opened, 1, 8 * size - 1);
    packed_free(&packed);
}

static bool holds(const Buffer* whole, const void* part, size_t size)
{
    for (size_t at = 0; at + size <= whole->size; at++)
        if (memcmp(whole->data + at, part, size) == 0)
            return true;
    return false;
}

TEST(encryption_hides_names_and_contents_and_never_repeats_a_nonce)
{
    Files files = few;
    Buffer nonces = {0};
    Buffer noise = {0};
    for (; files.seed < 6; files.seed++) {
        char name[32];
        make_file(&files, 1, name, &noise);
        Packed packed = pack_files(&files, "one key");
        Packed plain = pack_files(&files, NULL);
        assert_true(holds(&plain.stream, noise.data, 16) && holds(&plain.index, "日本", 6));
        assert_false(holds(&packed.stream, noise.data, 16) || holds(&packed.index, "日本", 6));

        Error error;
        Pack* pack = open_packed(&packed, "one key", &error);
        const void* used[] = {packed.index.data + PACK_FIELDS_SIZE, pack->blocks.items[0].seal,
                              pack->blocks.items[1].seal};
        for (size_t i = 0; i < COUNT_OF(used); i++) {
            assert_false(holds(&nonces, used[i], PACK_SEAL_SIZE));
            buffer_append(&nonces, used[i], PACK_SEAL_SIZE);
        }
        pack_close(pack);
        packed_free(&plain);
        packed_free(&packed);
    }
    buffer_free(&noise);
    buffer_free(&nonces);
}

TEST(reading_at_random_keeps_the_cache_bounded)
{
    static uint8_t bytes[100000];
    Files files = {64, {sizeof bytes}, 1};
    Packed packed = pack_files(&files, NULL);
    Buffer expected = {0};
    size_t before = memory_get_stats().live_bytes;
    Error error;
    Pack* pack = open_packed(&packed, NULL, &error);
    PackReader* reader = pack_reader_create(pack, source_of(&packed.stream));
    uint64_t seed = 1;
    for (int i = 0; i < 100; i++) {
        char name[32];
        make_file(&files, random_below(&seed, 64), name, &expected);
        assert_true(pack_read(reader, archive_find(&pack->entries, name), bytes, &error));
        assert_int_equal(memcmp(bytes, expected.data, sizeof bytes), 0);
    }
    assert_in_range(memory_get_stats().live_bytes - before, 0, 3000000);
    buffer_free(&expected);
    pack_reader_destroy(reader);
    pack_close(pack);
    packed_free(&packed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_on_each_side_of_a_block_survive),
        cmocka_unit_test(a_hundred_thousand_files_survive),
        cmocka_unit_test(every_change_to_the_index_is_damage_and_not_a_wrong_passphrase),
        cmocka_unit_test(every_change_to_the_stream_fails_the_files_of_one_block),
        cmocka_unit_test(passphrases_and_versions_have_their_own_messages),
        cmocka_unit_test(a_wrong_table_with_right_checksums_is_refused_or_read_within_bounds),
        cmocka_unit_test(encryption_hides_names_and_contents_and_never_repeats_a_nonce),
        cmocka_unit_test(reading_at_random_keeps_the_cache_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) || memory_get_stats().live_blocks != 0;
}
