// Parses XML into a tree.
#include "sprites/xml.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 128 };

static const char spaces[] = " \t\r\n";

typedef struct {
    Reader* reader;
    const char *start, *at;
} Parser;

const XmlNode* xml_find(const XmlNode* first, const char* name)
{
    while (first && strcmp(first->name, name) != 0)
        first = first->next;
    return first;
}

const char* xml_attribute(const XmlNode* element, const char* name)
{
    const XmlNode* attribute = xml_find(element->attributes, name);
    return attribute ? attribute->text : NULL;
}

static bool refuse(const Parser* parser, const char* cause)
{
    size_t line = 1;
    for (const char* at = parser->start; !parser->reader->failed && at < parser->at; at++)
        line += *at == '\n';
    return reader_fail(parser->reader, "line %zu is not valid XML: %s", line,
                       *parser->at ? cause : "it ends too soon");
}

static bool take(Parser* parser, const char* word)
{
    bool found = strncmp(parser->at, word, strlen(word)) == 0;
    parser->at += found ? strlen(word) : 0;
    return found;
}

static void skip_spaces(Parser* parser)
{
    parser->at += strspn(parser->at, spaces);
}

/// Returns the character that the reference after an ampersand stands for, or 0.
static uint32_t take_reference(Parser* parser)
{
    static const char* const names[] = {"&amp;", "<lt;", ">gt;", "\"quot;", "'apos;"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (take(parser, names[i] + 1))
            return (uint32_t)names[i][0];

    int base = take(parser, "#x") ? 16 : take(parser, "#") ? 10 : 0;
    size_t digits = strspn(parser->at, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    unsigned long code = base && digits ? strtoul(parser->at, NULL, base) : 0;
    parser->at += digits;
    bool valid = take(parser, ";") && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return valid ? (uint32_t)code : 0;
}

/// Returns the text up to any of `ends`. No reference is shorter than what it stands for.
static const char* take_text(Parser* parser, const char* ends)
{
    const char* end = parser->at + strcspn(parser->at, ends);
    char* text = reader_alloc(parser->reader, &parser->reader->scratch, end - parser->at + 1, 1);
    for (char* next = text; !parser->reader->failed && parser->at < end;) {
        take(parser, parser->at[1] == '\n' ? "\r" : "");
        if (!take(parser, "&")) {
            *next++ = *parser->at++;
            continue;
        }
        uint32_t code = take_reference(parser);
        next += code ? utf8_encode(code, next) : refuse(parser, "an & starts no known reference");
    }
    return parser->reader->failed ? "" : text;
}

/// Passes over comments, declarations and the text between elements.
static void skip_to_tag(Parser* parser)
{
    for (;;) {
        parser->at += strcspn(parser->at, "<");
        const char* closer = take(parser, "<!--")                              ? "-->"
                             : take(parser, "<?") || take(parser, "<!DOCTYPE") ? ">"
                                                                               : NULL;
        if (!closer)
            return;
        const char* end = strstr(parser->at, closer);
        parser->at = end ? end : parser->at + strlen(parser->at);
    }
}

static XmlNode* take_named(Parser* parser)
{
    XmlNode* node = reader_alloc(parser->reader, &parser->reader->scratch, 1, sizeof *node);
    const char* name = take_text(parser, " \t\r\n=/<>&!");
    if (!*name)
        refuse(parser, "a name is missing");
    if (parser->reader->failed)
        return NULL;
    skip_spaces(parser);
    *node = (XmlNode){name, ""};
    return node;
}

static XmlNode* take_attribute(Parser* parser)
{
    XmlNode* attribute = take_named(parser);
    bool has_value = take(parser, "=");
    skip_spaces(parser);
    const char* quote = take(parser, "\"") ? "\"" : take(parser, "'") ? "'" : NULL;
    if (attribute && has_value && quote)
        attribute->text = take_text(parser, quote);
    if (!has_value || !quote || !take(parser, quote))
        refuse(parser, "an attribute has no value in quotes");
    skip_spaces(parser);
    return parser->reader->failed ? NULL : attribute;
}

static XmlNode* take_element(Parser* parser, int depth)
{
    if (depth > MOST_DEPTH)
        reader_fail(parser->reader, "the XML is nested more than %d deep", MOST_DEPTH);
    take(parser, "<");
    XmlNode* element = take_named(parser);
    if (!element)
        return NULL;
    for (XmlNode** last = &element->attributes; !take(parser, ">"); last = &(*last)->next) {
        if (take(parser, "/>"))
            return element;
        *last = take_attribute(parser);
        if (!*last)
            return NULL;
    }

    element->text = take_text(parser, "<");
    skip_to_tag(parser);
    for (XmlNode** last = &element->children; !take(parser, "</"); last = &(*last)->next) {
        *last = take_element(parser, depth + 1);
        if (!*last)
            return NULL;
        skip_to_tag(parser);
    }
    bool matches = take(parser, element->name);
    skip_spaces(parser);
    if (!matches || !take(parser, ">"))
        refuse(parser, "another element is closed than is open");
    return parser->reader->failed ? NULL : element;
}

const XmlNode* xml_parse(Reader* reader, const uint8_t* bytes, size_t size)
{
    char* text = reader_alloc(reader, &reader->scratch, size + 1, 1);
    if (!text)
        return NULL;
    Parser parser = {reader, text, memcpy(text, bytes, size)};
    skip_to_tag(&parser);
    return take_element(&parser, 1);
}
