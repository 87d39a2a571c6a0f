// Checks what a user says of a game, and writes it into manifests so that it stays text.
#include "cli/shipment.h"

#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

enum {
    LONGEST_TITLE = 200, ///< In bytes.
    LONGEST_IDENTIFIER = 150,
    LAST_BUILD = 2100000000, ///< Google Play's limit.
};

static const char* const orientations[] = {"any", "portrait", "landscape"};

/// XML 1.0 has no way to write a control character.
static bool is_plain_text(const char* text)
{
    for (const char* end = text + strlen(text); text < end;) {
        uint32_t code = utf8_next(&text, end);
        if (code < ' ' || (code >= UTF8_REPLACEMENT && code <= 0xFFFF))
            return false;
    }
    return true;
}

/// Counts the parts between dots, or returns 0 unless each is a `first` and then any of `rest`.
static size_t count_parts(const char* text, const char* first, const char* rest)
{
    for (size_t count = 1; *text && strchr(first, *text); count++) {
        text += 1 + strspn(text + 1, rest);
        if (*text++ != '.')
            return text[-1] ? 0 : count;
    }
    return 0;
}

/// A name that loses characters gains a hash, so that two games do not share their saves.
static void make_identifier(Buffer* identifier, const char* name)
{
    buffer_print(identifier, "org.natiny.");
    size_t start = identifier->size;
    buffer_print(identifier, strchr(LETTERS, *name) ? "" : "game");
    for (const char* c = name; *c && identifier->size < LONGEST_IDENTIFIER / 2; c++)
        if (strchr(LETTERS DIGITS, *c))
            buffer_append(identifier, c, 1);
    if (!identifier->failed && strcmp(identifier->data + start, name) != 0)
        buffer_printf(identifier, "%08x", (unsigned)hash_bytes(name, strlen(name)));
}

static bool choose_identifier(Shipment* shipment, Error* error)
{
    const char* given = shipment->request.identifier;
    const char* extra = shipment->packager->identifier_extra;
    char allowed[80];
    snprintf(allowed, sizeof allowed, LETTERS DIGITS "%s", extra ? extra : "-_");
    if (given && (count_parts(given, LETTERS, allowed) < 2 || strlen(given) > LONGEST_IDENTIFIER))
        return error_set(error,
                         "--id must be like com.example.game: two or more parts that start with a "
                         "letter and have only letters, digits and \"%s\", in up to %d bytes",
                         extra ? extra : "-_", LONGEST_IDENTIFIER);
    if (given)
        buffer_print(&shipment->identifier, given);
    else
        make_identifier(&shipment->identifier, shipment->name.data);
    return !shipment->identifier.failed || error_out_of_memory(error);
}

static bool choose_orientation(Shipment* shipment, Error* error)
{
    const char* given = shipment->request.orientation;
    for (size_t i = 0; i < COUNT_OF(orientations); i++) {
        shipment->orientation = (ShipOrientation)i;
        if (!given || strcmp(given, orientations[i]) == 0)
            return true;
    }
    return error_set(error, "--orientation must be any, portrait or landscape");
}

bool ship_check_details(Shipment* shipment, Error* error)
{
    ShipRequest* request = &shipment->request;
    const char* title = ship_get_title(shipment);
    bool has_manifest = shipment->packager->identifier_extra != NULL;
    if ((request->title || has_manifest) &&
        (!is_plain_text(title) || strlen(title) > LONGEST_TITLE))
        return error_set(error, "--title must be one line of UTF-8, of up to %d bytes",
                         LONGEST_TITLE);

    request->version = request->version ? request->version : "1.0";
    size_t parts = count_parts(request->version, DIGITS, DIGITS);
    if (parts < 1 || parts > 3 || strlen(request->version) > strlen("65535.65535.65535"))
        return error_set(error, "--version must be up to three numbers with dots, such as 1.2.0");

    request->build = request->build ? request->build : "1";
    if (count_parts(request->build, "123456789", DIGITS) != 1 ||
        strtoull(request->build, NULL, 10) > LAST_BUILD)
        return error_set(error, "--build must be a whole number from 1 to %d", LAST_BUILD);
    return choose_identifier(shipment, error) && choose_orientation(shipment, error);
}

void ship_print_xml(Buffer* out, const char* text)
{
    for (const char* c = text; *c; c++) {
        if (strchr("&<>\"'", *c))
            buffer_printf(out, "&#%d;", *c);
        else
            buffer_append(out, c, 1);
    }
}

bool ship_write_template(const Draft* draft, const char* name, const unsigned char* template,
                         const ShipBlank* blanks, Error* error)
{
    Buffer out = {0};
    for (const char* text = (const char*)template; *text;) {
        const ShipBlank* blank = blanks;
        while (blank->marker && strncmp(text, blank->marker, strlen(blank->marker)) != 0)
            blank++;
        if (!blank->marker)
            buffer_append(&out, text, 1);
        else if (blank->is_markup)
            buffer_print(&out, blank->value);
        else
            ship_print_xml(&out, blank->value);
        text += blank->marker ? strlen(blank->marker) : 1;
    }
    bool written = (!out.failed || error_out_of_memory(error)) &&
                   draft_write(draft, name, out.data, out.size, false, error);
    buffer_free(&out);
    return written;
}
