// Races through a real server and real sessions: lap updates, verification, records and ghosts.
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "tests/lab/random_input.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"
#include "tests/unit/store_network.h"

#include <stdio.h>
#include <string.h>

enum { REMEMBERED = 16 };

// What one client has received.
typedef struct {
    RandomInput random_input;
    Seconds restart_after;
    LapMessage finishes[REMEMBERED];
    int32_t updates[LAP_UPDATE_RECORD + 1], finish_count, replayed;
    LIST(uint8_t) received;
    Run *ghost;
} Racer;

// The time that a run replays to is the one that the server gave as it happened.
static void check_attempt(TestClient *client, Run *run) {
    Racer *racer = client->context;
    const bool finished = run_is_finished(run);
    const int32_t steps = run->steps;
    run_recompute(run, client->model->map, steps);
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

static void on_run_transfer(TestClient *client, const RunTransferMessage *transfer) {
    Racer *racer = client->context;
    for (int32_t i = 0; i < transfer->size; i++) {
        *LIST_ADD(racer->received) = transfer->data[i];
    }
    if (transfer->left > 0) {
        return;
    }
    Error error;
    Run *run =
        run_decompress((Bytes){racer->received.items, (size_t)racer->received.count}, &error);
    require(run != NULL);
    racer->received.count = 0;
    if (transfer->kind == RUN_TRANSFER_ATTEMPT) {
        check_attempt(client, run);
    } else if (transfer->kind == RUN_TRANSFER_GHOST) {
        run_destroy(racer->ghost);
        racer->ghost = run;
    } else {
        run_destroy(run);
    }
}

static void on_message(TestClient *client, const Message *message) {
    Racer *racer = client->context;
    if (message->kind == MESSAGE_RUN_TRANSFER) {
        on_run_transfer(client, &message->run_transfer);
    } else if (message->kind == MESSAGE_LAP) {
        Packet packet;
        message_encode(message, &packet);
        assert_between(packet.size, 1, 36);
        racer->updates[message->lap.update]++;
        if (message->lap.update == LAP_UPDATE_SPLIT && message->lap.split.waypoint == FINISH_LINE) {
            racer->finishes[racer->finish_count++ % REMEMBERED] = message->lap;
        }
    }
}

static void race_frame(TestClient *client) {
    Racer *racer = client->context;
    const Seconds now = client->network->now;
    InputLatch *latch = test_client_controls(client);
    random_input_play(&racer->random_input, latch, now);
    input_latch_set(latch, CONTROL_LEFT, false);
    input_latch_set(latch, CONTROL_RIGHT, true);
    const Lap *lap = &client->model->now->tees[test_client_player(client)].lap;
    if (lap->state != LAP_DONE && lap->clock < 12 * STEPS_PER_SECOND) {
        racer->restart_after = now + 0.15;
    } else if (now > racer->restart_after) {
        racer->restart_after = now + 1;
        session_say(client->session, 0, CHANNEL_ALL, "/kill");
    }
}

static TestClient *add_racer(TestNetwork *network, const char *name, LinkQuality quality,
                             Racer *racer) {
    TestClient *client = fixture_client(network, name, quality);
    client->context = racer;
    client->on_message = on_message;
    return client;
}

static void racer_release(Racer *racer) {
    free(racer->received.items);
    run_destroy(racer->ghost);
}

TEST(a_thousand_runs_over_a_poor_link_replay_to_the_nanosecond) {
    TestNetwork *network = fixture_network(fixture_race_map(), "race", 0, NULL);
    // Two share the main stage, two are a team, and the rest have a stage each.
    const char *const commands[] = {"/stage", "/stage", "/open", "/stage 1", "/open", "/open"};
    Racer racers[COUNT_OF(commands)] = {0};
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        racers[i].random_input.random.seed = (uint64_t)i + 1;
        test_client_say(add_racer(network, "Ada", (LinkQuality){0.15, 0.02, 0.05}, &racers[i]),
                        commands[i]);
    }
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        network->clients.items[i]->before_frame = race_frame;
        network->clients.items[i]->frames_per_second = 30;
    }
    const Seconds deadline = network->now + 1500;
    for (int32_t replayed = 0; replayed < 1000;) {
        require(network->now < deadline);
        test_network_run(network, 5);
        replayed = 0;
        for (int32_t i = 0; i < COUNT_OF(racers); i++) {
            replayed += racers[i].replayed;
        }
    }
    test_network_destroy(network);
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        assert_int_equal(racers[i].updates[LAP_UPDATE_REJECTED], 0);
        assert_between(racers[i].replayed, MAX(racers[i].finish_count - 1, 50),
                       racers[i].finish_count);
        racer_release(&racers[i]);
    }
}

// From the spawn to the finish, standing still on the way for that long.
static int64_t run_lap(TestClient *client, Seconds wait) {
    Racer *racer = client->context;
    test_client_say(client, "/kill");
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, true);
    test_network_run(client->network, 0.6);
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, wait == 0);
    test_network_run(client->network, wait);
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, true);
    test_network_run(client->network, 8);
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, false);
    assert_int_equal(racer->updates[LAP_UPDATE_VERIFIED], racer->finish_count);
    return racer->finishes[racer->finish_count - 1].split.time_ns;
}

