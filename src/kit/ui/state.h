// The insides of the user interface, shared by the files of this folder.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "kit/ui.h"
#include "render/figure.h"
#include "text/text.h"

enum {
    UI_COLOR_COUNT = NATINY_UI_COLOR_ACCENT_TEXT + 1,
    UI_SIZE_COUNT = NATINY_UI_SIZE_BORDER + 1,
    UI_MOST_NESTED = 64,
    UI_MOST_STROKES = 256, ///< In a frame.
    UI_LONGEST = 10000000, ///< Beyond it, a float no longer tells pixels apart.
    UI_RING_REACH = 3,     ///< How far the focus ring lies outside its widget.
};

typedef uint64_t UiId; ///< 0 is no widget.

typedef struct {
    float x, y;
} UiPoint;

typedef struct {
    float x, y, w, h;
} UiRect;

typedef struct {
    NatinyTexture texture;
    float border;
} UiSkin;

typedef struct {
    NatinyColor colors[UI_COLOR_COUNT];
    float sizes[UI_SIZE_COUNT];
    UiSkin skins[UI_COLOR_COUNT];
    NatinyFont font;
} UiTheme;

/// What the keyboard and the gamepads ask for in a frame. A widget zeroes what it acts on.
typedef struct {
    uint32_t device; ///< That which asked, as a NATINY_UI_* bit.
    int x, y, tab, page;
    float scroll; ///< From a stick, in drawing units.
    bool accept, back;
} UiCommands;

typedef struct {
    NatinyWindow window; ///< 0 if it is not known.
    UiPoint place;       ///< In that window.
    UiPoint origin;      ///< Where it was last pressed.
    bool down, pressed, released;
    bool is_touch; ///< Since a finger last used it, the mouse has not.
    bool dragged;  ///< It has strayed too far from `origin` for a tap.
    float wheel;
} UiPointer;

/// A key that went down or repeated, or else a character that was typed.
typedef struct {
    uint32_t key, character;
    bool shift, control, repeat;
} UiStroke;

/// One frame's input, but for the gamepads.
typedef struct {
    UiPointer pointer;
    UiStroke strokes[UI_MOST_STROKES];
    uint32_t stroke_count;
    uint32_t modifiers; ///< NATINY_INPUT_MODIFIER_* bits.
} UiInput;

/// What a container keeps from frame to frame.
typedef struct {
    UiId id;
    uint64_t frame; ///< In which it was last shown.
    float content;  ///< The height of its contents; negative until they are measured.
    float scroll;   ///< How much of them is above the view.
    float speed;    ///< Of a fling, in units a second.
    bool scrolled_back;
    bool toggled;         ///< A tree is not as it started.
    int cursor, selected; ///< A list's.
} UiMemory;

/// A widget that can take the focus, as it was shown.
typedef struct {
    UiId id;
    UiRect rect;   ///< In the window.
    uint32_t line; ///< Widgets side by side in a row share one.
    uint32_t devices;
    bool visible;
} UiTarget;

typedef struct {
    UiId id;
    NatinyWindow window; ///< 0 for a surface that is bound in none.
    UiRect rect;         ///< In the window.
} UiPanel;

/// The field that is being typed into.
typedef struct {
    UiId id;
    Buffer text;
    uint32_t caret, anchor; ///< Byte offsets; the selection lies between them.
    float scroll;
    float idle;       ///< Seconds since the caret moved.
    bool on_gamepad;  ///< Up and down then pick letters.
    uint64_t frame;   ///< In which it was last shown.
    uint64_t started; ///< The frame in which typing began.
} UiEditor;

typedef struct {
    UiTheme theme;
    uint32_t devices;
    uint32_t last_device; ///< That which was used last.
    UiInput input;
    UiCommands commands;
    UiId panel_under_pointer;
    UiId held;     ///< What the pointer was pressed on.
    bool gripped;  ///< And that does not let a scroll area take the drag over.
    double grip;   ///< Whatever it has to remember from the press.
    UiId focus;    ///< What the keyboard and gamepads operate.
    UiId arriving; ///< The focus, until it has been shown and scrolled into view.
    UiId default_focus;
    UiEditor editor;
    ARRAY(UiTarget) targets;
    ARRAY(UiPanel) panels;
    ARRAY(UiMemory) memories;
} UiLayer;

typedef enum { UI_PANEL, UI_SCROLL, UI_ROW, UI_GROUP, UI_TREE } UiBoxKind;

