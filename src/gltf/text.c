// Text files as Windows saves them: with a byte order mark, or in UTF-16 (RFC 2781).
#include "gltf/formats.h"

#include "base/utf8.h"

static uint32_t read_unit(GltfBytes file, size_t at)
{
    bool big_endian = file.data[0] == 0xFE;
    return (uint32_t)file.data[at + !big_endian] << 8 | file.data[at + big_endian];
}

static GltfBytes convert_utf16(GltfTask* task, GltfBytes file)
{
    char* text = task_alloc(task, file.size / 2, 3);
    if (!text)
        return (GltfBytes){file.data, 0};

    char* end = text;
    for (size_t at = 2; at + 2 <= file.size; at += 2) {
        uint32_t codepoint = read_unit(file, at);
        uint32_t next = at + 4 <= file.size ? read_unit(file, at + 2) : 0;
        if ((codepoint & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            codepoint = 0x10000 + ((codepoint & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        end += utf8_encode(codepoint, end);
    }
    return (GltfBytes){(const uint8_t*)text, (size_t)(end - text)};
}

GltfBytes gltf_decode_text(GltfTask* task, GltfBytes file)
{
    uint32_t start = file.size >= 2 ? gltf_little_endian(file.data, 2) : 0;
    if (start == 0xFEFF || start == 0xFFFE)
        return convert_utf16(task, file);
    size_t mark = utf8_bom_size((const char*)file.data, file.size);
    return (GltfBytes){file.data + mark, file.size - mark};
}
