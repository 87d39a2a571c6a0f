// Files and folders. Paths are UTF-8. Safe on any thread. An error names the path.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/// The most bytes that file_read takes, since the public API counts them in 32 bits.
#define FILE_MAX_SIZE UINT32_MAX

typedef enum {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL, ///< A device, a pipe or a socket.
} FileKind;

/// Tells what a path leads to, through any symbolic links.
FileKind file_get_kind(const char* path);

/// Like file_get_kind, and gives a regular file's size.
FileKind file_get_size(const char* path, uint64_t* size);

/// Appends a regular file to `contents`, whose `data` is then never NULL. A failure adds nothing.
bool file_read(const char* path, Buffer* contents, Error* error);

/// Runs `work`, which reads files, without waiting for any that has to be downloaded. If it met
/// such a file, that seemed to be missing and this returns false: try again later.
bool file_try(void (*work)(void* userdata), void* userdata);

/// Replaces a file so that, whatever happens, it holds all of the old bytes or all of the new. It
/// keeps its permissions, and a symbolic link keeps leading to it. A device or pipe is written to.
bool file_write(const char* path, const void* bytes, size_t size, Error* error);

/// Appends the absolute path of the folder that holds the executable, ending in a separator.
bool file_get_program_folder(Buffer* folder, Error* error);

/// Appends the absolute path of the working directory, ending in a separator.
bool file_get_working_folder(Buffer* folder, Error* error);

bool file_is_absolute(const char* path);

/// Turns the system's separators into "/", from `start` on.
void file_use_slashes(Buffer* path, size_t start);

/// Whether this system's usual disks open "hero.png" when asked for "Hero.png".
bool file_names_ignore_case(void);

/// Whether two names are the same but for case.
bool file_names_match(const char* first, const char* second);

/// Looks in `folder` for `name`, whose parts are joined by "/", ignoring case where it has to. If
/// there is such a file, appends the name as the disk spells it. The caller checks `spelling` for
/// a failed allocation.
bool file_find_spelling(const char* folder, const char* name, Buffer* spelling);

// Reading and writing a piece at a time.

/// For one thread at a time.
typedef struct FileReader FileReader;

typedef struct FileWriter FileWriter;

/// Opens a regular file, and gives its size.
FileReader* file_open(const char* path, uint64_t* size, Error* error);

/// Reads exactly `size` bytes, or fails.
bool file_read_at(FileReader* reader, uint64_t position, void* bytes, size_t size, Error* error);

/// Ignores NULL.
void file_close(FileReader* reader);

/// Tells whether the user's limit on files is less than `size`. A write past it would not fail, but
/// end the process with SIGXFSZ.
bool file_is_too_large(uint64_t size);

/// Makes an empty file, in place of any that has the path.
FileWriter* file_create(const char* path, Error* error);

bool file_append(FileWriter* writer, const void* bytes, size_t size, Error* error);

/// Syncs the file and frees the writer, even on failure.
bool file_finish(FileWriter* writer, Error* error);

/// Frees the writer, leaving the file as far as it got. Ignores NULL.
void file_abandon(FileWriter* writer);

// Folders.

/// Appends the name of each thing in a folder, with a zero byte after each, in no special order.
bool file_list(const char* folder, Buffer* names, Error* error);

/// Makes a folder and those that lead to it, unless they exist.
bool file_make_folders(const char* path, Error* error);

/// Makes the folders that a file needs, whose path has its parts joined by "/".
bool file_make_parent(const char* path, Error* error);

/// Moves a file within its disk, in one step, replacing any at `to`. It lasts through a power cut.
bool file_rename(const char* from, const char* to, Error* error);

/// Removes a file or an empty folder. That there is none is no failure.
bool file_remove(const char* path, Error* error);

/// Whether two paths lead to one file or folder.
bool file_is_same(const char* first, const char* second);

/// Waits until no other process has locked the folder, and locks it. Where the disk has no locks,
/// it does nothing. Pass the result to file_unlock_folder.
int file_lock_folder(const char* folder);

void file_unlock_folder(int lock);

/// Appends the path of this user's folder for a program's data, with no separator at the end. The
/// folder need not exist.
bool file_get_user_folder(const char* program, Buffer* folder, Error* error);

/// Whether standard error is a terminal.
bool file_errors_go_to_terminal(void);
