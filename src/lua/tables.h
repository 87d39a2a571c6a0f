// Reads arguments that are tables: lists into C arrays, and named fields into C structs. An entry
// of the wrong type, or out of range, raises an error.
#pragma once

#include "base/base.h"

#include <lua.h>

typedef enum { ENTRY_FLOAT, ENTRY_INT, ENTRY_UINT, ENTRY_HANDLE } EntryType;

/// One entry, in the member that its type names.
typedef union {
    float as_float;
    int32_t as_int;
    uint32_t as_uint;
    uint64_t as_handle;
} Entry;

/// Room on the C stack for any uniform's values, so that setting one does not allocate.
typedef struct {
    _Alignas(Entry) unsigned char bytes[4096];
} ListSpace;

/// A struct that is all floats, and how a table gives them.
typedef struct {
    uint32_t floats;
    uint32_t required; ///< How many of them, from the first, have no default.
    const float* defaults;
    const char* const* names; ///< NULL if they are given in order.
    bool or_in_order;         ///< Whether they may be, though they have names.
} Record;

/// Returns a list's entries, packed. A `*count` other than 0 is the length that the list must have.
/// A list too long for `space` is put in a userdata, which is left on the stack.
const void* table_read_list(lua_State* L, int index, EntryType type, uint32_t* count,
                            ListSpace* space);

/// Like table_read_list, for a list of tables. It only writes `*count`.
const void* table_read_records(lua_State* L, int index, const Record* record, uint32_t* count,
                               ListSpace* space);

/// Returns a field, or zero if it is missing.
Entry table_read_field(lua_State* L, int index, EntryType type, const char* name);

/// Raises an error of `function` if a table has a key that is not among `names`, which end in NULL.
void table_check_keys(lua_State* L, int index, const char* const* names, const char* function);

/// Replaces the last argument, which is a string, a list of them or nothing, with its strings.
void table_spread_strings(lua_State* L, int index);
