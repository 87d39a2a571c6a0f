-- A small game as states: a title, a meadow, and menus over the meadow. Catch fireflies with the
-- pointer before night falls. Run it with --watch and edit any of its files; F2 shows the stack.
local natiny = require("natiny")
local state, render, ui = natiny.state, natiny.render, natiny.ui

assert(natiny.backend.init())
local window = natiny.window.create("Fireflies", 960, 540)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
local large, small = natiny.font.create_builtin(64), natiny.font.create_builtin(20)
local record = natiny.reload.keep("record", { best = 0 })

local EVENING = 20 -- Seconds.

---What the two main states share: the sky, and the fireflies in front of it.
---@class FireflyScene
---@field dusk NatinyShader
---@field glow NatinyTexture
local Scene = { time = 0, night = 0, caught = 0 }
Scene.__index = Scene

---@class FireflyTitle: FireflyScene
local title = setmetatable({ name = "title" }, Scene)

---@class FireflyMeadow: FireflyScene
local meadow = setmetatable({ name = "meadow" }, Scene)

local function size()
    return natiny.window.get_width(window), natiny.window.get_height(window)
end

---@param font NatinyFont
---@param y number
---@param text string
local function centered(font, y, text)
    render.text_box(font, 0, y, (size()), 0, text, render.ALIGN_CENTER)
end

---Both files are read on workers, and belong to the state until it is destroyed.
function Scene:preload()
    state.load_shader(self, "dusk", "dusk.nsl")
    state.load_texture(self, "glow", "glow.png")
end

function Scene:init()
    self.sky = natiny.material.create(self.dusk)
    self.time, self.night, self.caught, self.flies = 0, 0, 0, {}
    for i = 1, 40 do
        self.flies[i] = { x = math.random(), y = 0.45 + math.random() / 2, phase = i * 2.4 }
    end
end

function Scene:destroy()
    natiny.material.destroy(self.sky)
end

---@param dt number
function Scene:tick(dt)
    self.time = self.time + dt
    for _, fly in ipairs(self.flies) do
        fly.x = (fly.x + math.sin(self.time * 0.7 + fly.phase) * 0.04 * dt) % 1
        fly.y = fly.y + math.cos(self.time * 1.1 + fly.phase * 3) * 0.04 * dt
    end
end

function Scene:draw()
    local width, height = size()
    natiny.material.set_constant(self.sky, "night", self.night)
    natiny.material.bind(self.sky, render.cover)
    for _, fly in ipairs(self.flies) do
        local pulse = 0.7 + 0.3 * math.sin(self.time * 3 + fly.phase)
        render.set_color(0.92, 1, 0.5, pulse)
        render.sprite(self.glow, fly.x * width, fly.y * height, 0, pulse)
    end
    render.set_color(1, 0.96, 0.88)
end

---Returns a sub-state. By default those below it are drawn, but neither tick nor get events.
---@param heading string
---@param choice string
---@param choose fun()
local function menu(heading, choice, choose)
    local function draw()
        local width, height = size()
        render.set_color(0, 0, 0.05, 0.45)
        render.cover()
        ui.panel_begin(heading, width / 2 - 130, height / 2 - 90, 260, 0)
        if ui.button(choice) then
            choose()
        end
        ui.focus_by_default()
        if ui.button("Back to the title") then
            state.switch(title)
        end
        ui.panel_end()
    end
    return { name = "menu", draw = draw }
end

local function play()
    state.switch(meadow)
end

---@param event NatinyEvent
function title.event(_, event)
    local entered = event.type == natiny.event.KEY_DOWN and event.code == natiny.input.KEY_ENTER
    if entered or event.type == natiny.event.MOUSE_DOWN then
        play()
    end
end

function title:draw()
    Scene.draw(self)
    centered(large, 110, "Fireflies")
    centered(small, 195, record.best > 0 and "Your best is " .. record.best or "Click to begin")
end

---@param event NatinyEvent
function meadow.event(_, event)
    if event.type == natiny.event.KEY_DOWN and event.code == natiny.input.KEY_ESCAPE then
        state.push(menu("Paused", "Go on", state.pop))
    end
end

---@param dt number
function meadow:tick(dt)
    Scene.tick(self, dt)
    local width, height = size()
    local x, y = natiny.input.get_mouse_x(), natiny.input.get_mouse_y()
    for _, fly in ipairs(self.flies) do
        if (fly.x * width - x) ^ 2 + (fly.y * height - y) ^ 2 < 24 ^ 2 then
            self.caught, fly.x = self.caught + 1, (fly.x + 0.25 + math.random() / 2) % 1
        end
    end
    self.night = math.min(self.time / EVENING, 1)
    if self.night == 1 then
        record.best = math.max(record.best, self.caught)
        state.push(menu("You caught " .. self.caught, "Another evening", play))
    end
end

function meadow:draw()
    Scene.draw(self)
    render.circle_outline(natiny.input.get_mouse_x(), natiny.input.get_mouse_y(), 24, 2)
    centered(small, 20, ("%d caught     Esc pauses"):format(self.caught))
end

state.run(window, title)
natiny.backend.shutdown()
