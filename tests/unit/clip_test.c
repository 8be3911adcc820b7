// Clips of the last 30 seconds, as real sessions save them.
#include "shared/base/file_write.h"
#include "tests/unit/demo_fixture.h"

static TestClient *add_client(DemoFixture *fixture, LinkQuality quality) {
    TestClient *client = test_network_add_client_with(fixture->network,
                                                      (SessionSetup){.join.profile.name = "Ada",
                                                                     .identity = identity_create(),
                                                                     .demos = fixture->demo_io},
                                                      0, quality);
    client->frames_per_second = 30;
    return client;
}

static SavedClip save(TestClient *client) {
    Error error;
    SavedClip saved;
    require(clip_recorder_save(session_clips(client->session), &error));
    clip_recorder_update(session_clips(client->session));
    require(clip_recorder_take_saved(session_clips(client->session), &saved));
    return saved;
}

static void run_command(const DemoFixture *fixture, const char *command, Seconds then) {
    server_command(fixture->network->server, command);
    test_network_run(fixture->network, then);
}

TEST(a_clip_is_the_last_30_seconds_with_the_names_and_tunings_of_its_start) {
    DemoFixture *fixture = demo_fixture_open("last", false);
    server_command(fixture->network->server, "set score-limit 999");
    TestClient *ada = add_client(fixture, CLEAN_LINK);
    TestClient *gone = fixture_client(fixture->network, "Gone", CLEAN_LINK);
    test_client_say(gone, "too early");
    test_client_leave(gone);
    run_command(fixture, "set tune gravity=300", 4);
    test_client_say(ada, "just too early");
    test_network_run(fixture->network, 2);

    const Seconds renamed_at = fixture->network->now;
    session_set_seat(ada->session, 0, &(Profile){.name = "Adele"});
    TestClient *bob = fixture_client(fixture->network, "Bob", CLEAN_LINK);
    session_toggle_recording(ada->session);
    test_client_say(bob, "for all to hear");
    session_say(bob->session, 0, CHANNEL_TEAM, "secret plan");
    session_whisper(bob->session, 0, test_client_player(ada), "secret word");
    test_client_say(ada, "/stats");
    test_client_leave(bob);
    run_command(fixture, "set tune gravity=500", 29 - (fixture->network->now - renamed_at));
    assert_int_equal(save(ada).files, 1);
    const PlayerId own = test_client_player(ada);
    const Tick last = test_network_state(fixture->network)->step / STEPS_PER_TICK;
    test_network_run(fixture->network, 1);
    demo_fixture_stop(fixture);

    Demo *clip = open_only(fixture->folder, DEMOS_CLIPS);
    const DemoFrame *frame = demo_frame(clip);
    assert_int_equal(demo_label(clip)->ticks, CLIP_TICKS);
    assert_between(last - demo_last_tick(clip), 0, 3);
    assert_int_equal(demo_label(clip)->player, own);
    assert_string_equal(frame->profiles[own].name, "Ada");
    assert_int_equal(frame->tunings.common.values[TUNING_gravity], 300000);
    assert_string_equal(read_through(clip).chat, "for all to hear\n");
    assert_string_equal(frame->profiles[own].name, "Adele");
    assert_int_equal(frame->tunings.common.values[TUNING_gravity], 500000);
    int32_t deaths = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        assert_string_not_equal(frame->profiles[id].name, "Gone");
        deaths += frame->counters[id].deaths;
    }
    assert_true(deaths > 0);
    demo_close(clip);

    Demo *recording = open_only(fixture->folder, DEMOS_MANUAL);
    assert_false(demo_is_truncated(recording));
    assert_true(demo_last_tick(recording) > last);
    demo_close(recording);
    free(fixture);
}

TEST(a_short_match_on_a_poor_link_is_saved_whole_with_both_seats) {
    DemoFixture *fixture = demo_fixture_open("short", false);
    TestClient *client = add_client(fixture, POOR_LINK);
    Error error;
    assert_false(clip_recorder_save(session_clips(client->session), &error));
    assert_contains(error.text, "nothing to save");
    test_network_run(fixture->network, 2);
    session_set_seat(client->session, 1, &(Profile){.name = "Guest"});
    test_network_run(fixture->network, 5);
    const PlayerId seats[] = {test_client_player(client), client->model->seats[1].player};
    const SavedClip saved = save(client);
    assert_between(saved.length, 5.5, 7);
    demo_fixture_stop(fixture);

    Demo *clip = open_only(fixture->folder, DEMOS_CLIPS);
    assert_near(demo_label(clip)->ticks * TICK_SECONDS, saved.length, 1e-9);
    State *state = NEW(State);
    do {
        require(demo_state(clip, state));
        for (PlayerId id = 0; id < SLOTS; id++) {
            if (state->tees[id].state != TEE_ABSENT) {
                check_tee(&state->tees[id],
                          &fixture->server_ticks[demo_frame(clip)->tick].tees[id]);
            }
        }
    } while (demo_next(clip));
    const IdSet owned = demo_owned_tees(clip);
    assert_true(id_set_has(&owned, seats[0]) && id_set_has(&owned, seats[1]));
    free(state);
    demo_close(clip);
    free(fixture);
}

