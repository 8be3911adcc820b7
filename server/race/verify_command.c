#include "server/race/verify_command.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "shared/replay/run/stored_map.h"

#include <stdio.h>
#include <string.h>

// Keeps the map only if it is the run's.
static Map *keep_if_matching(Map *map, const Run *run) {
    if (map != NULL && map_hash(map) != run->map_hash) {
        map_destroy(map);
        return NULL;
    }
    return map;
}

static Map *load_any_map(const char *name_or_path, Error *error) {
    return path_has_extension(name_or_path, ".hlmap") ? stored_map_load(name_or_path, error)
                                                      : map_load(name_or_path, error);
}

// NULL if there is no such file, or it cannot be read.
static Map *load_beside(const char *run_path, const char *name, const char *extension,
                        Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.*s./%s%s", (int)(path_file_name(run_path) - run_path), run_path,
             name, extension);
    return strchr(name, '/') == NULL && path_match_case(path, path, error)
               ? load_any_map(path, error)
               : NULL;
}

static void explain_other_version(const Run *run, const char *run_path, Error *error) {
    error_set(error,
              "%s: it was run on another version of the map \"%s\": the file has changed since, or "
              "this release reads it differently. "
              "To verify it, put that version's " STORED_MAP_FILE
              " beside it. Whoever raced there has one in runs/%016llx in their data folder",
              run_path, run->map_name, (unsigned long long)run->map_hash);
}

Map *verify_find_map(const Run *run, const char *run_path, Error *error) {
    static const char *const EXTENSIONS[] = {".tmj", ".tmx", ".map"};
    bool has_other_version = false;
    Map *map = NULL;
    for (int32_t i = -1; map == NULL && i < COUNT_OF(EXTENSIONS); i++) {
        map = i < 0 ? map_load_shipped(run->map_name, error)
                    : load_beside(run_path, run->map_name, EXTENSIONS[i], error);
        has_other_version |= map != NULL;
        map = keep_if_matching(map, run);
    }
    if (map != NULL) {
        return map;
    }
    map = keep_if_matching(load_beside(run_path, STORED_MAP_FILE, "", error), run);
    if (map != NULL) {
        log_warning("using the " STORED_MAP_FILE
                    " beside the run, with the hash %016llx. The map \"%s\" %s",
                    (unsigned long long)run->map_hash, run->map_name,
                    has_other_version ? "is different now" : "may be different now");
    } else if (has_other_version) {
        explain_other_version(run, run_path, error);
    } else {
        error_set(
            error,
            "%s: no map \"%s\" with the hash %016llx is shipped or beside it; give one with --map",
            run_path, run->map_name, (unsigned long long)run->map_hash);
    }
    return map;
}

// Fails for another version of the run's map: whoever names a map asks about that one.
static Map *load_given_map(const char *map_name, const Run *run, const char *run_path,
                           Error *error) {
    Map *map = load_any_map(map_name, error);
    if (map == NULL || map_hash(map) == run->map_hash ||
        !text_equal_ignoring_case(map->name, run->map_name)) {
        return map;
    }
    map_destroy(map);
    explain_other_version(run, run_path, error);
    map = keep_if_matching(load_beside(run_path, STORED_MAP_FILE, "", &(Error){""}), run);
    if (map != NULL) {
        error_set(error,
                  "%s: it was run on another version of the map \"%s\". Without --map, it is "
                  "verified on the " STORED_MAP_FILE " beside it",
                  run_path, run->map_name);
    }
    map_destroy(map);
    return NULL;
}

// Times can be compared only under the same tunings.
static void report_tunings(cJSON *report, const Run *run) {
    cJSON *changed = cJSON_AddObjectToObject(report, "changed_tunings");
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        const double value = (double)run->tunings.values[id] / TUNING_SCALE;
        if (run->tunings.values[id] != info->default_value) {
            cJSON_AddNumberToObject(changed, info->name, value);
            log_warning("it was run with the tuning %s=%.10g, and the default is %.10g", info->name,
                        value, (double)info->default_value / TUNING_SCALE);
        }
    }
}

static cJSON *report_of(const Run *run) {
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "map", run->map_name);
    cJSON_AddNumberToObject(report, "time_ns", (double)run_time_ns(run));
    cJSON *splits = cJSON_AddArrayToObject(report, "splits_ns");
    for (int32_t i = 0; i < run->split_count; i++) {
        cJSON_AddItemToArray(splits, cJSON_CreateNumber((double)run->splits[i].time_ns));
    }
    report_tunings(report, run);
    return report;
}

cJSON *verify_run_file(const char *path, const char *map_name, Error *error) {
    Run *run = run_load(path, error);
    if (run == NULL) {
        return NULL;
    }
    Map *map = map_name[0] != '\0' ? load_given_map(map_name, run, path, error)
                                   : verify_find_map(run, path, error);
    const bool is_valid =
        map != NULL && (run_verify(run, map, error) || FAIL_IN(error, "%s", path));
    cJSON *report = is_valid ? report_of(run) : NULL;
    map_destroy(map);
    run_destroy(run);
    return report;
}
