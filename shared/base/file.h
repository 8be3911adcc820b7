// Reading, appending to and removing files. Errors name the path.
#pragma once

#include "shared/base/error.h"

#include <stdio.h>

typedef struct {
    uint8_t *data; // followed by a NUL that `size` does not count; release with free()
    size_t size;
} Bytes;

// Refuses anything but a regular file of at most `limit` bytes.
bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error);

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

// Creates or empties a file for buffered writing, as fopen does. NULL on failure, with errno set.
FILE *file_open_stream(const char *path);

bool file_remove(const char *path, Error *error);

// False only if the file certainly does not exist. An inaccessible file counts as existing, and
// fails when it is read.
bool file_exists(const char *path);

// Whether both paths lead to one existing file, through links or not.
bool file_is_same(const char *a, const char *b);

// Changes whenever the file is saved; 0 if there is none.
uint64_t file_change_stamp(const char *path);

// When it was last saved, in seconds since 1970; 0 if there is none.
int64_t file_saved_date(const char *path);

// Takes away the permissions of all but the owner, if the file or folder exists and is ours.
void file_make_private(const char *path);
