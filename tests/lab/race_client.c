#include "tests/lab/race_client.h"

static void steer(TestClient *client) {
    RaceClient *runner = client->context;
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, runner->running);
    if (runner->moving_aim) {
        input_latch_aim(test_client_controls(client), angle_wrap(++runner->frames * 97));
    }
}

static void keep_time(TestClient *client) {
    const RaceClient *runner = client->context;
    race_session_update(runner->race_session, client->network->now);
    race_session_move_ghosts(runner->race_session, 0);
}

RaceClient *race_client_create(TestNetwork *network, const char *name, LinkQuality quality,
                               RunLibrary *library) {
    RaceClient *runner = NEW(RaceClient);
    runner->prefs = prefs_default().ghosts;
    TestClient *client = runner->client = test_network_add_client(network, name, "", quality);
    runner->race_session =
        race_session_create(&(RaceSessionSetup){client->session, library, .prefs = &runner->prefs});
    client->context = runner;
    client->before_frame = steer;
    client->after_frame = keep_time;
    test_network_run(network, 3);
    assert(race_client_racer(runner) != NULL);
    return runner;
}

void race_client_destroy(RaceClient *runner) {
    race_session_destroy(runner->race_session);
    test_client_leave(runner->client);
    free(runner);
}

const Racer *race_client_racer(const RaceClient *runner) {
    return race_session_racer(runner->race_session, 0);
}

void race_client_restart(RaceClient *runner) {
    runner->running = false;
    session_say(runner->client->session, 0, CHANNEL_ALL, "/kill");
    test_network_run(runner->client->network, 2);
}

void race_client_run_until(RaceClient *runner, Seconds lap_time) {
    const LapTimer *timer = &race_client_racer(runner)->timer;
    TestNetwork *network = runner->client->network;
    runner->running = true;
    for (int32_t step = 0; timer->state != TIMER_RUNNING; step++) {
        assert(step < 10 * STEPS_PER_SECOND);
        test_network_run(network, STEP_SECONDS);
    }
    while (timer->state == TIMER_RUNNING && (double)timer->time_ns < lap_time * 1e9) {
        test_network_run(network, STEP_SECONDS);
    }
}

void race_client_finish(RaceClient *runner) {
    race_client_run_until(runner, 600);
    runner->running = false;
    test_network_run(runner->client->network, 3);
}
