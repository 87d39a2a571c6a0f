// The URIs of buffers and images: percent-encoding (RFC 3986), data URIs (RFC 2397) and base64
// (RFC 4648).
#include "gltf/document.h"

#include <string.h>

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    c |= 'a' - 'A';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/// Returns the byte at `*text` and steps past it. A % that starts no escape stands for itself,
/// because many exporters do not encode names at all.
static uint8_t next_byte(const char** text)
{
    const char* at = (*text)++;
    if (at[0] != '%' || hex_digit(at[1]) < 0 || hex_digit(at[2]) < 0)
        return (uint8_t)at[0];
    *text += 2;
    return (uint8_t)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
}

/// Takes the alphabet for URLs too.
static int base64_digit(uint8_t c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

/// Returns the number of bytes written.
static size_t decode_base64(GltfTask* task, const char* text, char* bytes)
{
    size_t size = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    while (*text) {
        uint8_t c = next_byte(&text);
        int digit = base64_digit(c);
        if (digit < 0 && c != '=' && c > ' ')
            return task_fail(task, "the data URI is not valid base64");
        if (digit < 0)
            continue;
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (char)(bits >> bit_count);
        }
    }
    return size;
}

static size_t decode_percents(const char* text, char* bytes)
{
    size_t size = 0;
    while (*text)
        bytes[size++] = (char)next_byte(&text);
    return size;
}

/// `word` is in lower case, and the text may be in either.
static bool starts_with(const char* text, const char* word)
{
    for (; *word; text++, word++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *word)
            return false;
    return true;
}

bool gltf_decode_uri(GltfTask* task, const char* uri, Buffer* decoded)
{
    static const char base64_mark[] = ";base64";
    const size_t mark_length = sizeof base64_mark - 1;

    bool is_data = starts_with(uri, "data:");
    bool is_base64 = false;
    if (is_data) {
        size_t header = strcspn(uri, ",");
        if (!uri[header])
            return task_fail(task, "the data URI has no comma");
        is_base64 = header > mark_length && starts_with(uri + header - mark_length, base64_mark);
        uri += header + 1;
    } else if (starts_with(uri, "file://")) {
        uri += strlen("file://");
    }

    char* bytes = buffer_extend(decoded, strlen(uri));
    if (!bytes)
        return task_out_of_memory(task);
    size_t size = is_base64 ? decode_base64(task, uri, bytes) : decode_percents(uri, bytes);
    buffer_shorten(decoded, (size_t)(bytes - decoded->data) + size);
    return is_data;
}
