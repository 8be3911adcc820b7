#include "client/storage/run_lists.h"

#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

enum { CHOSEN_VERSION = 1, ATTEMPTS_VERSION = 1, LIST_MAX_BYTES = 64 << 20 };

static const char CHOSEN_FILE[] = "ghosts.json";
static const char ATTEMPTS_FILE[] = "attempts.json";

void run_file_name(RunId id, char name[RUN_FILE_SIZE]) {
    snprintf(name, RUN_FILE_SIZE, "%s.run", run_id_text(id).text);
}

bool run_list_read(const char *path, int32_t version, cJSON **json, Error *error) {
    *json = NULL;
    if (!file_exists(path)) {
        return true;
    }
    *json = json_load(path, LIST_MAX_BYTES, error);
    const double found = json_number_or(*json, "version", 0);
    if (found >= 1 && found <= version) {
        return true;
    }
    if (*json != NULL) {
        error_set(error, "%s %s", path,
                  found > version ? "is from a later Hookline" : "has no version");
    }
    cJSON_Delete(*json);
    *json = NULL;
    return false;
}

static FileLock *lock_for_change(const char *path, Error *error) {
    char folder[PATH_SIZE];
    path_folder(path, folder);
    return folder_create(folder, error) ? file_lock(path, error) : NULL;
}

static bool save_and_delete(const char *path, cJSON *json, Error *error) {
    const bool done = json_save(path, json, error);
    cJSON_Delete(json);
    return done;
}

int32_t run_ids_find(const RunIds *ids, RunId id) {
    int32_t index = ids->count - 1;
    while (index >= 0 && !run_ids_equal(ids->items[index], id)) {
        index--;
    }
    return index;
}

static bool read_id(const cJSON *item, RunId *id, Error *error) {
    return (cJSON_IsString(item) && run_id_parse(item->valuestring, id)) ||
           FAIL(error, "a run's id must be a UUID");
}

// --- Chosen ghosts

bool chosen_read(const char *folder, RunIds *chosen, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, CHOSEN_FILE);
    cJSON *json = NULL;
    if (!run_list_read(path, CHOSEN_VERSION, &json, error)) {
        return false;
    }
    const cJSON *list = NULL;
    bool done = json == NULL || json_array(json, "chosen", &list, error);
    for (const cJSON *item = done && list != NULL ? list->child : NULL; done && item != NULL;
         item = item->next) {
        done = read_id(item, LIST_ADD(*chosen), error);
    }
    cJSON_Delete(json);
    return done || FAIL_IN(error, "%s", path);
}

static cJSON *chosen_to_json(const RunIds *chosen) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", CHOSEN_VERSION);
    cJSON *list = cJSON_AddArrayToObject(json, "chosen");
    for (int32_t i = 0; i < chosen->count; i++) {
        cJSON_AddItemToArray(list, cJSON_CreateString(run_id_text(chosen->items[i]).text));
    }
    return json;
}

bool chosen_change(const char *folder, const GhostChoice *choices, int32_t count, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, CHOSEN_FILE);
    FileLock *lock = lock_for_change(path, error);
    RunIds chosen = {0};
    bool done = lock != NULL && chosen_read(folder, &chosen, error);
    for (int32_t i = 0; done && i < count; i++) {
        for (int32_t at; (at = run_ids_find(&chosen, choices[i].id)) >= 0;) {
            chosen.items[at] = chosen.items[--chosen.count];
        }
        if (choices[i].chosen) {
            *LIST_ADD(chosen) = choices[i].id;
        }
    }
    done = done && save_and_delete(path, chosen_to_json(&chosen), error);
    file_unlock(lock);
    free(chosen.items);
    return done;
}

// --- Bests

bool bests_read(const char *path, PersonalBests *bests, Error *error) {
    *bests = (PersonalBests){0};
    cJSON *json = NULL;
    const bool done =
        run_list_read(path, BESTS_VERSION, &json, error) &&
        (json == NULL || bests_from_json(json, bests, error) || FAIL_IN(error, "%s", path));
    cJSON_Delete(json);
    return done;
}

