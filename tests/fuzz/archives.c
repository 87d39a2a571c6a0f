// Fuzzes the readers of packs and of zip files.
#include "fuzz/fuzz.h"

#include "pack/format.h"
#include "pack/memory_source.h"
#include "pack/zip.h"

#include <stdlib.h>

enum { LARGEST_READ = 1 << 20 };

/// Checks the list of files, and reads all but the large ones from whichever archive is given.
static void read_all(const ArchiveEntries* entries, PackReader* pack, const Zip* zip)
{
    for (size_t i = 0; i < entries->count; i++) {
        const ArchiveEntry* entry = &entries->items[i];
        assert_ptr_equal(archive_find(entries, entry->name), entry);
        assert_true(*entry->name != '/' && strncmp(entry->name, "../", 3) != 0);
        assert_true(!strstr(entry->name, "/../") && !strchr(entry->name, '\\'));

        void* bytes = entry->size <= LARGEST_READ ? malloc(MAX(entry->size, 1)) : NULL;
        Error error = {0};
        if (bytes)
            fuzz_check_outcome(pack ? pack_read(pack, entry, bytes, &error)
                                    : zip_read(zip, entry, bytes, &error),
                               &error);
        free(bytes);
    }
}

static void add_archive(const void* first, size_t size, const Buffer* stream, bool secret)
{
    Buffer seed = {0};
    buffer_append(&seed, first, size);
    if (secret)
        fuzz_attach(&seed, "secret", "", 0);
    fuzz_attach(&seed, "stream", stream->data, stream->size);
    fuzz_add_seed(seed.data, seed.size);
    buffer_free(&seed);
}

// ---- Zip. An input is an archive, or its directory and a file "stream" of what comes before that.
// A file's checksum is the last thing checked, so a wrong one hides nothing.

enum { RECORD_SIZE = 46, AT_NAME_SIZE = 28, AT_EXTRA_SIZE = 30, END_SIZE = 22 };

/// Makes the last record end with the directory, and returns how many records there are.
static uint64_t fit_records(uint8_t* record, size_t left)
{
    uint64_t count = 0;
    for (; left >= RECORD_SIZE; count++) {
        const uint8_t* sizes = record + AT_NAME_SIZE;
        size_t head = RECORD_SIZE + archive_take(&sizes, 2);
        size_t size = head + archive_take(&sizes, 2);
        size += archive_take(&sizes, 2);
        if (head <= left && size + RECORD_SIZE > left) {
            size_t extra = left - head;
            memcpy(record + AT_EXTRA_SIZE, (uint8_t[4]){(uint8_t)extra, (uint8_t)(extra >> 8)}, 4);
            return count + 1;
        }
        record += MIN(size, left);
        left -= MIN(size, left);
    }
    return count;
}

static void wrap_directory(Buffer* file, const uint8_t* directory, size_t size)
{
    fuzz_read_file("stream", file, &(Error){0});
    size_t start = file->size;
    buffer_append(file, directory, size);
    uint64_t count = file->failed ? 0 : fit_records((uint8_t*)file->data + start, size);
    buffer_append(file, "PK\5\6\0\0\0\0", 8);
    archive_put(file, count, 2);
    archive_put(file, count, 2);
    archive_put(file, size, 4);
    archive_put(file, start, 4);
    archive_put(file, 0, 2);
}

static void run_zip(const uint8_t* bytes, size_t size)
{
    Buffer file = {0};
    if (size >= 4 && memcmp(bytes, "PK\1\2", 4) == 0)
        wrap_directory(&file, bytes, size);
    else
        buffer_append(&file, bytes, size);

    Error error = {0};
    Zip* zip = zip_open(source_of(&file), file.size, &error);
    if (fuzz_check_outcome(zip, &error))
        read_all(zip_get_entries(zip), NULL, zip);
    zip_close(zip);
    buffer_free(&file);
}

static void add_directory(const char* path)
{
    Buffer file = {0};
    fuzz_load(path, &file);
    size_t start = 0;
    while (memcmp(file.data + start, "PK\1\2", 4) != 0)
        start++;
    size_t end = start;
    while (end < file.size - END_SIZE && memcmp(file.data + end, "PK\6\6", 4) != 0)
        end++;
    add_archive(file.data + start, end - start, &(Buffer){file.data, start}, false);
    buffer_free(&file);
}

static void make_zips(void)
{
    fuzz_add_files("tests/pack/samples/*.zip", NULL);
    add_directory(REPOSITORY "/tests/pack/samples/odd.zip");
    add_directory(REPOSITORY "/tests/pack/samples/zip64.zip");
}

// ---- Packs. An input is an index or just its table, and a file "stream". Checksums are put right.
// If it also has a file "secret", it is encrypted before it is opened.

static const char passphrase[] = "open sesame";

static const PackKeys* get_keys(bool secret)
{
    static PackKeys keys[2];
    if (secret && !keys[secret].encrypts)
        assert_true(pack_derive_keys(&keys[secret], passphrase, &(Error){0}));
    return &keys[secret];
}