/// An open container.
typedef struct {
    UiBoxKind kind;
    UiId id;
    UiRect frame; ///< All of it. The height is known only if it scrolls.
    UiRect clip;
    float left, width;
    float top;    ///< Of its contents.
    float y;      ///< Where the next line goes.
    float end;    ///< Of its contents so far.
    float bottom; ///< Where it is full; infinite if it grows.
    bool enabled;

    uint32_t columns, column; ///< Of a row.
    float used, line_height;

    bool scrolls, follows, is_list;
    UiRect view;
    UiPoint inset; ///< Of its contents, from the view's edges.
    size_t first_target;
} UiBox;

/// A widget in the current frame.
typedef struct {
    UiId id;
    UiRect bounds; ///< With its caption.
    UiRect rect;   ///< What reacts to the pointer.
    bool visible, enabled, hovered, focused, changed;
    bool arrived;         ///< The keyboard, a gamepad or the game just gave it the focus.
    bool pressed, held;   ///< By the pointer.
    bool clicked;         ///< The pointer let go on it.
    UiCommands* commands; ///< Empty unless it has the focus.
} UiWidget;

typedef struct {
    UiId id;
    uint64_t frame;
    uint32_t uses;
} UiName;

typedef struct {
    bool started;
    uint64_t frame;
    uint64_t input_frame;
    float dt;
    UiInput fed;            ///< For the tools' next frame.
    uint32_t fed_modifiers; ///< A bit for each key from NATINY_INPUT_KEY_LEFT_SHIFT on.
    UiLayer layers[UI_LAYER_COUNT];
    UiLayer* layer;
    NatinyFont builtin_font;
    float repeat_wait; ///< Seconds until a direction that is held on a gamepad acts again.

    UiName* names; ///< A hash table of this frame's identifiers.
    size_t name_count, name_capacity;

    UiBox boxes[UI_MOST_NESTED];
    uint32_t depth;
    uint32_t refused; ///< Containers that could not be opened, and have not ended yet.
    uint32_t line;
    float next_width;
    uint32_t draw_color;      ///< The game's, from before the panel.
    FigureStyle figure_style; ///< Likewise.
    bool has_pointer;         ///< The open panel is the one under it.
    UiPoint mouse;            ///< The pointer, in the open panel's coordinates.
    UiRect reveal; ///< What the open scroll areas are to bring into view, if it has a height.
    size_t revealed_target; ///< Its index; only the areas that hold that one scroll.
    UiWidget latest;
    Buffer scratch, shortened;
} Ui;

extern Ui ui;

