// Pads, and several players at one screen.
#include "tests/unit/client/match_fixture.h"

static Player *player_at(const MatchFixture *fixture, int32_t seat) {
    return &test_network_state(fixture->network)->players[fixture->model->seats[seat].player];
}

// As the guest's page does.
static void choose_name(const MatchFixture *fixture, int32_t seat, const char *name) {
    Profile profile = {.skin_choice.skin = "fox"};
    text_copy(profile.name, sizeof profile.name, name);
    local_players_set_profile(&fixture->match->players, seat, &profile);
    fixture_settle(fixture);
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
    choose_name(fixture, 1, "Bea");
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
    player_at(fixture, 1)->score = 7;
    pad_unplug(fixture, second);
    assert_int_equal(player_at(fixture, 1)->team, TEAM_SPECTATORS);
    assert_int_not_equal(fixture_tee(fixture, 1)->state, TEE_ALIVE);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, 1);
    assert_int_equal(fixture->match->players.items[1].pad_state, PAD_LOST);
    test_network_run(fixture->network, 5);

    second = pad_plug(fixture);
    assert_int_equal(fixture->match->players.items[1].pad_state, PAD_OK);
    pad_axis(second, SDL_CONTROLLER_AXIS_LEFTX, 1);
    test_network_run(fixture->network, 1);
    assert_false(fixture_tee(fixture, 1)->input.hook.held);
    assert_int_equal(fixture->model->seats[1].player, id);
    assert_int_equal(fixture_tee(fixture, 1)->input.move, 1);
    assert_int_equal(fixture_tee(fixture, 1)->state, TEE_ALIVE);
    assert_int_equal(player_at(fixture, 1)->score, 7);
    assert_near(fixture_aim_degrees(fixture, 1), -90, 1);
    pad_unplug(fixture, first);
    pad_unplug(fixture, second);
    match_fixture_close(fixture);
}

TEST(each_seat_gets_ready_with_its_own_key_or_pad) {
    MatchFixture *fixture = match_fixture_open(1);
    tap_key(SDL_SCANCODE_SPACE);
    SDL_Joystick *pad = pad_plug(fixture);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_START);
    choose_name(fixture, 1, "Bea");
    server_command(fixture->network->server, "lobby");
    test_network_run(fixture->network, 1);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    assert_true(player_at(fixture, 1)->ready && !player_at(fixture, 0)->ready);
    tap_key(SDL_SCANCODE_F3);
    fixture_settle(fixture);
    assert_int_equal(test_network_state(fixture->network)->stages[MAIN_STAGE].phase,
                     PHASE_COUNTDOWN);
    pad_unplug(fixture, pad);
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
    assert_int_equal(test_network_state(fixture->network)->player_ids.count, 1);
    choose_name(fixture, 1, "Bea");
    assert_string_equal(model_name(fixture->model, fixture->model->seats[1].player), "Bea");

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

TEST(a_guest_in_their_menu_leaves_the_others_playing_and_can_leave_from_the_middle) {
    MatchFixture *fixture = match_fixture_open(3);
    LocalPlayers *players = &fixture->match->players;
    assert_string_equal(model_name(fixture->model, fixture->model->seats[2].player), "Ada 3");
    SDL_Joystick *pads[] = {pad_plug(fixture), pad_plug(fixture)};
    for (int32_t i = 0; i < COUNT_OF(pads); i++) {
        pad_tap(fixture, pads[i], SDL_CONTROLLER_BUTTON_A);
    }
    players->items[1].in_menu = true;
    for (int32_t i = 0; i < COUNT_OF(pads); i++) {
        pad_axis(pads[i], SDL_CONTROLLER_AXIS_LEFTX, 1);
    }
    fixture_settle(fixture);
    assert_int_equal(fixture_tee(fixture, 1)->input.move, 0);
    assert_int_equal(fixture_tee(fixture, 2)->input.move, 1);

    local_players_drop(players, 1);
    pad_axis(pads[1], SDL_CONTROLLER_AXIS_LEFTX, -1);
    fixture_settle(fixture);
    assert_int_equal(fixture->model->seats[1].player, NOBODY);
    assert_int_equal(fixture_tee(fixture, 2)->input.move, -1);
    const Party party = local_players_party(players);
    assert_false(party.guests[1].present);
    assert_int_equal(party.guests[2].pad, SDL_JoystickInstanceID(pads[1]));
    for (int32_t i = 0; i < COUNT_OF(pads); i++) {
        pad_unplug(fixture, pads[i]);
    }
    match_fixture_close(fixture);
}

