// Packages a game for Windows: a program with no console and the game's icon, and its files beside
// it. The layouts are those of Microsoft's "PE Format".
#include "cli/shipment.h"

#include "pack/archive.h"

#include <string.h>

extern const unsigned char ship_windows_manifest[];

/// Offsets: in the file, from the signature, from the optional header, and in a section's header.
enum { SIGNATURE_POINTER = 0x3C };
enum { SECTION_COUNT = 6, OPTIONAL_SIZE = 20, OPTIONAL_HEADER = 24 };
enum {
    MEMORY_ALIGNMENT = 32,
    FILE_ALIGNMENT = 36,
    IMAGE_SIZE = 56,
    HEADERS_SIZE = 60,
    CHECKSUM = 64,
    SUBSYSTEM = 68,
    DIRECTORIES_32 = 96,
    DIRECTORIES_64 = 112,
};
enum { SECTION_HEADER_SIZE = 40, RESOURCE_DIRECTORY = 2 * 8, SIGNATURE_DIRECTORY = 4 * 8 };

enum { MAGIC_64 = 0x20B, WINDOWED = 2, READABLE_DATA = 0x40000040 };
enum { TYPE_ICON = 3, TYPE_ICON_GROUP = 14, TYPE_MANIFEST = 24 };
enum { TABLE_SIZE = 16, ENTRY_SIZE = 8, LEAF_SIZE = 16 };

static const uint32_t icon_sides[] = {16, 24, 32, 48, 64, 256};
enum { ICON_COUNT = COUNT_OF(icon_sides), GROUP = ICON_COUNT, MANIFEST, RESOURCE_COUNT };

/// Each type's resources are numbered from 1, and follow the last type's.
static const struct {
    uint32_t number, count;
} types[] = {{TYPE_ICON, ICON_COUNT}, {TYPE_ICON_GROUP, 1}, {TYPE_MANIFEST, 1}};

typedef struct {
    Buffer* file;
    size_t signature, optional, directories, free_header;
} Program;

/// Reads 0 outside the file.
static size_t get(const Buffer* file, size_t at, size_t size)
{
    if (at > file->size || size > file->size - at)
        return 0;
    return (size_t)archive_take(&(const uint8_t*){(const uint8_t*)file->data + at}, size);
}

static void set(Buffer* file, size_t at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        file->data[at + i] = (char)(value >> 8 * i);
}

static void pad(Buffer* buffer, size_t alignment)
{
    while (buffer->size % alignment && !buffer->failed)
        archive_put(buffer, 0, 1);
}

static bool read_headers(Program* program, Error* error)
{
    const Buffer* file = program->file;
    program->signature = get(file, SIGNATURE_POINTER, 4);
    program->optional = program->signature + OPTIONAL_HEADER;
    bool wide = get(file, program->optional, 2) == MAGIC_64;
    program->directories = program->optional + (wide ? DIRECTORIES_64 : DIRECTORIES_32);
    size_t sections = program->optional + get(file, program->signature + OPTIONAL_SIZE, 2);
    program->free_header =
        sections + SECTION_HEADER_SIZE * get(file, program->signature + SECTION_COUNT, 2);
    return (get(file, 0, 2) == ('M' | 'Z' << 8) &&
            get(file, program->signature, 4) == ('P' | 'E' << 8) &&
            program->directories + SIGNATURE_DIRECTORY + 8 <= sections &&
            program->free_header <= file->size) ||
           error_set(error, "the program is not one for Windows");
}

static bool make_resources(const Shipment* shipment, Buffer resources[RESOURCE_COUNT], Error* error)
{
    Buffer* group = &resources[GROUP];
    archive_put(group, 1 << 16, 4); // Icons, not cursors.
    archive_put(group, ICON_COUNT, 2);
    for (size_t i = 0; i < ICON_COUNT; i++) {
        if (!ship_make_icon(shipment, icon_sides[i], &resources[i], error))
            return false;
        archive_put(group, icon_sides[i] % 256 * 0x101, 4); // Both sides, and no palette.
        archive_put(group, 1 | 32 << 16, 4);                // One plane, of 32 bits.
        archive_put(group, resources[i].size, 4);
        archive_put(group, i + 1, 2);
    }
    buffer_print(&resources[MANIFEST], (const char*)ship_windows_manifest);
    return (!group->failed && !resources[MANIFEST].failed) || error_out_of_memory(error);
}

