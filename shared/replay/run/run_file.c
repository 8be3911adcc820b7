#include "shared/replay/run/run_file.h"

#include "shared/base/file_write.h"
#include "shared/base/text.h"
#include "shared/map/map_pack.h"
#include "shared/replay/profile_json.h"
#include "shared/replay/run/input_log_json.h"
#include "shared/replay/run/json_int64.h"
#include "shared/replay/run/run_start_json.h"

#include <stdio.h>
#include <string.h>

#define FORMAT_NAME "hookline-run"

enum { POINT_NUMBERS = 4, MAX_COORDINATE = 1 << 18 };

// --- Writing

static void write_runner(cJSON *json, const Run *run) {
    cJSON_AddNumberToObject(json, "player", run->runner);
    profile_to_json(json, &run->profile);
    cJSON_AddStringToObject(json, "mates", run->teammates);
}

static void write_outcome(cJSON *json, const Run *run) {
    if (run_is_finished(run)) {
        cJSON_AddNumberToObject(json, "time_ns", (double)run_time_ns(run));
    }
    cJSON *splits = cJSON_AddArrayToObject(json, "splits");
    for (int32_t i = 0; i < run->split_count; i++) {
        cJSON *split = json_append_object(splits);
        cJSON_AddNumberToObject(split, "waypoint", run->splits[i].waypoint);
        cJSON_AddNumberToObject(split, "time_ns", (double)run->splits[i].time_ns);
        if (run->split_added[i] != 0) {
            cJSON_AddNumberToObject(split, "added", run->split_added[i]);
        }
        cJSON_AddStringToObject(split, "keys", keys_text(run->splits[i].keys).text);
    }
    cJSON_AddNumberToObject(json, "runners", run->runners);
    cJSON_AddNumberToObject(json, "steps", run->steps);
    cJSON_AddNumberToObject(json, "start_ns", run->start_ns);
    cJSON *track = cJSON_AddArrayToObject(json, "track");
    for (int32_t i = 0; i < run->track.count; i++) {
        const TrackPoint *point = &run->track.items[i];
        const int numbers[POINT_NUMBERS] = {point->x, point->y, point->aim, point->teleported};
        cJSON_AddItemToArray(track, cJSON_CreateIntArray(numbers, POINT_NUMBERS));
    }
}

Bytes run_encode(const Run *run) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "format", FORMAT_NAME);
    cJSON_AddNumberToObject(json, "version", RUN_FORMAT_VERSION);
    cJSON_AddStringToObject(json, "id", run_id_text(run->id).text);
    cJSON_AddNumberToObject(json, "date", (double)run->date);
    cJSON_AddBoolToObject(json, "edited", run->edited);
    cJSON_AddStringToObject(json, "map", run->map_name);
    char hash[17];
    snprintf(hash, sizeof hash, "%016llx", (unsigned long long)run->map_hash);
    cJSON_AddStringToObject(json, "map_hash", hash);
    cJSON_AddNumberToObject(json, "simulation", run->simulation_version);
    write_runner(cJSON_AddObjectToObject(json, "runner"), run);
    write_outcome(json, run);
    cJSON *tunings = cJSON_AddObjectToObject(json, "tunings");
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        cJSON_AddNumberToObject(tunings, tuning_info(id)->name, run->tunings.values[id]);
    }
    cJSON_AddItemToObject(json, "start", run_start_to_json(&run->start));
    cJSON_AddItemToObject(json, "arrivals", recorded_players_to_json(&run->input_log.arrivals));
    cJSON_AddItemToObject(json, "keystrokes", input_log_to_json(run));
    char *text = cJSON_PrintUnformatted(json);
    assert(text != NULL);
    cJSON_Delete(json);
    return (Bytes){(uint8_t *)text, strlen(text)};
}

// --- Reading

static bool read_header(const cJSON *json, Run *run, Error *error) {
    int32_t version = 0;
    if (!text_equal(json_text_or(json, "format", ""), FORMAT_NAME)) {
        return FAIL(error, "it is not a Hookline run");
    }
    if (!json_int(json, "version", 1, INT32_MAX, &version, error)) {
        return false;
    }
    if (version > RUN_FORMAT_VERSION) {
        return FAIL(error,
                    "its format is version %d, and this build knows up to %d: update Hookline",
                    version, RUN_FORMAT_VERSION);
    }
    uint8_t hash[sizeof run->map_hash];
    if (!hex_decode(json_text_or(json, "map_hash", ""), hash, sizeof hash)) {
        return FAIL(error, "\"map_hash\" must be 16 hexadecimal digits");
    }
    for (size_t i = 0; i < sizeof hash; i++) {
        run->map_hash = run->map_hash << 8 | hash[i];
    }
    text_copy(run->map_name, sizeof run->map_name, json_text_or(json, "map", ""));
    run->edited = cJSON_IsTrue(json_get(json, "edited"));
    return (run_id_parse(json_text_or(json, "id", ""), &run->id) ||
            FAIL(error, "\"id\" must be a UUID")) &&
           json_int64(json_get(json, "date"), "date", 0, (int64_t)1 << 40, &run->date, error) &&
           json_int(json, "simulation", 0, INT32_MAX, &run->simulation_version, error);
}

static bool read_runner(const cJSON *json, Run *run, Error *error) {
    run->profile = profile_from_json(json);
    text_copy(run->teammates, sizeof run->teammates, json_text_or(json, "mates", ""));
    return json_int(json, "player", 0, MAX_PLAYERS - 1, &run->runner, error) &&
           (run_find_player(run, run->runner) != NULL ||
            FAIL(error, "the runner is not among the players"));
}

