// Matches each question that a game asks with the note of the same frame, topic and turn. So a game
// that has come to ask more or fewer questions of one kind still gets its input on time.
#include "platform/journal.h"

#include "base/array.h"
#include "base/log.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/settings.h"

#include <string.h>
#include <time.h>

/// A game that reads the clock in a loop must not fill the memory with notes.
enum { MOST_UNWRITTEN_BYTES = 1 << 16 };

static struct {
    bool tried;
    uint64_t seed;
    uint32_t turns[NOTE_TOPIC_END];
    ARRAY(uint64_t) kept_keys; ///< Their hashes.

    FileWriter* writer;
    Buffer unwritten;
    bool cut_short; ///< The recording ended early, and what there is of it must not be replaced.

    bool replaying;
    Buffer file;
    ARRAY(Note) kept;
    Notes later;                  ///< The frames after this one.
    Notes unread[NOTE_TOPIC_END]; ///< Of this frame, with a place for each topic.
} journal;

static void enter_span(Notes span)
{
    for (int topic = 0; topic < NOTE_TOPIC_END; topic++) {
        journal.turns[topic] = 0;
        journal.unread[topic] = span;
    }
}

static uint64_t choose_seed(const Settings* settings)
{
    if (settings->seed >= 0)
        return (uint64_t)settings->seed;
    if (settings->fixed_dt > 0)
        return 0;
    uint64_t moment = (uint64_t)time(NULL) << 32 ^ (uint64_t)(clock_now() * 1e9);
    return (moment ^ (uintptr_t)&journal) & INT64_MAX; // So that NATINY_SEED can name it.
}

static bool start_replaying(const char* path, Error* error)
{
    if (!file_read(path, &journal.file, error))
        return error_set(error, "NATINY_REPLAY: %s", error->message);
    if (!recording_open(journal.file.data, journal.file.size, &journal.seed, &journal.later, error))
        return error_set(error, "NATINY_REPLAY is \"%s\", but %s", path, error->message);
    Note note;
    for (Notes all = journal.later; recording_take_note(&all, &note);)
        if (note.topic == NOTE_KEPT && !array_push(&journal.kept, note))
            return error_out_of_memory(error);
    journal.replaying = true;
    enter_span(recording_take_span(&journal.later));
    return true;
}

static bool start_recording(const char* path, Error* error)
{
    FileKind kind = file_get_kind(path);
    if (kind != FILE_MISSING && kind != FILE_REGULAR)
        return error_set(error, "NATINY_RECORD is \"%s\", which is not a regular file", path);
    journal.writer = file_create(path, error);
    if (!journal.writer)
        return error_set(error, "NATINY_RECORD: %s", error->message);
    recording_write_header(&journal.unwritten, journal.seed);
    journal_flush();
    return true;
}

bool journal_start(Error* error)
{
    if (journal.writer || journal.cut_short || journal.replaying)
        return true;
    Settings settings;
    settings_read(&settings, error); // A bad variable is for backend_init to report.
    uint64_t seed = journal.tried ? journal.seed : choose_seed(&settings);
    journal.seed = seed;
    journal.tried = true;
    enter_span((Notes){0});
    if ((!settings.replay || start_replaying(settings.replay, error)) &&
        (!settings.record || start_recording(settings.record, error)))
        return true;

    journal_stop();
    journal.seed = seed;
    journal.tried = true;
    return false;
}

void journal_stop(void)
{
    journal_flush();
    file_abandon(journal.writer);
    buffer_free(&journal.unwritten);
    buffer_free(&journal.file);
    array_free(&journal.kept);
    array_free(&journal.kept_keys);
    memset(&journal, 0, sizeof journal);
}

bool journal_is_active(void)
{
    if (UNLIKELY(!journal.tried))
        journal_start(&(Error){0});
    return journal.writer || journal.replaying;
}

bool journal_is_replaying(void)
{
    return journal_is_active() && journal.replaying;
}

uint64_t journal_get_seed(void)
{
    journal_is_active();
    return journal.seed;
}

// ---- Notes

