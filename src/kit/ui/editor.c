// Edits one line of text: typing, the caret, the selection and the clipboard.
#include "kit/ui/state.h"

#include "assets/font.h"
#include "base/utf8.h"
#include "natiny/input.h"

#include <string.h>

/// What up and down step through, for a gamepad with no keyboard to go with it.
static const char letters[] = " ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-_";

void ui_edit_start(UiId id, const char* text, size_t size)
{
    UiEditor* editor = &ui.layer->editor;
    if (editor->id != id) {
        editor->started = ui.frame;
        editor->scroll = 0;
        editor->on_gamepad = ui.layer->last_device == NATINY_UI_GAMEPAD;
    }
    buffer_clear(&editor->text);
    buffer_append(&editor->text, text, size);
    editor->id = editor->text.failed ? 0 : id;
    editor->caret = editor->anchor = (uint32_t)editor->text.size;
    editor->idle = 0;
    editor->frame = ui.frame;
}

void ui_edit_stop(UiLayer* layer)
{
    if (layer->editor.id)
        natiny_input_stop_text();
    layer->editor.id = 0;
}

bool ui_lay_out_cells(const char* text, TextLayout* layout)
{
    Error error;
    TextOptions options = {.cells = true, .first_paragraph_only = true};
    Font* font = font_find(ui_font());
    return font && text_layout_with(&font->text, text, strlen(text), &options, layout, &error);
}

bool ui_reads_leftward(const TextLayout* layout)
{
    uint32_t count = layout->lines->cell_count;
    return count && layout->cells[0].start > layout->cells[count - 1].start;
}

// ---- Places in the text

/// Returns the caret's next stop in reading order, forwards or backwards.
static uint32_t step_grapheme(const UiEditor* editor, uint32_t from, int step)
{
    TextLayout layout;
    uint32_t found = step > 0 ? (uint32_t)editor->text.size : 0;
    if (!ui_lay_out_cells(buffer_text(&editor->text), &layout))
        return from;
    for (uint32_t i = 0; i < layout.lines->cell_count; i++) {
        const TextCell* cell = &layout.cells[i];
        if (step > 0 && cell->end > from)
            found = MIN(found, cell->end);
        if (step < 0 && cell->start < from)
            found = MAX(found, cell->start);
    }
    return found;
}

static uint32_t step_word(const UiEditor* editor, uint32_t from, int step)
{
    const char* text = buffer_text(&editor->text);
    uint32_t limit = step > 0 ? (uint32_t)editor->text.size : 0;
    uint32_t behind = step < 0;
    while (from != limit && text[from - behind] == ' ')
        from += step;
    while (from != limit && text[from - behind] != ' ')
        from += step;
    return from;
}

static int get_arrow_step(const UiEditor* editor, uint32_t key)
{
    TextLayout layout;
    bool leftward =
        ui_lay_out_cells(buffer_text(&editor->text), &layout) && ui_reads_leftward(&layout);
    return (key == NATINY_INPUT_KEY_LEFT) == leftward ? 1 : -1;
}

static void move_to(UiEditor* editor, uint32_t offset, bool selecting)
{
    editor->caret = offset;
    editor->anchor = selecting ? editor->anchor : offset;
}

static void move(UiEditor* editor, int step, UiStroke stroke)
{
    uint32_t caret = editor->caret;
    if (stroke.control)
        caret = step_word(editor, caret, step);
    else if (caret != editor->anchor && !stroke.shift)
        caret = step > 0 ? MAX(caret, editor->anchor) : MIN(caret, editor->anchor);
    else
        caret = step_grapheme(editor, caret, step);
    move_to(editor, caret, stroke.shift);
}

// ---- Changes

/// Replaces the selection, unless the text would grow past `most` bytes.
static bool replace(UiEditor* editor, const char* bytes, size_t size, size_t most)
{
    Buffer* text = &editor->text;
    size_t start = MIN(editor->caret, editor->anchor);
    size_t end = MAX(editor->caret, editor->anchor);
    size_t tail = text->size - end;
    if (size && (start + size + tail > most || !buffer_extend(text, size))) {
        text->failed = false;
        return false;
    }
    if (text->data) {
        memmove(text->data + start + size, text->data + end, tail);
        memcpy(text->data + start, bytes, size);
        buffer_shorten(text, start + size + tail);
    }
    move_to(editor, (uint32_t)(start + size), false);
    return true;
}

