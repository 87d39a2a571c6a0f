// Zips that other tools wrote: odd.zip by Python's zipfile, and the rest by Info-ZIP.
#include "memory_source.h"
#include "pack/zip.h"
#include "support/test.h"

#include <stdio.h>

#define TEN_TIMES(text) text text text text text text text text text text

static const char* const ordinary[] = {"plain", "zip64", "streamed"};

static const struct {
    const char* name;
    const char* text;
} contents[] = {
    {"a.txt", TEN_TIMES("abc abc abc abc abc ")},
    {"données/", ""},
    {"données/日本", "short"},
    {"empty", ""},
    {"hollow/", ""},
};

static Buffer read_sample(const char* name)
{
    char bytes[4096];
    snprintf(bytes, sizeof bytes, "%s/%s.zip", SAMPLES, name);
    FILE* file = fopen(bytes, "rb");
    assert_non_null(file);
    Buffer sample = {0};
    buffer_append(&sample, bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
    return sample;
}

/// Returns a file's text until the next call, or NULL.
static const char* read_text(const Zip* zip, const ArchiveEntry* entry, Error* error)
{
    static char text[256];
    assert_non_null(entry);
    if (entry->size >= sizeof text || !zip_read(zip, entry, text, error))
        return NULL;
    text[entry->size] = '\0';
    return text;
}

TEST(ordinary_zips_give_their_files_in_order)
{
    for (size_t i = 0; i < COUNT_OF(ordinary); i++) {
        Buffer sample = read_sample(ordinary[i]);
        Error error;
        Zip* zip = zip_open(source_of(&sample), sample.size, &error);
        assert_non_null(zip);
        const ArchiveEntries* entries = zip_get_entries(zip);
        assert_int_equal(entries->count, COUNT_OF(contents));
        for (size_t j = 0; j < COUNT_OF(contents); j++) {
            assert_string_equal(entries->items[j].name, contents[j].name);
            assert_string_equal(read_text(zip, &entries->items[j], &error), contents[j].text);
        }
        zip_close(zip);
        buffer_free(&sample);
    }
}

TEST(odd_names_are_mended_or_left_out)
{
    Buffer sample = read_sample("odd");
    Error error;
    Zip* zip = zip_open(source_of(&sample), sample.size, &error);
    assert_non_null(zip);
    const ArchiveEntries* entries = zip_get_entries(zip);
    assert_int_equal(entries->count, 5);
    assert_string_equal(read_text(zip, archive_find(entries, "back/slash"), &error), "windows");
    assert_string_equal(read_text(zip, archive_find(entries, "dot"), &error), "dot");
    assert_string_equal(read_text(zip, archive_find(entries, "twice"), &error), "second");
    assert_string_equal(read_text(zip, archive_find(entries, "café░"), &error), "dos");
    assert_null(read_text(zip, archive_find(entries, "bzip2"), &error));
    assert_contains(error.message, "method 12");
    zip_close(zip);
    buffer_free(&sample);
}

TEST(a_password_is_named_as_the_cause)
{
    Buffer sample = read_sample("password");
    Error error;
    Zip* zip = zip_open(source_of(&sample), sample.size, &error);
    assert_null(read_text(zip, zip_get_entries(zip)->items, &error));
    assert_contains(error.message, "password");
    zip_close(zip);
    buffer_free(&sample);
}

/// Whatever can be read must be one of the original files, under its own name.
static void check_nothing_wrong(Buffer* sample)
{
    Error error;
    Zip* zip = zip_open(source_of(sample), sample->size, &error);
    for (size_t i = 0; zip && i < zip_get_entries(zip)->count; i++) {
        const ArchiveEntry* entry = &zip_get_entries(zip)->items[i];
        const char* text = read_text(zip, entry, &error);
        bool right = !text;
        for (size_t j = 0; text && j < COUNT_OF(contents); j++)
            right |= !strcmp(entry->name, contents[j].name) && !strcmp(text, contents[j].text);
        assert_true(right);
    }
    zip_close(zip);
}

TEST(no_flipped_bit_or_truncation_gives_wrong_data)
{
    for (size_t i = 0; i < COUNT_OF(ordinary); i++) {
        Buffer sample = read_sample(ordinary[i]);
        for (size_t bit = 0; bit < 8 * sample.size; bit++) {
            ((uint8_t*)sample.data)[bit / 8] ^= 1 << bit % 8;
            check_nothing_wrong(&sample);
            ((uint8_t*)sample.data)[bit / 8] ^= 1 << bit % 8;
        }
        Error error;
        while (sample.size-- > 0)
            assert_null(zip_open(source_of(&sample), sample.size, &error));
        buffer_free(&sample);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_zips_give_their_files_in_order),
        cmocka_unit_test(odd_names_are_mended_or_left_out),
        cmocka_unit_test(a_password_is_named_as_the_cause),
        cmocka_unit_test(no_flipped_bit_or_truncation_gives_wrong_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) || memory_get_stats().live_blocks != 0;
}
