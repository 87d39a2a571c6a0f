-- Writes a C function for each public one, which calls it with whatever monkey.h hands out.
--
-- Usage: lua generate.lua HEADER FILE

package.path = arg[0]:gsub("[^/\\]*$", "") .. "../../tools/generate/?.lua"

local headers = require("parse")(arg[1], function(path)
    local file <close> = io.open(path, "rb")
    return file and file:read("a")
end)

local LEFT_OUT = { natiny_debug_panic = true } -- It ends the process, as it says.
local ENTITIES = " NatinyEntity NatinyPivot NatinyModel NatinyCamera NatinyLight NatinyBody "
    .. "NatinyAudioSource NatinyAudioListener "
local NUMBERS = {
    bool = "monkey_below(2) == 0",
    float = "monkey_float()",
    double = "monkey_double()",
    int = "(int)monkey_integer()",
    int32_t = "(int32_t)monkey_integer()",
    int64_t = "monkey_integer()",
    uint8_t = "(uint8_t)monkey_integer()",
    uint32_t = "(uint32_t)monkey_integer()",
    ["const char*"] = "monkey_string()",
    ["void*"] = "NULL",
    ["const float*"] = "monkey_numbers()", -- These two are arrays within a struct.
    ["const uint32_t*"] = "monkey_numbers()",
}

---Names that the samples have, for the functions that match and that refuse any others.
local WORDS = {
    { "^natiny_material_", "tint b a weights weights[1] tex0 model mtx_world" },
    { "^natiny_action_", "a b" },
    { "^natiny_animation_", "a b wave" },
    { "^natiny_sheet_", "idle run a" },
    { "tilemap", "ground things group objects gravity solid" },
    { "^natiny_state_load_", "actors.png rig.glb tone.wav shader.nsl font.ttf" },
    { "^natiny_test_expect_", "actors.png a.png a.new.png" },
}

local declared, kinds, kind_count = {}, {}, 0
for _, header in ipairs(headers) do
    for _, declaration in ipairs(header.declarations) do
        declared[declaration.name or ""] = declaration
        if declaration.kind == "handle" then
            kinds[declaration.name], kind_count = kind_count, kind_count + 1
        end
    end
end