static bool read_tunings(const cJSON *json, Tunings *tunings, Error *error) {
    *tunings = tunings_default();
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        if (json_get(json, info->name) != NULL &&
            !json_int(json, info->name, info->min, info->max, &tunings->values[id], error)) {
            return FAIL_IN(error, "\"tunings\"");
        }
    }
    return true;
}

static bool read_time(const cJSON *json, int64_t *time_ns, Error *error) {
    return json_int64(json_get(json, "time_ns"), "time_ns", 0, MAX_LAP_NS, time_ns, error);
}

static bool read_splits(const cJSON *json, Run *run, Error *error) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(json, "splits")) {
        if (run->split_count == MAX_SPLITS || run_is_finished(run)) {
            return FAIL(error, "there are too many splits");
        }
        Split *split = &run->splits[run->split_count++];
        split->keys = keys_parse(json_text_or(item, "keys", ""));
        if (!json_int(item, "waypoint", FINISH_LINE, MAX_WAYPOINTS, &split->waypoint, error) ||
            !read_time(item, &split->time_ns, error) ||
            (json_get(item, "added") != NULL &&
             !json_int(item, "added", -MAX_TIMER, MAX_TIMER,
                       &run->split_added[run->split_count - 1], error))) {
            return FAIL_IN(error, "split %d", run->split_count);
        }
    }
    int64_t time_ns = 0;
    return !run_is_finished(run) ||
           (read_time(json, &time_ns, error) &&
            (time_ns == run_time_ns(run) || FAIL(error, "its time is not that of its last split")));
}

static bool read_track(const cJSON *list, Run *run, Error *error) {
    const int32_t count = run->steps == 0 ? 0 : (run->steps - 1) / TRACK_STRIDE + 2;
    if (cJSON_GetArraySize(list) != count) {
        return FAIL(error, "the track of %d steps must have %d points", run->steps, count);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        int64_t numbers[POINT_NUMBERS];
        for (int32_t i = 0; i < POINT_NUMBERS; i++) {
            if (!json_int64(cJSON_GetArrayItem(item, i), "track", -MAX_COORDINATE, MAX_COORDINATE,
                            &numbers[i], error)) {
                return FAIL_IN(error, "point %d", run->track.count + 1);
            }
        }
        *LIST_ADD(run->track) = (TrackPoint){(int32_t)numbers[0], (int32_t)numbers[1],
                                             angle_wrap((Angle)numbers[2]), numbers[3] != 0};
    }
    return true;
}

static bool read_run(const cJSON *json, Run *run, Error *error) {
    const cJSON *keystrokes = NULL;
    return read_header(json, run, error) &&
           read_tunings(json_get(json, "tunings"), &run->tunings, error) &&
           (run_start_from_json(json_get(json, "start"), &run->start, error) ||
            FAIL_IN(error, "\"start\"")) &&
           read_runner(json_get(json, "runner"), run, error) && read_splits(json, run, error) &&
           json_int(json, "runners", 1, MAX_PLAYERS, &run->runners, error) &&
           json_int(json, "steps", 0, MAX_RUN_STEPS, &run->steps, error) &&
           json_int(json, "start_ns", 0, STEP_NS, &run->start_ns, error) &&
           read_track(json_get(json, "track"), run, error) &&
           (recorded_players_from_json(json_get(json, "arrivals"), &run->input_log.arrivals,
                                       error) ||
            FAIL_IN(error, "\"arrivals\"")) &&
           json_array(json, "keystrokes", &keystrokes, error) &&
           input_log_from_json(keystrokes, run, error);
}

// Takes the document, which may be NULL.
static Run *run_from_json(cJSON *json, Error *error) {
    Run *run = NEW(Run);
    if (json == NULL || !read_run(json, run, error)) {
        run_destroy(run);
        run = NULL;
    }
    cJSON_Delete(json);
    return run;
}

// An upper bound. Once parsed, a value takes forty times the two bytes that it may be written in.
static int32_t count_values(const char *text, size_t size) {
    int32_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == ',' || text[i] == '[' || text[i] == '{';
    }
    return count;
}

Run *run_decode(const char *text, size_t size, Error *error) {
    if (size > RUN_MAX_BYTES) {
        error_set(error, "the run is larger than %d MB", RUN_MAX_BYTES >> 20);
        return NULL;
    }
    if (count_values(text, size) > RUN_MAX_VALUES) {
        error_set(error, "the run has more than %d JSON values", RUN_MAX_VALUES);
        return NULL;
    }
    return run_from_json(json_parse(text, size, error), error);
}

// --- Files and the wire

Bytes run_encode_line(const Run *run) {
    Bytes text = run_encode(run);
    text.data[text.size++] = '\n';
    return text;
}

bool run_save(const Run *run, const char *path, Error *error) {
    const Bytes text = run_encode_line(run);
    const bool done = file_write(path, text.data, text.size, error);
    free(text.data);
    return done;
}

Run *run_load(const char *path, Error *error) {
    Bytes text;
    if (!file_read(path, RUN_MAX_BYTES, &text, error)) {
        return NULL;
    }
    Run *run = run_decode((const char *)text.data, text.size, error);
    free(text.data);
    if (run == NULL) {
        error_add_context(error, "%s", path);
    }
    return run;
}

Bytes run_compress(const Run *run) {
    const Bytes text = run_encode(run);
    const Bytes compressed = pack_compress(text);
    free(text.data);
    return compressed;
}

Run *run_decompress(Bytes compressed, Error *error) {
    Bytes text;
    if (!pack_decompress(compressed, PACK_MAX_BYTES, &text, error)) {
        return NULL;
    }
    Run *run = run_decode((const char *)text.data, text.size, error);
    free(text.data);
    return run;
}
