// Packages a game as an app for macOS or iOS, and signs it if Apple's tools are there.
#include "cli/shipment.h"

#include "cli/zip.h"
#include "platform/disk.h"
#include "platform/process.h"

#include <stdio.h>
#include <string.h>

extern const unsigned char ship_macos_properties[], ship_ios_properties[];

#define ORIENTATION(name) "<string>UIInterfaceOrientation" name "</string>"
#define PORTRAITS ORIENTATION("Portrait") ORIENTATION("PortraitUpsideDown")
#define LANDSCAPES ORIENTATION("LandscapeLeft") ORIENTATION("LandscapeRight")

static const char* const orientations[] = {
    [SHIP_ANY_WAY] = PORTRAITS LANDSCAPES,
    [SHIP_PORTRAIT] = PORTRAITS,
    [SHIP_LANDSCAPE] = LANDSCAPES,
};

static bool is_mach_o(const Buffer* program)
{
    return program->size >= 4 && (memcmp(program->data, "\xCF\xFA\xED\xFE", 4) == 0 ||
                                  memcmp(program->data, "\xCA\xFE\xBA\xBE", 4) == 0);
}

/// `icons` is the template's markup for them, which is left out if the game has none.
static bool write_properties(const Shipment* shipment, const Draft* folder,
                             const unsigned char* template, const char* icons, Error* error)
{
    const ShipBlank blanks[] = {
        {"@TITLE@", ship_get_title(shipment)},
        {"@IDENTIFIER@", shipment->identifier.data},
        {"@VERSION@", shipment->request.version},
        {"@BUILD@", shipment->request.build},
        {"@ORIENTATIONS@", orientations[shipment->orientation], true},
        {"@ICONS@", shipment->icon.pixels ? icons : "", true},
        {NULL},
    };
    return ship_write_template(folder, "Info.plist", template, blanks, error);
}

/// Names the app, and writes its program at `name` inside it.
static bool begin_app(Shipment* shipment, Draft* app, const char* name, Error* error)
{
    if (!is_mach_o(&shipment->program))
        return error_set(error, "the program is not one for %s", shipment->packager->system);
    buffer_printf(&app->path, "%s/%s.app", shipment->folder.path.data, shipment->name.data);
    buffer_printf(&shipment->executable, "%s.app/%s", shipment->name.data, name);
    if (app->path.failed || shipment->executable.failed)
        return error_out_of_memory(error);
    return ship_read_icon(shipment, error) &&
           draft_write(app, name, shipment->program.data, shipment->program.size, true, error);
}

/// With no identity the signature is ad hoc, which Apple silicon needs before it runs anything.
/// `option` and `value` may be NULL.
static bool sign(const Shipment* shipment, const Draft* app, const char* option, const char* value,
                 Error* error)
{
    const char* identity = shipment->request.identity;
    const char* words[] = {"codesign",
                           "--force",
                           "--sign",
                           identity ? identity : "-",
                           option ? option : app->path.data,
                           value,
                           app->path.data,
                           NULL};
    ProcessResult result = process_run(words, NULL, error);
    if (result != PROCESS_MISSING || identity)
        return result == PROCESS_SUCCEEDED;
    puts("There is no codesign here, so the app is unsigned. Sign it on a Mac before it is run.");
    return true;
}

// ---- macOS

static void put_big_endian(Buffer* buffer, size_t number)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        buffer_append(buffer, &(uint8_t){(uint8_t)(number >> shift)}, 1);
}

/// An icon family and each of its pictures are a type, a length that counts all, and the bytes.
static void put_chunk(Buffer* out, const char* type, const Buffer* bytes)
{
    buffer_print(out, type);
    put_big_endian(out, 8 + bytes->size);
    buffer_append(out, bytes->data, bytes->size);
    out->failed |= bytes->failed;
}

static bool write_icon_family(const Shipment* shipment, const Draft* resources, Error* error)
{
    static const struct {
        const char* type;
        uint32_t side;
    } members[] = {{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}};
    Buffer png = {0};
    Buffer pictures = {0};
    Buffer family = {0};
    bool made = true;
    for (size_t i = 0; made && i < COUNT_OF(members); i++) {
        buffer_clear(&png);
        made = ship_make_icon(shipment, members[i].side, &png, error);
        put_chunk(&pictures, members[i].type, &png);
    }
    put_chunk(&family, "icns", &pictures);
    made = made && (!family.failed || error_out_of_memory(error)) &&
           draft_write(resources, "icon.icns", family.data, family.size, false, error);
    buffer_free(&png);
    buffer_free(&pictures);
    buffer_free(&family);
    return made;
}

