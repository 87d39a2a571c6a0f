// Small structs of floats, such as vectors, as Lua tables that have methods and operators.
#pragma once

#include "base/base.h"

#include <lauxlib.h>

enum { VALUE_MOST_NUMBERS = 16 };

typedef struct ValueType ValueType;

typedef struct {
    const char* name;
    const ValueType* type; ///< NULL for a number.
} ValueField;

/// What the generator makes of a struct that is marked @value.
struct ValueType {
    const char* name;
    int count;                ///< Of floats, nested ones included.
    const ValueField* fields; ///< Ends with one that has no name. NULL if the value is a list.
    int required;             ///< How many of the numbers the constructor must be given.
    bool is_color;            ///< Then a text can stand for it, and its alpha may be left out.
    float defaults[VALUE_MOST_NUMBERS];
};

typedef struct {
    const char* event;      ///< Such as "__add".
    const ValueType* right; ///< NULL for a number.
    lua_CFunction function;
} ValueOperator;

/// Makes the module on top of the stack the type's constructor and the home of its methods.
/// `operators` ends with one that has no event.
void value_register(lua_State* L, const ValueType* type, const ValueOperator* operators);

/// Fills and returns `value` from an argument: a value of this type, a plain table with its
/// fields, or a list of its numbers. Raises an error for anything else.
void* value_read(lua_State* L, int index, const ValueType* type, void* value);

void value_push(lua_State* L, const ValueType* type, const void* value);

/// Replaces the arguments from `index` on with the numbers of the value that is there.
void value_spread(lua_State* L, int index, const ValueType* type);
