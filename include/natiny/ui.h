// An immediate-mode user interface. Each frame, open a panel in the bound window and call a
// function for each widget: it draws the widget, under the one before, and returns its new value.
// All widgets work with the mouse, touch, the keyboard and any gamepad.
// A widget is known by its label. From "##" on, a label is not shown and is all that identifies
// the widget, so "Paused##state" and "Running##state" are one button and "##name" has no caption.
#pragma once

#include "color.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What can operate widgets, as bits that can be combined.
#define NATINY_UI_POINTER 1 ///< The mouse and touch, and typing into a field that they chose.
#define NATINY_UI_KEYBOARD 2
#define NATINY_UI_GAMEPAD 4
#define NATINY_UI_ALL_DEVICES 7

/// The built-in themes.
#define NATINY_UI_THEME_DARK 0 ///< The default.
#define NATINY_UI_THEME_LIGHT 1

/// The colours of a theme.
#define NATINY_UI_COLOR_TEXT 0
#define NATINY_UI_COLOR_FAINT_TEXT 1 ///< Notes, and tabs that are not chosen.
#define NATINY_UI_COLOR_PANEL 2
#define NATINY_UI_COLOR_BORDER 3
#define NATINY_UI_COLOR_SHADOW 4
#define NATINY_UI_COLOR_BUTTON 5
#define NATINY_UI_COLOR_FIELD 6       ///< Behind text fields, lists and sliders' tracks.
#define NATINY_UI_COLOR_HOVER 7       ///< Laid over whatever the pointer is on.
#define NATINY_UI_COLOR_ACCENT 8      ///< What is checked or selected, and the focus ring.
#define NATINY_UI_COLOR_ACCENT_TEXT 9 ///< What is drawn on the accent.

/// The sizes of a theme, in drawing units.
#define NATINY_UI_SIZE_ROW 0     ///< A widget's height, unless the font needs more. 32 at first.
#define NATINY_UI_SIZE_PADDING 1 ///< Inside a panel's edge. 16 at first.
#define NATINY_UI_SIZE_GAP 2     ///< Between widgets. 8 at first.
#define NATINY_UI_SIZE_RADIUS 3  ///< Of widgets' corners; a panel's is double. 6 at first.
#define NATINY_UI_SIZE_BORDER 4  ///< The thickness of outlines. 1 at first.

// ---- Containers

/// Opens a panel, with `title` as its heading. Later panels cover earlier ones. With a height of 0
/// or less it fits its contents, and shows from its second frame on; otherwise it scrolls them.
/// @default h=0
/// @scope natiny_ui_panel_end
void natiny_ui_panel_begin(const char* title, float x, float y, float w, float h);

/// Ends the panel, and restores the draw colour.
void natiny_ui_panel_end(void);

/// Opens an area whose contents scroll up and down. A height of 0 or less fills the panel, less
/// that much. With `follow` it stays at the end as contents are added, until it is scrolled away.
/// @default height=0 follow=false
/// @scope natiny_ui_scroll_end
void natiny_ui_scroll_begin(const char* name, float height, bool follow);

/// Ends the scroll area.
void natiny_ui_scroll_end(void);

/// Puts the following widgets side by side, in lines of `columns` that share the width.
/// @scope natiny_ui_row_end
void natiny_ui_row_begin(uint32_t columns);

/// Ends the row.
void natiny_ui_row_end(void);

/// Stacks the following widgets in one cell of a row, and tells them apart from those that have
/// the same labels in other groups.
/// @scope natiny_ui_group_end
void natiny_ui_group_begin(const char* name);

/// Ends the group.
void natiny_ui_group_end(void);

/// Shows a heading that folds. If it returns true, add the contents and call `natiny_ui_tree_end`.
/// @default starts_open=false
bool natiny_ui_tree_begin(const char* label, bool starts_open);

/// Ends the contents of an open tree.
void natiny_ui_tree_end(void);

/// Sets the width of the next widget or container. Up to 1 it is a share of the whole width; a
/// negative width takes what is left of the line, less that much.
void natiny_ui_set_width(float width);

// ---- Widgets

/// Shows text, wrapped, and placed by `NATINY_ALIGN_LEFT`, `_CENTER` or `_RIGHT`.
/// @default align=0
void natiny_ui_label(const char* text, uint32_t align);

/// Shows text like `natiny_ui_label`, but fainter.
/// @default align=0
void natiny_ui_note(const char* text, uint32_t align);

/// Shows a thin line across.
void natiny_ui_separator(void);

/// Leaves empty room.
void natiny_ui_space(float height);

/// Shows a button, and tells whether it was pressed.
bool natiny_ui_button(const char* label);

/// Shows a checkbox, and returns whether it is checked now.
bool natiny_ui_checkbox(const char* label, bool checked);

