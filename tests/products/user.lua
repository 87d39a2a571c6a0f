-- What a user of the products does. The running script's arguments are the checkout, the build
-- folder, the C compiler and CMake.

local suite = require("suite")

local quote = suite.quote

local user = { root = arg[1], build = arg[2], cc = quote(arg[3]), cmake = quote(arg[4]) }

---Checks that a shell command succeeds, and returns its output and error output.
function user.succeed(command)
    local status, output, errors = suite.run(command)
    if status ~= 0 then
        error(("%s\nexited with %s\n%s%s"):format(command, status, output, errors), 2)
    end
    return output, errors
end

function user.pixel(file, x, y)
    return (user.succeed(("convert %s -crop 1x1+%d+%d -depth 8 rgb:-"):format(file, x, y)))
end

---Runs a starter game, and checks that its star is at 72% of 960 and 45% of 540.
function user.play_starter(command)
    user.succeed("rm -f shot.png; NATINY_BACKEND=opengl NATINY_HEADLESS=1 NATINY_FRAMES=1 "
        .. "NATINY_SCREENSHOT=shot.png " .. command)
    suite.equal(user.pixel("shot.png", 691, 243), "\255\217\102")
end

---Configures and builds the CMake project in `folder`, in its subfolder `build`.
function user.build_project(folder, options)
    user.succeed(("cd %s && CC=%s %s -G Ninja -B build %s && %s --build build"):format(
        quote(folder), user.cc, user.cmake, options or "", user.cmake))
end

---Returns the file names of the libraries that a program or library asks for.
function user.needed(file)
    local names = {}
    for name in user.succeed("readelf --dynamic " .. file):gmatch("NEEDED[^%[]*%[([^%]]+)%]") do
        names[#names + 1] = not name:find("^ld%-linux") and name or nil
    end
    table.sort(names)
    return table.concat(names, " ")
end

---Returns the functions that a text declares or a listing names, sorted, one a line.
function user.sorted_matches(text, pattern)
    local names = {}
    for name in text:gmatch(pattern) do
        names[#names + 1] = name
    end
    table.sort(names)
    return table.concat(names, "\n")
end

return user
