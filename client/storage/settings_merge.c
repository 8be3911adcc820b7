#include "client/storage/settings_merge.h"

#include "client/storage/prefs_json.h"
#include "shared/base/text.h"

enum { VERSION = 1 }; // of "sync", and of the account's copy

static const char BACKUP[] = "before_sign_in";

void settings_merge_release(SettingsMerge *merge) {
    cJSON_Delete(merge->remote);
    cJSON_Delete(merge->sent);
    cJSON_Delete(merge->to_send);
    merge->remote = merge->sent = merge->to_send = NULL;
}

// The defaults, with what `json` says about the settings that are synced.
static Prefs read_synced(const cJSON *json) {
    const Prefs defaults = prefs_default();
    Prefs prefs = cJSON_IsObject(json) ? prefs_from_json(json) : defaults;
    prefs_copy_machine_settings(&prefs, &defaults);
    return prefs;
}

static void write_synced(Prefs synced, cJSON *document) {
    const Prefs before = prefs_from_json(document);
    prefs_copy_machine_settings(&synced, &before);
    prefs_write_changes(&synced, &before, document);
}

static const cJSON *accounts_of(const cJSON *document) {
    const cJSON *accounts = json_get(json_get(document, "sync"), "accounts");
    return cJSON_IsObject(accounts) ? accounts : NULL;
}

// The first account but `except` that has one, or NULL.
static const cJSON *account_with_backup(const cJSON *document, const char *except) {
    const cJSON *account = accounts_of(document) != NULL ? accounts_of(document)->child : NULL;
    while (account != NULL &&
           (!cJSON_IsObject(json_get(account, BACKUP)) || text_equal(account->string, except))) {
        account = account->next;
    }
    return account;
}

bool settings_have_sign_in_backup(const cJSON *document) {
    return account_with_backup(document, "") != NULL;
}

// The account's bases go too, or its next sign-in would take the restored settings for changes.
static void complete_sign_out(cJSON *document, PublicKey active) {
    const KeyText except = key_text(active);
    for (const cJSON *account; (account = account_with_backup(document, except.text)) != NULL;) {
        write_synced(read_synced(json_get(account, BACKUP)), document);
        cJSON_DeleteItemFromObjectCaseSensitive(
            json_ensure_object(json_ensure_object(document, "sync"), "accounts"), account->string);
    }
}

// For a first merge, which has no base: the machine's changes to the defaults, but the account's
// value wherever both have changed one.
static Prefs combine(const Prefs *local, const Prefs *remote, const KeyBindings *default_keys) {
    const Prefs defaults = prefs_default();
    return prefs_with_changes(local, remote, &defaults, default_keys);
}

// Writes the machine's changes into the account's copy.
static void add_local_changes(const SettingsMerge *merge, const Prefs *local, const cJSON *base,
                              const KeyBindings *default_keys, cJSON *copy) {
    Prefs after = *local;
    Prefs before = prefs_default();
    if (merge->sent != NULL) {
        before = read_synced(merge->sent);
    } else if (!cJSON_IsObject(json_get(base, "settings"))) {
        before = read_synced(merge->remote);
        after = combine(local, &before, default_keys);
    } else if (merge->revision >= json_number_or(base, "revision", 0)) {
        before = read_synced(json_get(base, "settings"));
    }
    // In the remaining case the community has lost revisions, and what its copy lacks was not
    // removed by anyone.
    prefs_merge_changes(&after, &before, default_keys, copy);
}

// The base leaves out keys that this version does not know. A later version would find them missing
// from the file, and take that for a change.
static void set_base(cJSON *base, const SettingsMerge *merge) {
    const Prefs remote = read_synced(merge->remote);
    json_put(base, "revision", cJSON_CreateNumber(merge->revision));
    json_put(base, "settings", prefs_to_json(&remote));
}

static void merge_with_account(SettingsMerge *merge, const KeyBindings *default_keys,
                               cJSON *document) {
    const Prefs local = read_synced(document);
    cJSON *sync = json_ensure_object(document, "sync");
    json_put(sync, "version", cJSON_CreateNumber(VERSION));
    cJSON *account =
        json_ensure_object(json_ensure_object(sync, "accounts"), key_text(merge->account).text);
    if (merge->is_signed_in && json_get(account, BACKUP) == NULL) {
        json_put(account, BACKUP, prefs_to_json(&local));
    }
    cJSON *base = json_ensure_object(json_ensure_object(account, "communities"),
                                     key_text(merge->community).text);
    cJSON *copy = cJSON_Duplicate(merge->remote, true);
    json_put(copy, "version", cJSON_CreateNumber(VERSION));
    add_local_changes(merge, &local, base, default_keys, copy);
    write_synced(read_synced(copy), document);
    set_base(base, merge);
    if (json_same_text(copy, merge->remote)) {
        cJSON_Delete(copy);
    } else {
        merge->to_send = copy;
    }
}

bool settings_merge_run(SettingsMerge *merge, const KeyBindings *default_keys, cJSON *document,
                        Error *error) {
    if (json_number_or(json_get(document, "sync"), "version", VERSION) > VERSION ||
        json_number_or(merge->remote, "version", VERSION) > VERSION) {
        return FAIL(error, "a newer Hookline has synced these settings: update this one");
    }
    merge->before = prefs_from_json(document);
    complete_sign_out(document, merge->account);
    if (merge->remote != NULL) {
        merge_with_account(merge, default_keys, document);
    }
    merge->after = prefs_from_json(document);
    return true;
}
