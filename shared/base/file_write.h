// Atomic saves, and a lock for changing a file. Errors name the path.
#pragma once

#include "shared/base/error.h"

// Replaces the file atomically: a reader, or a crash, sees all of the old one or all of the new. It
// waits for the disk, so call it from neither a tick nor a frame. A symbolic link is followed, a
// device or pipe is written to, permissions are kept, and a read-only file is refused.
bool file_write(const char *path, const void *data, size_t size, Error *error);

typedef enum { FILE_SHARED, FILE_PRIVATE } FileAccess; // private: for its owner alone

// The same, but fails if there is such a file, even one that another process has just made.
bool file_write_new(const char *path, const void *data, size_t size, FileAccess access,
                    Error *error);

// An atomic save in steps, for a file that is written bit by bit or by another program. The
// temporary file starts empty, in the folder of `target`, which must not be a device or a pipe.
typedef struct TempFile TempFile;
TempFile *temp_file_create(const char *target, Error *error);
const char *temp_file_path(const TempFile *file); // absolute
const char *temp_file_target(const TempFile *file);
bool temp_file_append(TempFile *file, const void *data, size_t size, Error *error);
bool temp_file_is_empty(const TempFile *file);
// Renames it to its target, as file_write does or, unless `replace`, as file_write_new does.
bool temp_file_commit(TempFile *file, bool replace, Error *error);
// Removes it, unless it was committed. Takes NULL.
void temp_file_destroy(TempFile *file);

// Within one drive. Fails if `to` exists.
bool file_rename(const char *from, const char *to, Error *error);

// Whether file_write could create the file, so that a bad path is refused before any work.
bool file_check_writable(const char *path, Error *error);

// Keeps other threads and processes out while a file is read, changed and written back. The lock
// covers the file's folder, which must exist, so hold one at a time. Fails after ten seconds.
typedef struct FileLock FileLock;
FileLock *file_lock(const char *path, Error *error);
void file_unlock(FileLock *lock); // takes NULL

// Removes the temporary files that killed saves have left in the folder and those below it. Saves
// in progress are not disturbed.
void folder_remove_temp_files(const char *path);
