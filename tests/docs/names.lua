-- Checks the engine's names in a piece of Lua against the running player, and the number of
-- arguments in each call against the stubs.

local natiny = require("natiny")

local names = {}

---For each function, the `least` and `most` arguments, and whether its last four are a colour.
local signatures = {}

function names.read_stubs(path)
    local least, count = 0, 0
    for line in io.lines(path) do
        local parameter = line:match("^%-%-%-@param (%S+)")
        local name, list = line:match("^function natiny%.([%w_.]+)(%b())")
        local short = line:match("^%-%-%-@overload fun(%b())")
        if short then
            least = math.min(least, select(2, short:gsub("%w: ", "")))
        elseif parameter then
            count = count + 1
            least = parameter:find("[?.]$") and least or count
        elseif name then
            signatures[name] = {
                least = list:find("[( ]r, g, b, a%)") and math.min(least, count - 3) or least,
                most = list:find("...", 1, true) and math.huge or count,
            }
        end
        if not line:find("^%-%-%-") then
            least, count = 0, 0
        end
    end
    assert(signatures["render.circle"].least == 2, "the stubs were not understood")
end

---Returns how many arguments "(...)" holds, and whether the last may stand for several.
local function count_arguments(list)
    local inner = list:sub(2, -2)
    if inner:find("function%s*%(") then -- Such a function is the last, and has commas of its own.
        inner = inner:gsub("function%s*%(.*", "fn")
    end
    local spreads = inner:find("[).]%s*$") ~= nil
    local _, commas = inner:gsub("%b()", ""):gsub("%b{}", "t"):gsub(",", "")
    return inner:find("%S") and commas + 1 or 0, spreads
end

local function check_call(name, list)
    local signature = signatures[name]
    local count, spreads = count_arguments(list)
    if signature and (count > signature.most or count < signature.least and not spreads) then
        local message = "%s takes %d to %s arguments, not %d"
        error(message:format(name, signature.least, signature.most, count), 0)
    end
end

---A module may go by its short name, unless the code has a variable of its own called so.
local function is_module(word, code)
    local own = code:find("local " .. word .. " = ")
        and not code:find("local " .. word .. " = natiny%." .. word .. "%s")
    return type(natiny[word]) == "table" and not own
        and not code:find("function [%w_:]+%(" .. word .. "%)")
        and not code:find("for " .. word .. " in ")
end

---Raises an error at the first name that the engine lacks, or call that it would not take.
function names.check(source)
    local code = source:gsub('"[^"\n]*"', "s"):gsub("%-%-[^\n]*", "")
    for chain, after in code:gmatch("([%a_][%w_.]*[%w_])()") do
        local name = chain:gsub("^natiny%.", "")
        local module, member = name:match("^([%w_]+)%.?([%w_]*)")
        local standard = type(_G[module]) == "table" and _G[module][member]
        if name ~= chain or member ~= "" and is_module(module, code) and not standard then
            local found = natiny[module]
            if not found or member ~= "" and not found[member] then
                error("the engine has no " .. chain, 0)
            end
            local list = code:match("^%b()", after)
            if list then
                check_call(name, list)
            end
        end
    end
end

return names
