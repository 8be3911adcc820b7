// What a player has achieved on one Board, and its file.
#pragma once

#include "shared/base/json.h"
#include "shared/replay/run/run.h"

enum { BESTS_VERSION = 1 };

typedef struct {
    int32_t attempts;
    RunId best;          // the personal best, if it has splits
    int32_t split_count; // 0 until an attempt has finished
    Split splits[MAX_SPLITS];
    // The fastest ways from one line to another, by their numbers; 0 for none. The start is
    // numbered like the finish.
    int64_t segments[MAX_SPLITS][MAX_SPLITS];
} PersonalBests;

// The way that led to `splits[index]`: how long it took, and the best for it so far or 0.
int64_t segment_ns(const Split *splits, int32_t index);
int64_t bests_segment_ns(const PersonalBests *bests, const Split *splits, int32_t index);

// The personal best's time at a waypoint or the finish. NULL if it did not pass there.
const Split *bests_split(const PersonalBests *bests, int32_t waypoint);

// Of the best segments along the personal best's way; 0 without one.
int64_t bests_sum_ns(const PersonalBests *bests);

// Takes in an attempt's segments, and returns whether it is the new personal best.
bool bests_improve(PersonalBests *bests, RunId id, const Split *splits, int32_t count);

// Takes in whatever is better in `other`, and adds that many attempts.
void bests_merge(PersonalBests *bests, const PersonalBests *other, int32_t attempts);

cJSON *bests_to_json(const PersonalBests *bests);
bool bests_from_json(const cJSON *json, PersonalBests *bests, Error *error);
