// Catches native crashes, and writes reports with only the calls that are safe after one.
#pragma once

#include "base/base.h"

/// Has `report` called when the program crashes, which it then goes on to do. `cause` is such as
/// "a bad memory access". In a browser it does nothing.
void crash_catch(void (*report)(const char* cause));

/// Writes `start` to a new file in `folder`, or else in the temporary folder, and returns its path
/// or NULL.
const char* crash_open_report(const char* folder, const char* start);

void crash_write(const char* text);

/// Writes the calls that led here, where the system can tell them.
void crash_write_backtrace(void);

void crash_close_report(void);

/// False if there is certainly no display, so that looking for one would only add complaints.
bool crash_may_have_display(void);

/// Writes to standard error.
void crash_print(const char* text);