static void put_table(Buffer* section, size_t count)
{
    archive_put(section, 0, 8);
    archive_put(section, (uint64_t)count << 48, 8);
}

static void put_entry(Buffer* section, size_t number, size_t offset, bool leads_to_table)
{
    archive_put(section, number, 4);
    archive_put(section, offset | (size_t)leads_to_table << 31, 4);
}

/// Writes the tree of types, numbers and languages, then a leaf for each resource, then their
/// bytes.
static void write_section(Buffer* section, const Buffer resources[RESOURCE_COUNT], size_t address)
{
    size_t next = TABLE_SIZE + COUNT_OF(types) * ENTRY_SIZE;
    put_table(section, COUNT_OF(types));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        put_entry(section, types[i].number, next, true);
        next += TABLE_SIZE + (size_t)types[i].count * ENTRY_SIZE;
    }
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        put_table(section, types[i].count);
        for (size_t j = 0; j < types[i].count; j++, next += TABLE_SIZE + ENTRY_SIZE)
            put_entry(section, j + 1, next, true);
    }
    for (size_t i = 0; i < RESOURCE_COUNT; i++, next += LEAF_SIZE) {
        put_table(section, 1);
        put_entry(section, 0, next, false);
    }
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        archive_put(section, address + next, 4);
        archive_put(section, resources[i].size, 4);
        archive_put(section, 0, 8);
        next += align_up(resources[i].size, 8);
    }
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        buffer_append(section, resources[i].data, resources[i].size);
        pad(section, 8);
    }
}

/// The old resources stay where they are, unused, so that nothing else in the file has to move.
static bool add_section(const Program* program, const Buffer resources[RESOURCE_COUNT],
                        Error* error)
{
    Buffer* file = program->file;
    size_t header = program->free_header;
    size_t alignment = get(file, program->optional + FILE_ALIGNMENT, 4);
    size_t page = get(file, program->optional + MEMORY_ALIGNMENT, 4);
    size_t headers_end = MIN(get(file, program->optional + HEADERS_SIZE, 4), file->size);
    if (header + SECTION_HEADER_SIZE > headers_end || alignment == 0 || alignment > UINT16_MAX + 1)
        return error_set(error, "the program's headers have no room for an icon; strip it first");

    Buffer section = {0};
    size_t address = align_up(get(file, program->optional + IMAGE_SIZE, 4), page);
    write_section(&section, resources, address);
    size_t size = section.size;
    pad(file, alignment);
    size_t start = file->size;
    buffer_append(file, section.data, size);
    pad(file, alignment);
    file->failed |= section.failed;
    buffer_free(&section);
    if (file->failed)
        return error_out_of_memory(error);

    const size_t fields[] = {size, address, file->size - start, start, 0, 0, 0, READABLE_DATA};
    memcpy(file->data + header, ".icons\0", 8);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        set(file, header + 8 + 4 * i, fields[i], 4);
    size_t count = program->signature + SECTION_COUNT;
    set(file, count, get(file, count, 2) + 1, 2);
    set(file, program->optional + IMAGE_SIZE, align_up(address + size, page), 4);
    set(file, program->directories + RESOURCE_DIRECTORY, address | (uint64_t)size << 32, 8);
    return true;
}

static bool add_icon(const Shipment* shipment, const Program* program, Error* error)
{
    Buffer resources[RESOURCE_COUNT] = {0};
    bool added =
        make_resources(shipment, resources, error) && add_section(program, resources, error);
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        buffer_free(&resources[i]);
    return added;
}

static bool write_game(Shipment* shipment, Error* error)
{
    Program program = {&shipment->program};
    if (!read_headers(&program, error) || !ship_read_icon(shipment, error))
        return false;
    set(program.file, program.optional + SUBSYSTEM, WINDOWED, 2);
    set(program.file, program.optional + CHECKSUM, 0, 4);
    set(program.file, program.directories + SIGNATURE_DIRECTORY, 0, 8); // It no longer holds.
    return (!shipment->icon.pixels || add_icon(shipment, &program, error)) &&
           ship_write_beside(shipment, ".exe", error);
}

const Packager ship_windows = {
    .system = "windows", .processor = "-amd64", .player = "natiny.exe", .write = write_game};
