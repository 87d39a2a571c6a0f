// The tests' model writer, and a host whose files are in memory.
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

GltfModel model;
GltfBaked baked;
Error error;
char warnings[4096];

typedef struct {
    const char* path;
    Buffer contents;
} File;

static struct {
    Buffer binary, views, accessors, made, uri;
    uint32_t view_count, accessor_count;
    File files[8];
    size_t file_count;
} added;

void unload(void)
{
    gltf_baked_free(&baked);
    gltf_free(&model);
}

int fixture_reset(void** state)
{
    (void)state;
    unload();
    Buffer* buffers[] = {&added.binary, &added.views, &added.accessors, &added.made, &added.uri};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    for (size_t i = 0; i < added.file_count; i++)
        buffer_free(&added.files[i].contents);
    memset(&added, 0, sizeof added);
    assert_int_equal(memory_get_stats().live_blocks, 0);
    return 0;
}

// ---- Writing

static void pad(Buffer* buffer, char filler)
{
    while (buffer->size % 4)
        buffer_append(buffer, &filler, 1);
}

uint32_t add_view(const void* bytes, size_t size, const char* members)
{
    buffer_printf(&added.views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s%s}",
                  added.view_count ? "," : "", added.binary.size, size, *members ? "," : "",
                  members);
    buffer_append(&added.binary, bytes, size);
    pad(&added.binary, 0);
    return added.view_count++;
}

uint32_t add_accessor(const char* members, ...)
{
    buffer_print(&added.accessors, added.accessor_count ? ",{" : "{");
    va_list arguments;
    va_start(arguments, members);
    buffer_vprintf(&added.accessors, members, arguments);
    va_end(arguments);
    buffer_print(&added.accessors, "}");
    return added.accessor_count++;
}

uint32_t add_array(const char* type, int component, bool normalized, const void* bytes, size_t size)
{
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    size_t number_size = component >= UINT ? 4 : component >= SHORT ? 2 : 1;
    return add_accessor(
        "'bufferView':%u,'type':'%s','componentType':%d,'normalized':%s,'count':%zu",
        add_view(bytes, size, ""), type, component, normalized ? "true" : "false",
        size / width / number_size);
}

uint32_t add_triangle(void)
{
    return ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

void add_file(const char* path, const void* bytes, size_t size)
{
    assert_true(added.file_count < COUNT_OF(added.files));
    added.files[added.file_count].path = path;
    buffer_append(&added.files[added.file_count++].contents, bytes, size);
}

void add_text_file(const char* path, const char* text)
{
    add_file(path, text, strlen(text));
}

const Buffer* get_binary(void)
{
    return &added.binary;
}

static void swap_quotes(char* text)
{
    for (char* quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
}

static void write_json(const char* uri, const char* members)
{
    Buffer* file = &added.made;
    size_t start = file->size;
    buffer_printf(file, "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu",
                  added.binary.size);
    if (uri)
        buffer_printf(file, ",'uri':'%s'", uri);
    buffer_printf(file, "}],'bufferViews':[%s],'accessors':[%s],%s}", buffer_text(&added.views),
                  buffer_text(&added.accessors), members);
    swap_quotes(file->data + start);
}

const Buffer* make_gltf(const char* uri, const char* members)
{
    buffer_clear(&added.made);
    write_json(uri, members);
    return &added.made;
}

static void write_size(size_t place, size_t size)
{
    for (int i = 0; i < 4; i++)
        added.made.data[place + i] = (char)(size >> 8 * i);
}

const Buffer* make_glb(const char* members)
{
    Buffer* file = &added.made;
    buffer_clear(file);
    buffer_append(file, "glTF\2\0\0\0sizesizeJSON", 20);
    write_json(NULL, members);
    pad(file, ' ');
    write_size(12, file->size - 20);

    buffer_append(file, "sizeBIN", 8);
    write_size(file->size - 8, added.binary.size);
    buffer_append(file, added.binary.data, added.binary.size);
    write_size(8, file->size);
    return file;
}

const char* make_data_uri(const char* prefix)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    buffer_clear(&added.uri);
    buffer_print(&added.uri, prefix);
    for (size_t at = 0; at < added.binary.size; at += 3) {
        size_t count = MIN(added.binary.size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(uint8_t)added.binary.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            buffer_append(&added.uri, i <= count ? &digits[group >> (18 - 6 * i) & 63] : "=", 1);
    }
    return added.uri.data;
}

// ---- Loading

static bool read_added(void* userdata, const char* path, Buffer* contents, Error* cause)
{
    (void)userdata;
    for (const File* file = added.files; file < added.files + added.file_count; file++) {
        if (strcmp(file->path, path) == 0) {
            buffer_append(contents, file->contents.data, file->contents.size);
            return !contents->failed || error_out_of_memory(cause);
        }
    }
    return error_set(cause, "\"%s\" was not found", path);
}

static void note_warning(void* userdata, const char* message)
{
    (void)userdata;
    size_t length = strlen(warnings);
    snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
}

bool try_file(const void* bytes, size_t size)
{
    static const GltfHost host = {read_added, note_warning};
    unload();
    error.message[0] = warnings[0] = '\0';
    uint8_t* exact = malloc(MAX(size, 1));
    assert_non_null(exact);
    bool loaded = gltf_load(&model, size ? memcpy(exact, bytes, size) : exact, size, &host, &error);
    free(exact);

    loaded = loaded && gltf_bake(&baked, &model, model.scene, &host, &error);
    assert_int_equal(loaded, error.message[0] == '\0');
    if (loaded)
        check_whole();
    return loaded;
}

bool try_glb(const char* members, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, members);
    buffer_vprintf(&text, members, arguments);
    va_end(arguments);
    const Buffer* file = make_glb(buffer_text(&text));
    buffer_free(&text);
    return try_file(file->data, file->size);
}

bool try_text(const char* text)
{
    buffer_clear(&added.made);
    buffer_print(&added.made, text);
    swap_quotes(added.made.data);
    return try_file(added.made.data, added.made.size);
}

GltfVertex corner(size_t index)
{
    assert_true(index < baked.indices.count);
    return baked.vertices.items[baked.indices.items[index]];
}

Vec3 winding(size_t triangle)
{
    Vec3 first = corner(triangle * 3).position;
    return vec3_cross(vec3_sub(corner(triangle * 3 + 1).position, first),
                      vec3_sub(corner(triangle * 3 + 2).position, first));
}
