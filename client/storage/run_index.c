#include "client/storage/run_index.h"

#include "shared/base/log.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/replay/run/json_int64.h"

#include <stdio.h>
#include <string.h>

enum { INDEX_VERSION = 1 };

static const char INDEX_FILE[] = "index.json";

static void add_hex(cJSON *json, const char *key, uint64_t value) {
    char text[17];
    snprintf(text, sizeof text, "%llx", (unsigned long long)value);
    cJSON_AddStringToObject(json, key, text);
}

static uint64_t hex_of(const cJSON *json, const char *key) {
    return strtoull(json_text_or(json, key, ""), NULL, 16);
}

void run_index_write(const char *folder, const RunEntries *entries) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, INDEX_FILE);
    cJSON *json = NULL;
    Error error;
    if (!file_exists(folder) || !run_list_read(path, INDEX_VERSION, &json, &error)) {
        return;
    }
    cJSON_Delete(json);
    json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", INDEX_VERSION);
    cJSON *runs = cJSON_AddArrayToObject(json, "runs");
    for (int32_t i = 0; i < entries->count; i++) {
        const RunEntry *entry = &entries->items[i];
        cJSON *item = json_append_object(runs);
        cJSON_AddStringToObject(item, "file", entry->file);
        add_hex(item, "stamp", entry->stamp);
        cJSON_AddStringToObject(item, "id", run_id_text(entry->id).text);
        cJSON_AddNumberToObject(item, "date", (double)entry->date);
        add_hex(item, "tunings", entry->board.tunings_hash);
        cJSON_AddNumberToObject(item, "runners", entry->board.runners);
        cJSON_AddNumberToObject(item, "time_ns", (double)entry->time_ns);
        cJSON_AddBoolToObject(item, "finished", entry->finished);
        cJSON_AddBoolToObject(item, "edited", entry->edited);
        cJSON_AddStringToObject(item, "name", entry->name);
        cJSON_AddStringToObject(item, "map", entry->map_name);
    }
    if (!json_save(path, json, &error)) {
        log_warning("%s", error.text);
    }
    cJSON_Delete(json);
}

static bool read_entry(const cJSON *item, RunEntry *entry) {
    snprintf(entry->file, sizeof entry->file, "%s", json_text_or(item, "file", ""));
    text_copy(entry->name, sizeof entry->name, json_text_or(item, "name", ""));
    text_copy(entry->map_name, sizeof entry->map_name, json_text_or(item, "map", ""));
    entry->stamp = hex_of(item, "stamp");
    entry->board.tunings_hash = hex_of(item, "tunings");
    entry->finished = cJSON_IsTrue(json_get(item, "finished"));
    entry->edited = cJSON_IsTrue(json_get(item, "edited"));
    Error error;
    return entry->stamp != 0 && strchr(entry->file, '/') == NULL &&
           run_id_parse(json_text_or(item, "id", ""), &entry->id) &&
           json_int64(json_get(item, "date"), "date", 0, (int64_t)1 << 40, &entry->date, &error) &&
           json_int(item, "runners", 1, MAX_PLAYERS, &entry->board.runners, &error) &&
           json_int64(json_get(item, "time_ns"), "time_ns", 0, MAX_LAP_NS, &entry->time_ns, &error);
}

void run_index_read(const char *folder, uint64_t map_hash, RunEntries *entries) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, INDEX_FILE);
    cJSON *json = NULL;
    Error error;
    if (!run_list_read(path, INDEX_VERSION, &json, &error)) {
        log_warning("%s; it is left as it is", error.text);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(json, "runs")) {
        RunEntry entry = {.board.map_hash = map_hash};
        if (read_entry(item, &entry)) {
            *LIST_ADD(*entries) = entry;
        }
    }
    cJSON_Delete(json);
}
