// Pads, and several players at one screen.
#include "tests/unit/client/match_fixture.h"

static Player *player_at(const MatchFixture *fixture, int32_t seat) {
    return &test_network_state(fixture->network)->players[fixture->model->seats[seat].player];
}

TEST(two_pads_play_split_screen_and_unplugging_one_loses_nothing) {
    MatchFixture *fixture = match_fixture_open(1);
    SDL_Joystick *first = pad_plug(fixture);
    SDL_Joystick *second = pad_plug(fixture);
    pad_tap(fixture, first, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(local_match_player_count(fixture->match), 1);
    pad_tap(fixture, second, SDL_CONTROLLER_BUTTON_START);
    assert_int_equal(local_match_player_count(fixture->match), 2);
    assert_false(fixture->asked_for_menu);
    test_network_run(fixture->network, 4);

    pad_axis(first, SDL_CONTROLLER_AXIS_LEFTX, 1);
    pad_axis(second, SDL_CONTROLLER_AXIS_LEFTX, -1);
    pad_axis(second, SDL_CONTROLLER_AXIS_RIGHTY, -1);
    pad_axis(second, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    fixture_settle(fixture);
    const Input held = fixture_tee(fixture, 1)->input;
    assert_true(fixture_tee(fixture, 0)->input.move == 1 &&
                !fixture_tee(fixture, 0)->input.hook.held);
    assert_true(held.move == -1 && held.hook.held);
    Vec2 cameras[MAX_SEATS];
    assert_int_equal(local_match_listeners(fixture->match, cameras), 2);
    for (int32_t seat = 0; seat < 2; seat++) {
        assert_near(cameras[seat].x, vec2d_from_position(fixture_tee(fixture, seat)->position).x,
                    60);
    }

    const PlayerId id = fixture->model->seats[1].player;
    const uint8_t life = fixture_tee(fixture, 1)->life;
    player_at(fixture, 1)->score = 7;
    pad_unplug(fixture, second);
    const Input released = input_released(held);
    assert_true(input_same_keys(&fixture_tee(fixture, 1)->input, &released));
    assert_int_equal(fixture_tee(fixture, 0)->input.move, 1);
    assert_int_equal(fixture->match->players.items[1].pad_state, PAD_LOST);
    test_network_run(fixture->network, 5);

    second = pad_plug(fixture);
    assert_int_equal(fixture->match->players.items[1].pad_state, PAD_OK);
    pad_axis(second, SDL_CONTROLLER_AXIS_LEFTX, 1);
    fixture_settle(fixture);
    assert_int_equal(fixture->model->seats[1].player, id);
    assert_int_equal(fixture_tee(fixture, 1)->input.move, 1);
    assert_int_equal(fixture_tee(fixture, 1)->life, life);
    assert_int_equal(player_at(fixture, 1)->score, 7);
    assert_near(fixture_aim_degrees(fixture, 1), -90, 1);
    pad_unplug(fixture, first);
    pad_unplug(fixture, second);
    match_fixture_close(fixture);
}

TEST(a_resting_stick_does_nothing_and_the_aim_keeps_its_last_direction) {
    MatchFixture *fixture = match_fixture_open(1);
    SDL_Joystick *pad = pad_plug(fixture);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -0.7F);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 0.7F);
    fixture_settle(fixture);
    assert_near(fixture_aim_degrees(fixture, 0), 135, 1);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0.2F);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -0.1F);
    pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.25F);
    fixture_settle(fixture);
    assert_near(fixture_aim_degrees(fixture, 0), 135, 1);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, 0);

    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_START);
    assert_true(fixture->asked_for_menu);
    pad_unplug(fixture, pad);
    match_fixture_close(fixture);
}

TEST(a_pad_joins_beside_the_keyboard_and_its_player_can_be_dropped) {
    MatchFixture *fixture = match_fixture_open(1);
    tap_key(SDL_SCANCODE_SPACE);
    SDL_Joystick *pad = pad_plug(fixture);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_X);
    assert_int_equal(local_match_player_count(fixture->match), 1);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_A);
    assert_string_equal(model_name(fixture->model, fixture->model->seats[1].player), "Ada 2");

    tap_key(SDL_SCANCODE_T);
    pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, -1);
    test_network_run(fixture->network, 4);
    assert_true(fixture->match->router.chat.open);
    assert_int_equal(fixture_tee(fixture, 1)->input.move, -1);

    local_match_drop_last_player(fixture->match);
    fixture_settle(fixture);
    assert_int_equal(test_network_state(fixture->network)->player_ids.count, 1);
    assert_near(local_match_camera(fixture->match)->viewport.width, 1280, 0);
    pad_unplug(fixture, pad);
    match_fixture_close(fixture);
}

TEST(a_player_who_was_benched_for_idling_jumps_back_in_with_their_score) {
    MatchFixture *fixture = match_fixture_open(2);
    player_at(fixture, 1)->score = 7;
    player_at(fixture, 1)->idle = fixture->model->rules->bench_time;
    SDL_Joystick *pad = pad_plug(fixture);
    assert_int_equal(player_at(fixture, 1)->team, TEAM_SPECTATORS);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_A); // assigns the pad
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(player_at(fixture, 1)->team, TEAM_NONE);
    assert_int_equal(player_at(fixture, 1)->score, 7);
    pad_unplug(fixture, pad);
    match_fixture_close(fixture);
}

TEST(four_views_stay_within_their_own_quarters) {
    MatchFixture *fixture =
        match_fixture_open_on(test_display_open(324, 184),
                              fixture_network(fixture_hall_map(60), "dm", 0, NULL), "Ada", 4);
    assert_int_equal(test_network_state(fixture->network)->player_ids.count, 4);
    Image image = fixture_draw(fixture);
    assert_int_equal(count_colour(&image, colour_rgb(0)), 4 * 324 + 4 * 184 - 4 * 4);
    image_release(&image);
    match_fixture_close(fixture);
}

TEST(an_ultrawide_screen_can_show_only_its_middle) {
    const Rect screen = {0, 0, 3440, 1440};
    assert_near(split_screen_layout(screen, 1, false).viewports[0].width, 3440, 0);
    const Rect narrow = split_screen_layout(screen, 1, true).viewports[0];
    assert_near(narrow.width, 2560, 0);
    assert_near(narrow.x, 440, 0);
    assert_near(split_screen_layout((Rect){0, 0, 800, 600}, 1, true).viewports[0].width, 800, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_pads_play_split_screen_and_unplugging_one_loses_nothing),
        cmocka_unit_test(a_resting_stick_does_nothing_and_the_aim_keeps_its_last_direction),
        cmocka_unit_test(a_pad_joins_beside_the_keyboard_and_its_player_can_be_dropped),
        cmocka_unit_test(a_player_who_was_benched_for_idling_jumps_back_in_with_their_score),
        cmocka_unit_test(four_views_stay_within_their_own_quarters),
        cmocka_unit_test(an_ultrawide_screen_can_show_only_its_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
