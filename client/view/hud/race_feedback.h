// What has just changed for the racer whom the camera follows: an ability, or the clock.
#pragma once

#include "client/model/world/model.h"

// A zeroed one has seen nothing.
typedef struct {
    bool has_tee;
    PlayerId id;
    Lap lap;
    MarkKindSet abilities;

    MarkKind gained;
    Seconds gained_left; // for how much longer to name it
    int32_t added;       // steps of the latest penalties, less bonuses
    Seconds added_left;
} RaceFeedback;

// Once a frame. `tee` may be NULL.
void race_feedback_update(RaceFeedback *feedback, const VisibleTee *tee, Seconds passed);

typedef struct {
    char text[16];
} TimeChangeText;

// Such as "+0:05"; empty if there is nothing to show.
TimeChangeText race_feedback_time_change(const RaceFeedback *feedback);