static inline bool ui_contains(UiRect rect, UiPoint point)
{
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

static inline UiRect ui_inset(UiRect rect, float x, float y)
{
    return (UiRect){rect.x + x, rect.y + y, MAX(rect.w - 2 * x, 0), MAX(rect.h - 2 * y, 0)};
}

static inline UiRect ui_intersect(UiRect a, UiRect b)
{
    float x = MAX(a.x, b.x);
    float y = MAX(a.y, b.y);
    return (UiRect){x, y, MAX(MIN(a.x + a.w, b.x + b.w) - x, 0),
                    MAX(MIN(a.y + a.h, b.y + b.h) - y, 0)};
}

static inline UiBox* ui_box(void)
{
    return &ui.boxes[ui.depth - 1];
}

static inline UiPointer* ui_pointer(void)
{
    return &ui.layer->input.pointer;
}

static inline float ui_size(uint32_t which)
{
    return ui.layer->theme.sizes[which];
}

static inline NatinyColor ui_color(uint32_t which)
{
    return ui.layer->theme.colors[which];
}

// ---- frame.c

/// Starts the module, or a new frame, if that is due. False, having logged, with no engine.
bool ui_start(const char* function);

/// Returns the identifier of a label in the open container, which no other widget has in the frame.
UiId ui_identify(const char* label);

/// Returns an identifier for a part of something.
UiId ui_derive(UiId parent, uint64_t child);

/// Returns what is kept for a container. It lasts until the next call.
UiMemory* ui_remember(UiId id);

/// Like ui_remember, but returns NULL if nothing is kept yet.
UiMemory* ui_recall(UiId id);

// ---- devices.c

void ui_read_game_input(UiInput* input);
void ui_read_fed_input(UiInput* input);
UiCommands ui_read_keyboard(const UiInput* input);
UiCommands ui_read_gamepads(void);

// ---- focus.c

/// Carries out the moves that no widget of the frame that ended had a use for.
void ui_navigate(UiLayer* layer);

/// Returns the focused widget among those shown so far, or NULL.
const UiTarget* ui_find_focus(const UiLayer* layer);

/// Lets a rectangle take the pointer alone.
void ui_sense(UiWidget* widget);

/// Makes `rect`, a part of the latest bounds, a widget that takes the pointer and the focus.
UiWidget* ui_interact(UiId id, UiRect rect);

/// Tells whether a widget was clicked or accepted.
bool ui_take_press(UiWidget* widget);

/// Tells whether the pointer is dragging a widget sideways; a finger may be scrolling instead.
bool ui_grip_sideways(const UiWidget* widget);

// ---- layout.c

/// Checks that a panel is open and that `label` is not NULL; logs if not.
bool ui_check(const char* label, const char* function);

/// Checks lengths all at once, given the sum of their sizes.
bool ui_check_lengths(float sum, const char* function);

/// The height of most widgets.
float ui_row_height(void);

/// Returns where the next widget goes, without a height. ui_fill must follow.
UiRect ui_next_cell(void);

/// Takes the room for a cell, and makes it the latest widget's bounds.
UiRect ui_fill(UiRect cell, float height);

/// Places a row, draws the label as a caption on its left, and returns the rest.
UiRect ui_place_with_caption(const char* label);

// ---- containers.c

/// Checks that there is room for one more container; logs if not.
bool ui_check_depth(const char* function);

/// Opens a container in `frame`, which is a cell unless it is a panel.
UiBox* ui_push(UiBoxKind kind, UiId id, UiRect frame);

/// Ends the open container, and fills its cell.
void ui_pop(void);

// ---- scroll.c

/// Makes the open container scroll in `view`, with its contents `inset` from the view's edges.
void ui_scroll_open(UiRect view, UiPoint inset);
void ui_scroll_close(UiBox* box);

// ---- theme.c

void ui_reset_theme(UiTheme* theme, uint32_t which);
NatinyFont ui_font(void);

// ---- paint.c

/// Returns the part of a label that is shown. It lasts until the next call.
const char* ui_shown(const char* label);

/// How far text keeps from the sides of a button or field.
float ui_text_inset(void);

/// Returns where a line of text goes to be in the middle of a rectangle's height.
float ui_text_top(UiRect rect);

void ui_use_color(NatinyColor color);
void ui_paint_box(UiRect rect, float radius, NatinyColor color);
void ui_paint_outline(UiRect rect, float radius, float thickness, NatinyColor color);

/// Paints a panel, button or field, by its NATINY_UI_COLOR_*.
void ui_paint_part(UiRect rect, uint32_t part);

/// Paints the pointer's highlight and the focus ring over `rect`.
void ui_paint_state(const UiWidget* widget, UiRect rect, float radius);
void ui_paint_ring(const UiWidget* widget, UiRect rect, float radius);

/// Paints one line, centred in the height and shortened to the width.
void ui_paint_text(UiRect rect, const char* text, uint32_t align, uint32_t color);

void ui_paint_item(const UiWidget* widget, const char* text, bool selected);

/// Paints two strokes that meet at `b`: a tick or an arrowhead.
void ui_paint_angle(UiPoint a, UiPoint b, UiPoint c, uint32_t color);

/// Paints an arrowhead in the middle of `rect` that points along one axis.
void ui_paint_arrow(UiRect rect, float x, float y, uint32_t color);

void ui_clip_begin(UiRect rect);

/// Returns the upright box around a rectangle of the open panel, in the window.
UiRect ui_to_window(UiRect rect);
UiPoint ui_from_window(UiPoint point);

// ---- widgets.c

/// Takes the rounding error out of a sum of steps, so that three tenths are 0.3.
double ui_tidy(double value, double step);

// ---- editor.c

/// Starts typing into a widget, or replaces its text, with the caret at the end.
void ui_edit_start(UiId id, const char* text, size_t size);
void ui_edit_stop(UiLayer* layer);

/// Lays text out in the theme's font, without wrapping. The result lasts until other text is used.
bool ui_lay_out_cells(const char* text, TextLayout* layout);

/// Tells whether the first line of a layout starts on the right.
bool ui_reads_leftward(const TextLayout* layout);

/// Applies this frame's keys and typing, within `most` bytes. Tells whether Enter was pressed.
bool ui_edit(UiWidget* widget, size_t most);
