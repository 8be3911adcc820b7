// A test client with a race session, which can finish fixture_race_map.
#pragma once

#include "client/model/race/race_session.h"
#include "tests/lab/fixtures.h"

typedef struct {
    TestClient *client;
    RaceSession *race_session;
    GhostPrefs prefs;
    bool running;    // to the right
    bool moving_aim; // in every frame
    int32_t frames;
} RaceClient;

// Adds a client, and runs until it is playing. The run library is borrowed.
RaceClient *race_client_create(TestNetwork *network, const char *name, LinkQuality quality,
                               RunLibrary *library);
RaceClient *race_client_create_with(TestNetwork *network, SessionSetup setup, LinkQuality quality,
                                    RunLibrary *library);

// Also disconnects the client.
void race_client_destroy(RaceClient *racer_client);

const Racer *race_client_racer(const RaceClient *racer_client);

// Goes back to the spawn, and stands there.
void race_client_restart(RaceClient *racer_client);

// Runs until the lap's clock shows that time, or the lap is over.
void race_client_run_until(RaceClient *racer_client, Seconds lap_time);

// Runs to the finish, and waits for the server's verdict.
void race_client_finish(RaceClient *racer_client);
