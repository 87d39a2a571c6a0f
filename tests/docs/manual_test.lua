-- The manual's code compiles, its whole programs run, and what it names or links to exists.
-- Usage: natiny manual_test.lua PLAYER ROOT STUBS INCLUDE_FOLDER ARCHIVE CC

package.path = package.path .. ";" .. arg[2] .. "/tests/support/?.lua"

local suite = require("suite")
local markdown, names = require("markdown"), require("names")
local quote = suite.quote

local player, root, stubs, include, archive = table.unpack(arg, 1, 5)
local cc = ("%s -std=c11 -Wall -Werror -Wno-unused -I%s "):format(quote(arg[6]), quote(include))

local BRIEFLY = 'XDG_DATA_HOME="$PWD/saves" NATINY_BACKEND=none NATINY_HEADLESS=1 '
    .. "NATINY_FRAMES=240 NATINY_FIXED_DT=0.05 "

-- A piece of Lua that has a loop but does not start the engine runs after this.
local PRELUDE = 'local natiny = require("natiny") natiny.backend.init() '
    .. 'local window = natiny.window.create("Manual", 64, 64) '

local FOLDERS = { "src", "tests", "examples", "tools", "cmake", "docs", "packaging", "bench" }

local function succeed(command)
    local status, output, errors = suite.run(command)
    assert(status == 0 and errors == "", output .. errors)
    return output
end

local function list(pattern)
    return succeed(("cd %s && ls -d %s"):format(quote(root), pattern)):gmatch("[^\n]+")
end

local function exists(path)
    local file <close> = io.open(root .. "/" .. path)
    return file ~= nil
end

local c_names = {}
local search = "cd %s && grep -rohE '(natiny|NATINY)_[A-Za-z0-9_]+' include src cmake tests dev "
    .. "CMakeLists.txt --exclude-dir=docs | sort -u"
for name in succeed(search:format(quote(root))):gmatch("%S+") do
    c_names[name] = true
end

local check_block = {}

function check_block.lua(code)
    assert(load(code, "=block"))
    names.check(code)
    local needs_files = code:find("%.load%(") or code:find('%.create%("[^"]*%.%a+"')
    if code:find("backend%.loop") and not needs_files then
        suite.write("main.lua", code:find("backend%.init") and code or PRELUDE .. code)
        succeed(BRIEFLY .. quote(player) .. " main.lua")
    end
end

function check_block.c(code)
    if code:find("int main%(") then
        suite.write("main.c", code)
        succeed(cc .. "main.c " .. quote(archive) .. " -lm -lpthread -ldl -o game")
        succeed(BRIEFLY .. "./game")
        return
    end
    -- Paragraphs that declare something stay outside the function that holds the others.
    local outside, inside = "", ""
    for paragraph in (code .. "\n"):gmatch(".-\n\n") do
        if paragraph:find("^[#/]") or paragraph:find("^static") then
            outside = outside .. paragraph
        else
            inside = inside .. paragraph
        end
    end
    suite.write("piece.c", ("%svoid piece(void)\n{\n%s}\n"):format(outside, inside))
    succeed(cc .. "-fsyntax-only piece.c -include " .. quote(root .. "/tests/docs/context.h"))
end

function check_block.glsl(code)
    suite.write("shader.nsl", code)
    succeed(quote(player) .. " check shader.nsl")
end

local function check_span(text)
    for name in text:gmatch("%f[%w_][Nn][Aa][Tt][Ii][Nn][Yy]_[%w_]*%w%f[^%w_]") do
        assert(c_names[name] or name:find("amd64$"), "the engine has no " .. name)
    end
    for _, folder in ipairs(FOLDERS) do
        if text:find("^" .. folder .. "/[%l%d_./-]*$") then
            assert(exists(text), "there is no " .. text)
        end
    end
    -- What is left out here is a file's name, a command line or an #include.
    local extension = text:match("^[%w_]+%.(%l+)$")
    local is_file = extension and (" c h lua nsl html js png "):find(" " .. extension .. " ")
    if not is_file and not text:find("[/<-]") then
        names.check(text)
    end
end

local function check_link(target, path)
    if target:find("^%a+:") then
        return
    end
    local file, anchor = target:match("^([^#]*)#?(.*)$")
    file = file == "" and path or path:gsub("[^/]*$", "") .. file
    assert(exists(file), "there is no " .. file)
    if anchor ~= "" then
        assert(markdown.read(root .. "/" .. file).anchors[anchor], "there is no " .. target)
    end
end

names.read_stubs(stubs)

suite.test("mistakes are noticed", function()
    suite.raises("no render.circel", check_block.lua, "render.circel(1, 2, 3)")
    suite.raises("no natiny.rendre", check_block.lua, "local render = natiny.rendre")
    suite.raises("3 to 3 arguments, not 2", check_block.lua, "natiny.camera.set_clip(f(1, 2), 2)")
    suite.raises("nil value", check_block.lua, "natiny.backend.loop(function() missing() end)")
    suite.raises("natiny_render_circel", check_block.c, "natiny_render_circel(1, 2, 3);\n")
    suite.raises("error", check_block.glsl, "void vertex() {")
    suite.raises("no NATINY_ALIGN_CENTRE", check_span, "NATINY_ALIGN_CENTRE")
    suite.raises("no src/nothing.c", check_span, "src/nothing.c")
    suite.raises("no #nowhere", check_link, "#nowhere", "README.md")
end)

for path in list("*.md docs/*.md examples/*/README.md") do
    local page = markdown.read(root .. "/" .. path)
    local function test(item, check)
        suite.test(("%s:%d"):format(path, item.line), function()
            check(item.text, path)
        end)
    end
    for _, block in ipairs(page.blocks) do
        if check_block[block.language] then
            test(block, check_block[block.language])
        end
    end
    for _, span in ipairs(page.spans) do
        test(span, check_span)
    end
    for _, link in ipairs(page.links) do
        test(link, check_link)
    end
end

local function links_of(path)
    local targets = {}
    for _, link in ipairs(markdown.read(root .. "/" .. path).links) do
        targets[link.text] = true
    end
    return targets
end

suite.test("the index has every page", function()
    local index = links_of("docs/README.md")
    for path in list("docs/*.md") do
        assert(index[path:sub(6)] or path == "docs/README.md", path)
    end
end)

-- The tests examples.gallery and replay.example.* run each folder that has a main.lua.
suite.test("every example is run, and is in the gallery", function()
    local gallery = links_of("docs/examples.md")
    for path in list("examples/*") do
        assert(path == "examples/common" or exists(path .. "/main.lua") and gallery["../" .. path],
            path)
    end
end)

suite.finish()
