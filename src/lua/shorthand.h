// Shorter ways for a script to give arguments. Each rewrites the call's arguments into the long
// form, before they are read.
#pragma once

#include "lua/vm.h"

/// The slow half of shorthand_vector.
void shorthand_spread(lua_State* L, int index, int least, int most);

/// Replaces a table at `index` with `most` numbers from it. Those past `least` may be missing, and
/// are then nil.
static inline void shorthand_vector(lua_State* L, int index, int least, int most)
{
    const TValue* value = vm_peek(L, index);
    if (value && UNLIKELY(ttistable(value)))
        shorthand_spread(L, index, least, most);
}

/// Replaces a path at `index` with its file as a resource, which lasts until the call returns or
/// raises. It raises if there is no such file. The call takes up to `count` arguments.
void shorthand_file(lua_State* L, int index, int count);
