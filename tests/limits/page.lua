-- The rows of docs/limits.md, and which of them the cases have claimed.

local Page = {}
Page.__index = Page

function Page.read(path)
    local page = setmetatable({}, Page)
    for line in io.lines(path) do
        local what, limit = line:match("^| (.-) | (.*) |$")
        if what and what ~= "what" then
            page[#page + 1] = { what = what, limit = limit }
        end
    end
    return page
end

local function with_commas(number)
    return (("%d"):format(number):reverse():gsub("%d%d%d", "%0,"):gsub(",$", ""):reverse())
end

local function has_number(text, number)
    local wanted = number == number // 1 and with_commas(number) or tostring(number)
    for written in text:gmatch("%d[%d,.]*") do
        if written:gsub("[,.]$", "") == wanted then
            return true
        end
    end
    return false
end

---Checks that the one row that starts with `start` states `limit`, a number or a text.
function Page:claim(start, limit)
    local found
    for _, row in ipairs(self) do
        if row.what:sub(1, #start) == start then
            assert(not found, "two rows start with " .. start)
            found = row
        end
    end
    assert(found, "no row starts with " .. start)
    found.claimed = true
    local is_stated = type(limit) == "number" and has_number(found.limit, limit)
        or type(limit) == "string" and found.limit:find(limit, 1, true)
    assert(is_stated, ("the page has %q, without %s"):format(found.limit, limit))
end

function Page:unclaimed()
    local names = {}
    for _, row in ipairs(self) do
        names[#names + 1] = not row.claimed and row.what or nil
    end
    return names
end

return Page
