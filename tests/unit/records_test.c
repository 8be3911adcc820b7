// Races through a real server and real sessions: news, verdicts, records and ghosts.
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "lab/busy.h"
#include "replay/replay.h"
#include "replay/run_file.h"
#include "sim/mode.h"
#include "support/process.h"
#include "support/scene.h"
#include "support/transcript.h"

#include <stdio.h>
#include <string.h>

enum { REMEMBERED = 16 };

// What one guest has been told.
typedef struct {
    Busy hands;
    Seconds restart_after;
    LapMessage finishes[REMEMBERED];
    int32_t news[LAP_NEWS_RECORD + 1], finish_count, replayed;
    LIST(uint8_t) parcel;
    Run *ghost;
} Racer;

// The time that a run replays to is the one that the server gave as it happened.
static void check_attempt(Guest *guest, Run *run) {
    Racer *racer = guest->context;
    const bool finished = run_is_finished(run);
    const int32_t steps = run->steps;
    run_recompute(run, guest->model->map, steps);
    assert_int_equal(run->steps, steps);
    assert_int_equal(run_is_finished(run), finished);
    for (int32_t i = 0; finished && i < REMEMBERED; i++) {
        if (run_ids_equal(racer->finishes[i].id, run->id)) {
            assert_int_equal(run_time_ns(run), racer->finishes[i].split.time_ns);
            assert_int_equal(run->splits[run->split_count - 1].keys, racer->finishes[i].split.keys);
            racer->replayed++;
        }
    }
    run_destroy(run);
}

static void take_parcel(Guest *guest, const ParcelMessage *parcel) {
    Racer *racer = guest->context;
    for (int32_t i = 0; i < parcel->size; i++) {
        *LIST_ADD(racer->parcel) = parcel->data[i];
    }
    if (parcel->left > 0) {
        return;
    }
    Error error;
    Run *run = run_decompress((Bytes){racer->parcel.items, (size_t)racer->parcel.count}, &error);
    require(run != NULL);
    racer->parcel.count = 0;
    if (parcel->kind == PARCEL_ATTEMPT) {
        check_attempt(guest, run);
    } else if (parcel->kind == PARCEL_GHOST) {
        run_destroy(racer->ghost);
        racer->ghost = run;
    } else {
        run_destroy(run);
    }
}

static void overhear(Guest *guest, const Message *message) {
    Racer *racer = guest->context;
    if (message->kind == MESSAGE_PARCEL) {
        take_parcel(guest, &message->parcel);
    } else if (message->kind == MESSAGE_LAP) {
        Packet packet;
        message_encode(message, &packet);
        assert_between(packet.size, 1, 36);
        racer->news[message->lap.news]++;
        if (message->lap.news == LAP_NEWS_SPLIT && message->lap.split.waypoint == FINISH_LINE) {
            racer->finishes[racer->finish_count++ % REMEMBERED] = message->lap;
        }
    }
}

static void race_on(Guest *guest) {
    Racer *racer = guest->context;
    const Seconds now = guest->party->now;
    Controls *controls = guest_controls(guest);
    busy_play(&racer->hands, controls, now);
    controls_set(controls, CONTROL_LEFT, false);
    controls_set(controls, CONTROL_RIGHT, true);
    const Lap *lap = &guest->model->now->tees[guest_player(guest)].lap;
    if (lap->state != LAP_DONE && lap->clock < 12 * STEPS_PER_SECOND) {
        racer->restart_after = now + 0.15;
    } else if (now > racer->restart_after) {
        racer->restart_after = now + 1;
        session_say(guest->session, 0, CHANNEL_ALL, "/kill");
    }
}

static Guest *enter(Party *party, const char *name, LinkQuality quality, Racer *racer) {
    Guest *guest = ground_guest(party, name, quality);
    guest->context = racer;
    guest->overhear = overhear;
    return guest;
}

static void racer_release(Racer *racer) {
    free(racer->parcel.items);
    run_destroy(racer->ghost);
}

TEST(a_thousand_runs_over_a_poor_link_replay_to_the_nanosecond) {
    Party *party = ground_party(ground_course(), "race", 0, NULL);
    // Two share the main stage, two are a team, and the rest have a stage each.
    const char *const wishes[] = {"/stage", "/stage", "/open", "/stage 1", "/open", "/open"};
    Racer racers[COUNT_OF(wishes)] = {0};
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        racers[i].hands.random.seed = (uint64_t)i + 1;
        guest_say(enter(party, "Ada", (LinkQuality){0.15, 0.02, 0.05}, &racers[i]), wishes[i]);
    }
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        party->guests.items[i]->before_frame = race_on;
        party->guests.items[i]->frames_per_second = 30;
    }
    const Seconds deadline = party->now + 1500;
    for (int32_t replayed = 0; replayed < 1000;) {
        require(party->now < deadline);
        party_run(party, 5);
        replayed = 0;
        for (int32_t i = 0; i < COUNT_OF(racers); i++) {
            replayed += racers[i].replayed;
        }
    }
    party_destroy(party);
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        assert_int_equal(racers[i].news[LAP_NEWS_REJECTED], 0);
        assert_between(racers[i].replayed, MAX(racers[i].finish_count - 1, 50),
                       racers[i].finish_count);
        racer_release(&racers[i]);
    }
}

