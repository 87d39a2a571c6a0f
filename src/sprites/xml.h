// As much of XML 1.0 as Tiled writes: elements, attributes, text and character references.
#pragma once

#include "sprites/reader.h"

/// An element, or one of its attributes.
typedef struct XmlNode {
    const char* name;
    const char* text; ///< An attribute's value, or the text before an element's first child.
    struct XmlNode *attributes, *children, *next;
} XmlNode;

/// Returns the root, in the reader's scratch memory, or NULL after a failure.
const XmlNode* xml_parse(Reader* reader, const uint8_t* bytes, size_t size);

/// Returns the first of a list that has a name, or NULL.
const XmlNode* xml_find(const XmlNode* first, const char* name);

/// Returns the value of an attribute, or NULL.
const char* xml_attribute(const XmlNode* element, const char* name);
