-- What the tests of the player's tools share. The running script's argument is the player's path.

local suite = require("suite")

local tool = { player = suite.quote(arg[1]) }

---Checks that a shell command succeeds without complaint, and returns what it printed.
function tool.succeed(command)
    local status, output, errors = suite.run(command)
    if status ~= 0 or errors ~= "" then
        error(("%s\nexited with %s\n%s%s"):format(command, status, output, errors), 2)
    end
    return output
end

function tool.natiny(words)
    return tool.succeed(tool.player .. " " .. words)
end

---Returns the names of the files under a folder, in order, with a space between them.
function tool.list(folder)
    local names = tool.succeed(("cd %s && find . ! -type d | LC_ALL=C sort"):format(folder))
    return (names:gsub("%./", ""):gsub("\n$", ""):gsub("\n", " "))
end

local function snapshot()
    return tool.succeed("find . ! -name .out ! -name .err "
        .. [[\( -type d -printf '%p\n' -o -printf '%p %i %s %T@\n' \) | sort]])
end

---Checks that a shell command fails with a status and a message, and changes no file.
function tool.fails(command, expected_status, message)
    local before = snapshot()
    local status, _, errors = suite.run(command)
    suite.contains(errors, message)
    suite.equal(status, expected_status)
    suite.equal(snapshot(), before)
end

function tool.refuses(words, expected_status, message)
    tool.fails(tool.player .. " " .. words, expected_status, message)
end

return tool
