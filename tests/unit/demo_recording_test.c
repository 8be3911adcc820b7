// Demos as real servers and sessions record them.
#include "shared/base/file_write.h"
#include "shared/replay/demo/demo_writer.h"
#include "tests/unit/demo_fixture.h"

#include <signal.h>
#include <sys/resource.h>

static TestClient *add_recording_client(DemoFixture *fixture, LinkQuality quality) {
    TestClient *client = test_network_add_client_with(fixture->network,
                                                      (SessionSetup){.join.profile.name = "Ada",
                                                                     .identity = identity_create(),
                                                                     .demos = fixture->demo_io},
                                                      0, quality);
    test_network_run(fixture->network, 1.5);
    return client;
}

TEST(a_servers_demo_has_every_tick_in_order_and_after_any_seek) {
    DemoFixture *fixture = demo_fixture_open("whole", true);
    test_network_run(fixture->network, 25);
    const int64_t kills = server_totals(fixture->network->server).kills;
    const Tick last = test_network_state(fixture->network)->step / STEPS_PER_TICK;
    demo_fixture_stop(fixture);

    Demo *demo = open_only(fixture->folder, DEMOS_SERVER);
    assert_string_equal(demo_label(demo)->mode, "dm");
    assert_false(demo_is_truncated(demo));
    const Summary summary = read_through(demo);
    assert_int_equal(summary.frames, last);
    assert_true(kills > 0);
    assert_int_equal(summary.events[EVENT_KILL], kills);

    State *state = NEW(State);
    demo_seek(demo, 0);
    do {
        check_whole_frame(demo, fixture, state);
    } while (demo_next(demo));
    Random random = {.seed = 1};
    for (int32_t i = 0; i < 50; i++) {
        const Tick tick = (Tick)random_int(&random, 10, (int32_t)last + 30);
        demo_seek(demo, tick);
        assert_int_equal(demo_frame(demo)->tick, MIN(tick, last));
        assert_true(demo_frame(demo)->present[PLAYERS - 1]);
        check_whole_frame(demo, fixture, state);
    }
    free(state);
    demo_close(demo);
    free(fixture);
}

TEST(a_client_on_a_poor_link_records_what_it_saw_and_its_own_aim) {
    DemoFixture *fixture = demo_fixture_open("client", false);
    TestClient *client = add_recording_client(fixture, POOR_LINK);
    const PlayerId own = test_client_player(client);
    input_latch_aim(test_client_controls(client), TURN / 8);
    test_network_run(fixture->network, 1);
    session_toggle_recording(client->session);
    test_network_run(fixture->network, 8);
    session_toggle_recording(client->session);
    test_network_run(fixture->network, 2);
    demo_fixture_stop(fixture);

    Demo *demo = open_only(fixture->folder, DEMOS_MANUAL);
    assert_int_equal(demo_label(demo)->player, own);
    assert_string_equal(demo_frame(demo)->profiles[own].name, "Ada");
    assert_near(demo_label(demo)->ticks * TICK_SECONDS, 8, 0.2);
    State *state = NEW(State);
    int32_t others_seen = 0;
    do {
        const ServerTick *actual = &fixture->server_ticks[demo_frame(demo)->tick];
        require(demo_state(demo, state));
        assert_int_equal(state->tees[own].input.aim, TURN / 8);
        assert_int_equal(state->tees[own].health, actual->tees[own].health);
        for (PlayerId id = 0; id < SLOTS; id++) {
            if (state->tees[id].state != TEE_ABSENT) {
                check_tee(&state->tees[id], &actual->tees[id]);
                others_seen += id != own;
            }
        }
    } while (demo_next(demo));
    assert_true(others_seen > 100);
    free(state);
    demo_close(demo);
    free(fixture);
}

TEST(only_public_chat_is_recorded) {
    for (int32_t by_server = 0; by_server < 2; by_server++) {
        DemoFixture *fixture =
            demo_fixture_open(by_server ? "chat-server" : "chat-client", by_server);
        TestClient *ada = add_recording_client(fixture, CLEAN_LINK);
        TestClient *bob = fixture_client(fixture->network, "Bob", CLEAN_LINK);
        session_record(ada->session, by_server ? RECORDING_OFF : RECORDING_BY_HAND);
        test_network_run(fixture->network, 0.2);
        test_client_say(bob, "for all to hear");
        session_say(bob->session, 0, CHANNEL_TEAM, "secret plan");
        session_whisper(bob->session, 0, test_client_player(ada), "secret word");
        session_say(ada->session, 0, CHANNEL_CONSOLE, "status");
        test_client_say(ada, "/stats");
        demo_fixture_stop(fixture);
        Demo *demo = open_only(fixture->folder, by_server ? DEMOS_SERVER : DEMOS_MANUAL);
        assert_string_equal(read_through(demo).chat,
                            by_server ? "Bob joined\nfor all to hear\n" : "for all to hear\n");
        demo_close(demo);
        free(fixture);
    }
}

