// The file format of a recorded run, which docs/replay.md describes. Bytes in, notes out.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { RECORDING_VERSION = 1 };

/// What a note is about. The numbers are in users' files, so new ones go at the end.
typedef enum {
    NOTE_FRAME = 1, ///< Empty. It opens a frame.
    NOTE_DT,        ///< It follows the frame's input, so a frame without one was cut off.
    NOTE_EVENTS,
    NOTE_WINDOW,
    NOTE_FOCUS,
    NOTE_GAMEPADS,
    NOTE_CLOCK,
    NOTE_CALENDAR,
    NOTE_PROCESSOR_TIME,
    NOTE_LOADS,
    NOTE_PRELOADS,
    NOTE_SOUND_DEVICE,
    NOTE_CLIPBOARD,
    NOTE_KEY_NAME,
    NOTE_LOCALE,
    NOTE_SAVE,
    NOTE_OUTCOME, ///< Whether the system did something that it was asked to.
    NOTE_KEPT,    ///< A key and a value, which hold from the start of the run up to this note.
    NOTE_SAFE_AREA,
    NOTE_WINDOW_CHANGE, ///< NOTE_WINDOW is for the start of a frame, and this for any other time.
    NOTE_TOPIC_END,
} NoteTopic;

typedef struct {
    uint8_t topic;
    uint32_t turn; ///< How many times the game had asked about the topic before, in this frame.
    const uint8_t* data;
    size_t size;
} Note;

/// The part of a recording that is still to be read.
typedef struct {
    const uint8_t* next;
    const uint8_t* end;
} Notes;

void recording_write_header(Buffer* file, uint64_t seed);
void recording_write_note(Buffer* file, Note note);

/// Checks the header, and gives the seed and the notes after it, which point into `file`.
bool recording_open(const void* file, size_t size, uint64_t* seed, Notes* notes, Error* error);

/// Takes the next note. Returns false at the end, and at a note that is not whole.
bool recording_take_note(Notes* notes, Note* note);

/// Takes the notes up to the next frame. At the start of a file, they are those from before the
/// first frame.
Notes recording_take_span(Notes* notes);

/// Takes the next frame's notes. Returns false if no frame is left whose input is whole.
bool recording_take_frame(Notes* notes, Notes* frame);
