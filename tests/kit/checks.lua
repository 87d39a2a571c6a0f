-- What the maths tests share: seeded trials, and comparisons of values with lists of numbers.
-- Everything in tests/support/suite.lua is available here too.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../support/?.lua", 1)

local natiny = require("natiny")
local suite = require("suite")

local checks = setmetatable({}, { __index = suite })

checks.NAN = 0 / 0

---A test that runs its body 500 times, on the same random numbers in every run.
function checks.property(name, body)
    suite.test(name, function()
        math.randomseed(4)
        for _ = 1, 500 do
            body()
        end
    end)
end

---Returns a number from -size to size that a float holds exactly.
function checks.number(size)
    return (string.unpack("f", string.pack("f", (2 * math.random() - 1) * size)))
end

function checks.vector(size)
    return natiny.vec3(checks.number(size), checks.number(size), checks.number(size))
end

local function numbers(value)
    if type(value) == "number" then
        return { value }
    end
    return value.unpack and { value:unpack() } or value
end

---Compares two numbers, values or lists.
function checks.near(actual, expected, tolerance)
    local got, wanted = numbers(actual or {}), numbers(expected)
    local close = #got == #wanted
    for i = 1, #wanted do
        close = close and math.abs(got[i] - wanted[i]) <= (tolerance or 1e-4)
    end
    if not close then
        error(("expected %s, got %s"):format(table.concat(wanted, " "), table.concat(got, " ")), 2)
    end
end

return checks
