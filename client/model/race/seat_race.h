// One local player's race: their lap timer, ghosts and prediction log.
#pragma once

#include "client/model/race/ghost_set.h"
#include "client/model/race/lap_timer.h"
#include "client/model/race/prediction_audit.h"
#include "client/model/race/race_context.h"

typedef struct {
    Medals course; // none unless the seat's laps can win them
    Medal held;    // by the player's best lap
    Medal ghost;   // whose ghost has been chosen
} RacerMedals;

// The part that views read.
typedef struct {
    LapTimer timer;
    GhostSet ghosts;
    RacerMedals medals;
    PredictionAudit audit; // of the last attempt whose run has arrived
} Racer;

typedef struct {
    int32_t seat;
    bool racing;
    Racer racer;
    PredictionLog prediction_log;
    // The time since the start, without penalties and bonuses, by which the ghosts move. It runs on
    // past the finish, and is negative between laps.
    int64_t ghost_ns;
} SeatRace;

// Whether the timer shows a lap that counts for the medals.
static inline bool racer_has_medal_result(const Racer *racer) {
    return racer->timer.state == TIMER_VERIFIED && medals_exist(&racer->medals.course);
}

// Whether the seat's player is in a race mode on a map with a course, and not spectating.
bool seat_is_racing(const Model *model, int32_t seat);

// Frees what it holds, and leaves it empty.
void seat_race_reset(SeatRace *race, int32_t seat);

// Brings the timer up to date with the predicted lap. If the seat is racing, the context must have
// its map.
void seat_race_follow_lap(SeatRace *race, const RaceContext *context);

// Each gives the timer a split, predicted or from the server, and announces it if it is new.
void seat_race_predict_split(SeatRace *race, const RaceContext *context, Split split);
void seat_race_confirm(SeatRace *race, const RaceContext *context, const AttemptStatus *attempt);
