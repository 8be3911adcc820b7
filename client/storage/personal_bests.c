#include "client/storage/personal_bests.h"

#include "shared/replay/run/json_int64.h"

#include <string.h>

static int32_t waypoint_before(const Split *splits, int32_t index) {
    return index > 0 ? splits[index - 1].waypoint : 0;
}

int64_t segment_ns(const Split *splits, int32_t index) {
    const int64_t time_ns = splits[index].time_ns - (index > 0 ? splits[index - 1].time_ns : 0);
    return time_ns != 0 ? time_ns : 1;
}

int64_t bests_segment_ns(const PersonalBests *bests, const Split *splits, int32_t index) {
    return bests->segments[waypoint_before(splits, index)][splits[index].waypoint];
}

const Split *bests_split(const PersonalBests *bests, int32_t waypoint) {
    for (int32_t i = 0; i < bests->split_count; i++) {
        if (bests->splits[i].waypoint == waypoint) {
            return &bests->splits[i];
        }
    }
    return NULL;
}

int64_t bests_sum_ns(const PersonalBests *bests) {
    int64_t sum = 0;
    for (int32_t i = 0; i < bests->split_count; i++) {
        sum += bests_segment_ns(bests, bests->splits, i);
    }
    return bests->split_count > 0 ? MAX(sum, 1) : 0;
}

bool bests_improve(PersonalBests *bests, RunId id, const Split *splits, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        int64_t *best = &bests->segments[waypoint_before(splits, i)][splits[i].waypoint];
        *best = *best == 0 ? segment_ns(splits, i) : MIN(*best, segment_ns(splits, i));
    }
    const Split *previous = bests_split(bests, FINISH_LINE);
    if (count == 0 || splits[count - 1].waypoint != FINISH_LINE ||
        (previous != NULL && previous->time_ns <= splits[count - 1].time_ns)) {
        return false;
    }
    bests->best = id;
    bests->split_count = count;
    memcpy(bests->splits, splits, (size_t)count * sizeof *splits);
    return true;
}

void bests_merge(PersonalBests *bests, const PersonalBests *other, int32_t attempts) {
    bests->attempts = (int32_t)MIN((int64_t)bests->attempts + attempts, INT32_MAX - 1);
    bests_improve(bests, other->best, other->splits, other->split_count);
    for (int32_t from = 0; from < MAX_SPLITS; from++) {
        for (int32_t to = 0; to < MAX_SPLITS; to++) {
            const int64_t time_ns = other->segments[from][to];
            int64_t *best = &bests->segments[from][to];
            *best = time_ns != 0 && (*best == 0 || time_ns < *best) ? time_ns : *best;
        }
    }
}

cJSON *bests_to_json(const PersonalBests *bests) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", BESTS_VERSION);
    cJSON_AddNumberToObject(json, "attempts", bests->attempts);
    if (bests->split_count > 0) {
        cJSON_AddStringToObject(json, "best", run_id_text(bests->best).text);
    }
    cJSON *splits = cJSON_AddArrayToObject(json, "splits");
    for (int32_t i = 0; i < bests->split_count; i++) {
        cJSON *split = json_append_object(splits);
        cJSON_AddNumberToObject(split, "waypoint", bests->splits[i].waypoint);
        cJSON_AddNumberToObject(split, "time_ns", (double)bests->splits[i].time_ns);
        cJSON_AddStringToObject(split, "keys", keys_text(bests->splits[i].keys).text);
    }
    cJSON *segments = cJSON_AddArrayToObject(json, "segments");
    for (int32_t from = 0; from < MAX_SPLITS; from++) {
        for (int32_t to = 0; to < MAX_SPLITS; to++) {
            if (bests->segments[from][to] != 0) {
                cJSON *segment = json_append_object(segments);
                cJSON_AddNumberToObject(segment, "from", from);
                cJSON_AddNumberToObject(segment, "waypoint", to);
                cJSON_AddNumberToObject(segment, "time_ns", (double)bests->segments[from][to]);
            }
        }
    }
    return json;
}

static bool read_split(const cJSON *json, int64_t least_ns, Split *split, Error *error) {
    split->keys = keys_parse(json_text_or(json, "keys", ""));
    return json_int(json, "waypoint", FINISH_LINE, MAX_WAYPOINTS, &split->waypoint, error) &&
           json_int64(json_get(json, "time_ns"), "time_ns", least_ns, MAX_LAP_NS, &split->time_ns,
                      error);
}

bool bests_from_json(const cJSON *json, PersonalBests *bests, Error *error) {
    *bests = (PersonalBests){0};
    const cJSON *splits = NULL;
    const cJSON *segments = NULL;
    if (!json_array(json, "splits", &splits, error) ||
        !json_array(json, "segments", &segments, error)) {
        return false;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, splits) {
        if (bests->split_count == MAX_SPLITS) {
            return FAIL(error, "there are too many splits");
        }
        if (!read_split(item, 0, &bests->splits[bests->split_count++], error)) {
            return FAIL_IN(error, "split %d", bests->split_count);
        }
    }
    cJSON_ArrayForEach (item, segments) {
        int32_t from = 0;
        Split segment;
        if (!json_int(item, "from", 0, MAX_WAYPOINTS, &from, error) ||
            !read_split(item, -MAX_LAP_NS, &segment, error)) {
            return FAIL_IN(error, "\"segments\"");
        }
        bests->segments[from][segment.waypoint] = segment.time_ns;
    }
    return json_int(json, "attempts", 0, INT32_MAX - 1, &bests->attempts, error) &&
           (bests->split_count == 0 || run_id_parse(json_text_or(json, "best", ""), &bests->best) ||
            FAIL(error, "\"best\" must be a UUID"));
}