/// Line breaks and tabs become spaces, and other control characters are left out.
static bool type(UiEditor* editor, uint32_t character, size_t most)
{
    if (character == '\n' || character == '\t' || character == 0x2028 || character == 0x2029)
        character = ' ';
    if (character < ' ' || (character >= 0x7F && character < 0xA0))
        return true;
    char bytes[4];
    return replace(editor, bytes, utf8_encode(character, bytes), most);
}

static void erase(UiEditor* editor, int step, UiStroke stroke)
{
    stroke.shift = true;
    if (editor->caret == editor->anchor)
        move(editor, step, stroke);
    replace(editor, "", 0, 0);
}

static void copy(const UiEditor* editor)
{
    size_t start = MIN(editor->caret, editor->anchor);
    buffer_clear(&ui.scratch);
    buffer_append(&ui.scratch, buffer_text(&editor->text) + start,
                  MAX(editor->caret, editor->anchor) - start);
    if (ui.scratch.size)
        natiny_input_set_clipboard(buffer_text(&ui.scratch));
}

static void paste(UiEditor* editor, size_t most)
{
    const char* cursor = natiny_input_get_clipboard();
    const char* end = cursor + strlen(cursor);
    while (cursor < end && type(editor, utf8_next(&cursor, end), most))
        continue;
}

/// Shortcuts go by the user's layout, unless that has another alphabet.
static uint32_t get_letter(uint32_t key)
{
    const char* name = natiny_input_get_key_name(key);
    return name[0] && !name[1] ? (uint8_t)name[0] : key;
}

static void run_shortcut(UiEditor* editor, uint32_t letter, size_t most)
{
    if (letter == 'A') {
        editor->anchor = 0;
        editor->caret = (uint32_t)editor->text.size;
    }
    if (letter == 'C' || letter == 'X')
        copy(editor);
    if (letter == 'X')
        replace(editor, "", 0, 0);
    if (letter == 'V')
        paste(editor, most);
}

static void apply_stroke(UiEditor* editor, UiStroke stroke, size_t most)
{
    switch (stroke.key) {
    case 0:
        type(editor, stroke.character, most);
        break;
    case NATINY_INPUT_KEY_LEFT:
    case NATINY_INPUT_KEY_RIGHT:
        move(editor, get_arrow_step(editor, stroke.key), stroke);
        break;
    case NATINY_INPUT_KEY_HOME:
        move_to(editor, 0, stroke.shift);
        break;
    case NATINY_INPUT_KEY_END:
        move_to(editor, (uint32_t)editor->text.size, stroke.shift);
        break;
    case NATINY_INPUT_KEY_BACKSPACE:
        erase(editor, -1, stroke);
        break;
    case NATINY_INPUT_KEY_DELETE:
        erase(editor, 1, stroke);
        break;
    default:
        if (stroke.control)
            run_shortcut(editor, get_letter(stroke.key), most);
    }
}

/// As on an arcade machine: right adds a letter, up and down change it, and left takes it away.
static void pick_letters(UiEditor* editor, UiCommands commands, size_t most)
{
    if (commands.x < 0)
        erase(editor, -1, (UiStroke){0});
    if (commands.x > 0 || (commands.y && !editor->caret)) {
        type(editor, editor->caret ? 'a' : 'A', most);
    } else if (commands.y) {
        int count = (int)sizeof letters - 1;
        const char* old = strchr(letters, editor->text.data[editor->caret - 1]);
        editor->anchor = step_grapheme(editor, editor->caret, -1);
        type(editor, letters[old ? (old - letters + commands.y + count) % count : 1], most);
    }
}

static bool is_enter(UiStroke stroke)
{
    return !stroke.repeat &&
           (stroke.key == NATINY_INPUT_KEY_ENTER || stroke.key == NATINY_INPUT_KEY_KP_ENTER);
}

bool ui_edit(UiWidget* widget, size_t most)
{
    UiEditor* editor = &ui.layer->editor;
    const UiInput* input = &ui.layer->input;
    UiCommands* commands = widget->commands;
    editor->frame = ui.frame;
    editor->idle = commands->device || input->stroke_count ? 0 : editor->idle + ui.dt;

    bool entered = false;
    for (uint32_t i = 0; i < input->stroke_count && !entered; i++) {
        entered = is_enter(input->strokes[i]);
        apply_stroke(editor, input->strokes[i], most);
    }
    if (commands->device == NATINY_UI_GAMEPAD) {
        entered = commands->accept;
        if (editor->on_gamepad) {
            pick_letters(editor, *commands, most);
            commands->y = 0;
        }
    }
    commands->x = 0;
    commands->accept = false;
    return entered;
}
