-- natiny.test's comparison of a window with a file.

local natiny = require("natiny")
local support = require("support")
local expect = natiny.test.expect_picture

local window = natiny.window.create("picture", 16, 8)

local function draw(x)
    natiny.window.bind(window, function()
        natiny.render.clear(0, 0, 1, 1)
        natiny.render.rectangle(x, 2, 3, 2)
    end)
end

support.test("a missing picture is offered, and is then held to", function()
    local path = support.scratch() .. "/pictures/title.png"
    draw(4)
    support.raises("title.new.png", expect, path)
    assert(os.rename(path:gsub("png$", "new.png"), path))
    support.equal(expect(path), true)
    support.equal(support.read("pictures/title.new.png"), nil)

    draw(5)
    support.raises("4 pixels differ", expect, path, 0.5, 3)
    support.raises("the first at (4, 2)", expect, path)
    support.equal(expect(path, 0, 4), true)

    natiny.window.set_size(window, 8, 8)
    draw(4)
    support.raises("the window is 8 by 8", expect, path)
end)

support.test("a file that is no picture is named", function()
    support.write("notes.png", "text")
    support.raises('notes.png": ', expect, support.scratch() .. "/notes.png")
end)

support.finish()
