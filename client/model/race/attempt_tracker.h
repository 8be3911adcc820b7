// Follows what the server reports about the local players' attempts, and passes it on to their lap
// timers and the run library.
#pragma once

#include "client/model/race/seat_race.h"

enum { MAX_TRACKED_ATTEMPTS = 64 };

// A zeroed one is empty.
typedef struct {
    int32_t count;
    AttemptStatus attempts[MAX_TRACKED_ATTEMPTS];
} AttemptTracker;

void attempt_tracker_receive(AttemptTracker *tracker, const RaceContext *context,
                             SeatRace seats[MAX_SEATS], const LapMessage *message);

// Stores the run of a RUN_JOB_ATTEMPT, and compares it with the prediction. It frees the run.
void attempt_tracker_take_run(AttemptTracker *tracker, const RaceContext *context,
                              SeatRace seats[MAX_SEATS], const RunJob *job);

// Counts the attempts that are still running as abandoned.
void attempt_tracker_abandon_all(AttemptTracker *tracker, const RaceContext *context,
                                 SeatRace seats[MAX_SEATS]);

bool attempt_tracker_awaits_a_run(const AttemptTracker *tracker);

// The earliest start of the seat's attempts whose runs have not arrived, and at most `newest`.
uint32_t attempt_tracker_oldest_step(const AttemptTracker *tracker, int32_t seat, uint32_t newest);
