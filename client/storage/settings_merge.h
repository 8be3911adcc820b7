// Merges settings.json with an account's copy of the settings, key by key. The last copy that was
// merged, the base of the three-way merge, is kept in the same file under "sync", so that one
// atomic save changes both:
//
//   "sync": {"version": 1, "accounts": {ACCOUNT_KEY: {"before_sign_in": SETTINGS,
//            "communities": {COMMUNITY_KEY: {"revision": N, "settings": SETTINGS}}}}}
#pragma once

#include "client/storage/prefs.h"
#include "shared/base/json.h"

// It owns its documents. A zeroed one holds none.
typedef struct {
    PublicKey account, community;
    bool is_signed_in; // the account's key is not this machine's own
    cJSON *remote;     // the account's copy. With NULL, a sign-out is completed and nothing else
    int32_t revision;  // of that copy
    cJSON *sent;       // what the community has stored for this machine since the base, or NULL

    // The result:
    cJSON *to_send;      // the account's next copy; NULL if it has all of this machine's changes
    Prefs before, after; // what the file held, and holds now
} SettingsMerge;

void settings_merge_release(SettingsMerge *merge);

// Changes `document`, which is settings.json. First it brings back the settings from before a
// sign-in that has ended. Fails, and changes nothing, if a newer version wrote either side.
bool settings_merge_run(SettingsMerge *merge, const KeyBindings *default_keys, cJSON *document,
                        Error *error);

// Whether it holds the settings from before a sign-in.
bool settings_have_sign_in_backup(const cJSON *document);
