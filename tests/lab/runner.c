#include "lab/runner.h"

static void steer(Guest *guest) {
    Runner *runner = guest->context;
    controls_set(guest_controls(guest), CONTROL_RIGHT, runner->running);
    if (runner->fidgeting) {
        controls_aim(guest_controls(guest), angle_wrap(++runner->frames * 97));
    }
}

static void keep_time(Guest *guest) {
    const Runner *runner = guest->context;
    racing_update(runner->racing, guest->party->now);
    racing_move_ghosts(runner->racing, 0);
}

Runner *runner_invite(Party *party, const char *name, LinkQuality quality, Logbook *logbook) {
    Runner *runner = NEW(Runner);
    runner->prefs = prefs_default().ghosts;
    Guest *guest = runner->guest = party_invite(party, name, "", quality);
    runner->racing =
        racing_create(&(RacingSetup){guest->session, logbook, .prefs = &runner->prefs});
    guest->context = runner;
    guest->before_frame = steer;
    guest->after_frame = keep_time;
    party_run(party, 3);
    assert(runner_racer(runner) != NULL);
    return runner;
}

void runner_destroy(Runner *runner) {
    racing_destroy(runner->racing);
    party_leave(runner->guest);
    free(runner);
}

const Racer *runner_racer(const Runner *runner) {
    return racing_racer(runner->racing, 0);
}

void runner_restart(Runner *runner) {
    runner->running = false;
    session_say(runner->guest->session, 0, CHANNEL_ALL, "/kill");
    party_run(runner->guest->party, 2);
}

void runner_run_until(Runner *runner, Seconds lap_time) {
    const Stopwatch *watch = &runner_racer(runner)->watch;
    Party *party = runner->guest->party;
    runner->running = true;
    for (int32_t step = 0; watch->state != WATCH_RUNNING; step++) {
        assert(step < 10 * STEPS_PER_SECOND);
        party_run(party, STEP_SECONDS);
    }
    while (watch->state == WATCH_RUNNING && (double)watch->time_ns < lap_time * 1e9) {
        party_run(party, STEP_SECONDS);
    }
}

void runner_finish(Runner *runner) {
    runner_run_until(runner, 600);
    runner->running = false;
    party_run(runner->guest->party, 3);
}
