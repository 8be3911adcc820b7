#include "tests/lab/race_client.h"

static void steer(TestClient *client) {
    RaceClient *racer_client = client->context;
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, racer_client->running);
    if (racer_client->moving_aim) {
        input_latch_aim(test_client_controls(client), angle_wrap(++racer_client->frames * 97));
    }
}

static void update_race(TestClient *client) {
    const RaceClient *racer_client = client->context;
    race_session_update(racer_client->race_session, client->network->now);
    race_session_move_ghosts(racer_client->race_session, 0);
}

static RaceClient *attach(TestClient *client, RunLibrary *library) {
    TestNetwork *network = client->network;
    RaceClient *racer_client = NEW(RaceClient);
    racer_client->prefs = prefs_default().ghosts;
    racer_client->client = client;
    racer_client->race_session = race_session_create(
        &(RaceSessionSetup){client->session, library, .prefs = &racer_client->prefs});
    client->context = racer_client;
    client->before_frame = steer;
    client->after_frame = update_race;
    test_network_run(network, 3);
    assert(race_client_racer(racer_client) != NULL);
    return racer_client;
}

RaceClient *race_client_create(TestNetwork *network, const char *name, LinkQuality quality,
                               RunLibrary *library) {
    return attach(test_network_add_client(network, name, "", quality), library);
}

RaceClient *race_client_create_with(TestNetwork *network, SessionSetup setup, LinkQuality quality,
                                    RunLibrary *library) {
    return attach(test_network_add_client_with(network, setup, 0, quality), library);
}

void race_client_destroy(RaceClient *racer_client) {
    race_session_destroy(racer_client->race_session);
    test_client_leave(racer_client->client);
    free(racer_client);
}

const Racer *race_client_racer(const RaceClient *racer_client) {
    return race_session_racer(racer_client->race_session, 0);
}

void race_client_restart(RaceClient *racer_client) {
    racer_client->running = false;
    session_say(racer_client->client->session, 0, CHANNEL_ALL, "/kill");
    test_network_run(racer_client->client->network, 2);
}

void race_client_run_until(RaceClient *racer_client, Seconds lap_time) {
    const LapTimer *timer = &race_client_racer(racer_client)->timer;
    TestNetwork *network = racer_client->client->network;
    racer_client->running = true;
    for (int32_t step = 0; timer->state != TIMER_RUNNING; step++) {
        assert(step < 10 * STEPS_PER_SECOND);
        test_network_run(network, STEP_SECONDS);
    }
    while (timer->state == TIMER_RUNNING && (double)timer->time_ns < lap_time * 1e9) {
        test_network_run(network, STEP_SECONDS);
    }
}

void race_client_finish(RaceClient *racer_client) {
    race_client_run_until(racer_client, MAX_LAP_NS / 1e9);
    racer_client->running = false;
    test_network_run(racer_client->client->network, 3);
}
