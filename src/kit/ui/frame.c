// The user interface's life: starting, turning from one frame to the next, and what it remembers.
#include "kit/ui/state.h"

#include "base/hooks.h"
#include "base/log.h"
#include "gpu/gpu.h"
#include "input/input.h"
#include "natiny/input.h"

#include <string.h>

/// Containers that keep their state while they are not shown. More replace the longest unseen.
enum { MOST_MEMORIES = 1024 };

/// A game that runs its own loop gives no dt.
static const float assumed_dt = 1.0F / 60;

Ui ui;

// ---- Frames

static UiId find_panel_under_pointer(const UiLayer* layer)
{
    const UiPointer* pointer = &layer->input.pointer;
    if (layer == &ui.layers[UI_LAYER_GAME] && natiny_input_get_mouse_captured())
        return 0;
    for (size_t i = layer->panels.count; i-- > 0;) {
        const UiPanel* panel = &layer->panels.items[i];
        bool elsewhere = panel->window && pointer->window && panel->window != pointer->window;
        if (!elsewhere && ui_contains(panel->rect, pointer->place))
            return panel->id;
    }
    return 0;
}

static bool asks_anything(UiCommands commands)
{
    return commands.x || commands.y || commands.tab || commands.page || commands.scroll != 0 ||
           commands.accept || commands.back;
}

/// Goes by the devices that widgets had in the frame before, so that the press which opens a menu,
/// or is being bound to an action, does not also operate it.
static UiCommands choose_commands(const UiLayer* layer, UiCommands keyboard, UiCommands gamepad)
{
    const UiTarget* focus = ui_find_focus(layer);
    uint32_t devices = focus ? focus->devices : 0;
    for (size_t i = 0; i < layer->targets.count && !focus; i++)
        devices |= layer->targets.items[i].devices;
    if (!layer->targets.count && layer->panels.count)
        devices = layer->devices;

    if ((devices & NATINY_UI_KEYBOARD || layer->editor.id) && asks_anything(keyboard))
        return keyboard;
    return devices & NATINY_UI_GAMEPAD && asks_anything(gamepad) ? gamepad : (UiCommands){0};
}

static void end_layer(UiLayer* layer)
{
    if (input_get_frame() != ui.input_frame + 1) // Frames have passed with nothing shown.
        layer->targets.count = layer->panels.count = 0;
    ui_navigate(layer);
    if (layer->editor.id != layer->focus || layer->editor.frame != ui.frame)
        ui_edit_stop(layer);
    if (!layer->input.pointer.down)
        layer->held = 0;
}

static void begin_layer(UiLayer* layer, UiCommands gamepad)
{
    layer->panel_under_pointer = find_panel_under_pointer(layer);
    layer->commands = choose_commands(layer, ui_read_keyboard(&layer->input), gamepad);
    if (layer->commands.device)
        layer->last_device = layer->commands.device;
    if (layer->input.pointer.pressed) {
        layer->last_device = NATINY_UI_POINTER;
        layer->held = 0;
        if (!layer->panel_under_pointer)
            layer->focus = 0;
    }
    layer->targets.count = layer->panels.count = 0;
}

static void begin_frame(void)
{
    for (size_t i = 0; i < UI_LAYER_COUNT; i++)
        end_layer(&ui.layers[i]);
    ui.frame++;
    ui.input_frame = input_get_frame();
    ui.name_count = 0;

    ui_read_game_input(&ui.layers[UI_LAYER_GAME].input);
    ui_read_fed_input(&ui.layers[UI_LAYER_TOOLS].input);
    begin_layer(&ui.layers[UI_LAYER_GAME], ui_read_gamepads());
    begin_layer(&ui.layers[UI_LAYER_TOOLS], (UiCommands){0});
}

void ui_abandon(void)
{
    ui.depth = ui.refused = 0;
    ui.layer = &ui.layers[UI_LAYER_GAME];
}

static void before_frame(float dt)
{
    ui.dt = dt;
    ui_start("backend_loop");
}

static void after_frame(float dt)
{
    (void)dt;
    if (ui.depth || ui.refused)
        log_error("backend_loop",
                  "a panel was still open at the end of the frame; call natiny_ui_panel_end");
    ui_abandon();
}