TEST(across_a_change_of_map_it_is_one_clip_for_each_until_the_old_one_is_too_long_ago) {
    DemoFixture *fixture = demo_fixture_open("maps", false);
    run_command(fixture, "set bots 0", 0);
    TestClient *client = add_client(fixture, CLEAN_LINK);
    test_network_run(fixture->network, 12);
    server_replace_map(fixture->network->server, 0, fixture_hall_map(40));
    test_network_run(fixture->network, 22);
    assert_int_equal(save(client).files, 2);
    const DemoPaths found = find_demos(fixture->folder, DEMOS_CLIPS);
    Demo *earlier = open_path(found.paths[0]);
    Demo *later = open_path(found.paths[1]);
    assert_int_equal(demo_map(earlier)->width, 64);
    assert_int_equal(demo_map(later)->width, 40);
    assert_int_equal(demo_label(earlier)->ticks + demo_label(later)->ticks, CLIP_TICKS);
    demo_close(earlier);
    demo_close(later);

    test_network_run(fixture->network, 9);
    assert_int_equal(save(client).files, 1);
    assert_int_equal(find_demos(fixture->folder, DEMOS_CLIPS).count, 3);
    demo_fixture_stop(fixture);
    free(fixture);
}

TEST(time_in_a_pause_is_left_out) {
    DemoFixture *fixture = demo_fixture_open("paused", false);
    TestClient *client = add_client(fixture, CLEAN_LINK);
    test_network_run(fixture->network, 4);
    run_command(fixture, "pause-match", 40);
    require(client->model->now->pause.state == PAUSE_STOPPED);
    assert_between(save(client).length, 3.5, 4.5);
    demo_fixture_stop(fixture);
    Demo *clip = open_only(fixture->folder, DEMOS_CLIPS);
    assert_int_equal(read_through(clip).frames, demo_label(clip)->ticks + 1);
    demo_close(clip);
    free(fixture);
}

static void flood_with_chat(TestClient *client) {
    ReceivedMessage received = {.message = {MESSAGE_CHAT, .chat = {1, CHANNEL_ALL, .to = NOBODY}}};
    memset(received.message.chat.text, 'x', CHAT_SIZE - 1);
    for (int32_t i = 0; i < 100; i++) {
        session_receive(client->session, &received);
    }
}

TEST(a_flood_of_chat_neither_fills_the_memory_nor_shortens_the_clip) {
    DemoFixture *fixture = demo_fixture_open("flood", false);
    run_command(fixture, "set bots 0", 0);
    TestClient *client = add_client(fixture, CLEAN_LINK);
    client->before_frame = flood_with_chat;
    test_network_run(fixture->network, 42);
    const ClipBuffer *buffer = clip_recorder_buffer(session_clips(client->session));
    const double kept_ticks = CLIP_TICKS + 5 * TICKS_PER_SECOND;
    assert_between((double)clip_buffer_bytes(buffer), CLIP_TICKS * CLIP_NOTE_BYTES_PER_TICK,
                   1.1 * kept_ticks * CLIP_NOTE_BYTES_PER_TICK);
    assert_int_equal(clip_buffer_ticks(buffer), CLIP_TICKS);
    demo_fixture_stop(fixture);
    free(fixture);
}

TEST(frames_that_are_too_large_shorten_the_clip_and_stay_within_the_limit) {
    Sandbox *scene = sandbox_create(fixture_hall_map(30), "dm", NULL, 1);
    sandbox_step(scene);
    State *state = NEW(State);
    *state = *sandbox_state(scene);
    ClipBuffer *buffer =
        clip_buffer_create(&(DemoHead){.tunings = tunings_default(), .map = scene->map});
    Events *events = NEW(Events);
    while (events->count < MAX_EVENTS) {
        events_add(events, 0, MAIN_STAGE,
                   (Event){EVENT_BEAM, .at = {1 << 28, 1 << 28}, .from = {1 << 28, 1 << 28}});
    }
    for (Tick tick = 1; tick < CLIP_TICKS / 2; tick++) {
        state->step = tick * STEPS_PER_TICK;
        clip_buffer_add_events(buffer, events->items, events->count);
        clip_buffer_add_frame(buffer, state, &scene->world.rules, &(IdSet){0});
        assert_true(clip_buffer_bytes(buffer) <= CLIP_MAX_BYTES);
    }
    assert_between(clip_buffer_ticks(buffer), 100, 400);
    clip_buffer_destroy(buffer);
    free(events);
    free(state);
    sandbox_destroy(scene);
}

TEST(a_clip_that_cannot_be_written_raises_an_alert) {
    DemoFixture *fixture = demo_fixture_open("blocked", false);
    Error error;
    require(folder_create(scratch_path("blocked/demos"), &error));
    require(file_write(scratch_path("blocked/demos/clips"), "", 0, &error));
    TestClient *client = add_client(fixture, CLEAN_LINK);
    test_network_run(fixture->network, 2);
    require(clip_recorder_save(session_clips(client->session), &error));
    test_network_run(fixture->network, 0.1);
    assert_false(clip_recorder_take_saved(session_clips(client->session), &(SavedClip){0}));
    require(log_take_alert(&error));
    assert_contains(error.text, "The clip was not saved: ");
    demo_fixture_stop(fixture);
    free(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_is_the_last_30_seconds_with_the_names_and_tunings_of_its_start),
        cmocka_unit_test(a_short_match_on_a_poor_link_is_saved_whole_with_both_seats),
        cmocka_unit_test(
            across_a_change_of_map_it_is_one_clip_for_each_until_the_old_one_is_too_long_ago),
        cmocka_unit_test(time_in_a_pause_is_left_out),
        cmocka_unit_test(a_flood_of_chat_neither_fills_the_memory_nor_shortens_the_clip),
        cmocka_unit_test(frames_that_are_too_large_shorten_the_clip_and_stay_within_the_limit),
        cmocka_unit_test(a_clip_that_cannot_be_written_raises_an_alert),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
