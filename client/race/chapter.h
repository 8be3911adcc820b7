// The runs of one map, for logbook.c: its folder, and the lists that are kept there.
#pragma once

#include "base/file.h"
#include "race/logbook.h"

typedef struct {
    uint64_t map_hash;
    char folder[PATH_SIZE]; // empty if all is in memory
    LogEntries entries;     // newest first
    LIST(uint64_t) refused; // the stamps of files that have been warned about
    bool changed;           // since its index was read
    Map *map;               // while there is no file of it
    bool saving_map;
    int32_t saving_choices;           // jobs
    bool chosen_failed, prune_failed; // the player has been told
} Chapter;

void chapter_folder(const char *root, uint64_t map_hash, char path[PATH_SIZE]);

// `root` may be empty.
Chapter *chapter_open(const char *root, uint64_t map_hash);
void chapter_close(Chapter *chapter);

// Brings the entries into line with the folder, and returns whether they changed.
bool chapter_scan(Chapter *chapter);

LogEntry *chapter_find(const Chapter *chapter, RunId id);
void chapter_path(const Chapter *chapter, const char *name, char path[PATH_SIZE]);

// Lists a copy of a run whose file, of that name, is still to be written.
LogEntry *chapter_hold(Chapter *chapter, const Run *run, const char *name);

// Lets go of that copy now that the file is there.
void chapter_note_written(Chapter *chapter, LogEntry *entry);

// Leaves its file alone.
void chapter_drop(Chapter *chapter, LogEntry *entry);

// chapter_index.c; writing waits for the disk
void chapter_read_index(Chapter *chapter);
void chapter_write_index(const Chapter *chapter);
