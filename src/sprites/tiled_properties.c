// Reads Tiled's custom properties, colours and classes.
#include "sprites/tiled_reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 255 };

const TiledProperty* tiled_find_property(TiledProperties properties, const char* name)
{
    for (size_t i = 0; i < properties.count; i++)
        if (strcmp(properties.items[i].name, name) == 0)
            return &properties.items[i];
    return NULL;
}

bool tiled_is_set(TiledProperties properties, const char* name)
{
    const TiledProperty* property = tiled_find_property(properties, name);
    return property && property->number != 0;
}

bool tiled_read_color(Reader* reader, Json* object, const char* key, uint8_t color[4])
{
    const char* text = reader_peek(reader, object, key);
    if (!*text)
        return false;
    const char* digits = text + (*text == '#');
    size_t length = strlen(digits);
    if ((length != 6 && length != 8) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return reader_fail(reader, "\"%s\" is not a colour such as #rrggbb", key);

    unsigned long bits = strtoul(digits, NULL, 16);
    for (int i = 0; i < 3; i++)
        color[i] = (uint8_t)(bits >> (16 - 8 * i));
    color[3] = length == 8 ? (uint8_t)(bits >> 24) : 255;
    return true;
}

/// Tiled 1.9 alone writes it as "class".
const char* tiled_read_type(Reader* reader, Json* json)
{
    const char* type = reader_peek(reader, json, reader_member(json, "class") ? "class" : "type");
    return *type ? reader_keep(reader, type) : NULL;
}

static void add(TiledReader* tiled, const char* name, TiledType type, const char* text,
                double number)
{
    Reader* reader = &tiled->reader;
    if (!array_push(&tiled->properties,
                    (TiledProperty){reader_keep(reader, name), type, text, number}))
        reader_fail(reader, "out of memory");
}

static void refuse_long_name(Reader* reader)
{
    reader_fail(reader, "a property's name has more than %d bytes", LONGEST_NAME);
}

/// `name` has room for LONGEST_NAME bytes. Members of a class have no declared type.
static void read_value(TiledReader* tiled, char* name, Json* value, bool fractional, int depth)
{
    Reader* reader = &tiled->reader;
    double number = yyjson_get_num(value);
    if (yyjson_is_str(value))
        add(tiled, name, TILED_TEXT, reader_keep(reader, yyjson_get_str(value)), 0);
    else if (yyjson_is_bool(value))
        add(tiled, name, TILED_BOOLEAN, "", yyjson_get_bool(value));
    else if (yyjson_is_int(value) && !fractional && fabs(number) < 0x1p53)
        add(tiled, name, TILED_INTEGER, "", number);
    else if (yyjson_is_num(value))
        add(tiled, name, TILED_NUMBER, "", number);
    else if (yyjson_is_arr(value))
        tiled_warn(tiled, "list properties are not supported, and are left out");

    size_t length = strlen(name);
    yyjson_obj_iter members = yyjson_obj_iter_with(value);
    for (Json* key; !reader->failed && (key = yyjson_obj_iter_next(&members));) {
        if (depth == TILED_MOST_DEPTH)
            reader_fail(reader, "the property \"%.64s\" is nested more than %d deep", name,
                        TILED_MOST_DEPTH);
        if (length + 1 + yyjson_get_len(key) > LONGEST_NAME)
            refuse_long_name(reader);
        if (reader->failed)
            return;
        name[length] = '.';
        memcpy(name + length + 1, unsafe_yyjson_get_str(key), yyjson_get_len(key) + 1);
        read_value(tiled, name, yyjson_obj_iter_get_val(key), false, depth + 1);
    }
}

static void read_property(TiledReader* tiled, Json* json)
{
    Reader* reader = &tiled->reader;
    const char* type = reader_peek(reader, json, "type");
    char name[LONGEST_NAME + 1], text[sizeof "#rrggbbaa"];
    uint8_t color[4];
    if (snprintf(name, sizeof name, "%s", reader_peek(reader, json, "name")) > LONGEST_NAME) {
        refuse_long_name(reader);
    } else if (strcmp(type, "file") == 0) {
        add(tiled, name, TILED_TEXT, reader_locate(reader, reader_peek(reader, json, "value")), 0);
    } else if (strcmp(type, "color") == 0 && tiled_read_color(reader, json, "value", color)) {
        snprintf(text, sizeof text, "#%02x%02x%02x%02x", color[0], color[1], color[2], color[3]);
        add(tiled, name, TILED_TEXT, reader_keep(reader, text), 0);
    } else {
        read_value(tiled, name, reader_member(json, "value"), strcmp(type, "float") == 0, 0);
    }
}

TiledProperties tiled_read_properties(TiledReader* tiled, Json* owner)
{
    Reader* reader = &tiled->reader;
    if (yyjson_obj_size(reader_member(owner, "properties")) > 0)
        reader_fail(reader, "properties in the form of Tiled 1.1 and earlier are not supported; "
                            "save the file with a later Tiled");
    if (yyjson_is_obj(reader_member(owner, "properties")))
        return (TiledProperties){0};

    tiled->properties.count = 0;
    READER_EACH (reader, property, reader_array(reader, owner, "properties"))
        read_property(tiled, property);
    size_t count = tiled->properties.count;
    TiledProperty* items = count ? reader_alloc(reader, reader->kept, count, sizeof *items) : NULL;
    if (!items)
        return (TiledProperties){0};
    return (TiledProperties){memcpy(items, tiled->properties.items, count * sizeof *items), count};
}
