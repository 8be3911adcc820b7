// Says what kind of kill an event is, and counts multi-kills, for the HUD and the sounds.
#pragma once

#include "client/model/world/model.h"
#include "shared/sim/event.h"

enum { LEAST_STREAK = 3, MULTI_KILL_STEPS = 3 * STEPS_PER_SECOND };

typedef enum {
    KILL_OF_ENEMY,
    KILL_OF_TEAMMATE,
    KILL_OF_SELF,   // by their own weapon, the map or the kill key
    KILL_BY_NOBODY, // the killer has left
} KillKind;

// The counts are 0 unless it is of an enemy, and the streaks also below LEAST_STREAK.
typedef struct {
    KillKind kind;
    int32_t multi_kill; // 1 for a single kill, 2 for a double, and so on
    int32_t streak, ended_streak;
} KillSummary;

// Start from a zeroed one, and zero it again when time jumps.
typedef struct {
    struct {
        uint32_t step;
        int32_t multi_kill;
    } last_kills[MAX_PLAYERS];
} KillTracker;

// Takes each EVENT_KILL once. A multi-kill goes on while each kill is within MULTI_KILL_STEPS of
// the last, and the killer does not die.
KillSummary kill_tracker_add(KillTracker *tracker, const Model *model, const Event *kill);
