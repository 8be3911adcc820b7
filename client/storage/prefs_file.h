// Loads and saves settings.json. A save runs on a worker. Under a file lock it reads the file again
// and merges in only what the player changed, so unknown keys and another running game's changes
// survive. A file that cannot be read, or that a newer version wrote, is never replaced. Every
// failure raises an alert.
#pragma once

#include "client/storage/settings_merge.h"
#include "shared/base/file.h"
#include "shared/base/memory.h"
#include "shared/base/path.h"
#include "shared/base/worker.h"

typedef struct {
    Prefs before, after;
} PrefsChange;

// The worker owns it while a save runs.
typedef struct {
    char path[PATH_SIZE];      // empty to keep nothing
    KeyBindings default_keys;  // with these, two games can each rebind one of an action's keys
    LIST(PrefsChange) changes; // that are not in the file yet, oldest first
    const char *failure;       // of the last try, or NULL
    Error cause;
    SettingsMerge *merge; // to run after the changes, or NULL
    bool is_merged, has_changed_file;
} PrefsSave;

typedef enum { MERGE_NONE, MERGE_RUNNING, MERGE_DONE, MERGE_FAILED } MergeState;

// It must not move in memory.
typedef struct {
    Prefs saved, seen;
    Seconds due;         // of the next save; infinite if none is waiting
    const char *trouble; // as last reported; NULL if all is well
    bool was_unreadable; // when it was opened, so the preferences are only the defaults
    Worker *worker;      // NULL until the first save
    bool saving;
    PrefsSave save;
    uint32_t save_count; // of the saves that have changed the file

    bool had_sign_in_backup; // when it was opened: see settings_merge.h
    SettingsMerge merge;     // the last one; the worker's while it runs
    MergeState merge_state;
    Error merge_error;
    uint32_t saves_merged; // `save_count` when it ended
} PrefsFile;

// Fills `prefs` from settings.json in `folder`, with defaults for whatever is missing or bad. The
// folder may be an empty string.
void prefs_file_open(PrefsFile *file, const char *folder, Prefs *prefs);

// Saves as prefs_file_flush does, and frees what the file holds.
void prefs_file_close(PrefsFile *file, Prefs *prefs);

// Call each frame. It starts a save a moment after the last change, and retries one that failed.
void prefs_file_update(PrefsFile *file, Prefs *prefs, Seconds now);

// Starts to save any changes at once. No save may be running.
void prefs_file_start_save(PrefsFile *file, const Prefs *prefs);

// A merge with an account's settings is a save too. Fill in what the first returns, which is NULL
// while a save runs, and call the second. Once the merge is on the disk, prefs_file_update makes
// its changes to the preferences.
SettingsMerge *prefs_file_prepare_merge(PrefsFile *file);
void prefs_file_start_merge(PrefsFile *file, const Prefs *prefs);

// Saves any changes, and waits for that.
void prefs_file_flush(PrefsFile *file, Prefs *prefs);

// Changes since the last save will not be saved: they are for this run only.
void prefs_file_ignore_changes(PrefsFile *file, const Prefs *prefs);
