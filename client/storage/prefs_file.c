#include "client/storage/prefs_file.h"

#include "client/storage/prefs_json.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VERSION = 1, MOST_BYTES = 1 << 20 };

static const Seconds SAVE_DELAY = 0.4;
static const Seconds RETRY_DELAY = 5;
static const char UNREADABLE[] =
    "settings.json cannot be read, so changes will not be saved until you repair or remove it";
static const char UNWRITABLE[] = "settings.json cannot be written, so changes are not saved";
static const char FAULTY[] = "Some values in settings.json are ignored; the log names them";

static cJSON *load(const char *path, Error *error) {
    if (!file_exists(path)) {
        return cJSON_CreateObject();
    }
    cJSON *document = json_load(path, MOST_BYTES, error);
    if (document == NULL) {
        return NULL;
    }
    if (!cJSON_IsObject(document)) {
        error_set(error, "%s: it must hold an object", path);
    } else if (json_number_or(document, "version", VERSION) > VERSION) {
        error_set(error, "%s: a newer Hookline wrote it", path);
    } else {
        return document;
    }
    cJSON_Delete(document);
    return NULL;
}

static int32_t count_faults(const cJSON *document) {
    Prefs prefs = prefs_default();
    return prefs_read(&prefs, document, NULL);
}

// Under a name that no earlier copy has.
static bool keep_copy(const char *path, Error *error) {
    char copy[PATH_SIZE];
    int32_t number = 0;
    do {
        snprintf(copy, sizeof copy, "%s.%d.bak", path, ++number);
    } while (file_change_stamp(copy) != 0);
    Bytes bytes = {0};
    const bool done = file_read(path, MOST_BYTES, &bytes, error) &&
                      file_write_new(copy, bytes.data, bytes.size, FILE_PRIVATE, error);
    free(bytes.data);
    if (done) {
        log_alert("A save replaces a bad value in settings.json; the old file is kept as %s", copy);
    }
    return done;
}

// Returns the failure, or NULL.
static const char *rewrite(PrefsSave *save) {
    cJSON *document = load(save->path, &save->cause);
    if (document == NULL) {
        return UNREADABLE;
    }
    const int32_t faults = count_faults(document);
    if (json_get(document, "version") == NULL) {
        cJSON_AddNumberToObject(document, "version", VERSION);
    }
    cJSON *loaded = cJSON_Duplicate(document, true);
    for (int32_t i = 0; i < save->changes.count; i++) {
        const PrefsChange *change = &save->changes.items[i];
        prefs_merge_changes(&change->after, &change->before, &save->default_keys, document);
    }
    save->is_merged = save->merge != NULL &&
                      settings_merge_run(save->merge, &save->default_keys, document, &save->cause);
    save->has_changed_file = !json_same_text(loaded, document);
    const bool is_needless = save->changes.count == 0 && !save->has_changed_file;
    cJSON_Delete(loaded);
    char *text = cJSON_Print(document);
    const bool done =
        is_needless || ((count_faults(document) >= faults || keep_copy(save->path, &save->cause)) &&
                        file_write(save->path, text, strlen(text), &save->cause));
    cJSON_free(text);
    cJSON_Delete(document);
    return done ? NULL : UNWRITABLE;
}

static void run_save(void *job, void *context) {
    (void)context;
    PrefsSave *save = job;
    // Data folders may share one file through symbolic links, and must then share its lock.
    char target[PATH_SIZE];
    FileLock *lock =
        file_lock(path_resolve(save->path, target) ? target : save->path, &save->cause);
    save->failure = lock != NULL ? rewrite(save) : UNWRITABLE;
    file_unlock(lock);
}

static void report(PrefsFile *file, const char *trouble, const Error *cause) {
    if (trouble != NULL && trouble != file->trouble) {
        log_alert("%s: %s", trouble, cause->text);
    }
    file->trouble = trouble;
}

// Bytes may differ where values do not, which costs only a needless save.
static bool differ(const Prefs *a, const Prefs *b) {
    return memcmp(a, b, sizeof *a) != 0; // NOLINT(bugprone-suspicious-memory-comparison)
}

void prefs_file_open(PrefsFile *file, const char *folder, Prefs *prefs) {
    *file = (PrefsFile){.due = HUGE_VAL};
    *prefs = prefs_default();
    if (folder[0] != '\0') {
        char *path = file->save.path;
        snprintf(path, PATH_SIZE, "%s/settings.json", folder);
        Error error;
        cJSON *document = path_match_case(path, path, &error) ? load(path, &error) : NULL;
        file->was_unreadable = document == NULL;
        if (document == NULL) {
            report(file, UNREADABLE, &error);
        } else if (prefs_read(prefs, document, path) > 0) {
            log_alert("%s", FAULTY);
            file->trouble = FAULTY;
        }
        file->had_sign_in_backup = settings_have_sign_in_backup(document);
        cJSON_Delete(document);
    }
    prefs_file_ignore_changes(file, prefs);
}

