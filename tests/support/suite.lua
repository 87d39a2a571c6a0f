-- Runs the named tests of a Lua script, and gives them files and commands to work with.

local suite = {}

local failures, count = 0, 0

local on_windows = package.config:sub(1, 1) == "\\"

---Raised by a test that cannot run on Windows.
local NEEDS_A_SHELL = {}

local function show(value)
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

function suite.test(name, body)
    count = count + 1
    local passed, message = xpcall(body, debug.traceback)
    if message == NEEDS_A_SHELL then
        count = count - 1
        print(("SKIPPED, as it needs a POSIX shell: %s"):format(name))
    elseif not passed then
        failures = failures + 1
        print(("FAILED: %s\n%s\n"):format(name, message))
    end
end

function suite.equal(actual, expected)
    if actual ~= expected or math.type(actual) ~= math.type(expected) then
        error(("expected %s, got %s"):format(show(expected), show(actual)), 2)
    end
end

function suite.contains(text, part)
    if not tostring(text):find(part, 1, true) then
        error(("expected %s within %s"):format(show(part), show(text)), 2)
    end
end

function suite.lacks(text, part)
    if text:find(part, 1, true) then
        error(("expected no %s within %s"):format(show(part), show(text)), 2)
    end
end

---Checks that a call raises an error whose message contains `part`.
function suite.raises(part, fn, ...)
    local succeeded, message = pcall(fn, ...)
    if succeeded or not tostring(message):find(part, 1, true) then
        local outcome = succeeded and "none" or show(message)
        error(("expected an error with %s, got %s"):format(show(part), outcome), 2)
    end
end

function suite.quote(word)
    return "'" .. word:gsub("'", "'\\''") .. "'"
end

local scratch

---Runs one of cmd.exe's commands on a path.
local function run_cmd(command, path)
    return os.execute(('%s "%s" 2>nul'):format(command, (path:gsub("/", "\\"))))
end

---Returns a folder, with a space and non-ASCII letters in its name, that lasts until `finish`.
function suite.scratch()
    if not scratch and on_windows then
        local name = os.tmpname():match("[^/\\]*$"):gsub("%.", "")
        scratch = os.getenv("TEMP"):gsub("\\", "/") .. "/natiny 日本 " .. name
        assert(run_cmd("mkdir", scratch))
    elseif not scratch then
        local pipe <close> = assert(io.popen([[mktemp -d "${TMPDIR:-/tmp}/natiny 日本 XXXXXX"]]))
        scratch = assert(pipe:read("l"))
    end
    return scratch
end

function suite.read(name)
    local file <close> = io.open(suite.scratch() .. "/" .. name, "rb")
    return file and file:read("a")
end

---Runs a shell command in the scratch folder. Returns its status, output and error output.
function suite.run(command)
    if on_windows then
        error(NEEDS_A_SHELL)
    end
    local line = ("cd %s && { %s\n} >.out 2>.err"):format(suite.quote(suite.scratch()), command)
    local _, _, status = os.execute(line)
    return status, suite.read(".out"), suite.read(".err")
end

---Writes a file in the scratch folder, making the folders that it needs.
function suite.write(name, contents)
    local path = suite.scratch() .. "/" .. name
    local folder = path:match("^(.*)/")
    if on_windows then
        run_cmd("mkdir", folder) -- It fails if the folder exists.
    else
        assert(os.execute("mkdir -p " .. suite.quote(folder)))
    end
    local file <close> = assert(io.open(path, "wb"))
    assert(file:write(contents))
end

---Returns what goes before a command so that no file of its own can outgrow `bytes`. The limit is a
---soft one, which coverage.c lifts at the end.
function suite.capped(bytes)
    return ("prlimit --fsize=%d: "):format(bytes)
end

function suite.finish()
    if scratch and on_windows then
        run_cmd("rmdir /s /q", scratch)
    elseif scratch then
        os.execute("rm -rf " .. suite.quote(scratch))
    end
    print(("%d of %d passed"):format(count - failures, count))
    os.exit(failures == 0 and count > 0, true)
end

return suite
