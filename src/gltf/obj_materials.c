// Wavefront MTL libraries, as metallic-roughness materials.
#include "gltf/obj.h"

#include <string.h>

GltfMaterial obj_default_material(void)
{
    GltfMaterial material = gltf_default_material();
    material.metallic = 0;
    material.double_sided = true; // The format has no say, and its files often wind both ways.
    return material;
}

/// Names are told apart by their length and a 64-bit hash.
static GltfKey name_key(Words name)
{
    uint64_t hash = hash_bytes(name.start, words_length(name));
    return (GltfKey){{(uint32_t)hash, (uint32_t)(hash >> 32), (uint32_t)words_length(name)}};
}

uint32_t obj_find_material(ObjReader* reader, Words name)
{
    GltfTask* task = reader->task;
    uint32_t fresh = (uint32_t)reader->materials.count;
    uint32_t found = table_find_or_add(task, &reader->material_table, name_key(name), fresh);
    if (found != fresh)
        return found;
    if (fresh == GLTF_MAX_ITEMS)
        task_fail(task, "the file has over %d materials", GLTF_MAX_ITEMS);

    ObjMaterial added = {obj_default_material()};
    added.material.name = task_copy(task, name.start, words_length(name));
    return obj_push(task, &reader->materials, added) ? fresh : GLTF_NONE;
}

/// One MTL file while it is read.
typedef struct {
    ObjReader* reader;
    Words folder; ///< With its last slash. The paths of textures start from it.
    uint32_t current;
} Library;

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static Words unquote(Words name)
{
    name = words_trim(name);
    bool quoted = words_length(name) >= 2 && name.start[0] == '"' && name.end[-1] == '"';
    return quoted ? (Words){name.start + 1, name.end - 1} : name;
}

static uint32_t find_image(Library* library, Words name)
{
    ObjReader* reader = library->reader;
    GltfTask* task = reader->task;
    bool absolute = is_separator(name.start[0]) || (words_length(name) > 1 && name.start[1] == ':');
    Buffer path = {0};
    buffer_append(&path, library->folder.start, absolute ? 0 : words_length(library->folder));
    buffer_append(&path, name.start, words_length(name));
    if (path.failed)
        task_out_of_memory(task);

    Words whole = {buffer_text(&path), buffer_text(&path) + path.size};
    uint32_t fresh = (uint32_t)reader->images.count;
    uint32_t found = table_find_or_add(task, &reader->image_table, name_key(whole), fresh);
    if (found == fresh)
        (void)obj_push(task, &reader->images,
                       (GltfImage){"", task_copy(task, path.data, path.size)});
    buffer_free(&path);
    return found;
}

/// Takes up to `most` finite numbers off the start of a line, and returns how many there were.
static size_t take_numbers(Words* line, float* numbers, size_t most)
{
    for (size_t count = 0; count < most; count++) {
        Words rest = *line;
        float number;
        if (!words_to_number(words_take(&rest), &number) || !isfinite(number))
            return count;
        numbers[count] = number;
        *line = rest;
    }
    return most;
}

/// Takes one of the options that may come before a texture's name. False if there is none.
static bool take_option(Words* line, GltfMap* map, float offset[3], float scale[3])
{
    static const char* const with_one_word[] = {"-blendu", "-blendv",  "-bm",     "-boost", "-cc",
                                                "-clamp",  "-imfchan", "-texres", "-type"};
    Words rest = *line;
    Words option = words_take(&rest);
    float ignored[3];
    bool known = true;
    if (words_equal(option, "-o"))
        take_numbers(&rest, offset, 3);
    else if (words_equal(option, "-s"))
        take_numbers(&rest, scale, 3);
    else if (words_equal(option, "-t") || words_equal(option, "-mm"))
        take_numbers(&rest, ignored, 3);
    else
        known = false;

    for (size_t i = 0; i < COUNT_OF(with_one_word) && !known; i++) {
        known = words_equal(option, with_one_word[i]);
        if (known && words_equal(words_take(&rest), "on") && words_equal(option, "-clamp"))
            map->sampler.wrap_u = map->sampler.wrap_v = GLTF_WRAP_CLAMP;
    }
    if (known)
        *line = rest;
    return known;
}

static void read_map(Library* library, Words line, GltfMap* map)
{
    float offset[3] = {0, 0, 0};
    float scale[3] = {1, 1, 1};
    while (take_option(&line, map, offset, scale))
        continue;
    Words name = unquote(line);
    if (name.start == name.end)
        return;

    // The options are for a v that runs upwards, and the model's runs downwards.
    float down = 1 - scale[1] - offset[1];
    const float transform[2][3] = {{scale[0], 0, offset[0]},
                                   {0, scale[1], isfinite(down) ? down : 0}};
    memcpy(map->transform, transform, sizeof transform);
    map->image = find_image(library, name);
}

