// The latest lines of the log. They take no allocation, so that a crash handler can read them.
#pragma once

#include "base/log.h"

enum { HISTORY_LINES = 1024 };

typedef struct {
    uint32_t milliseconds; ///< Since the history began.
    LogLevel level;
    char text[240];
} HistoryLine;

/// Starts keeping what is logged, unless that was done.
void history_start(void);

/// Keeps a message without printing it.
void history_add(LogLevel level, const char* message);

size_t history_count(void);

/// `index` counts from the oldest line, and is under history_count.
const HistoryLine* history_get(size_t index);

/// How many lines there have ever been.
uint64_t history_total(void);

/// Spells out a line for a file, with its time, its level and a newline. Safe in a signal handler.
void history_spell(const HistoryLine* line, char text[sizeof line->text + 32]);

/// Copies as many whole characters as fit with a zero byte after them, and returns their size.
size_t history_copy_whole(char* copy, size_t capacity, const char* text, size_t size);