/// Shows a slider, and returns its value now. With a `step`, it moves by multiples of that.
/// @default min=0 max=1 step=0
double natiny_ui_slider(const char* label, double value, double min, double max, double step);

/// Shows a number that can be typed, or dragged by multiples of `step`. Returns its value now.
/// @default step=1
double natiny_ui_number(const char* label, double value, double step);

/// Edits one line of UTF-8 in `text`, which has room for `capacity` bytes with its final zero.
/// Tells whether Enter was pressed in it. In Lua the text is returned, of at most `max_bytes`.
/// @manual label: string, text: string, max_bytes?: integer -> text: string, entered: boolean
bool natiny_ui_text_field(const char* label, char* text, uint32_t capacity);

/// Shows `rows` items of a list, which scrolls, and returns the index of the one selected now.
/// Indices count from 0, with -1 for none; in Lua they count from 1, with nil for none.
/// @manual name: string, items: string[], selected?: integer, rows?: integer -> selected: integer?
int natiny_ui_list(const char* name, const char* const* items, uint32_t count, int selected,
                   uint32_t rows);

/// Shows items as tabs, and returns the index of the one chosen now, counted as in a list.
/// @manual name: string, items: string[], selected?: integer -> selected: integer?
int natiny_ui_tabs(const char* name, const char* const* items, uint32_t count, int selected);

/// Shows one item between arrows that step through them all. Returns its index, as in a list.
/// @manual label: string, items: string[], selected?: integer -> selected: integer?
int natiny_ui_choice(const char* label, const char* const* items, uint32_t count, int selected);

/// Shows one line that can be selected, for a list that you build. Tells whether it was pressed.
/// @default selected=false
bool natiny_ui_item(const char* label, bool selected);

/// Leaves a rectangle for you to draw in. Returns false if it is scrolled out of sight.
/// @out x y w h
bool natiny_ui_area(float height, float* x, float* y, float* w, float* h);

// ---- The latest widget

/// Tells whether the user changed the latest widget's value in this frame.
bool natiny_ui_get_changed(void);

/// Tells whether the pointer is on the latest widget.
bool natiny_ui_get_hovered(void);

/// Tells whether the latest widget has the focus.
bool natiny_ui_get_focused(void);

/// Gives the rectangle of the latest widget, with its caption. Outputs may be NULL.
/// @out x y w h
void natiny_ui_get_bounds(float* x, float* y, float* w, float* h);

/// Moves the focus to the latest widget. Calling it in every frame keeps the focus there.
void natiny_ui_focus(void);

/// Gives the latest widget the focus if no widget has it. Use it on the first button of a menu.
/// Of several that ask, the first that is on gets it.
void natiny_ui_focus_by_default(void);

// ---- Sharing input with the game

/// Turns the following widgets, to the end of their container, on or off. Those that are off are
/// faded and ignore the user.
void natiny_ui_set_enabled(bool enabled);

/// Chooses the devices that operate the following widgets, until it is called again.
void natiny_ui_set_devices(uint32_t devices);

/// Tells whether the pointer is on a panel or is dragging a widget, so the game should ignore it.
bool natiny_ui_get_wants_pointer(void);

/// Tells whether the user is typing into a field, so the game should ignore the keyboard.
bool natiny_ui_get_wants_keyboard(void);

/// Tells whether the user asked to go back, with Escape or a gamepad's east button.
bool natiny_ui_get_back_pressed(void);

// ---- Themes

/// Sets all colours and sizes to those of a `NATINY_UI_THEME_*`, and takes the skins off.
void natiny_ui_set_theme(uint32_t theme);

/// Sets a `NATINY_UI_COLOR_*` for the following widgets.
/// @default a=1
void natiny_ui_set_color(uint32_t which, float r, float g, float b, float a);

/// Gives a `NATINY_UI_COLOR_*`.
/// @out r g b a
void natiny_ui_get_color(uint32_t which, float* r, float* g, float* b, float* a);

/// Sets a `NATINY_UI_SIZE_*` for the following widgets, from 0 to 4,096.
void natiny_ui_set_size(uint32_t which, float size);

/// Returns a `NATINY_UI_SIZE_*`.
float natiny_ui_get_size(uint32_t which);

/// Sets the font of the following widgets. With 0, or once it is destroyed, the built-in one.
/// @default font=0
void natiny_ui_set_font(NatinyFont font);

/// Draws whatever has `NATINY_UI_COLOR_PANEL`, `_BUTTON` or `_FIELD` as a nine-slice of a texture,
/// tinted by that colour, with corners `border` texels across. A texture of 0 takes the skin off.
/// @default texture=0 border=0
void natiny_ui_set_skin(uint32_t which, NatinyTexture texture, float border);

#ifdef __cplusplus
}
#endif
