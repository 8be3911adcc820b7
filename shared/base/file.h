// Files, folders and paths. Errors name the path.
#pragma once

#include "shared/base/error.h"

enum { PATH_SIZE = 4096 };

typedef struct {
    uint8_t *data; // followed by a NUL that `size` does not count; release with free()
    size_t size;
} Bytes;

// Refuses anything but a regular file of at most `limit` bytes.
bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error);

// Replaces the file atomically: a reader, or a crash, sees all of the old one or all of the new. It
// waits for the disk, so call it from neither a tick nor a frame. A symbolic link is followed, a
// device or pipe is written to, permissions are kept, and a read-only file is refused.
bool file_write(const char *path, const void *data, size_t size, Error *error);

typedef enum { FILE_SHARED, FILE_PRIVATE } FileAccess; // private: for its owner alone

// The same, but fails if there is such a file, even one that another process has just made.
bool file_write_new(const char *path, const void *data, size_t size, FileAccess access,
                    Error *error);

// Whether file_write could create the file, so that a bad path is refused before any work.
bool file_check_writable(const char *path, Error *error);

// Keeps other threads and processes out while a file is read, changed and written back. The lock
// covers the file's folder, which must exist, so hold one at a time. Fails after ten seconds.
typedef struct FileLock FileLock;
FileLock *file_lock(const char *path, Error *error);
void file_unlock(FileLock *lock); // takes NULL

// An open file, for appending as data comes or for reading in pieces.
typedef struct File File;

// Fails if there is one already.
File *file_create(const char *path, Error *error);
// Fails unless there is one.
File *file_open_to_append(const char *path, Error *error);
bool file_append(File *file, const void *data, size_t size, Error *error);
// Waits until what was appended is on the disk.
bool file_sync(File *file, Error *error);

// Refuses anything but a regular file.
File *file_open(const char *path, Error *error);
size_t file_size(const File *file); // when it was opened
// False unless all of it is there.
bool file_read_at(const File *file, size_t offset, void *data, size_t size);

void file_close(File *file); // takes NULL

bool file_remove(const char *path, Error *error);

// False only if the file certainly does not exist. An inaccessible file counts as existing, and
// fails when it is read.
bool file_exists(const char *path);

// Changes whenever the file is saved; 0 if there is none.
uint64_t file_change_stamp(const char *path);

// Takes away the permissions of all but the owner, if the file or folder exists and is ours.
void file_make_private(const char *path);

// Creates parent folders too, each private to its owner. Succeeds if the folder exists.
bool folder_create(const char *path, Error *error);

// Of the regular files that `may_remove` accepts, removes the oldest until the rest are within both
// limits.
void folder_prune(const char *path, bool (*may_remove)(const char *file_path), int32_t most_files,
                  int64_t most_bytes);

// Removes the temporary files that killed saves have left in the folder and those below it. Saves
// in progress are not disturbed.
void folder_remove_temp_files(const char *path);

// Calls `visit` with each entry's name, in byte order, leaving out hidden ones.
void folder_visit(const char *path, void (*visit)(const char *name, void *context), void *context);

// The full path of a file that ships with the game, such as "maps/quarry.tmj" or "assets/hud".
void path_of_shipped(char out[PATH_SIZE], const char *format, ...) PRINTF_LIKE(2, 3);

// Fails if the shipped files are not beside the program, in ../share/hookline.
bool shipped_files_check(Error *error);

// The absolute path, with no symbolic link, "." or ".." in it. Fails if there is no such file.
bool path_resolve(const char *path, char out[PATH_SIZE]);

// Respells each part of `path` as it is on disk, if only letter case differs. An exact match wins,
// and a part that matches nothing stays. Fails if a part matches several. `out` may be `path`.
bool path_match_case(const char *path, char out[PATH_SIZE], Error *error);

// Expands a leading "~" in a path that no shell has expanded. Fails for "~name" and "$NAME", which
// would otherwise be used as folder names.
bool path_expand_home(const char *path, char out[PATH_SIZE], Error *error);

// The usual folder for this user's files, which may not exist yet. False if there is no home.
bool path_of_user_data(char out[PATH_SIZE]);

// What follows the last slash.
const char *path_file_name(const char *path);

// What precedes it, or ".".
void path_folder(const char *path, char out[PATH_SIZE]);

// Whether it ends in `extension`, such as ".png", in any letter case.
bool path_has_extension(const char *path, const char *extension);