void journal_flush(void)
{
    Buffer* notes = &journal.unwritten;
    if (!journal.writer || (notes->size == 0 && !notes->failed))
        return;
    Error error;
    bool written = notes->failed ? error_out_of_memory(&error)
                                 : file_append(journal.writer, notes->data, notes->size, &error);
    buffer_clear(notes);
    if (written)
        return;
    log_error("NATINY_RECORD", "%s; the recording ends here", error.message);
    file_abandon(journal.writer);
    journal.writer = NULL;
    journal.cut_short = true;
}

static void record(NoteTopic topic, uint32_t turn, const void* data, size_t size)
{
    if (!journal.writer)
        return;
    recording_write_note(&journal.unwritten, (Note){(uint8_t)topic, turn, data, size});
    // Those that come in every frame wait for the next one's input. The rest are too rare to cost.
    bool frequent = topic <= NOTE_PROCESSOR_TIME || topic == NOTE_KEY_NAME;
    if (!frequent || journal.unwritten.size > MOST_UNWRITTEN_BYTES)
        journal_flush();
}

static bool recall(NoteTopic topic, uint32_t turn, Note* note)
{
    Notes* unread = &journal.unread[topic];
    for (Notes ahead = *unread; recording_take_note(&ahead, note); *unread = ahead)
        if (note->topic == topic && note->turn >= turn)
            return note->turn == turn;
    return false;
}

void journal_observe(NoteTopic topic, void* value, const void* usual, size_t size)
{
    if (!journal_is_active())
        return;
    uint32_t turn = journal.turns[topic]++;
    Note note;
    if (journal.replaying)
        memcpy(value, recall(topic, turn, &note) && note.size == size ? note.data : usual, size);
    if (memcmp(value, usual, size) != 0)
        record(topic, turn, value, size);
}

void journal_observe_bytes(NoteTopic topic, Buffer* bytes)
{
    if (!journal_is_active())
        return;
    uint32_t turn = journal.turns[topic]++;
    Note note;
    if (journal.replaying)
        buffer_clear(bytes);
    if (journal.replaying && recall(topic, turn, &note))
        buffer_append(bytes, note.data, note.size);
    if (bytes->size > 0)
        record(topic, turn, bytes->data, bytes->size);
}

size_t journal_observe_count(NoteTopic topic, size_t count)
{
    uint32_t observed = (uint32_t)count;
    journal_observe(topic, &observed, &(uint32_t){0}, sizeof observed);
    return MIN(observed, count);
}

bool journal_observe_success(NoteTopic topic, bool succeeded)
{
    uint8_t observed = succeeded;
    journal_observe(topic, &observed, &(uint8_t){1}, sizeof observed);
    return observed != 0;
}

// ---- What the run destroys

void journal_keep(const Buffer* key, const Buffer* value)
{
    Buffer both = {0};
    buffer_append(&both, key->data, key->size);
    buffer_append(&both, buffer_text(value), value->size);
    if (array_push(&journal.kept_keys, hash_bytes(key->data, key->size)) && !both.failed)
        record(NOTE_KEPT, 0, both.data, both.size);
    buffer_free(&both);
}

bool journal_has_kept(const Buffer* key)
{
    uint64_t hash = hash_bytes(key->data, key->size);
    for (size_t i = 0; i < journal.kept_keys.count; i++)
        if (journal.kept_keys.items[i] == hash)
            return true;
    return false;
}

bool journal_foresee(const Buffer* key, Note* value)
{
    for (size_t i = 0; i < journal.kept.count; i++) {
        Note note = journal.kept.items[i];
        if (note.size >= key->size && memcmp(note.data, key->data, key->size) == 0) {
            *value = (Note){.data = note.data + key->size, .size = note.size - key->size};
            return true;
        }
    }
    return false;
}

// ---- Frames

bool journal_begin_frame(void)
{
    if (!journal_is_active())
        return true;
    Notes frame = {0};
    if (journal.replaying && !recording_take_frame(&journal.later, &frame))
        return false;
    enter_span(frame);
    record(NOTE_FRAME, 0, NULL, 0);
    return true;
}

double journal_commit_frame(double dt)
{
    // No dt is negative, so every one is written.
    journal_observe(NOTE_DT, &dt, &(double){-1}, sizeof dt);
    journal_flush();
    return dt >= 0 ? dt : 0;
}
