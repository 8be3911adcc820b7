// A guest with the client's side of racing, who can run ground_course.
#pragma once

#include "lab/grounds.h"
#include "race/racing.h"

typedef struct {
    Guest *guest;
    Racing *racing;
    GhostPrefs prefs;
    bool running;   // to the right
    bool fidgeting; // with the aim, in every frame
    int32_t frames;
} Runner;

// Invites a guest, and runs until it plays. The logbook is borrowed.
Runner *runner_invite(Party *party, const char *name, LinkQuality quality, Logbook *logbook);

// Leaves the party too.
void runner_destroy(Runner *runner);

const Racer *runner_racer(const Runner *runner);

// Goes back to the spawn, and stands there.
void runner_restart(Runner *runner);

// Runs until the lap's clock shows that time, or the lap is over.
void runner_run_until(Runner *runner, Seconds lap_time);

// Runs to the finish, and waits for all that the server has to say.
void runner_finish(Runner *runner);