TEST(tunings_are_those_of_the_moment_and_another_map_is_another_file) {
    DemoFixture *fixture = demo_fixture_open("changes", false);
    TestClient *client = add_recording_client(fixture, CLEAN_LINK);
    session_record(client->session, RECORDING_AUTOMATIC);
    test_network_run(fixture->network, 2);
    server_command(fixture->network->server, "set tune gravity=300");
    test_network_run(fixture->network, 6);
    server_replace_map(fixture->network->server, 0, fixture_hall_map(40));
    test_network_run(fixture->network, 3);
    demo_fixture_stop(fixture);

    const DemoPaths found = find_demos(fixture->folder, DEMOS_AUTOMATIC);
    assert_int_equal(found.count, 2);
    Demo *demos[] = {open_path(found.paths[0]), open_path(found.paths[1])};
    const int32_t hall = demo_map(demos[1])->width == 40;
    Demo *arena = demos[1 - hall];
    assert_int_equal(demo_map(demos[hall])->width, 40);
    assert_int_equal(demo_map(arena)->width, 64);
    assert_int_equal(demo_frame(demos[hall])->tunings.common.values[TUNING_gravity], 300000);
    demo_seek(arena, demo_last_tick(arena));
    assert_int_equal(demo_frame(arena)->tunings.common.values[TUNING_gravity], 300000);
    demo_seek(arena, 0);
    assert_int_equal(demo_frame(arena)->tunings.common.values[TUNING_gravity],
                     tuning_info(TUNING_gravity)->default_value);
    demo_close(demos[0]);
    demo_close(demos[1]);
    free(fixture);
}

TEST(each_match_on_a_server_is_a_file) {
    DemoFixture *fixture = demo_fixture_open("matches", true);
    server_command(fixture->network->server, "set tune results_time=1");
    server_command(fixture->network->server, "set score-limit 1");
    const Map *first = server_world(fixture->network->server)->map;
    for (int32_t i = 0; i < 60 && server_world(fixture->network->server)->map == first; i++) {
        test_network_run(fixture->network, 1);
    }
    test_network_run(fixture->network, 1);
    demo_fixture_stop(fixture);
    assert_int_equal(find_demos(fixture->folder, DEMOS_SERVER).count, 2);
    free(fixture);
}

TEST(a_server_makes_room_among_its_own_demos_only) {
    DemoFixture *fixture = demo_fixture_open("room", true);
    Error error;
    require(folder_create(scratch_path("room/demos/server"), &error));
    uint8_t *filler = NEW_ARRAY(uint8_t, 2 << 20);
    require(file_write(scratch_path("room/demos/server/2020-01-01_00-00-00_old.demo"), filler,
                       2 << 20, &error));
    require(file_write(scratch_path("room/demos/kept.demo"), filler, 2 << 20, &error));
    server_command(fixture->network->server, "set demo-space 1");
    test_network_run(fixture->network, 1);
    demo_fixture_stop(fixture);
    demo_close(open_only(fixture->folder, DEMOS_SERVER));
    assert_true(file_exists(scratch_path("room/demos/kept.demo")));
    free(filler);
    free(fixture);
}

TEST(a_full_disk_ends_the_recording_and_leaves_the_valid_part) {
    DemoFixture *fixture = demo_fixture_open("full", false);
    TestClient *client = add_recording_client(fixture, CLEAN_LINK);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, usual.rlim_max});
    session_toggle_recording(client->session);
    for (int32_t i = 0; i < 60 && client->model->recording != RECORDING_OFF; i++) {
        test_network_run(fixture->network, 1);
        demo_io_flush(fixture->demo_io);
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(client->model->recording, RECORDING_OFF);
    assert_int_equal(client->model->state, CONNECTION_PLAYING);
    demo_fixture_stop(fixture);
    Demo *demo = open_only(fixture->folder, DEMOS_MANUAL);
    assert_true(demo_is_truncated(demo));
    assert_true(read_through(demo).frames >= TICKS_PER_SECOND);
    demo_close(demo);
    free(fixture);
}

TEST(a_map_may_be_changed_as_soon_as_its_recording_has_ended) {
    Sandbox *scene = sandbox_create(fixture_hall_map(30), "dm", NULL, 1);
    sandbox_step(scene);
    sandbox_step(scene);
    const uint64_t hash = map_hash(scene->map);
    const Tunings tunings = tunings_default();
    DemoIo *demo_io = demo_io_create(scratch_path("changed"));
    DemoWriter *writer =
        demo_writer_create(demo_io, (DemoDestination){0}, &(DemoLabel){.map = "hall"}, scene->map,
                           demo_layout_native(&tunings));
    demo_writer_frame(writer, sandbox_state(scene), &scene->world.rules, &(IdSet){0});
    demo_writer_destroy(writer);
    scene->map->tiles[0] = TILE_DEATH;
    demo_io_destroy(demo_io);

    Demo *demo = open_only(scratch_path("changed"), DEMOS_MANUAL);
    assert_int_equal(map_hash(demo_map(demo)), hash);
    demo_close(demo);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_servers_demo_has_every_tick_in_order_and_after_any_seek),
        cmocka_unit_test(a_client_on_a_poor_link_records_what_it_saw_and_its_own_aim),
        cmocka_unit_test(only_public_chat_is_recorded),
        cmocka_unit_test(tunings_are_those_of_the_moment_and_another_map_is_another_file),
        cmocka_unit_test(each_match_on_a_server_is_a_file),
        cmocka_unit_test(a_server_makes_room_among_its_own_demos_only),
        cmocka_unit_test(a_full_disk_ends_the_recording_and_leaves_the_valid_part),
        cmocka_unit_test(a_map_may_be_changed_as_soon_as_its_recording_has_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
