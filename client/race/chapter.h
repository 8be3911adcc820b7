// The runs of one map, for logbook.c: its folder, and the lists that are kept there.
#pragma once

#include "base/file.h"
#include "race/logbook.h"

typedef struct {
    uint64_t map_hash;
    char folder[PATH_SIZE]; // empty if all is in memory
    LogEntries entries;     // newest first
    LIST(uint64_t) refused; // the stamps of files that have been warned about
    bool indexed, changed;  // its index may be written, and needs to be
    Map *map;               // only in memory
} Chapter;

void chapter_folder(const char *root, uint64_t map_hash, char path[PATH_SIZE]);

// `root` may be empty.
Chapter *chapter_open(const char *root, uint64_t map_hash);
void chapter_close(Chapter *chapter);

// Brings the entries into line with the folder, and returns whether they changed.
bool chapter_scan(Chapter *chapter);

LogEntry *chapter_find(const Chapter *chapter, RunId id);
void chapter_path(const Chapter *chapter, const char *name, char path[PATH_SIZE]);

bool chapter_save(Chapter *chapter, const Run *run, Error *error);
// Takes in a run whose file has been written already, unless its id is known.
void chapter_admit(Chapter *chapter, const Run *run);

// Moves a file into the folder, where the next scan finds it.
bool chapter_take(const Chapter *chapter, const char *path, Error *error);

bool chapter_delete(Chapter *chapter, LogEntry *entry, Error *error);
void chapter_choose(Chapter *chapter, LogEntry *entry, bool chosen);

// One of the folder's own JSON files. `*json` is NULL if there is none. It fails, with a warning,
// if the file cannot be read or is of a later version, and must then be left as it is.
bool chapter_read(const Chapter *chapter, const char *name, int32_t version, cJSON **json);

// Takes the document. A failure is only logged.
void chapter_write(const Chapter *chapter, const char *name, cJSON *json);

// chapter_index.c; reading fails as chapter_read does
bool chapter_read_index(Chapter *chapter);
void chapter_write_index(const Chapter *chapter);