static bool write_for_macos(Shipment* shipment, Error* error)
{
    static const char icons[] = "<key>CFBundleIconFile</key><string>icon</string>";
    Draft app = {0};
    Draft contents = {0};
    Draft resources = {0};
    bool written = begin_app(shipment, &app, "Contents/MacOS/game", error) &&
                   draft_look_inside(&app, "Contents", &contents, error) &&
                   draft_look_inside(&contents, "Resources", &resources, error) &&
                   write_properties(shipment, &contents, ship_macos_properties, icons, error) &&
                   ship_write_app_files(shipment, &resources, error) &&
                   (!shipment->icon.pixels || write_icon_family(shipment, &resources, error)) &&
                   // Notarisation asks for the hardened runtime.
                   sign(shipment, &app, shipment->request.identity ? "--options" : NULL,
                        shipment->request.identity ? "runtime" : NULL, error);
    draft_end(&resources);
    draft_end(&contents);
    draft_end(&app);
    return written;
}

const Packager ship_macos = {.system = "macos",
                             .processor = "-arm64",
                             .player = "natiny",
                             .marker = "MACOS.txt",
                             .identifier_extra = "-",
                             .endings = {".app"},
                             .write = write_for_macos};

// ---- iOS

static bool write_ios_icons(const Shipment* shipment, const Draft* app, Error* error)
{
    return ship_write_icon(shipment, app, "Icon60@2x.png", 120, error) &&
           ship_write_icon(shipment, app, "Icon60@3x.png", 180, error) &&
           ship_write_icon(shipment, app, "Icon76@2x.png", 152, error) &&
           ship_write_icon(shipment, app, "Icon83.5@2x.png", 167, error);
}

/// Puts the profile in the app, and signs with the entitlements that it grants.
static bool sign_with_profile(Shipment* shipment, const Draft* app, Error* error)
{
    const char* profile = shipment->request.profile;
    const char* embedded =
        ship_format(shipment, error, "%s/embedded.mobileprovision", app->path.data);
    if (!embedded || !disk_copy(embedded, profile, error))
        return false;
    const char* rights =
        ship_format(shipment, error, "%s/rights.plist", shipment->folder.workshop.data);
    const char* decode[] = {"security", "cms", "-D", "-i", profile, "-o", rights, NULL};
    const char* extract[] = {"plutil", "-extract", "Entitlements", "xml1",
                             "-o",     rights,     rights,         NULL};
    return rights && process_run(decode, NULL, error) == PROCESS_SUCCEEDED &&
           process_run(extract, NULL, error) == PROCESS_SUCCEEDED &&
           sign(shipment, app, "--entitlements", rights, error);
}

static bool write_archive(Shipment* shipment, const Draft* app, Error* error)
{
    Buffer top = {0};
    buffer_printf(&top, "Payload/%s.app", shipment->name.data);
    const char* path =
        ship_format(shipment, error, "%s/%s.ipa", shipment->folder.path.data, shipment->name.data);
    bool written = path && (!top.failed || error_out_of_memory(error)) &&
                   zip_folder(path, app->path.data, (ZipLayout){top.data, "game"}, error);
    buffer_free(&top);
    return written;
}

static bool write_for_ios(Shipment* shipment, Error* error)
{
    static const char icons[] = "<key>CFBundleIconFiles</key><array><string>Icon60</string>"
                                "<string>Icon76</string><string>Icon83.5</string></array>";
    const ShipRequest* request = &shipment->request;
    if (!request->identity != !request->profile)
        return error_set(error, "a device needs both --identity and --profile");
    Draft app = {0};
    bool written = begin_app(shipment, &app, "game", error) &&
                   write_properties(shipment, &app, ship_ios_properties, icons, error) &&
                   ship_write_app_files(shipment, &app, error) &&
                   (!shipment->icon.pixels || write_ios_icons(shipment, &app, error)) &&
                   (request->profile ? sign_with_profile(shipment, &app, error)
                                     : sign(shipment, &app, NULL, NULL, error)) &&
                   write_archive(shipment, &app, error);
    draft_end(&app);
    return written;
}

const Packager ship_ios = {.system = "ios",
                           .processor = "-arm64",
                           .player = "natiny.ios",
                           .identifier_extra = "-",
                           .endings = {".app", ".ipa"},
                           .write = write_for_ios};
