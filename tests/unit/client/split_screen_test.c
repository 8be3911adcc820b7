// Pads, and several players at one screen.
#include "couch.h"

static Player *player_at(const Couch *couch, int32_t seat) {
    return &party_state(couch->party)->players[couch->model->seats[seat].player];
}

TEST(two_pads_play_split_screen_and_unplugging_one_loses_nothing) {
    Couch *couch = couch_open(1);
    SDL_Joystick *first = pad_plug(couch);
    SDL_Joystick *second = pad_plug(couch);
    pad_tap(couch, first, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(match_player_count(couch->match), 1);
    pad_tap(couch, second, SDL_CONTROLLER_BUTTON_START);
    assert_int_equal(match_player_count(couch->match), 2);
    assert_false(couch->asked_for_menu);
    party_run(couch->party, 4);

    pad_axis(first, SDL_CONTROLLER_AXIS_LEFTX, 1);
    pad_axis(second, SDL_CONTROLLER_AXIS_LEFTX, -1);
    pad_axis(second, SDL_CONTROLLER_AXIS_RIGHTY, -1);
    pad_axis(second, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    couch_settle(couch);
    const Input held = couch_tee(couch, 1)->input;
    assert_true(couch_tee(couch, 0)->input.move == 1 && !couch_tee(couch, 0)->input.hook.held);
    assert_true(held.move == -1 && held.hook.held);
    Vec2 cameras[MAX_SEATS];
    assert_int_equal(match_listeners(couch->match, cameras), 2);
    for (int32_t seat = 0; seat < 2; seat++) {
        assert_near(cameras[seat].x, place_of(couch_tee(couch, seat)->position).x, 60);
    }

    const PlayerId id = couch->model->seats[1].player;
    const uint8_t life = couch_tee(couch, 1)->life;
    player_at(couch, 1)->score = 7;
    pad_unplug(couch, second);
    const Input released = input_released(held);
    assert_true(input_same_keys(&couch_tee(couch, 1)->input, &released));
    assert_int_equal(couch_tee(couch, 0)->input.move, 1);
    assert_int_equal(couch->match->crew.players[1].need, NEED_LOST_PAD);
    party_run(couch->party, 5);

    second = pad_plug(couch);
    assert_int_equal(couch->match->crew.players[1].need, NEED_NOTHING);
    pad_axis(second, SDL_CONTROLLER_AXIS_LEFTX, 1);
    couch_settle(couch);
    assert_int_equal(couch->model->seats[1].player, id);
    assert_int_equal(couch_tee(couch, 1)->input.move, 1);
    assert_int_equal(couch_tee(couch, 1)->life, life);
    assert_int_equal(player_at(couch, 1)->score, 7);
    assert_near(couch_aim_degrees(couch, 1), -90, 1);
    pad_unplug(couch, first);
    pad_unplug(couch, second);
    couch_close(couch);
}

TEST(a_resting_stick_does_nothing_and_the_aim_keeps_its_last_direction) {
    Couch *couch = couch_open(1);
    SDL_Joystick *pad = pad_plug(couch);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -0.7F);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 0.7F);
    couch_settle(couch);
    assert_near(couch_aim_degrees(couch, 0), 135, 1);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0.2F);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -0.1F);
    pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.25F);
    couch_settle(couch);
    assert_near(couch_aim_degrees(couch, 0), 135, 1);
    assert_int_equal(couch_tee(couch, 0)->input.move, 0);

    pad_tap(couch, pad, SDL_CONTROLLER_BUTTON_START);
    assert_true(couch->asked_for_menu);
    pad_unplug(couch, pad);
    couch_close(couch);
}

TEST(a_pad_joins_beside_the_keyboard_and_its_player_can_be_dropped) {
    Couch *couch = couch_open(1);
    tap(SDL_SCANCODE_SPACE);
    SDL_Joystick *pad = pad_plug(couch);
    pad_tap(couch, pad, SDL_CONTROLLER_BUTTON_X);
    assert_int_equal(match_player_count(couch->match), 1);
    pad_tap(couch, pad, SDL_CONTROLLER_BUTTON_A);
    assert_string_equal(model_name(couch->model, couch->model->seats[1].player), "Ada 2");

    tap(SDL_SCANCODE_T);
    pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, -1);
    party_run(couch->party, 4);
    assert_true(couch->match->chat.open);
    assert_int_equal(couch_tee(couch, 1)->input.move, -1);

    match_drop_last_player(couch->match);
    couch_settle(couch);
    assert_int_equal(party_state(couch->party)->player_ids.count, 1);
    assert_near(match_camera(couch->match)->viewport.width, 1280, 0);
    pad_unplug(couch, pad);
    couch_close(couch);
}

TEST(a_player_who_was_benched_for_idling_jumps_back_in_with_their_score) {
    Couch *couch = couch_open(2);
    player_at(couch, 1)->score = 7;
    player_at(couch, 1)->idle = couch->model->rules->bench_time;
    SDL_Joystick *pad = pad_plug(couch);
    assert_int_equal(player_at(couch, 1)->team, TEAM_SPECTATORS);
    pad_tap(couch, pad, SDL_CONTROLLER_BUTTON_A); // takes up the pad
    pad_tap(couch, pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(player_at(couch, 1)->team, TEAM_NONE);
    assert_int_equal(player_at(couch, 1)->score, 7);
    pad_unplug(couch, pad);
    couch_close(couch);
}

TEST(four_views_stay_within_their_own_quarters) {
    Couch *couch = couch_open_on(screen_open(324, 184),
                                 ground_party(ground_hall(60), "dm", 0, NULL), "Ada", 4);
    assert_int_equal(party_state(couch->party)->player_ids.count, 4);
    Image image = couch_draw(couch);
    assert_int_equal(count_colour(&image, colour_rgb(0)), 4 * 324 + 4 * 184 - 4 * 4);
    image_release(&image);
    couch_close(couch);
}

TEST(an_ultrawide_screen_can_show_only_its_middle) {
    const Rect screen = {0, 0, 3440, 1440};
    assert_near(split_screen(screen, 1, false).viewports[0].width, 3440, 0);
    const Rect narrow = split_screen(screen, 1, true).viewports[0];
    assert_near(narrow.width, 2560, 0);
    assert_near(narrow.x, 440, 0);
    assert_near(split_screen((Rect){0, 0, 800, 600}, 1, true).viewports[0].width, 800, 0);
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