TEST(records_outlast_the_server_and_come_back_as_ghosts) {
    const char *path = scratch_path("records.db");
    Store *store = NULL;
    TestNetwork *network = network_with_store(fixture_race_map(), path, &store);
    Racer racers[3] = {0};
    TestClient *ada = add_racer(network, "Ada'); DROP TABLE runs", CLEAN_LINK, &racers[0]);
    const int64_t slow = run_lap(ada, 2);
    // A record that is beaten before the store has answered is not announced.
    AWAIT(network, racers[0].updates[LAP_UPDATE_RECORD] == 1);
    const int64_t best = run_lap(ada, 0);
    assert_true(run_lap(ada, 3) > slow);
    AWAIT(network, racers[0].updates[LAP_UPDATE_RECORD] == 2);
    test_client_leave(ada);
    const int64_t second = run_lap(add_racer(network, "Bo", CLEAN_LINK, &racers[1]), 1);
    test_network_destroy(network);
    store_close(store);

    network = network_with_store(fixture_race_map(), path, &store);
    TestClient *cy = add_racer(network, "Cy", CLEAN_LINK, &racers[2]);
    test_client_say(cy, "/page leaderboard");
    AWAIT(network, cy->model->page.items.count > 0);
    const PageItem *rows = &cy->model->page.items.items[2];
    assert_string_equal(rows[0].cells[0], "1. Ada'); DROP TABLE runs");
    assert_string_equal(rows[0].cells[1], lap_time_text(best).text);
    assert_string_equal(rows[1].cells[1], lap_time_text(second).text);
    assert_int_equal(rows[2].kind, PAGE_BUTTON);
    test_client_command(cy, rows[1].command);
    AWAIT(network, racers[2].ghost != NULL);
    assert_int_equal(run_time_ns(racers[2].ghost), second);
    test_client_say(cy, "/ghost 1");
    AWAIT(network, run_time_ns(racers[2].ghost) == best);
    Error error;
    assert_true(run_verify(racers[2].ghost, cy->model->map, &error));

    Transcript transcript;
    transcript_follow(&transcript, cy);
    server_command(network->server, "tune gravity 900");
    test_client_say(cy, "/top");
    AWAIT(network, strstr(transcript.text, "No lap is on record") != NULL);
    test_network_destroy(network);
    store_close(store);
    for (int32_t i = 0; i < COUNT_OF(racers); i++) {
        racer_release(&racers[i]);
    }
}

TEST(a_lap_that_does_not_replay_is_rejected) {
    TestNetwork *network = fixture_network(fixture_race_map(), "race", 5, NULL);
    Racer racer = {0};
    TestClient *client = add_racer(network, "Ada", CLEAN_LINK, &racer);
    assert_int_equal(test_network_state(network)->player_ids.count, 1);
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, true);
    test_network_run(network, 0.8);
    fixture_place_tee(client, 55 * TILE_SIZE, 7 * TILE_SIZE);
    test_network_run(network, 2);
    assert_int_equal(racer.finish_count, 1);
    assert_int_equal(racer.updates[LAP_UPDATE_REJECTED], 1);
    assert_int_equal(racer.updates[LAP_UPDATE_VERIFIED], 0);
    test_network_destroy(network);
    racer_release(&racer);
}

TEST(new_tunings_or_a_new_map_end_an_attempt) {
    const char *const changes[] = {"tune gravity 900", "restart", "set mode dm"};
    for (int32_t i = 0; i < COUNT_OF(changes); i++) {
        TestNetwork *network = fixture_network(fixture_race_map(), "race", 0, NULL);
        Racer racer = {0};
        TestClient *client = add_racer(network, "Ada", CLEAN_LINK, &racer);
        input_latch_set(test_client_controls(client), CONTROL_RIGHT, true);
        test_network_run(network, 0.8);
        server_command(network->server, changes[i]);
        test_network_run(network, 1);
        assert_int_equal(racer.updates[LAP_UPDATE_START], 1);
        assert_int_equal(racer.updates[LAP_UPDATE_ABANDONED], 1);
        test_network_destroy(network);
        racer_release(&racer);
    }
}

TEST(a_lap_under_a_mod_with_rules_sets_no_record) {
    mod_fixture_build("boost", "\"mode\": \"race\"",
                      "void on_finish(int32_t player, int32_t ms) { hl_log(\"finished\"); }", NULL);
    TestNetwork *network = mod_fixture_network("\"mode\": \"race\", \"mod\": \"boost\"",
                                               fixture_race_map(), (ServerServices){0});
    Racer racer = {.random_input.random.seed = 1};
    add_racer(network, "Ada", CLEAN_LINK, &racer)->before_frame = race_frame;
    test_network_run(network, 30);
    assert_contains(take_log(), "mod boost: finished");
    assert_int_equal(racer.finish_count + racer.replayed + racer.updates[LAP_UPDATE_RECORD], 0);
    server_command(network->server, "mod boost off");
    test_network_run(network, 30);
    assert_true(racer.replayed > 0);
    test_network_destroy(network);
    racer_release(&racer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_runs_over_a_poor_link_replay_to_the_nanosecond),
        cmocka_unit_test(records_outlast_the_server_and_come_back_as_ghosts),
        cmocka_unit_test(a_lap_that_does_not_replay_is_rejected),
        cmocka_unit_test(new_tunings_or_a_new_map_end_an_attempt),
        cmocka_unit_test(a_lap_under_a_mod_with_rules_sets_no_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
