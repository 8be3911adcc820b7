// Records that did not reach the database, kept as JSON files in the folder "unsaved" beside it for
// the host to read. Private to the store.
#pragma once

#include "server/store/store_job.h"

enum { UNSAVED_FORMAT_VERSION = 1 };

// Writes them to one new file, and logs its name.
bool unsaved_write(const char *database_path, const StoreJobs *jobs, Error *error);