void prefs_file_ignore_changes(PrefsFile *file, const Prefs *prefs) {
    memcpy(&file->saved, prefs, sizeof *prefs);
    memcpy(&file->seen, prefs, sizeof *prefs);
}

// While saves fail, successive changes are joined, so that the list does not grow.
static void add_change(PrefsSave *save, const Prefs *before, const Prefs *after) {
    PrefsChange *change =
        save->changes.count > 0 ? &save->changes.items[save->changes.count - 1] : NULL;
    if (change == NULL || differ(&change->after, before)) {
        change = LIST_ADD(save->changes);
        memcpy(&change->before, before, sizeof *before);
    }
    memcpy(&change->after, after, sizeof *after);
}

void prefs_file_start_save(PrefsFile *file, const Prefs *prefs) {
    assert(!file->saving);
    file->due = HUGE_VAL;
    if (file->save.path[0] != '\0' && differ(prefs, &file->saved)) {
        add_change(&file->save, &file->saved, prefs);
        prefs_file_ignore_changes(file, prefs);
    }
    if (file->save.changes.count > 0 || file->save.merge != NULL) {
        if (file->worker == NULL) {
            file->worker = worker_create("settings", run_save, NULL);
        }
        file->saving = true;
        worker_post(file->worker, &file->save);
    }
}

SettingsMerge *prefs_file_prepare_merge(PrefsFile *file) {
    if (file->saving || file->save.path[0] == '\0') {
        return NULL;
    }
    settings_merge_release(&file->merge);
    return memset(&file->merge, 0, sizeof file->merge);
}

void prefs_file_start_merge(PrefsFile *file, const Prefs *prefs) {
    file->merge_state = MERGE_RUNNING;
    file->save.merge = &file->merge;
    prefs_file_start_save(file, prefs);
}

// What the player has changed while the merge ran stays, and is still to be saved.
static void take_merge(PrefsFile *file, Prefs *prefs) {
    const SettingsMerge *merge = &file->merge;
    const KeyBindings *keys = &file->save.default_keys;
    file->save.merge = NULL;
    file->saves_merged = file->save_count;
    file->merge_state =
        file->save.failure == NULL && file->save.is_merged ? MERGE_DONE : MERGE_FAILED;
    if (file->merge_state == MERGE_FAILED) {
        file->merge_error = file->save.cause;
    } else if (differ(&merge->before, &merge->after)) {
        const Prefs saved = prefs_with_changes(&file->saved, &merge->after, &merge->before, keys);
        *prefs = prefs_with_changes(&saved, prefs, &file->saved, keys);
        memcpy(&file->saved, &saved, sizeof saved);
    }
}

// Returns whether a save has just ended.
static bool take_result(PrefsFile *file, Prefs *prefs) {
    if (!file->saving || worker_take(file->worker) == NULL) {
        return false;
    }
    file->saving = false;
    report(file, file->save.failure, &file->save.cause);
    if (file->save.failure == NULL) {
        file->save.changes.count = 0;
        file->save_count += file->save.has_changed_file;
    }
    if (file->save.merge != NULL) {
        take_merge(file, prefs);
    }
    return true;
}

void prefs_file_update(PrefsFile *file, Prefs *prefs, Seconds now) {
    if (take_result(file, prefs) && file->save.failure != NULL) {
        file->due = fmin(file->due, now + RETRY_DELAY);
    }
    if (differ(prefs, &file->seen)) {
        memcpy(&file->seen, prefs, sizeof *prefs);
        file->due = now + SAVE_DELAY;
    } else if (now >= file->due && !file->saving) {
        prefs_file_start_save(file, prefs);
    }
}

static void await_result(PrefsFile *file, Prefs *prefs) {
    if (file->saving) {
        worker_finish(file->worker);
        take_result(file, prefs);
    }
}

void prefs_file_flush(PrefsFile *file, Prefs *prefs) {
    await_result(file, prefs);
    prefs_file_start_save(file, prefs);
    await_result(file, prefs);
}

void prefs_file_close(PrefsFile *file, Prefs *prefs) {
    prefs_file_flush(file, prefs);
    if (file->worker != NULL) {
        worker_destroy(file->worker);
    }
    free(file->save.changes.items);
    settings_merge_release(&file->merge);
}
