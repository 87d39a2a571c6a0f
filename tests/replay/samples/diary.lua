-- Prints all that it can observe. version-1.recording is a run of it, which printed version-1.txt.

local natiny = require("natiny")
local input, window = natiny.input, natiny.window

io.stdout:setvbuf("line")
assert(natiny.backend.init())
local main = window.create("diary", 64, 48)
natiny.save.set_game("Diary")
local visits = (natiny.save.read("visits") or 0) + 1
print(visits, natiny.save.write("visits", visits), natiny.system.get_locale())
print(math.random(1 << 40), os.time(), os.date("!%S"), os.clock())

natiny.backend.loop(function(dt)
    print(("%a %a"):format(dt, natiny.backend.get_time()), window.get_width(main))
    for index = 0, natiny.event.get_count() - 1 do
        local event = natiny.event.get_at(index)
        print("", event.type, event.code, event.gamepad, event.x, event.dy, event.value, event.text)
    end
    if input.get_key_pressed(input.KEY_V) then
        print(input.get_clipboard(), input.get_key_name(input.KEY_Q), window.get_position(main))
    end
    window.bind(main, function()
        natiny.render.clear(math.random(), 0, 0, 1)
        natiny.render.circle(input.get_mouse_x(), input.get_mouse_y(), 10)
    end)
end)
