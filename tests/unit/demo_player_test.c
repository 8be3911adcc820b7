// Watching a demo: pausing, seeking, speed, interpolation and the camera.
#include "tests/unit/demo_fixture.h"

static void watch(DemoPlayer *demo_player, Seconds *now, Seconds duration) {
    for (int32_t i = 0; i < (int32_t)(duration * 50 + 0.5); i++) {
        *now += 0.02;
        demo_player_update(demo_player, *now);
    }
}

TEST(a_demo_of_three_seconds_pauses_seeks_and_changes_speed) {
    const Bytes bytes = record_bytes("short", 3);
    DemoPlayer *demo_player = play_bytes(bytes);
    const DemoPosition *playback = demo_player_position(demo_player);
    const Model *model = demo_player_model(demo_player);
    Seconds now = 0;
    watch(demo_player, &now, 1);
    assert_near(playback->position, 1, 1e-9);
    assert_int_equal(model->tees.count, PLAYERS);

    demo_player_pause(demo_player, true);
    watch(demo_player, &now, 1);
    assert_near(playback->position, 1, 1e-9);
    demo_player_seek(demo_player, 1000);
    watch(demo_player, &now, 0.1);
    assert_int_equal(model->now->step,
                     demo_last_tick(demo_player_demo(demo_player)) * STEPS_PER_TICK);
    demo_player_seek(demo_player, -5);
    watch(demo_player, &now, 0.1);
    assert_int_equal(model->now->step, STEPS_PER_TICK);

    demo_player_pause(demo_player, false);
    for (int32_t i = 0; i < 9; i++) {
        demo_player_change_speed(demo_player, -1);
    }
    watch(demo_player, &now, 2);
    assert_near(playback->position, 0.5, 1e-9);
    for (int32_t i = 0; i < 9; i++) {
        demo_player_change_speed(demo_player, 1);
    }
    watch(demo_player, &now, 0.2);
    assert_near(playback->position, 2.1, 1e-9);
    watch(demo_player, &now, 1);
    assert_true(playback->paused && playback->position == playback->length);
    demo_player_pause(demo_player, false);
    watch(demo_player, &now, 0.02);
    assert_true(!playback->paused && playback->position == 0);
    demo_player_destroy(demo_player);
    free(bytes.data);
}

static void count_event(void *context, const ModelEvent *model_event) {
    (void)model_event;
    (*(int32_t *)context)++;
}

TEST(tees_move_between_ticks_and_each_event_is_heard_once) {
    const Bytes bytes = record_bytes("smooth", 12);
    Error error;
    Demo *demo = demo_open_bytes(bytes.data, bytes.size, &error);
    require(demo != NULL);
    const int32_t jumps = read_through(demo).events[EVENT_JUMP];
    demo_close(demo);
    DemoPlayer *demo_player = play_bytes(bytes);
    int32_t heard = 0;
    const Listener listener = {.context = &heard};
    event_bus_subscribe(demo_player_bus(demo_player), &listener, SCOPE_ANY, EVENT_JUMP,
                        count_event);
    Seconds now = 0;
    watch(demo_player, &now, 13);
    assert_true(jumps > 0);
    assert_int_equal(heard, jumps);

    Vec2d positions[3];
    for (int32_t i = 0; i < 3; i++) {
        demo_player_seek(demo_player, 5 + i * TICK_SECONDS / 2);
        demo_player_update(demo_player, now);
        const VisibleTee *tee = model_tee(demo_player_model(demo_player), 0);
        require(tee != NULL);
        positions[i] = tee->position;
    }
    assert_true(vec2d_distance(positions[0], positions[2]) > 1);
    assert_near(vec2d_distance(positions[1], vec2d_lerp(positions[0], positions[2], 0.5)), 0,
                0.001);
    demo_player_destroy(demo_player);
    free(bytes.data);
}

TEST(a_hook_on_a_tee_ends_at_that_tee_as_in_play) {
    DemoFixture *fixture = demo_fixture_open("hook", true);
    server_command(fixture->network->server, "set bots 0");
    TestClient *holder = fixture_client(fixture->network, "Ada", CLEAN_LINK);
    TestClient *target = fixture_client(fixture->network, "Bo", CLEAN_LINK);
    fixture_place_tee(holder, 200, 21 * TILE_SIZE + 17);
    fixture_place_tee(target, 500, 21 * TILE_SIZE + 17);
    test_network_run(fixture->network, 0.5);
    input_latch_set(test_client_controls(holder), CONTROL_HOOK, true);
    test_network_run(fixture->network, 1);
    demo_fixture_stop(fixture);

    DemoPlayer *demo_player = demo_player_create(open_only(fixture->folder, DEMOS_SERVER));
    const Model *model = demo_player_model(demo_player);
    int32_t hooked = 0;
    for (int32_t frame = 0; frame < 500; frame++) {
        demo_player_update(demo_player, frame / 100.0);
        for (int32_t i = 0; i < model->tees.count; i++) {
            const VisibleTee *tee = &model->tees.items[i];
            if (tee->core.hook.state == HOOK_ON_TEE) {
                const VisibleTee *caught = model_tee(model, tee->core.hook.target);
                assert_near(caught != NULL ? vec2d_distance(tee->hook_tip, caught->position) : 0, 0,
                            0);
                hooked++;
            }
        }
    }
    assert_true(hooked > 50);
    demo_player_destroy(demo_player);
    free(fixture);
}

TEST(the_camera_follows_any_player_to_their_stage) {
    DemoFixture *fixture = demo_fixture_open("stages", true);
    TestClient *client = fixture_client(fixture->network, "Ada", CLEAN_LINK);
    const PlayerId ada = test_client_player(client);
    test_client_say(client, "/open");
    const StageId stage = test_network_state(fixture->network)->players[ada].stage;
    assert_int_not_equal(stage, MAIN_STAGE);
    test_network_run(fixture->network, 3);
    demo_fixture_stop(fixture);
    DemoPlayer *demo_player = demo_player_create(open_only(fixture->folder, DEMOS_SERVER));
    const Model *model = demo_player_model(demo_player);
    demo_player_seek(demo_player, 4);
    demo_player_update(demo_player, 0);
    IdSet followed = {0};
    for (int32_t i = 0; i < model->now->player_ids.count; i++) {
        demo_player_cycle_target(demo_player, 1);
        demo_player_update(demo_player, 0);
        const PlayerId id = model->seats[0].player;
        assert_false(id_set_has(&followed, id));
        id_set_add(&followed, id);
        assert_int_equal(model->now->players[id].stage, id == ada ? stage : MAIN_STAGE);
    }
    assert_true(id_set_has(&followed, ada));
    assert_string_equal(model_name(model, ada), "Ada");
    demo_player_destroy(demo_player);
    free(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_demo_of_three_seconds_pauses_seeks_and_changes_speed),
        cmocka_unit_test(tees_move_between_ticks_and_each_event_is_heard_once),
        cmocka_unit_test(a_hook_on_a_tee_ends_at_that_tee_as_in_play),
        cmocka_unit_test(the_camera_follows_any_player_to_their_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