local lines = { '#include "monkey/monkey.h"', '#include "natiny.h"' }
local function put(format, ...)
    lines[#lines + 1] = format:format(...)
end

---Returns an expression for a value of a type. C leaves the order of its parts open, so it may
---differ from compiler to compiler, but never from run to run.
local function any(type)
    local declaration = declared[type] or {}
    if NUMBERS[type] then
        return NUMBERS[type]
    elseif ENTITIES:find(" " .. type .. " ") then -- A prefab's are only known as entities.
        return ("monkey_handle(monkey_below(6) ? %d : %d)"):format(kinds[type], kinds.NatinyEntity)
    elseif kinds[type] then
        return ("monkey_handle(%d)"):format(kinds[type])
    elseif declaration.kind == "callback" then
        return ("(monkey_omits() ? NULL : on_%s)"):format(type)
    end
    local fields = {}
    for i, field in ipairs(assert(declaration.variables, "the monkey cannot make a " .. type)) do
        local value = any(field.type)
        fields[i] = field.length and "{" .. (value .. ", "):rep(field.length) .. "}" or value
    end
    return ("(%s){%s}"):format(type, table.concat(fields, ", "))
end

local function keep(type, value)
    if kinds[type] then
        put("    monkey_keep(%d, %s);", kinds[type], value)
    end
    if kinds[type] and ENTITIES:find(" " .. type .. " ") and type ~= "NatinyEntity" then
        put("    monkey_keep(%d, %s);", kinds.NatinyEntity, value)
    end
end

local callback_names = {}

local function write_callback(callback)
    local parameters = {}
    for i, parameter in ipairs(callback.variables) do
        parameters[i] = ("__attribute__((unused)) %s %s"):format(parameter.type, parameter.name)
    end
    put("static %s on_%s(%s)\n{", callback.result, callback.name, table.concat(parameters, ", "))
    put("    monkey_play_within(%d);", #callback_names)
    callback_names[#callback_names + 1] = ('"%s"'):format(callback.name)
    put("%s}", callback.result == "void" and "" or "    return " .. any(callback.result) .. ";\n")
end

local function is_length(parameter)
    local name = parameter.name
    return name:match("count$") or name:match("_len$") or name == "capacity" or name == "size"
end

---Returns how many items a pointer is to: a number, the name of a parameter, or nil for just one.
local function find_length(fn, index)
    local name, annotations = fn.variables[index].name, fn.annotations
    local stated = annotations.length and annotations.length.value:match(name .. "=(%S+)")
    local next = fn.variables[index + 1]
    if fn.name == "natiny_random_shuffle" then
        return "count * size"
    end
    return stated or next and next.type ~= "float" and is_length(next) and next.name or nil
end

---Arrays are of their exact size, so that a sanitizer sees a read past the end. What a function may
---go on writing to is static.
local function write_pointer(fn, index, freed)
    local parameter, length = fn.variables[index], find_length(fn, index)
    local name, item = parameter.name, parameter.type:gsub("%*$", "")
    local constant = item:match("^const [%w_]+$") or item == "const char* const"
    item = item:gsub(" const$", ""):gsub("^const ([%w_]+)$", "%1"):gsub("^void$", "uint8_t")
    if not length and not constant then
        put("    static %s own_%s;", item, name)
        put("    %s* %s = monkey_omits() ? NULL : &own_%s;", item, name, name)
        return
    end

    freed[#freed + 1] = name
    put("    %s* %s = monkey_array(%s, sizeof *%s);", item, name, length or 1, name)
    if item == "char" then
        put("    monkey_fill_text(%s, %s);", name, length)
    else
        put("    for (size_t i = 0; %s && i < (size_t)(%s); i++)", name, length or 1)
        put("        %s[i] = %s;", name, any(item))
    end
end

---Returns an expression for a parameter that needs more care than its type gets, or nil.
local function particular(fn, parameter)
    if fn.name == "natiny_backend_init" then
        return "monkey_backend()"
    elseif fn.name == "natiny_physics_step" then -- Its bodies are all in one heap, which is slow.
        return "monkey_omits() ? UINT32_MAX : monkey_below(4)"
    elseif fn.name:find("^natiny_mesh_") and parameter.type == "uint32_t" then -- So is a fine mesh.
        return "monkey_omits() ? UINT32_MAX >> monkey_below(3) : monkey_below(8)"
    end
    for _, words in ipairs(WORDS) do
        if parameter.type == "const char*" and fn.name:find(words[1]) then
            local list, spaces = words[2]:gsub(" ", '", "')
            return ('monkey_word((const char*[]){"%s"}, %d)'):format(list, spaces + 1)
        end
    end
end

local function write_call(fn)
    local names, freed, pointers, lengths = {}, {}, {}, " "
    for i, parameter in ipairs(fn.variables) do
        local type = parameter.type
        pointers[i] = type:match("%*$") and type ~= "const char*" and parameter.name ~= "userdata"
        lengths = lengths .. (pointers[i] and find_length(fn, i) or "") .. " "
    end

    put("static void call_%s(void)\n{", fn.name)
    for i, parameter in ipairs(fn.variables) do
        local name, type = parameter.name, parameter.type
        names[i] = name == "..." and '"text"'
            or name == "format" and type == "const char*" and '"%s"'
            or name
        if names[i] == name and not pointers[i] then
            local value = lengths:find(" " .. name .. " ", 1, true) and "monkey_length()"
                or particular(fn, parameter)
                or any(type)
            local scale = name == "pack_size" and " * 65536" or "" -- Each pack is synced to disk.
            put("    %s %s = %s%s;", type, name, value, scale)
        end
    end
    for i in ipairs(fn.variables) do
        if pointers[i] then
            write_pointer(fn, i, freed)
        end
    end

    local call = ("%s(%s);"):format(fn.name, table.concat(names, ", "))
    local used = kinds[fn.result] or fn.result == "const char*"
    put("    %s", used and fn.result .. " result = " .. call or call)
    keep(fn.result, "result")
    if fn.result == "const char*" then
        put("    monkey_keep_string(result);")
    end
    for _, name in ipairs(freed) do
        put("    monkey_free_array((void*)%s);", name)
    end
    put("}")
end

local rows = {}
for _, kind in ipairs({ "callback", "function" }) do
    for module, header in ipairs(headers) do
        for _, each in ipairs(header.declarations) do
            if each.kind == kind and kind == "callback" then
                write_callback(each)
            elseif each.kind == kind and not LEFT_OUT[each.name] then
                write_call(each)
                local first = each.variables[1] or {}
                rows[#rows + 1] = ('    {"%s", call_%s, %d, %s, %s},'):format(
                    each.name,
                    each.name,
                    module,
                    kinds[each.result] ~= nil,
                    first.type == "NatinyResource"
                )
            end
        end
    end
end
put("const MonkeyCall monkey_calls[] = {\n%s\n};", table.concat(rows, "\n"))
put("const size_t monkey_call_count = %d;", #rows)
put("const char* const monkey_callbacks[] = {%s};", table.concat(callback_names, ", "))
put("const size_t monkey_callback_count = %d;", #callback_names)
put(
    "const int monkey_resource_kind = %d, monkey_window_kind = %d;",
    kinds.NatinyResource,
    kinds.NatinyWindow
)
put('_Static_assert(%d <= MONKEY_KINDS, "there are more kinds of handle");', kind_count)

local file <close> = assert(io.open(arg[2], "wb"))
assert(file:write(table.concat(lines, "\n"), "\n"))