static Party *party_with_store(const char *path, Store **store) {
    ServerServices services = {0};
    Error error;
    *store = services.store = store_open(path, 0, &services.grants, &services.sanctions, &error);
    require(*store != NULL);
    ServerConfig config = config_default();
    config.mode = mode_named("race")->id;
    log_set_level(LOG_ERROR);
    return party_create(&config, &(Rotation){.maps = {ground_course()}, .count = 1}, services);
}

// The store answers from a thread of its own, in real time.
#define AWAIT(party, condition)                                                                    \
    for (int32_t tries = 0; !(condition); tries++) {                                               \
        require(tries < 5000);                                                                     \
        party_run(party, 0.02);                                                                    \
        clock_sleep_until(clock_now() + 0.002);                                                    \
    }

// From the spawn to the finish, standing still on the way for that long.
static int64_t run_lap(Guest *guest, Seconds dawdle) {
    Racer *racer = guest->context;
    guest_say(guest, "/kill");
    controls_set(guest_controls(guest), CONTROL_RIGHT, true);
    party_run(guest->party, 0.6);
    controls_set(guest_controls(guest), CONTROL_RIGHT, dawdle == 0);
    party_run(guest->party, dawdle);
    controls_set(guest_controls(guest), CONTROL_RIGHT, true);
    party_run(guest->party, 8);
    controls_set(guest_controls(guest), CONTROL_RIGHT, false);
    assert_int_equal(racer->news[LAP_NEWS_VERIFIED], racer->finish_count);
    return racer->finishes[racer->finish_count - 1].split.time_ns;
}

TEST(records_outlast_the_server_and_come_back_as_ghosts) {
    const char *path = scratch_path("records.db");
    Store *store = NULL;
    Party *party = party_with_store(path, &store);
    Racer racers[3] = {0};
    Guest *ada = enter(party, "Ada'); DROP TABLE runs", CLEAN_LINK, &racers[0]);
    const int64_t slow = run_lap(ada, 2);
    const int64_t best = run_lap(ada, 0);
    assert_true(run_lap(ada, 3) > slow);
    AWAIT(party, racers[0].news[LAP_NEWS_RECORD] == 2);
    party_leave(ada);
    const int64_t second = run_lap(enter(party, "Bo", CLEAN_LINK, &racers[1]), 1);
    party_destroy(party);
    store_close(store);

    party = party_with_store(path, &store);
    Guest *cy = enter(party, "Cy", CLEAN_LINK, &racers[2]);
    guest_say(cy, "/page leaderboard");
    AWAIT(party, cy->model->page.items.count > 0);
    const PageItem *rows = &cy->model->page.items.items[2];
    assert_string_equal(rows[0].cells[0], "1. Ada'); DROP TABLE runs");
    assert_string_equal(rows[0].cells[1], lap_time_text(best).text);
    assert_string_equal(rows[1].cells[1], lap_time_text(second).text);
    assert_int_equal(rows[2].kind, PAGE_BUTTON);
    guest_say(cy, rows[1].command);
    AWAIT(party, racers[2].ghost != NULL);
    assert_int_equal(run_time_ns(racers[2].ghost), second);
    guest_say(cy, "/ghost 1");
    AWAIT(party, run_time_ns(racers[2].ghost) == best);
    Error error;
    assert_true(run_verify(racers[2].ghost, cy->model->map, &error));

    Transcript transcript;
    transcript_follow(&transcript, cy);
    server_command(party->server, "tune gravity 900");
    guest_say(cy, "/top");
    AWAIT(party, strstr(transcript.text, "No lap is on record") != NULL);
    party_destroy(party);
    store_close(store);
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        racer_release(&racers[i]);
    }
}

TEST(a_lap_that_does_not_replay_is_rejected) {
    Party *party = ground_party(ground_course(), "race", 5, NULL);
    Racer racer = {0};
    Guest *guest = enter(party, "Ada", CLEAN_LINK, &racer);
    assert_int_equal(party_state(party)->player_ids.count, 1);
    controls_set(guest_controls(guest), CONTROL_RIGHT, true);
    party_run(party, 0.8);
    ground_place(guest, 55 * TILE_SIZE, 7 * TILE_SIZE);
    party_run(party, 2);
    assert_int_equal(racer.finish_count, 1);
    assert_int_equal(racer.news[LAP_NEWS_REJECTED], 1);
    assert_int_equal(racer.news[LAP_NEWS_VERIFIED], 0);
    party_destroy(party);
    racer_release(&racer);
}

TEST(new_tunings_or_a_new_map_end_an_attempt) {
    const char *const changes[] = {"tune gravity 900", "restart", "set mode dm"};
    for (int32_t i = 0; i < COUNT_OF(changes); i++) {
        Party *party = ground_party(ground_course(), "race", 0, NULL);
        Racer racer = {0};
        Guest *guest = enter(party, "Ada", CLEAN_LINK, &racer);
        controls_set(guest_controls(guest), CONTROL_RIGHT, true);
        party_run(party, 0.8);
        server_command(party->server, changes[i]);
        party_run(party, 1);
        assert_int_equal(racer.news[LAP_NEWS_START], 1);
        assert_int_equal(racer.news[LAP_NEWS_ABANDONED], 1);
        party_destroy(party);
        racer_release(&racer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_runs_over_a_poor_link_replay_to_the_nanosecond),
        cmocka_unit_test(records_outlast_the_server_and_come_back_as_ghosts),
        cmocka_unit_test(a_lap_that_does_not_replay_is_rejected),
        cmocka_unit_test(new_tunings_or_a_new_map_end_an_attempt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
