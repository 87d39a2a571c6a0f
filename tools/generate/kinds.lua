-- The kinds of value that cross between C and Lua: how each is read, pushed and described.
--
-- In `read`, INDEX is the argument's position; in `push`, VALUE is the C value.

---@class Kind
---@field lua string The type as the language server writes it.
---@field read? string
---@field push? string
---@field entry? string Its EntryType (src/lua/tables.h), if it can be in a table argument.
---@field fits? table<string, true> For a kind that @as chooses, the C types that it applies to.
---@field zero? string Its zero as an initialiser, if that is not 0.

local push_integer = "lua_pushinteger(L, (lua_Integer)VALUE)"

local int = {
    lua = "integer",
    read = "argument_int(L, INDEX, &misfit)",
    push = push_integer,
    entry = "int",
}

local kinds = {}

---What a C type is unless @as says otherwise.
---@type table<string, Kind>
kinds.of_type = {
    ["bool"] = {
        lua = "boolean",
        read = "argument_bool(L, INDEX)",
        push = "lua_pushboolean(L, VALUE)",
    },
    ["int"] = int,
    ["int32_t"] = int,
    ["uint32_t"] = {
        lua = "integer",
        read = "argument_uint(L, INDEX, &misfit)",
        push = push_integer,
        entry = "uint",
    },
    ["int64_t"] = {
        lua = "integer",
        read = "luaL_checkinteger(L, INDEX)",
        push = push_integer,
    },
    ["float"] = {
        lua = "number",
        read = "argument_float(L, INDEX)",
        push = "lua_pushnumber(L, VALUE)",
        entry = "float",
    },
    ["double"] = {
        lua = "number",
        read = "luaL_checknumber(L, INDEX)",
        push = "lua_pushnumber(L, VALUE)",
    },
    ["const char*"] = {
        lua = "string",
        read = "luaL_checkstring(L, INDEX)",
        push = "lua_pushstring(L, VALUE)",
    },
}

---What @as can choose, besides `optional` for a handle and `table` for a struct.
---@type table<string, Kind>
kinds.named = {
    boolean = {
        lua = "boolean",
        push = "lua_pushboolean(L, VALUE)",
        fits = { int = true },
    },
    backend = {
        lua = "integer|string",
        read = "argument_backend(L, INDEX)",
        fits = { int = true },
    },
    codepoint = {
        lua = "integer|string",
        read = "argument_codepoint(L, INDEX, &misfit)",
        fits = { uint32_t = true },
    },
    clamped = {
        lua = "integer",
        read = "argument_clamped(L, INDEX, &misfit)",
        fits = { uint32_t = true },
    },
    path = {
        lua = "string",
        read = "argument_path(L, INDEX, &misfit)",
        fits = { ["const char*"] = true },
    },
    nullable = {
        lua = "string|nil",
        read = "luaL_optstring(L, INDEX, NULL)",
        fits = { ["const char*"] = true },
    },
    degrees = {
        lua = "number",
        read = "(float)(luaL_checknumber(L, INDEX) * BINDING_DEGREE)",
        push = "lua_pushnumber(L, VALUE / BINDING_DEGREE)",
        fits = { float = true },
    },
}

---@param name string The handle's C type.
---@return Kind
function kinds.handle(name)
    return { lua = name, read = "argument_handle(L, INDEX)", push = push_integer, entry = "handle" }
end

---@param name string The handle's C type.
---@return Kind
function kinds.optional(name)
    return { lua = name .. "?", push = "binding_push_optional(L, VALUE)" }
end

---@param name string The C type of a struct that is marked @value.
---@param module string
---@return Kind
function kinds.value(name, module)
    return {
        lua = name,
        read = ("*(%s*)value_read(L, INDEX, &%s_type, &(%s){0})"):format(name, module, name),
        push = ("value_push(L, &%s_type, &VALUE)"):format(module),
        zero = ("(%s){0}"):format(name),
    }
end

return kinds