// Whether the split bar has that text, with room for all of it.
static bool shows_whole(const MatchFixture *fixture, const char *text) {
    const DrawCommand *command = find_text(&fixture->match->overlay_list, text);
    if (command == NULL) {
        return false;
    }
    const UiPainter pixels = painter_with_unit(NULL, command->text.font, (Rect){0}, 1);
    return painter_measure(&pixels, text, (TextStyle){.size = command->text.style.size}) <=
           command->text.style.max_width;
}

static int32_t count_views_with(const MatchFixture *fixture, const char *text) {
    int32_t count = 0;
    for (int32_t i = 0; i < fixture->match->players.count; i++) {
        count += find_text(fixture_hud_list(fixture, i), text) != NULL;
    }
    return count;
}

TEST(the_score_shows_once_above_the_views_unless_they_are_on_different_stages) {
    MatchFixture *fixture =
        match_fixture_open_on(test_display_open(324, 184),
                              fixture_network(fixture_hall_map(60), "dm", 0, NULL), "Ada", 2);
    const LocalMatch *match = fixture->match;
    fixture_load_views(fixture);
    const DrawCommand *caption = find_text(&match->overlay_list, "First to 20");
    require(caption != NULL);
    assert_true(caption->text.at.y < match->split.viewports[0].y);
    assert_int_equal(count_views_with(fixture, "First to 20"), 0);

    fixture_say(fixture, SDL_SCANCODE_T, "/open");
    fixture_load_views(fixture);
    assert_int_not_equal(player_at(fixture, 0)->stage, player_at(fixture, 1)->stage);
    assert_null(find_text(&match->overlay_list, "First to 20"));
    assert_near(match->split.viewports[0].y, 0, 0);
    assert_int_equal(count_views_with(fixture, "First to 20"), 1);
    match_fixture_close(fixture);
}

TEST(the_shared_kill_feed_shows_long_names_whole) {
    static const char *const NAMES[] = {"Nimble Pretzel of the Red Team 2",
                                        "Nimble Pretzel of the Red Team 3"};
    MatchFixture *fixture =
        match_fixture_open_on(test_display_open(1024, 600),
                              fixture_network(fixture_hall_map(60), "dm", 0, NULL), "Ada", 4);
    KillEntry kill = {.weapon = WEAPON_GRENADE};
    text_copy(kill.killer.text, NAME_SIZE, NAMES[0]);
    text_copy(kill.victim.text, NAME_SIZE, NAMES[1]);
    MessageLog *log = player_view_message_log(fixture->match->players.items[0].view);
    log->kills[0] = kill;
    log->kill_count = 1;
    Image image = fixture_draw(fixture);
    assert_true(shows_whole(fixture, NAMES[0]) && shows_whole(fixture, NAMES[1]));
    image_release(&image);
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
    const int32_t height = 184 - (int32_t)fixture->match->split.viewports[0].y;
    assert_int_equal(count_colour(&image, colour_rgb(0)), 4 * 324 + 4 * height - 4 * 4);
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
        cmocka_unit_test(each_seat_gets_ready_with_its_own_key_or_pad),
        cmocka_unit_test(a_resting_stick_does_nothing_and_the_aim_keeps_its_last_direction),
        cmocka_unit_test(a_pad_joins_beside_the_keyboard_and_its_player_can_be_dropped),
        cmocka_unit_test(a_player_who_was_benched_for_idling_jumps_back_in_with_their_score),
        cmocka_unit_test(
            a_guest_in_their_menu_leaves_the_others_playing_and_can_leave_from_the_middle),
        cmocka_unit_test(the_score_shows_once_above_the_views_unless_they_are_on_different_stages),
        cmocka_unit_test(the_shared_kill_feed_shows_long_names_whole),
        cmocka_unit_test(four_views_stay_within_their_own_quarters),
        cmocka_unit_test(an_ultrawide_screen_can_show_only_its_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
