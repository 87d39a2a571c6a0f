-- A folder of src/ may use only the rows above its own, by its includes and by its symbols.

local suite = require("suite")
local test, equal = suite.test, suite.equal

local source, nm = arg[1], arg[2]
local rows, archives = {}, {}
for i = 3, #arg do
    local folder, row, archive = arg[i]:match("^(%w+)=(%d+)=(.*)$")
    rows[folder], archives[folder] = tonumber(row), archive
end

local SEES_THE_SYSTEM = { base = true, platform = true, gpu = true }
local PURE_ROW = 1

local function lines_of(command)
    local status, output = suite.run(command)
    equal(status, 0)
    return output:gmatch("[^\n]+")
end

local function may_use(user, used)
    return user == used or rows[used] < rows[user]
end

---Calls `check` with each match of a grep pattern in src/, and expects it to find no fault.
local function scan(pattern, check)
    local faults, seen = {}, 0
    for line in
        lines_of(("cd %s && grep -rnE %s ."):format(suite.quote(source), suite.quote(pattern)))
    do
        local folder, text = line:match("^%./(%w+)/[^:]*:%d+:(.*)$")
        seen = seen + 1
        if not check(folder, text) then
            faults[#faults + 1] = line
        end
    end
    assert(seen > 0)
    equal(table.concat(faults, "\n"), "")
end

test("every folder has a row", function()
    for folder in lines_of("ls " .. suite.quote(source)) do
        assert(rows[folder], folder)
    end
end)

test("includes go upwards only", function()
    scan('^ *# *include +"', function(folder, text)
        local used = text:match('"([^/"]+)/')
        return used ~= ".." and (not rows[used] or may_use(folder, used))
    end)
end)

test("only base, platform and gpu see SDL or ask what the platform is", function()
    local asks = "^ *# *(el)?if.*(_WIN32|__linux|__APPLE__|__ANDROID__|__EMSCRIPTEN__|__unix)"
    scan("^ *# *include +<(SDL3/|unistd|windows|sys/|pthread|dirent)|" .. asks, function(folder)
        return SEES_THE_SYSTEM[folder]
    end)
end)

local function symbols(folder, option)
    local command = ("%s --portability %s %s"):format(
        suite.quote(nm),
        option,
        suite.quote(archives[folder])
    )
    local found = {}
    for line in lines_of(command) do
        local name, kind = line:match("^([%w_.]+) (%a)")
        if name then
            found[name] = kind
        end
    end
    return found
end

test("undefined symbols are found upwards only", function()
    local homes, faults, crossings = {}, {}, 0
    for folder in pairs(rows) do
        for name in pairs(symbols(folder, "--defined-only --extern-only")) do
            homes[name] = folder
        end
    end
    for folder, row in pairs(rows) do
        for name in pairs(symbols(folder, "--undefined-only")) do
            local home = homes[name]
            crossings = crossings + (home and home ~= folder and 1 or 0)
            if
                home and not may_use(folder, home)
                or name:find("^SDL_") and not SEES_THE_SYSTEM[folder]
                or row == PURE_ROW
                    and home == "base"
                    and (name:find("^log_") or name:find("^pool_"))
            then
                faults[#faults + 1] = folder .. " uses " .. name
            end
        end
    end
    assert(crossings > 0)
    equal(table.concat(faults, "\n"), "")
end)

suite.finish()