static void seal_blocks(uint8_t* table, size_t size, const Buffer* stream, const PackKeys* keys)
{
    if (size < PACK_TABLE_HEADER_SIZE)
        return;
    uint64_t count = archive_take(&(const uint8_t*){table + 12}, 4);
    count = MIN(count, (size - PACK_TABLE_HEADER_SIZE) / PACK_BLOCK_RECORD_SIZE);
    for (uint64_t i = 0; i < count; i++) {
        uint8_t* record = table + PACK_TABLE_HEADER_SIZE + i * PACK_BLOCK_RECORD_SIZE;
        uint64_t position = archive_take(&(const uint8_t*){record}, 8);
        uint64_t stored_size = archive_take(&(const uint8_t*){record + 8}, 4);
        if (position < stream->size &&
            stored_size + pack_get_tag_size(keys) <= stream->size - position)
            pack_seal(keys, (uint8_t*)stream->data + position, stored_size, record + 16);
    }
}

/// The table goes in a Zstandard frame of one raw block (RFC 8878, section 3.1.1).
static void wrap_table(Buffer* index, const uint8_t* table, size_t size, const Buffer* stream,
                       const PackKeys* keys)
{
    buffer_print(index, PACK_MAGIC);
    archive_put(index, PACK_VERSION, 4);
    archive_put(index, keys->encrypts ? PACK_FLAG_ENCRYPTED : 0, 4);
    archive_put(index, size, 4);
    buffer_append(index, (uint8_t[PACK_SEAL_SIZE]){0}, PACK_SEAL_SIZE);
    buffer_print(index, "\x28\xB5\x2F\xFD\xA0");
    archive_put(index, size, 4);
    archive_put(index, size << 3 | 1, 3);
    buffer_append(index, table, size);
    if (!index->failed)
        seal_blocks((uint8_t*)index->data + index->size - size, size, stream, keys);
}

static void seal_index(Buffer* index, const PackKeys* keys)
{
    size_t size = index->size;
    buffer_append(index, (uint8_t[PACK_TAG_SIZE]){0}, pack_get_tag_size(keys));
    uint8_t* bytes = (uint8_t*)index->data;
    if (size >= PACK_HEADER_SIZE && !index->failed)
        pack_seal(keys, bytes + PACK_HEADER_SIZE, size - PACK_HEADER_SIZE,
                  bytes + PACK_FIELDS_SIZE);
    archive_put(index, pack_checksum(bytes, index->size), PACK_CHECKSUM_SIZE);
}

static void run_pack(const uint8_t* bytes, size_t size)
{
    Buffer index = {0}, stream = {0};
    const PackKeys* keys = get_keys(fuzz_read_file("secret", &stream, &(Error){0}));
    buffer_clear(&stream);
    fuzz_read_file("stream", &stream, &(Error){0});
    if (size >= PACK_MAGIC_SIZE && memcmp(bytes, PACK_MAGIC, PACK_MAGIC_SIZE) == 0)
        buffer_append(&index, bytes, size);
    else
        wrap_table(&index, bytes, size, &stream, keys);
    seal_index(&index, keys);

    Error error = {0};
    Pack* pack = pack_open(index.data, index.size, keys->encrypts ? passphrase : NULL, &error);
    PackReader* reader =
        fuzz_check_outcome(pack, &error) ? pack_reader_create(pack, source_of(&stream)) : NULL;
    if (reader)
        read_all(pack_get_entries(pack), reader, NULL);
    pack_reader_destroy(reader);
    pack_close(pack);
    buffer_free(&index);
    buffer_free(&stream);
}

static bool append_to(void* stream, const void* bytes, size_t size, Error* error)
{
    (void)error;
    buffer_append(stream, bytes, size);
    return true;
}

/// Packs the first `count` of some files, the last of which fills a run of blocks.
static void make_pack(size_t count, bool secret)
{
    static const struct {
        const char* name;
        uint32_t size;
    } files[] = {{"a", 5}, {"b/c", 0}, {"b/d", 300}, {"e", PACK_BLOCK_SIZE + 9}};
    Buffer contents = {0}, stream = {0}, index = {0};
    while (contents.size < files[count - 1].size + 9)
        buffer_print(&contents, "words");

    Error error;
    PackWriter* writer =
        pack_writer_create((PackSink){append_to, &stream}, secret ? passphrase : NULL, &error);
    for (size_t i = 0; i < count; i++)
        assert_true(pack_add(writer, files[i].name, files[i].size, source_of(&contents), &error));
    assert_true(pack_finish(writer, &(PackLayout){.part_size = 64}, &index, &error));
    pack_writer_destroy(writer);
    if (!secret)
        add_archive(index.data, index.size - PACK_CHECKSUM_SIZE, &stream, false);

    Pack* pack = pack_open(index.data, index.size, passphrase, &error);
    for (size_t i = 0; i < pack->blocks.count; i++) {
        const PackBlock* block = &pack->blocks.items[i];
        assert_true(pack_unseal(&pack->keys, (uint8_t*)stream.data + block->position,
                                block->stored_size, block->seal));
    }
    const uint8_t* table_size = (uint8_t*)index.data + PACK_FIELDS_SIZE - 4;
    add_archive(pack->table, archive_take(&table_size, 4), &stream, secret);
    pack_close(pack);
    buffer_free(&contents);
    buffer_free(&stream);
    buffer_free(&index);
}

static void make_packs(void)
{
    make_pack(1, false);
    make_pack(3, false);
    make_pack(4, false);
    make_pack(4, true);
}

const Fuzzer fuzz_zip = {"zip", run_zip, make_zips};
const Fuzzer fuzz_pack = {"pack", run_pack, make_packs};
