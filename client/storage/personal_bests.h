// A player's best lap and best segments for one LeaderboardKey, and their JSON form.
#pragma once

#include "shared/base/json.h"
#include "shared/replay/run/run.h"

enum { BESTS_VERSION = 1 };

typedef struct {
    int32_t attempts;
    RunId best;          // the personal best, if it has splits
    int32_t split_count; // 0 until an attempt has finished
    Split splits[MAX_SPLITS];
    // The best time from one waypoint to another, by their numbers; 0 for none. The start has the
    // same number as the finish. A segment with a time bonus may be negative.
    int64_t segments[MAX_SPLITS][MAX_SPLITS];
} PersonalBests;

// The segment that ends at `splits[index]`: its time, and its best time so far or 0.
int64_t segment_ns(const Split *splits, int32_t index);
int64_t bests_segment_ns(const PersonalBests *bests, const Split *splits, int32_t index);

// The personal best's time at a waypoint or the finish. NULL if it did not pass there.
const Split *bests_split(const PersonalBests *bests, int32_t waypoint);

// The sum of the best segments along the personal best's route; 0 without one.
int64_t bests_sum_ns(const PersonalBests *bests);

// Records an attempt's segments, and returns whether it is the new personal best.
bool bests_improve(PersonalBests *bests, RunId id, const Split *splits, int32_t count);

// Merges in the better times of `other`, and adds that many attempts.
void bests_merge(PersonalBests *bests, const PersonalBests *other, int32_t attempts);

cJSON *bests_to_json(const PersonalBests *bests);
bool bests_from_json(const cJSON *json, PersonalBests *bests, Error *error);
