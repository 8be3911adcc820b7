// A guest with the client's side of racing, who can run fixture_race_map.
#pragma once

#include "client/model/race/race_session.h"
#include "tests/lab/fixtures.h"

typedef struct {
    TestClient *client;
    RaceSession *race_session;
    GhostPrefs prefs;
    bool running;    // to the right
    bool moving_aim; // with the aim, in every frame
    int32_t frames;
} RaceClient;

// Invites a guest, and runs until it plays. The logbook is borrowed.
RaceClient *race_client_create(TestNetwork *network, const char *name, LinkQuality quality,
                               RunLibrary *library);

// Leaves the party too.
void race_client_destroy(RaceClient *runner);

const Racer *race_client_racer(const RaceClient *runner);

// Goes back to the spawn, and stands there.
void race_client_restart(RaceClient *runner);

// Runs until the lap's clock shows that time, or the lap is over.
void race_client_run_until(RaceClient *runner, Seconds lap_time);

// Runs to the finish, and waits for all that the server has to say.
void race_client_finish(RaceClient *runner);
