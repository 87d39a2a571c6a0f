// Packages a game as a signed APK: the library, SDL's activity, a manifest and the game's files.
#include "cli/shipment.h"

#include "cli/ship_android_tools.h"
#include "cli/zip.h"
#include "platform/file.h"

#include <string.h>

extern const unsigned char ship_android_manifest[], ship_android_strings[];

/// Returns where an APK keeps this library, by the machine in its ELF header; or NULL.
static const char* find_library_name(const Buffer* library)
{
    enum { MACHINE = 18, ARM64 = 183, AMD64 = 62 };
    if (library->size < MACHINE + 2 || memcmp(library->data, "\177ELF", 4) != 0)
        return NULL;
    uint8_t machine = (uint8_t)library->data[MACHINE];
    return machine == ARM64   ? "lib/arm64-v8a/libmain.so"
           : machine == AMD64 ? "lib/x86_64/libmain.so"
                              : NULL;
}

static bool write_code(Shipment* shipment, const Draft* apk, Error* error)
{
    const Buffer* library = &shipment->program;
    const char* name = find_library_name(library);
    if (!name)
        return error_set(error, "the program is not a library for Android on arm64 or x86-64");
    Buffer classes = {0};
    bool written = draft_write(apk, name, library->data, library->size, false, error) &&
                   ship_read_from_bundle(shipment, "classes.dex", &classes, error) &&
                   draft_write(apk, "classes.dex", classes.data, classes.size, false, error);
    buffer_free(&classes);
    return written;
}

/// Beneath XML, Android's strings have a quoting of their own.
static bool write_title(const Shipment* shipment, const Draft* source, Error* error)
{
    Buffer title = {0};
    for (const char* c = ship_get_title(shipment); *c; c++)
        buffer_printf(&title, "%s%c", strchr("\\\"'@?", *c) ? "\\" : "", *c);
    const ShipBlank blanks[] = {{"@TITLE@", buffer_text(&title)}, {NULL}};
    bool written =
        (!title.failed || error_out_of_memory(error)) &&
        ship_write_template(source, "res/values/strings.xml", ship_android_strings, blanks, error);
    buffer_free(&title);
    return written;
}

static bool write_sources(const Shipment* shipment, const Draft* source, Error* error)
{
    static const char* const orientations[] = {
        [SHIP_ANY_WAY] = "fullUser",
        [SHIP_PORTRAIT] = "userPortrait",
        [SHIP_LANDSCAPE] = "userLandscape",
    };
    bool has_icon = shipment->icon.pixels != NULL;
    const ShipBlank blanks[] = {
        {"@IDENTIFIER@", shipment->identifier.data},
        {"@VERSION@", shipment->request.version},
        {"@BUILD@", shipment->request.build},
        {"@ORIENTATION@", orientations[shipment->orientation]},
        {"@ICON@", has_icon ? "@mipmap/icon" : "@android:drawable/sym_def_app_icon"},
        {NULL},
    };
    return ship_write_template(source, "AndroidManifest.xml", ship_android_manifest, blanks,
                               error) &&
           write_title(shipment, source, error) &&
           (!has_icon ||
            (ship_write_icon(shipment, source, "res/mipmap-xhdpi/icon.png", 96, error) &&
             ship_write_icon(shipment, source, "res/mipmap-xxxhdpi/icon.png", 192, error)));
}

static bool write_package(Shipment* shipment, const Draft* apk, Error* error)
{
    const ShipRequest* request = &shipment->request;
    const char* path =
        ship_format(shipment, error, "%s/%s.apk", shipment->folder.path.data, shipment->name.data);
    return path && zip_folder(path, apk->path.data, (ZipLayout){.for_android = true}, error) &&
           android_sign(path,
                        (AndroidKey){request->keystore, request->key_alias, request->key_password},
                        error);
}

static bool write_game(Shipment* shipment, Error* error)
{
    const Draft workshop = {.path = shipment->folder.workshop};
    Draft source = {0};
    Draft apk = {0};
    Draft assets = {0};
    bool written =
        draft_look_inside(&workshop, "source", &source, error) &&
        draft_look_inside(&workshop, "apk", &apk, error) &&
        draft_look_inside(&apk, "assets", &assets, error) && ship_read_icon(shipment, error) &&
        write_code(shipment, &apk, error) && write_sources(shipment, &source, error) &&
        android_compile_resources(source.path.data, &apk, error) &&
        ship_write_app_files(shipment, &assets, error) && write_package(shipment, &apk, error);
    draft_end(&assets);
    draft_end(&apk);
    draft_end(&source);
    return written;
}

const Packager ship_android = {.system = "android",
                               .processor = "-arm64",
                               .player = "libmain.so",
                               .identifier_extra = "_",
                               .endings = {".apk"},
                               .write = write_game};
