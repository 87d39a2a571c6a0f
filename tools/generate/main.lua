-- Makes the Lua binding, the language server's stubs and the reference from the public headers.
-- docs/binding.md describes the annotations.
--
-- Usage: lua main.lua binding|stubs HEADER FILE
--        lua main.lua reference|check-reference HEADER FOLDER

package.path = arg[0]:gsub("[^/\\]*$", "") .. "?.lua"

local binding = require("binding")
local describe = require("describe")
local parse = require("parse")
local reference = require("reference")
local stubs = require("stubs")

---@param path string
---@return string?
local function read(path)
    local file <close> = io.open(path, "rb")
    return file and file:read("a")
end

---@param path string
---@param text string
local function write(path, text)
    local file, reason = io.open(path, "wb")
    if not (file and file:write(text) and file:close()) then
        error(reason or (path .. ": could not be written"), 0)
    end
end

---@type table<string, fun(api: Api, output: string)>
local commands = {}

function commands.binding(api, path)
    write(path, binding(api))
end

function commands.stubs(api, path)
    write(path, stubs(api))
end

function commands.reference(api, folder)
    for _, page in ipairs(reference(api)) do
        write(folder .. "/" .. page.name, page.text)
    end
end

commands["check-reference"] = function(api, folder)
    for _, page in ipairs(reference(api)) do
        local path = folder .. "/" .. page.name
        if (read(path) or ""):gsub("\r\n", "\n") ~= page.text then
            error(path .. " is out of date; build the target `reference` to rewrite it", 0)
        end
    end
end

local command, header, output = commands[arg[1]], arg[2], arg[3]
if not (command and header and output) then
    io.stderr:write("usage: main.lua binding|stubs|reference|check-reference HEADER OUTPUT\n")
    os.exit(2)
end

local succeeded, message = pcall(function()
    command(describe(parse(header, read)), output)
end)
if not succeeded then
    io.stderr:write(message, "\n")
    os.exit(1)
end
