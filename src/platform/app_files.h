// The read-only files of an installed app, laid under its private folder.
//
// An app cannot write beside its program, and those on Android have no paths. So the private folder
// stands in as both the program's folder and the working directory, and a file that it lacks is
// looked for in the app. `natiny ship` lists the app's files in APP_FILES_INDEX. A program without
// that list is no app, and all of this does nothing. Safe on any thread.
#pragma once

#include "base/base.h"

/// Its first line is APP_FILES_HEADING and the app's identifier. Then each name has a zero byte
/// after it, and before it a size in decimal and a space. Folders come before what they hold, and
/// end in "/".
#define APP_FILES_INDEX "app.index"
#define APP_FILES_HEADING "natiny app 1 "

/// Returns the private folder, ending in "/"; or NULL in what is no app. The first call enters it.
const char* app_files_get_home(void);

/// Tells whether the app has a file at a path, and gives its size.
bool app_files_find(const char* path, uint64_t* size);

/// Returns an SDL_IOStream for one of the app's files, or NULL.
void* app_files_open(const char* path);

/// Returns the name of the next of the app's files in a folder, or NULL. `*cursor` starts at 0.
const char* app_files_next(const char* folder, size_t* cursor);