static void shut_down(void)
{
    for (size_t i = 0; i < UI_LAYER_COUNT; i++) {
        UiLayer* layer = &ui.layers[i];
        ui_edit_stop(layer);
        buffer_free(&layer->editor.text);
        array_free(&layer->targets);
        array_free(&layer->panels);
        array_free(&layer->memories);
    }
    memory_free(ui.names);
    buffer_free(&ui.scratch);
    buffer_free(&ui.shortened);
    ui = (Ui){0};
}

bool ui_start(const char* function)
{
    if (!ui.started) {
        if (!gpu_check_started(function))
            return false;
        hooks_set(HOOK_UI, (Hooks){before_frame, shut_down, after_frame});
        ui = (Ui){.started = true, .dt = assumed_dt, .input_frame = input_get_frame() - 1};
        for (size_t i = UI_LAYER_COUNT; i-- > 0;) {
            ui.layer = &ui.layers[i];
            ui.layer->devices = NATINY_UI_ALL_DEVICES;
            ui_reset_theme(&ui.layer->theme, NATINY_UI_THEME_DARK);
        }
    }
    if (ui.input_frame != input_get_frame()) {
        ui.depth = ui.refused = 0;
        begin_frame();
    }
    return true;
}

void ui_set_layer(UiLayerIndex index)
{
    if (!ui_start(__func__))
        return;
    ui_abandon();
    ui.layer = &ui.layers[index];
}

// ---- Identifiers

/// Returns the slot that holds `id` in this frame, or the free one where it belongs.
static UiName* find_name(UiName* names, size_t capacity, UiId id)
{
    size_t index = (size_t)(id >> 32) & (capacity - 1);
    while (names[index].frame == ui.frame && names[index].id != id)
        index = (index + 1) & (capacity - 1);
    return &names[index];
}

static bool grow_names(void)
{
    size_t capacity = MAX(ui.name_capacity * 2, 256);
    UiName* names = memory_zeroed(capacity, sizeof *names);
    if (!names)
        return false;
    for (size_t i = 0; i < ui.name_capacity; i++) {
        if (ui.names[i].frame == ui.frame)
            *find_name(names, capacity, ui.names[i].id) = ui.names[i];
    }
    memory_free(ui.names);
    ui.names = names;
    ui.name_capacity = capacity;
    return true;
}

UiId ui_derive(UiId parent, uint64_t child)
{
    // Fibonacci hashing (Knuth, volume 3, section 6.4), of each in turn.
    const uint64_t golden = 0x9E3779B97F4A7C15;
    uint64_t mixed = parent * golden;
    return ((mixed ^ mixed >> 32) + child) * golden | 1;
}

UiId ui_identify(const char* label)
{
    const char* hidden = strstr(label, "##");
    const char* name = hidden ? hidden : label;
    UiId scope = ui.depth ? ui_box()->id : (UiId)(ui.layer - ui.layers);
    UiId id = ui_derive(scope, hash_bytes(name, strlen(name)));
    if (ui.name_count >= ui.name_capacity / 2 && !grow_names())
        return id;

    // Widgets with one label are told apart by their order.
    UiName* slot = find_name(ui.names, ui.name_capacity, id);
    if (slot->frame == ui.frame)
        return ui_derive(id, ++slot->uses);
    *slot = (UiName){id, ui.frame};
    ui.name_count++;
    return id;
}

// ---- Memories

UiMemory* ui_recall(UiId id)
{
    for (size_t i = 0; i < ui.layer->memories.count; i++) {
        UiMemory* memory = &ui.layer->memories.items[i];
        if (memory->id == id) {
            memory->frame = ui.frame;
            return memory;
        }
    }
    return NULL;
}

static UiMemory* find_room_for_memory(UiLayer* layer)
{
    static UiMemory spare; // Without memory, a container starts afresh in each frame.
    if (layer->memories.count >= MOST_MEMORIES) {
        UiMemory* oldest = layer->memories.items;
        for (size_t i = 1; i < layer->memories.count; i++) {
            if (layer->memories.items[i].frame < oldest->frame)
                oldest = &layer->memories.items[i];
        }
        if (oldest->frame + 1 < ui.frame)
            return oldest;
    }
    return array_push(&layer->memories, spare) ? array_last(&layer->memories) : &spare;
}

UiMemory* ui_remember(UiId id)
{
    UiMemory* memory = ui_recall(id);
    if (!memory) {
        memory = find_room_for_memory(ui.layer);
        *memory = (UiMemory){id, ui.frame, .content = -1};
    }
    return memory;
}
