// The file that keeps a player's preferences. A save reads it again and changes only what the
// player has changed, so unknown keys survive, and so do another window's changes. One that cannot
// be read, or that a newer version wrote, is never replaced.
#pragma once

#include "base/file.h"
#include "prefs/prefs.h"

typedef struct {
    char path[PATH_SIZE]; // empty to keep nothing
    Prefs saved, seen;
    Seconds due;         // of the next save; infinite if none is waiting
    const char *trouble; // for the screen, which the log explains; NULL if all is well
} PrefsFile;

// Fills `prefs` from settings.json in `folder`, with defaults for whatever cannot be had. The
// folder may be empty text.
void prefs_file_open(PrefsFile *file, const char *folder, Prefs *prefs);

// Call each frame. It saves a moment after the last change.
void prefs_file_update(PrefsFile *file, const Prefs *prefs, Seconds now);

// Saves any changes at once.
void prefs_file_flush(PrefsFile *file, const Prefs *prefs);

// Changes since the last save will not be saved: they are for this run only.
void prefs_file_disregard(PrefsFile *file, const Prefs *prefs);