bool bests_add(const char *path, const PersonalBests *bests, int32_t attempts, Error *error) {
    FileLock *lock = lock_for_change(path, error);
    PersonalBests stored;
    bool done = lock != NULL && bests_read(path, &stored, error);
    if (done) {
        bests_merge(&stored, bests, attempts);
        done = save_and_delete(path, bests_to_json(&stored), error);
    }
    file_unlock(lock);
    return done;
}

// --- Pruning. Only listed attempts are deleted: a file's name or contents do not show who wrote
// it.

typedef struct {
    RunId id;
    uint64_t stamp; // of its file as the game wrote it
} Attempt;

typedef LIST(Attempt) Attempts; // oldest first

static uint64_t stamp_of_run(const char *folder, RunId id, char path[PATH_SIZE]) {
    char name[RUN_FILE_SIZE];
    run_file_name(id, name);
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
    return file_change_stamp(path);
}

// Leaves out those whose files have been moved, changed or replaced.
static bool read_attempts(const char *folder, const char *path, Attempts *attempts, Error *error) {
    cJSON *json = NULL;
    if (!run_list_read(path, ATTEMPTS_VERSION, &json, error)) {
        return false;
    }
    const cJSON *list = NULL;
    bool done = json == NULL || json_array(json, "unfinished", &list, error);
    for (const cJSON *item = done && list != NULL ? list->child : NULL; done && item != NULL;
         item = item->next) {
        Attempt attempt = {.stamp = strtoull(json_text_or(item, "stamp", ""), NULL, 16)};
        char run_path[PATH_SIZE];
        done = read_id(json_get(item, "id"), &attempt.id, error);
        if (done && attempt.stamp != 0 &&
            attempt.stamp == stamp_of_run(folder, attempt.id, run_path)) {
            *LIST_ADD(*attempts) = attempt;
        }
    }
    cJSON_Delete(json);
    return done || FAIL_IN(error, "%s", path);
}

static cJSON *attempts_to_json(const Attempts *attempts) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", ATTEMPTS_VERSION);
    cJSON *list = cJSON_AddArrayToObject(json, "unfinished");
    for (int32_t i = 0; i < attempts->count; i++) {
        char stamp[17];
        snprintf(stamp, sizeof stamp, "%llx", (unsigned long long)attempts->items[i].stamp);
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "id", run_id_text(attempts->items[i].id).text);
        cJSON_AddStringToObject(item, "stamp", stamp);
    }
    return json;
}

static bool prune(const char *folder, const Attempts *attempts, const RunIds *spared,
                  RunIds *pruned, Error *error) {
    RunIds chosen = {0};
    bool done = chosen_read(folder, &chosen, error);
    for (int32_t i = attempts->count - 1, kept = 0; done && i >= 0; i--) {
        const RunId id = attempts->items[i].id;
        if (run_ids_find(&chosen, id) < 0 && run_ids_find(spared, id) < 0 &&
            ++kept > KEPT_UNFINISHED) {
            char path[PATH_SIZE];
            done = stamp_of_run(folder, id, path) == 0 || file_remove(path, error);
            if (done) {
                *LIST_ADD(*pruned) = id;
            }
        }
    }
    free(chosen.items);
    return done;
}

bool attempts_add(const char *folder, RunId id, const RunIds *spared, RunIds *pruned,
                  Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, ATTEMPTS_FILE);
    FileLock *lock = lock_for_change(path, error);
    Attempts attempts = {0};
    bool done = lock != NULL && read_attempts(folder, path, &attempts, error);
    if (done) {
        char run_path[PATH_SIZE];
        *LIST_ADD(attempts) = (Attempt){id, stamp_of_run(folder, id, run_path)};
        done = save_and_delete(path, attempts_to_json(&attempts), error) &&
               prune(folder, &attempts, spared, pruned, error);
    }
    file_unlock(lock);
    free(attempts.items);
    return done;
}
