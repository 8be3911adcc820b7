// Whole files and where the shipped ones are. Errors name the path.
#pragma once

#include "base/error.h"

enum { PATH_SIZE = 4096 };

typedef struct {
    uint8_t *data; // followed by a NUL that `size` does not count; release with free()
    size_t size;
} Bytes;

// Refuses anything but a regular file of at most `limit` bytes.
bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error);

// Replaces the file in one step: a reader, or a crash, sees all of the old one or all of the new.
bool file_write(const char *path, const void *data, size_t size, Error *error);

// The same, for a secret: only its owner may read it.
bool file_write_private(const char *path, const void *data, size_t size, Error *error);

// Whether file_write could create it, for refusing a bad path before the work and not after.
bool file_check_writable(const char *path, Error *error);

// For a file that grows as something happens, and is read in pieces.
typedef struct File File;

// Fails if there is one already.
File *file_create(const char *path, Error *error);
bool file_append(File *file, const void *data, size_t size, Error *error);

// Refuses anything but a regular file.
File *file_open(const char *path, Error *error);
size_t file_size(const File *file); // when it was opened
// False unless all of it is there.
bool file_read_at(const File *file, size_t offset, void *data, size_t size);

void file_close(File *file); // takes NULL

bool file_remove(const char *path, Error *error);

bool file_exists(const char *path);

// Changes whenever the file is saved; 0 if there is none.
uint64_t file_stamp(const char *path);

// Creates the folders on the way too. One that exists is fine.
bool folder_create(const char *path, Error *error);

// Removes the oldest files that end in `suffix`, such as ".log", until those are within both
// limits.
void folder_prune(const char *path, const char *suffix, int32_t most_files, int64_t most_bytes);

// Calls `visit` with each entry's name, in byte order, leaving out hidden ones.
void folder_visit(const char *path, void (*visit)(const char *name, void *context), void *context);

// The full path of something shipped, such as "maps/quarry.tmj" or "assets/hud".
void path_of_shipped(char out[PATH_SIZE], const char *format, ...) PRINTF_LIKE(2, 3);

// The absolute path, with no symbolic link, "." or ".." in it. Fails if there is no such file.
bool path_resolve(const char *path, char out[PATH_SIZE]);

// The usual folder for this user's files, which may not exist yet. False if there is no home.
bool path_of_user_data(char out[PATH_SIZE]);

// What follows the last slash.
const char *path_file_name(const char *path);
