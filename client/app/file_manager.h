// Shows a folder in the desktop's file manager.
#pragma once

#include "shared/base/subprocess.h"

// A zeroed one is ready.
typedef struct {
    Subprocess *opener; // until it has ended
} FileManager;

// Creates the folder if it is not there yet. A failure raises an alert, now or in a later update.
void file_manager_show(FileManager *manager, const char *folder);

// Call each frame.
void file_manager_update(FileManager *manager);

// The file manager stays open.
void file_manager_release(FileManager *manager);
