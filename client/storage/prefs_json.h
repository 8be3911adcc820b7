// Preferences as JSON. docs/playing.md lists the keys.
#pragma once

#include "client/storage/prefs.h"
#include "shared/base/json.h"

// Reads what `document` holds over `prefs`. A bad value is left out, with a warning that names it
// and `path`, unless that is NULL. Returns how many were bad.
int32_t prefs_read(Prefs *prefs, const cJSON *document, const char *path);

// A three-way merge: writes into `document` only the values, and the entries of lists, that differ
// from `before`. All else in it is kept.
void prefs_write_changes(const Prefs *prefs, const Prefs *before, cJSON *document);
