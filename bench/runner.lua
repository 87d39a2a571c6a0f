-- Runs the sides of a workload in turns, keeps their figures, and prints the summary.

local natiny = require("natiny")
assert(natiny.backend.init("none")) -- For its clock.

local runner = {}

local PEAK_FILE = "build/bench/peak"

---A place among the numbers on a command's last line, or its own milliseconds or peak megabytes.
---@alias BenchFigure integer|"time"|"memory"

---@class BenchSide
---@field [1] string Its name.
---@field [2] string Its command, as `env` takes it.
---@field goal? number How many times better than the peer's its figure is to be.
---@field most? integer The greatest scale that it can run at, if that is under ten.
---@field results? table<BenchFigure, number[]> The value from each round.

---@type string[], string[]
local comparisons, growths = {}, {}

---@param command string
---@return table<BenchFigure, number>
function runner.run(command)
    local start = natiny.backend.get_time()
    local line = ("/usr/bin/time --format %%M --output %s env %s 2>&1"):format(PEAK_FILE, command)
    local pipe = assert(io.popen(line))
    local output = pipe:read("a")
    assert(pipe:close(), command .. " failed:\n" .. output)
    local figures = { time = (natiny.backend.get_time() - start) * 1000 }
    local peak <close> = assert(io.open(PEAK_FILE))
    figures.memory = peak:read("n") * 1.024e-3
    for word in output:match("([^\n]*)\n?$"):gmatch("%S+") do
        figures[#figures + 1] = assert(tonumber(word), command .. " printed:\n" .. output)
    end
    return figures
end

---Runs the sides in alternation, so that a noisy spell hits them alike.
---@param sides BenchSide[]
---@param rounds integer
---@param settings? string Variables for all of them.
---@return BenchSide[] measured Copies that have results.
function runner.measure(sides, rounds, settings)
    local measured = {}
    for round = 1, math.min(rounds, tonumber(os.getenv("BENCH_ROUNDS")) or rounds) do
        for i, side in ipairs(sides) do
            measured[i] = measured[i] or { side[1], side[2], goal = side.goal, results = {} }
            local results = measured[i].results
            for figure, value in pairs(runner.run((settings or "") .. " " .. side[2])) do
                results[figure] = results[figure] or {}
                results[figure][round] = value
            end
        end
    end
    return measured
end

---Also returns the range of the values, as a percentage of their median.
---@param side BenchSide
---@param figure BenchFigure
---@return number median, string spread
function runner.median(side, figure)
    local values = side.results[figure]
    table.sort(values)
    local middle = values[(#values + 1) // 2]
    local range = ("%.0f%%"):format((values[#values] - values[1]) / middle * 100)
    return middle, #values > 1 and range or "one run"
end

---Each side's figure must be within a share of the first side's.
---@param what string
---@param sides BenchSide[]
---@param figure BenchFigure
---@param share number
function runner.check_alike(what, sides, figure, share)
    local expected = runner.median(sides[1], figure)
    for _, side in ipairs(sides) do
        local got = runner.median(side, figure)
        assert(expected > 0 and math.abs(got / expected - 1) < share,
            ("%s is %g for %s, but %g for %s"):format(what, got, side[1], expected, sides[1][1]))
    end
end

---@param rows string[]
---@param ... string
local function add_row(rows, ...)
    rows[#rows + 1] = "| " .. table.concat({ ... }, " | ") .. " |"
    print(rows[#rows])
end

---Three significant digits, with no exponent.
---@param value number
---@return string
local function short(value)
    local decimals = value > 0 and math.max(2 - math.floor(math.log(value, 10)), 0) or 0
    return ("%." .. decimals .. "f"):format(value)
end

---Adds a row for each side after the first, which is the peer.
---@param title string
---@param sides BenchSide[]
---@param figure BenchFigure
function runner.compare(title, sides, figure)
    local peer, peer_spread = runner.median(sides[1], figure)
    for i = 2, #sides do
        local ours, spread = runner.median(sides[i], figure)
        local goal, ratio = sides[i].goal, peer / ours
        add_row(comparisons, title, sides[1][1], short(peer), sides[i][1], short(ours),
            spread == "one run" and spread or peer_spread .. ", " .. spread, short(ratio) .. "×",
            goal and ("%g×%s"):format(goal, ratio < goal and ", missed" or "") or "")
    end
end

---Runs a measured side at ten times its size, adds a row, and returns the side at that size.
---@param title string
---@param side BenchSide
---@param rounds integer
---@param figure? BenchFigure
---@return BenchSide
function runner.enlarge(title, side, rounds, figure)
    local large = runner.measure({ side }, rounds, "BENCH_SCALE=" .. (side.most or 10))[1]
    local cells = {}
    for _, which in ipairs({ figure or 1, "memory" }) do
        local from, to = runner.median(side, which), runner.median(large, which)
        table.move({ short(from), short(to), short(to / from) .. "×" }, 1, 3, #cells + 1, cells)
    end
    add_row(growths, title, table.unpack(cells))
    return large
end

---Prints the rows again as Markdown.
function runner.summarize()
    print("\n| workload | peer | its median | side | our median | spreads | ratio | goal |")
    print(("|---"):rep(8) .. "|\n" .. table.concat(comparisons, "\n"))
    print("\n| workload | ms | at ten times | factor | peak MB | at ten times | factor |")
    print(("|---"):rep(7) .. "|\n" .. table.concat(growths, "\n"))
end

return runner
