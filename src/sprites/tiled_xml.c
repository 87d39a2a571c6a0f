// Rewrites Tiled's XML ("TMX Map Format", in its manual) as its JSON, so that one reader serves
// both. A map in JSON often has tilesets in XML, which is how Tiled saves them unless told not to.
#include "sprites/tiled_reader.h"

#include "base/utf8.h"
#include "sprites/xml.h"

#include <string.h>

static const char number_keys[] =
    " id firstgid gid tileid x y width height tilewidth tileheight margin spacing duration rotation"
    " opacity offsetx offsety parallaxx parallaxy parallaxoriginx parallaxoriginy ";
static const char flag_keys[] = " visible infinite repeatx repeaty ";
static const char separators[] = ", \t\r\n";

static void put_element(Buffer* json, const XmlNode* element);

static bool is_among(const char* word, const char* list)
{
    size_t length = strlen(word);
    for (const char* at = list; length && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

// ---- Values. Each is followed by a comma, which `put_end` takes back from the last.

static void put_end(Buffer* json, const char* bracket)
{
    if (!json->failed && json->data[json->size - 1] == ',')
        buffer_shorten(json, json->size - 1);
    buffer_printf(json, "%s,", bracket);
}

static void put_text(Buffer* json, const char* text, const char* after)
{
    buffer_print(json, "\"");
    for (const char* at = text ? text : ""; *at; at++) {
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\')
            buffer_printf(json, "\\u%04x", (unsigned)*at);
        else
            buffer_append(json, at, 1);
    }
    buffer_printf(json, "\"%s", after);
}

/// Puts the number at the start of a list, and returns the rest. Anything else becomes a text,
/// which the reader then refuses by name.
static const char* put_number(Buffer* json, const char* list)
{
    size_t length = strcspn(list, separators);
    yyjson_val number;
    if (length > 0 && yyjson_read_number(list, &number, 0, NULL, NULL) == list + length)
        buffer_append(json, list, length);
    else
        buffer_print(json, "\"\"");
    buffer_print(json, ",");
    return list + length + strspn(list + length, separators);
}

static void put_flag(Buffer* json, const char* text)
{
    buffer_print(json, strcmp(text, "0") == 0 || strcmp(text, "false") == 0 ? "false," : "true,");
}

static void put_attribute(Buffer* json, const char* key, const char* value, bool is_number)
{
    if (!value)
        return;
    put_text(json, key, ":");
    if (is_number)
        put_number(json, value);
    else if (is_among(key, flag_keys))
        put_flag(json, value);
    else
        put_text(json, value, ",");
}

static void put_attributes(Buffer* json, const XmlNode* element)
{
    for (const XmlNode* each = element->attributes; each; each = each->next)
        put_attribute(json, each->name, each->text, is_among(each->name, number_keys));
}

// ---- Children that JSON has in another form

static void put_property_value(Buffer* json, const XmlNode* property)
{
    const char *type = xml_attribute(property, "type"), *value = xml_attribute(property, "value");
    type = type ? type : "string";
    value = value ? value : property->text; // One of several lines is the element's text.
    if (is_among(type, " int float object ")) {
        put_number(json, value);
    } else if (strcmp(type, "bool") == 0) {
        put_flag(json, value);
    } else if (strcmp(type, "list") == 0) {
        buffer_print(json, "[],");
    } else if (strcmp(type, "class") == 0) {
        const XmlNode* members = xml_find(property->children, "properties");
        buffer_print(json, "{");
        for (const XmlNode* each = members ? members->children : NULL; each; each = each->next) {
            put_text(json, xml_attribute(each, "name"), ":");
            put_property_value(json, each);
        }
        put_end(json, "}");
    } else {
        put_text(json, value, ",");
    }
}

static void put_properties(Buffer* json, const XmlNode* properties)
{
    buffer_print(json, "\"properties\":[");
    for (const XmlNode* each = properties->children; each; each = each->next) {
        buffer_print(json, "{\"value\":");
        put_property_value(json, each);
        put_attribute(json, "name", xml_attribute(each, "name"), false);
        put_attribute(json, "type", xml_attribute(each, "type"), false);
        put_end(json, "}");
    }
    put_end(json, "]");
}

static void put_image(Buffer* json, const XmlNode* image)
{
    put_attribute(json, "image", xml_attribute(image, "source"), false);
    put_attribute(json, "transparentcolor", xml_attribute(image, "trans"), false);
    put_attribute(json, "imagewidth", xml_attribute(image, "width"), true);
    put_attribute(json, "imageheight", xml_attribute(image, "height"), true);
    if (image->children)
        buffer_print(json, "\"imagedata\":true,");
}

static void put_cells(Buffer* json, const XmlNode* holder, const char* encoding)
{
    if (encoding && strcmp(encoding, "csv") != 0) {
        put_attribute(json, "data", holder->text, false);
        return;
    }
    buffer_print(json, "\"data\":[");
    for (const char* list = holder->text + strspn(holder->text, separators); *list;)
        list = put_number(json, list);
    for (const XmlNode* tile = holder->children; tile; tile = tile->next)
        put_number(json, xml_attribute(tile, "gid") ? xml_attribute(tile, "gid") : "0");
    put_end(json, "]");
}

static void put_data(Buffer* json, const XmlNode* data)
{
    const char* encoding = xml_attribute(data, "encoding");
    put_attributes(json, data);
    bool is_blank = !data->children && !data->text[strspn(data->text, separators)];
    if (!is_blank && !xml_find(data->children, "chunk")) {
        put_cells(json, data, encoding);
        return;
    }
    buffer_print(json, "\"chunks\":[");
    for (const XmlNode* chunk = data->children; chunk; chunk = chunk->next) {
        buffer_print(json, "{");
        put_attributes(json, chunk);
        put_cells(json, chunk, encoding);
        put_end(json, "}");
    }
    put_end(json, "]");
}

static void put_points(Buffer* json, const XmlNode* shape)
{
    put_text(json, shape->name, ":[");
    for (const char* list = xml_attribute(shape, "points"); list && *list; put_end(json, "}")) {
        buffer_print(json, "{\"x\":");
        list = put_number(json, list);
        buffer_print(json, "\"y\":");
        list = put_number(json, list);
    }
    put_end(json, "]");
}

static void put_label(Buffer* json, const XmlNode* label)
{
    buffer_print(json, "\"text\":{\"text\":");
    put_text(json, label->text, "},");
}

static void put_mark(Buffer* json, const XmlNode* shape)
{
    put_text(json, shape->name, ":true,");
}

static void put_animation(Buffer* json, const XmlNode* animation)
{
    buffer_print(json, "\"animation\":[");
    for (const XmlNode* frame = animation->children; frame; frame = frame->next)
        put_element(json, frame);
    put_end(json, "]");
}

static void put_member(Buffer* json, const XmlNode* child)
{
    put_text(json, child->name, ":");
    put_element(json, child);
}

// ---- Elements

/// The children that become members of their parent. Any other is in a list, or is not needed.
static const struct {
    const char *parents, *children;
    void (*put)(Buffer* json, const XmlNode* child);
} members[] = {
    {NULL, " properties ", put_properties},
    {NULL, " image ", put_image},
    {" layer ", " data ", put_data},
    {" object ", " polygon polyline ", put_points},
    {" object ", " ellipse point capsule ", put_mark},
    {" object ", " text ", put_label},
    {" tile ", " animation ", put_animation},
    {" tile ", " objectgroup ", put_member},
    {" tileset ", " tileoffset ", put_member},
    {" template ", " tileset object ", put_member},
};

static const struct {
    const char *parents, *children, *key;
} lists[] = {
    {" map group ", " layer objectgroup imagelayer group ", "layers"},
    {" map ", " tileset ", "tilesets"},
    {" tileset ", " tile ", "tiles"},
    {" objectgroup ", " object ", "objects"},
};

static void put_element(Buffer* json, const XmlNode* element)
{
    const char* name = element->name;
    buffer_print(json, "{");
    if (!is_among(name, " tile object ")) // Their "type" is their class.
        put_attribute(json, "type", strcmp(name, "layer") == 0 ? "tilelayer" : name, false);
    put_attributes(json, element);

    for (size_t i = 0; i < COUNT_OF(members); i++) {
        bool applies = !members[i].parents || is_among(name, members[i].parents);
        for (const XmlNode* child = element->children; applies && child; child = child->next)
            if (is_among(child->name, members[i].children))
                members[i].put(json, child);
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!is_among(name, lists[i].parents))
            continue;
        put_text(json, lists[i].key, ":[");
        for (const XmlNode* child = element->children; child; child = child->next)
            if (is_among(child->name, lists[i].children))
                put_element(json, child);
        put_end(json, "]");
    }
    put_end(json, "}");
}

Json* tiled_parse(Reader* reader, const uint8_t* bytes, size_t size)
{
    size_t mark = utf8_bom_size((const char*)bytes, size);
    if (size == mark || bytes[mark] != '<')
        return reader_parse(reader, bytes, size);

    const XmlNode* root = xml_parse(reader, bytes, size);
    Buffer json = {0};
    if (root)
        put_element(&json, root);
    if (json.failed)
        reader_fail(reader, "out of memory");
    Json* parsed = reader->failed ? NULL : reader_parse(reader, (uint8_t*)json.data, json.size - 1);
    buffer_free(&json);
    return parsed;
}
