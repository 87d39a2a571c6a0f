// What `natiny ship` hands to the file that packages a game for one system.
#pragma once

#include "image/image.h"
#include "platform/draft.h"

/// The command line. What was not given is NULL.
typedef struct {
    const char* folder;
    const char* out;
    const char* passphrase;
    const char* platform;
    const char* program; ///< A C game, which takes the player's place.
    const char* title;
    const char* identifier;
    const char* icon;
    const char* version;
    const char* build;
    const char* orientation;
    const char* keystore;
    const char* key_alias;
    const char* key_password;
    const char* identity;
    const char* profile;
    bool zip;
    bool force;
} ShipRequest;

typedef enum { SHIP_ANY_WAY, SHIP_PORTRAIT, SHIP_LANDSCAPE } ShipOrientation;

typedef struct Packager Packager;

typedef struct {
    ShipRequest request;
    const Packager* packager;
    Buffer source;  ///< The folder that becomes data/, resolved.
    Buffer name;    ///< The game's, as its files are named.
    Buffer bundle;  ///< The folder of the platform's Lua bundle; empty for this program's platform.
    Buffer program; ///< The bytes of the stamped player, or of the C game.
    Buffer notices;
    Buffer identifier;
    ShipOrientation orientation;
    Image icon;        ///< Zeroed until ship_read_icon, and after it if the game has none.
    Buffer executable; ///< The name in `folder` of the file that a zip marks as a program.
    Buffer scratch;
    Draft folder;
    Draft zip;
} Shipment;

struct Packager {
    const char* system;    ///< How its platforms' names start.
    const char* processor; ///< How the usual one's ends, such as "-amd64", or NULL.
    const char* player;    ///< The file in its Lua bundle that has the stamp.
    const char* marker;    ///< Another file that the bundle must have, or NULL.
    /// What its identifiers may have besides letters and digits; NULL if it has no use for one.
    const char* identifier_extra;
    /// What it makes may be asked for alone, by an `out` that ends as its name does.
    const char* endings[2];
    bool is_site; ///< A zip is always made, with the files at its top, as game hosts want them.
    /// Fills the draft folder, which has NOTICES.txt already.
    bool (*write)(Shipment* shipment, Error* error);
};

extern const Packager ship_linux, ship_windows, ship_macos, ship_ios, ship_android, ship_web;

// ship_player.c

/// Chooses the packager, and reads the program and the notices.
bool ship_find_player(Shipment* shipment, Error* error);

/// Appends a file of the platform's Lua bundle.
bool ship_read_from_bundle(Shipment* shipment, const char* name, Buffer* contents, Error* error);

// ship_data.c

/// Writes the game's files into the folder at `path`: packed for Lua, and as they are for C.
bool ship_write_data(Shipment* shipment, const char* path, Error* error);

/// Fills the folder of an app's files with data/, the notices, and the list that app_files.h reads.
bool ship_write_app_files(Shipment* shipment, const Draft* folder, Error* error);

/// Tells whether a folder looks like what `ship` makes.
bool ship_made_folder(const char* path);

/// Tells whether a path looks like an app or an app's archive that `ship` makes.
bool ship_made_package(const char* path);

// ship_details.c

/// A marker in a template, such as "@TITLE@", and the text that takes its place.
typedef struct {
    const char* marker;
    const char* value;
    bool is_markup; ///< It is not escaped.
} ShipBlank;

/// Checks the request's title, identifier, version, build and orientation, and fills in defaults.
bool ship_check_details(Shipment* shipment, Error* error);

/// Appends text, escaped for an element or an attribute of XML or HTML.
void ship_print_xml(Buffer* out, const char* text);

/// Adds a file of XML or HTML to a draft. `blanks` ends with one that has no marker.
bool ship_write_template(const Draft* draft, const char* name, const unsigned char* template,
                         const ShipBlank* blanks, Error* error);

// ship_icon.c

/// Reads the icon that was asked for, or else the game's icon.png if it has one.
bool ship_read_icon(Shipment* shipment, Error* error);

/// Appends the icon as a square PNG.
bool ship_make_icon(const Shipment* shipment, uint32_t side, Buffer* png, Error* error);

/// Adds that PNG to a draft.
bool ship_write_icon(const Shipment* shipment, const Draft* draft, const char* name, uint32_t side,
                     Error* error);

// ship.c

/// Returns a formatted text that lasts until the next call, or NULL with the error set.
const char* ship_format(Shipment* shipment, Error* error, const char* format, ...)
    PRINTF_LIKE(3, 4);

/// Returns the title that players see: the one that was asked for, or else the game's name.
const char* ship_get_title(const Shipment* shipment);

// ship_linux.c

/// Writes the program, named after the game and `suffix`, and data/ beside it.
bool ship_write_beside(Shipment* shipment, const char* suffix, Error* error);
