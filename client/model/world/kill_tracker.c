#include "client/model/world/kill_tracker.h"

static KillKind kind_of(const Model *model, const Event *kill) {
    const Player *players = model->now->players;
    if (kill->other == NOBODY || kill->tee == NOBODY) {
        return KILL_BY_NOBODY;
    }
    return kill->other == kill->tee                                               ? KILL_OF_SELF
           : teams_are_allied(players[kill->other].team, players[kill->tee].team) ? KILL_OF_TEAMMATE
                                                                                  : KILL_OF_ENEMY;
}

static int32_t notable(int32_t streak) {
    return streak >= LEAST_STREAK ? streak : 0;
}

KillSummary kill_tracker_add(KillTracker *tracker, const Model *model, const Event *kill) {
    const KillKind kind = kind_of(model, kill);
    if (kill->tee != NOBODY) {
        tracker->last_kills[kill->tee].multi_kill = 0;
    }
    if (kind != KILL_OF_ENEMY) {
        return (KillSummary){.kind = kind};
    }
    const bool follows = kill->step - tracker->last_kills[kill->other].step <= MULTI_KILL_STEPS;
    const int32_t count = 1 + (follows ? tracker->last_kills[kill->other].multi_kill : 0);
    tracker->last_kills[kill->other].step = kill->step;
    tracker->last_kills[kill->other].multi_kill = count;
    return (KillSummary){kind, count, notable(kill->kill.streak), notable(kill->kill.ended_streak)};
}
