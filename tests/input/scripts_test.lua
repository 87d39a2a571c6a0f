-- natiny.test's scripts.

local natiny = require("natiny")
local rig = require("rig")
local test, equal = rig.test, rig.equal
local input, script = natiny.input, natiny.test

test("a script's input arrives in the frame that follows, and its end ends the loop", function()
    local seen = {}
    script.run(function()
        script.wait(2)
        script.press(input.KEY_A)
        script.wait()
        seen[#seen + 1] = "turn"
        script.release(input.KEY_A)
        script.type("hi")
        script.move_mouse(12, 34)
        script.wait(2)
    end)
    natiny.backend.loop(function()
        seen[#seen + 1] = rig.queue("text x")
    end)
    equal(table.concat(seen, "/"), "//KEY_DOWN/turn/KEY_UP, TEXT h, TEXT i, MOUSE_MOVE x=12/")
    equal(script.get_window(), rig.window)
end)

test("a captured mouse is moved by so much", function()
    input.set_mouse_capture(true)
    rig.frame()
    script.move_mouse(-500, 3)
    rig.frame()
    equal(input.get_mouse_x_speed(), -500)
    input.set_mouse_capture(false)
end)

test("the loop raises a script's error, with its place", function()
    script.run(function()
        script.wait()
        error("the hero fell")
    end)
    rig.raises("the hero fell\nstack traceback:", natiny.backend.loop, function() end)
    rig.frame() -- The script is gone.
end)

test("a game that ends before its script fails", function()
    script.run(function()
        script.wait(100)
    end)
    rig.raises("the game ended before its test did", natiny.backend.loop, natiny.backend.quit)
end)

test("waiting is for scripts", function()
    rig.raises("is for the function that was given to test.run", script.wait)
    rig.raises("at least 1", script.wait, 0)
    rig.raises("9 is not a key", script.press, 9)
end)

test("images are compared by their pixels", function()
    local first, second = natiny.image.create(4, 3), natiny.image.create(4, 3)
    equal(script.compare_images(first, second), 0)
    natiny.image.set_pixel(second, 3, 2, 2 / 255, 0, 0, 0)
    natiny.image.set_pixel(second, 0, 1, 0, 0, 0, 3 / 255)
    equal(script.compare_images(first, second), 2)
    equal(script.compare_images(first, second, 2 / 255), 1)
    equal(script.compare_images(first, natiny.image.create(3, 4)), -1)
    equal(rig.logs("from 0 to 1", script.compare_images, first, second, 2), -1)
end)

rig.finish()