/// One number stands for a grey.
static void read_color(Words line, float color[3])
{
    if (take_numbers(&line, color, 3) == 1)
        color[1] = color[2] = color[0];
}

static void read_number(ObjMaterial* target, Words keyword, float number)
{
    GltfMaterial* material = &target->material;
    float unit = CLAMP(number, 0.0F, 1.0F);
    if (words_equal(keyword, "d")) {
        material->color[3] = unit;
        target->has_dissolve = true;
    } else if (words_equal(keyword, "tr") && !target->has_dissolve) {
        // Exporters disagree on which way Tr runs, but none of them means "invisible" by 1.
        material->color[3] = unit < 1 ? 1 - unit : 1;
    } else if (words_equal(keyword, "pr")) {
        material->roughness = unit;
        target->has_roughness = true;
    } else if (words_equal(keyword, "ns") && !target->has_roughness) {
        material->roughness = 1 - sqrtf(CLAMP(number, 0.0F, 1000.0F) / 1000); // As Blender has it.
    } else if (words_equal(keyword, "pm")) {
        material->metallic = unit;
    }
}

static void read_property(Library* library, ObjMaterial* target, Words keyword, Words line)
{
    GltfMaterial* material = &target->material;
    float number;
    if (words_equal(keyword, "kd"))
        read_color(line, material->color);
    else if (words_equal(keyword, "ke"))
        read_color(line, material->emissive);
    else if (words_equal(keyword, "map_kd"))
        read_map(library, line, &material->maps[GLTF_MAP_COLOR]);
    else if (words_equal(keyword, "map_ke"))
        read_map(library, line, &material->maps[GLTF_MAP_EMISSIVE]);
    else if (words_equal(keyword, "norm"))
        read_map(library, line, &material->maps[GLTF_MAP_NORMAL]);
    else if (words_equal(keyword, "map_d"))
        material->alpha = GLTF_ALPHA_MASK; // By the colour map's alpha, which it nearly always is.
    else if (take_numbers(&line, &number, 1))
        read_number(target, keyword, number);
}

/// Some exporters write black where a map supplies the colour.
static void lift_black(const GltfMap* map, float color[3])
{
    if (map->image != GLTF_NONE && color[0] == 0 && color[1] == 0 && color[2] == 0)
        color[0] = color[1] = color[2] = 1;
}

static void finish_material(Library* library)
{
    if (library->current == GLTF_NONE)
        return;
    GltfMaterial* material = &library->reader->materials.items[library->current].material;
    lift_black(&material->maps[GLTF_MAP_COLOR], material->color);
    lift_black(&material->maps[GLTF_MAP_EMISSIVE], material->emissive);
    if (material->color[3] < 1)
        material->alpha = GLTF_ALPHA_BLEND;
}

static void read_statements(Library* library, Words text)
{
    ObjReader* reader = library->reader;
    for (size_t number = 0; text.start < text.end && !reader->task->failed;) {
        Words line = words_take_line(&text, &number);
        Words keyword = words_take(&line);
        if (words_equal(keyword, "newmtl")) {
            finish_material(library);
            library->current = obj_find_material(reader, words_trim(line));
        }
        if (library->current != GLTF_NONE) {
            ObjMaterial* target = &reader->materials.items[library->current];
            target->defined = true;
            read_property(library, target, keyword, line);
        }
    }
    finish_material(library);
}

/// A library is read only the first time that it is named.
static bool read_library(ObjReader* reader, Words name, Error* error)
{
    GltfTask* task = reader->task;
    uint32_t fresh = (uint32_t)reader->library_table.count;
    if (table_find_or_add(task, &reader->library_table, name_key(name), fresh) != fresh)
        return true;

    Buffer contents = {0};
    bool found =
        task_read_file(task, task_copy(task, name.start, words_length(name)), &contents, error);
    if (found) {
        Library library = {reader, name, GLTF_NONE};
        while (library.folder.end > name.start && !is_separator(library.folder.end[-1]))
            library.folder.end--;
        GltfBytes file = {(const uint8_t*)buffer_text(&contents), contents.size};
        read_statements(&library, obj_as_words(gltf_decode_text(task, file)));
    }
    buffer_free(&contents);
    return found;
}

/// The format separates names with spaces, but most exporters write one name, spaces and all.
void obj_read_libraries(ObjReader* reader, Words line)
{
    Error error;
    Words whole = unquote(line);
    if (whole.start == whole.end || read_library(reader, whole, &error))
        return;

    Error later_error;
    size_t found = 0;
    size_t missing = 0;
    for (Words name; name = words_take(&line), name.start < name.end;) {
        if (words_length(name) == words_length(whole) || !read_library(reader, name, &later_error))
            missing++;
        else
            found++;
    }
    if (missing || !found) {
        reader->lacks_library = true;
        task_warn(reader->task, "%s; its materials are white",
                  found ? later_error.message : error.message);
    }
}
