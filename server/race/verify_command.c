#include "server/race/verify_command.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"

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

Map *verify_find_map(const Run *run, const char *run_path, Error *error) {
    Map *map = keep_if_matching(map_load_shipped(run->map_name, error), run);
    for (int32_t i = 0;
         map == NULL && i < MAP_EXTENSION_COUNT && strchr(run->map_name, '/') == NULL; i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%.*s./%s%s", (int)(path_file_name(run_path) - run_path),
                 run_path, run->map_name, MAP_EXTENSIONS[i]);
        map = path_match_case(path, path, error) ? keep_if_matching(map_load(path, error), run)
                                                 : NULL;
    }
    if (map == NULL) {
        error_set(
            error,
            "%s: no map \"%s\" with the hash %016llx is shipped or beside it; give one with --map",
            run_path, run->map_name, (unsigned long long)run->map_hash);
    }
    return map;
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
    Map *map = map_name[0] != '\0' ? map_load(map_name, error) : verify_find_map(run, path, error);
    const bool is_valid =
        map != NULL && (run_verify(run, map, error) || FAIL_IN(error, "%s", path));
    cJSON *report = is_valid ? report_of(run) : NULL;
    map_destroy(map);
    run_destroy(run);
    return report;
}
