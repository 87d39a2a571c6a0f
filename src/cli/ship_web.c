// Packages a game for the web: a page, the runtime, and the game's files, for any static host.
#include "cli/shipment.h"

#include "cli/cli.h"
#include "platform/disk.h"

#include <string.h>

enum { ICON_SIDE = 192 };

/// Appends a file to the page's JSON. Nothing in its name can end the string or the script.
static void print_size(Buffer* json, const char* folder, const char* name, uint64_t size)
{
    buffer_printf(json, "\"%s", folder);
    for (const char* c = name; *c; c++) {
        if ((uint8_t)*c < ' ' || strchr("\"\\<", *c))
            buffer_printf(json, "\\u%04x", (unsigned)*c);
        else
            buffer_append(json, c, 1);
    }
    buffer_printf(json, "\":%llu", (unsigned long long)size);
}

/// Hidden files are left out, because many hosts do not serve them.
static DiskStep list_file(const DiskEntry* entry, void* json, Error* error)
{
    (void)error;
    if (entry->leaf[0] == '.')
        return DISK_SKIP;
    if (entry->kind == FILE_REGULAR) {
        buffer_print(json, ",");
        print_size(json, "data/", entry->name, entry->size);
    }
    return DISK_CONTINUE;
}

/// Writes data/, and lists for the loading bar all that the page is to download.
static bool write_data(Shipment* shipment, Buffer* json, Error* error)
{
    Buffer data = {0};
    buffer_printf(&data, "%s/data", shipment->folder.path.data);
    buffer_print(json, "id=\"game\">{\"sizes\":{");
    print_size(json, "", "natiny.wasm", shipment->program.size);
    bool written = (!data.failed || error_out_of_memory(error)) &&
                   ship_write_data(shipment, data.data, error) &&
                   disk_walk(data.data, list_file, json, error);
    buffer_print(json, "}}");
    buffer_free(&data);
    return written && (!json->failed || error_out_of_memory(error));
}

static bool write_page(Shipment* shipment, Error* error)
{
    Buffer page = {0};
    Buffer json = {0};
    Buffer title = {0};
    buffer_print(&title, "<title>");
    ship_print_xml(&title, ship_get_title(shipment));
    bool written = (!title.failed || error_out_of_memory(error)) &&
                   ship_read_from_bundle(shipment, "natiny.html", &page, error) &&
                   write_data(shipment, &json, error);

    const ShipBlank blanks[] = {
        {"<title>Natiny", title.data, .is_markup = true},
        {"id=\"game\">{}", json.data, .is_markup = true},
        {shipment->icon.pixels ? "data:," : NULL, "icon.png"},
        {NULL},
    };
    written = written && ship_write_template(&shipment->folder, "index.html",
                                             (const unsigned char*)page.data, blanks, error);
    buffer_free(&title);
    buffer_free(&json);
    buffer_free(&page);
    return written;
}

/// A C game brings the script that Emscripten wrote beside it.
static bool read_script(Shipment* shipment, Buffer* script, Error* error)
{
    const char* program = shipment->request.program;
    if (!program)
        return ship_read_from_bundle(shipment, "natiny.js", script, error);
    if (!cli_ends_with(program, ".wasm"))
        return error_set(error, "for the web, --program must name the game's .wasm file");
    int length = (int)(strlen(program) - strlen("wasm"));
    const char* path = ship_format(shipment, error, "%.*sjs", length, program);
    return path && file_read(path, script, error);
}

static bool write_game(Shipment* shipment, Error* error)
{
    const Draft* folder = &shipment->folder;
    const Buffer* program = &shipment->program;
    Buffer script = {0};
    bool written = read_script(shipment, &script, error) &&
                   draft_write(folder, "natiny.js", script.data, script.size, false, error) &&
                   draft_write(folder, "natiny.wasm", program->data, program->size, false, error) &&
                   ship_read_icon(shipment, error) &&
                   (!shipment->icon.pixels ||
                    ship_write_icon(shipment, folder, "icon.png", ICON_SIDE, error)) &&
                   write_page(shipment, error);
    buffer_free(&script);
    return written;
}

const Packager ship_web = {
    .system = "web", .player = "natiny.wasm", .is_site = true, .write = write_game};
