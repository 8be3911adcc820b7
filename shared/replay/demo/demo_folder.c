#include "shared/replay/demo/demo_folder.h"

#include "shared/base/clock.h"
#include "shared/base/dated_name.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LIST_VERSION = 1, LIST_MAX_BYTES = 16 << 20 };

// The names of the automatic demos, oldest first. Only these are pruned: neither a file's name nor
// its contents tell who put it there.
static const char LIST_FILE[] = ".recorded.json";

static const char DATE_PATTERN[] = "0000-00-00_00-00-00_";

// What follows the date in a name of the form that dated_path gives, or else NULL.
static const char *after_date(const char *name) {
    for (const char *wanted = DATE_PATTERN; *wanted != '\0'; wanted++, name++) {
        if (*wanted == '0' ? !isdigit((unsigned char)*name) : *name != *wanted) {
            return NULL;
        }
    }
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_' || *end == '-') {
        end++;
    }
    return text_equal(end, DEMO_SUFFIX) ? name : NULL;
}

bool demo_name_date(const char *name, DateText *date) {
    if (after_date(name) == NULL) {
        return false;
    }
    snprintf(date->text, sizeof date->text, "%.10s %.2s:%.2s:%.2s", name, name + 11, name + 14,
             name + 17);
    return true;
}

// The date is left aside, since the time zone may have changed.
static bool has_recorders_name(const char *path) {
    const char *rest = after_date(path_file_name(path));
    DemoLabel label;
    Error error;
    if (rest == NULL || !demo_read_label(path, &label, &error)) {
        return rest != NULL;
    }
    char name[DATED_NAME_SIZE] = "";
    dated_name(name, label.date, label.map);
    const char *map = name + strlen(DATE_PATTERN);
    if (strncmp(rest, map, strlen(map)) != 0) {
        return false;
    }
    rest += strlen(map);
    const size_t digits = *rest == '_' ? strspn(rest + 1, "0123456789") : 0;
    return text_equal(rest + (digits > 0 ? digits + 1 : 0), DEMO_SUFFIX);
}

typedef struct {
    const char *folder;
    cJSON *names;
} NameScan;

static void add_if_recorded(const char *name, void *context) {
    const NameScan *scan = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", scan->folder, name);
    if (has_recorders_name(path)) {
        cJSON_AddItemToArray(scan->names, cJSON_CreateString(name));
    }
}

// The first release kept no list, so one starts with the demos that have the names that it gave.
static cJSON *read_names(const char *folder, const char *list_path, Error *error) {
    if (!file_exists(list_path)) {
        NameScan scan = {folder, cJSON_CreateArray()};
        folder_visit(folder, add_if_recorded, &scan);
        return scan.names;
    }
    cJSON *json = json_load(list_path, LIST_MAX_BYTES, error);
    int32_t version = 0;
    const cJSON *names = NULL;
    const bool known =
        json != NULL && ((json_int(json, "version", 1, LIST_VERSION, &version, error) &&
                          json_array(json, "demos", &names, error)) ||
                         FAIL_IN(error, "%s", list_path));
    cJSON *taken = known ? cJSON_DetachItemFromObjectCaseSensitive(json, "demos") : NULL;
    cJSON_Delete(json);
    return taken;
}

typedef struct {
    const char *name;
    int64_t size;
} Recorded;

// Returns the names that are left.
static cJSON *prune(const char *folder, const cJSON *names, int64_t max_bytes) {
    LIST(Recorded) demos = {0};
    int64_t bytes = 0;
    char path[PATH_SIZE];
    Error error;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, names) {
        const char *name = cJSON_IsString(item) ? item->valuestring : "";
        snprintf(path, sizeof path, "%s/%s", folder, name);
        File *file = after_date(name) != NULL ? file_open(path, &error) : NULL;
        if (file != NULL) {
            *LIST_ADD(demos) = (Recorded){name, (int64_t)file_size(file)};
            bytes += (int64_t)file_size(file);
        }
        file_close(file);
    }
    cJSON *left = cJSON_CreateArray();
    for (int32_t i = 0; i < demos.count; i++) {
        snprintf(path, sizeof path, "%s/%s", folder, demos.items[i].name);
        const bool is_pruned = demos.count - i > DEMO_MAX_FILES || bytes > max_bytes;
        bytes -= is_pruned ? demos.items[i].size : 0;
        if (!is_pruned || !file_remove(path, &error)) {
            cJSON_AddItemToArray(left, cJSON_CreateString(demos.items[i].name));
        }
    }
    free(demos.items);
    return left;
}

static bool make_room_for(const char *folder, const char *name, int64_t max_bytes, Error *error) {
    char list_path[PATH_SIZE];
    snprintf(list_path, sizeof list_path, "%s/%s", folder, LIST_FILE);
    cJSON *names = read_names(folder, list_path, error);
    if (names == NULL) {
        log_alert("Old demos are not cleared away: %s", error->text);
        return true;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", LIST_VERSION);
    cJSON *left = prune(folder, names, max_bytes);
    cJSON_AddItemToArray(left, cJSON_CreateString(name));
    cJSON_AddItemToObject(json, "demos", left);
    const bool done = json_save(list_path, json, error);
    cJSON_Delete(json);
    cJSON_Delete(names);
    return done;
}

File *demo_folder_add(const char *folder, const DemoLabel *label, Bytes beginning,
                      int64_t max_bytes, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, LIST_FILE);
    FileLock *lock = folder_create(folder, error) ? file_lock(path, error) : NULL;
    if (lock == NULL) {
        return NULL;
    }
    dated_path(path, folder, label->date, label->map, DEMO_SUFFIX);
    const bool done =
        (max_bytes == 0 || make_room_for(folder, path_file_name(path), max_bytes, error)) &&
        file_write_new(path, beginning.data, beginning.size, FILE_SHARED, error);
    File *file = done ? file_open_to_append(path, error) : NULL;
    file_unlock(lock);
    if (file != NULL) {
        log_info("recording %s", path);
    }
    return file;
}

static void clear_if_empty(const char *name, void *context) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)context, name);
    Error error;
    File *file = after_date(name) != NULL ? file_open(path, &error) : NULL;
    const bool empty = file != NULL && demo_is_empty((DemoSource){file, .size = file_size(file)});
    file_close(file);
    if (empty && file_remove(path, &error)) {
        log_info("deleted %s, which had nothing in it", path);
    }
}

void demo_folder_clear_empty(const char *folder) {
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s", folder);
    folder_remove_temp_files(folder);
    folder_visit(folder, clear_if_empty, name);
}
