// A folder outside the game's own, in which the player picks a file to import or a place to export
// to. A worker reads the folder and writes the copy, since either may be on a slow drive.
#pragma once

#include "client/storage/file_install.h"
#include "client/storage/file_title.h"
#include "shared/base/system_paths.h"
#include "shared/base/worker.h"

enum { BROWSER_MAX_ENTRIES = 2000 };

typedef struct {
    char name[256];
    bool is_folder;
    int64_t saved; // in seconds since 1970
} BrowserEntry;

typedef struct {
    char path[PATH_SIZE];
    LIST(BrowserEntry) entries; // the demos and runs, newest first, and then the folders by name
    int32_t left_out;           // past the limit
} BrowsedFolder;

// A zeroed one is ready.
typedef struct {
    bool threaded; // set it before the first job; if false, jobs run at once
    char places[USER_FOLDER_COUNT][PATH_SIZE]; // empty for one that this user lacks
    BrowsedFolder folder;
    bool is_reading; // so `folder` has only its path

    char export_source[PATH_SIZE]; // the file that the player has chosen to export; may be empty
    FileTitle export_title;        // the name that is suggested for its copy

    Worker *worker; // NULL until the first job
    int32_t jobs;   // posted, and not yet collected
} FileBrowser;

// Waits for an export.
void file_browser_release(FileBrowser *browser);

// Reads the folder that was shown last, or at first the user's Downloads.
void file_browser_refresh(FileBrowser *browser);
void file_browser_open(FileBrowser *browser, const char *folder);

// Copies `export_source` into the open folder. It replaces no file, and a failure raises an alert.
void file_browser_export(FileBrowser *browser, const FileTitle *title);

// Collects the worker's results, and returns true for each export that has succeeded.
bool file_browser_update(FileBrowser *browser, Installed *exported);
