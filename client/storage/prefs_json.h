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

// The same. Given the default keys, it merges each of an action's keys by itself even when the
// action is rebound for the first time.
void prefs_merge_changes(const Prefs *prefs, const Prefs *before, const KeyBindings *default_keys,
                         cJSON *document);

// Both leave out what is at its default. Release the document with cJSON_Delete.
Prefs prefs_from_json(const cJSON *document);
cJSON *prefs_to_json(const Prefs *prefs);

// `target`, with whatever differs between `before` and `after`.
Prefs prefs_with_changes(const Prefs *target, const Prefs *after, const Prefs *before,
                         const KeyBindings *default_keys);
