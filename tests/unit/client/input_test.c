// From the keyboard and the mouse to what the server does with a tee.
#include "couch.h"

#include "figures/emote.h"

static Input hold_everything(const Couch *couch) {
    key(SDL_SCANCODE_D, true);
    key(SDL_SCANCODE_SPACE, true);
    key(SDL_SCANCODE_TAB, true);
    click(SDL_BUTTON_LEFT, true, 740, 260);
    click(SDL_BUTTON_RIGHT, true, 740, 260);
    couch_settle(couch);
    const Input held = couch_tee(couch, 0)->input;
    assert_true(held.move == 1 && held.jump.held && held.fire.held && held.hook.held);
    return held;
}

static void expect_released(const Couch *couch, Input held) {
    couch_settle(couch);
    const Input expected = input_released(held);
    assert_true(input_same_keys(&couch_tee(couch, 0)->input, &expected));
    assert_false(view_shows_scoreboard(couch->match->crew.players[0].view));
    assert_near(couch_aim_degrees(couch, 0), -45, 1);
}

static void focus(bool gained) {
    push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = gained ? SDL_WINDOWEVENT_FOCUS_GAINED
                                                                 : SDL_WINDOWEVENT_FOCUS_LOST}});
}

TEST(opening_chat_releases_every_key_and_keeps_the_aim) {
    Couch *couch = couch_open(1);
    const Input held = hold_everything(couch);
    assert_false(SDL_IsTextInputActive());
    key(SDL_SCANCODE_T, true);
    move_mouse(20, 600);
    key(SDL_SCANCODE_A, true);
    expect_released(couch, held);
    assert_true(SDL_IsTextInputActive());

    key(SDL_SCANCODE_ESCAPE, true);
    push((SDL_Event){.key = {SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_A}});
    expect_released(couch, held);
    assert_false(SDL_IsTextInputActive() || couch->asked_for_menu);
    couch_close(couch);
}

TEST(losing_focus_or_opening_the_menu_releases_every_key_and_keeps_the_aim) {
    Couch *couch = couch_open(1);
    Input held = hold_everything(couch);
    focus(false);
    move_mouse(20, 600);
    expect_released(couch, held);
    focus(true);
    expect_released(couch, held);

    held = hold_everything(couch);
    couch->covered = true;
    click(SDL_BUTTON_LEFT, true, 20, 600);
    expect_released(couch, held);
    couch->covered = false;
    expect_released(couch, held);
    couch_close(couch);
}

TEST(a_tap_between_two_steps_acts_and_an_action_holds_while_either_of_its_keys_does) {
    Couch *couch = couch_open(1);
    ground_place(couch->guest, 900, HALL_STAND);
    couch_settle(couch);
    tap(SDL_SCANCODE_A);
    couch_settle(couch);
    assert_between(place_of(couch_tee(couch, 0)->position).x, 890, 899.9);

    key(SDL_SCANCODE_D, true);
    key(SDL_SCANCODE_RIGHT, true);
    key(SDL_SCANCODE_D, false);
    couch_settle(couch);
    assert_int_equal(couch_tee(couch, 0)->input.move, 1);
    key(SDL_SCANCODE_RIGHT, false);
    couch_settle(couch);
    assert_int_equal(couch_tee(couch, 0)->input.move, 0);
    couch_close(couch);
}

TEST(a_key_chosen_in_the_menu_replaces_the_default_and_shows_in_the_hints) {
    Couch *couch = couch_open(1);
    couch->covered = true;
    couch_settle(couch);
    KeyWords name;
    require(key_name_of_event(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_J}},
                              &name));
    KeyChoice choice = {.action = "left"};
    text_copy(choice.keys[0], PREF_NAME_SIZE, name.text);
    key_choices_set(&couch->prefs.keys, &choice);
    couch->covered = false;
    key(SDL_SCANCODE_A, true);
    couch_settle(couch);
    assert_int_equal(couch_tee(couch, 0)->input.move, 0);
    key(SDL_SCANCODE_J, true);
    couch_settle(couch);
    assert_int_equal(couch_tee(couch, 0)->input.move, -1);
    assert_string_equal(hands_label(&couch->match->crew.players[0].hands, ACTION_LEFT).text, "J");
    couch_close(couch);
}

TEST(every_default_key_exists_and_has_one_job) {
    const Hands hands = hands_start(DEVICE_DESK, &(KeyChoices){0});
    Key seen[DEVICE_COUNT * ACTION_COUNT * KEYS_PER_ACTION];
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(seen); i++) {
        const Device device = (Device)(i % DEVICE_COUNT);
        const int32_t slot = i / DEVICE_COUNT % KEYS_PER_ACTION;
        const Action action = (Action)(i / DEVICE_COUNT / KEYS_PER_ACTION);
        const ActionInfo *info = action_info(action);
        require(info->name != NULL && info->label != NULL);
        const Key bound = hands.keys[device][action][slot];
        assert_int_equal(bound.kind != KEY_NONE,
                         (device == DEVICE_PAD ? info->pad : info->keys)[slot] != NULL);
        for (int32_t other = 0; other < count; other++) {
            assert_memory_not_equal(&bound, &seen[other], sizeof bound);
        }
        seen[count] = bound;
        count += bound.kind != KEY_NONE;
    }
}

static void note_emote(void *context, const Notice *notice) {
    *(int32_t *)context = notice->event.amount;
}

TEST(the_emote_wheel_shows_what_was_pointed_at_and_nothing_if_the_mouse_stays) {
    Couch *couch = couch_open(1);
    int32_t emote = NO_EMOTE;
    const Listener listener = {.context = &emote};
    bus_subscribe(session_bus(couch->guest->session), &listener, SCOPE_ANY, EVENT_EMOTE,
                  note_emote);
    tap(SDL_SCANCODE_E);
    couch_settle(couch);
    assert_int_equal(emote, NO_EMOTE);
    key(SDL_SCANCODE_E, true);
    move_mouse(640, 500);
    key(SDL_SCANCODE_E, false);
    couch_settle(couch);
    assert_int_equal(emote, EMOTE_COUNT / 2);
    couch_close(couch);
}

TEST(a_dragged_item_is_stored_in_percent_until_it_is_reset) {
    Couch *couch = couch_open(1);
    const Vec2 middle = rect_centre(
        layout_for(display_area(couch->display), &couch->prefs.hud, false).places[SPOT_VITALS]);
    match_edit_hud(couch->match);
    click(SDL_BUTTON_LEFT, true, (int32_t)middle.x + 30, (int32_t)middle.y);
    move_mouse(960 + 30, 360);
    click(SDL_BUTTON_LEFT, false, 960 + 30, 360);
    move_mouse(0, 0);
    tap(SDL_SCANCODE_ESCAPE);
    couch_settle(couch);
    assert_false(couch->asked_for_menu);
    assert_int_equal(couch_tee(couch, 0)->input.fire.presses, 0);
    const HudPlace *place = hud_places_find(&couch->prefs.hud, "vitals");
    require(place != NULL);
    assert_near(place->x, 75, 0.1);
    assert_near(place->y, 50, 0.1);
    assert_near(
        rect_centre(
            layout_for((Rect){0, 0, 2000, 500}, &couch->prefs.hud, false).places[SPOT_VITALS])
            .x,
        1500, 2);

    match_edit_hud(couch->match);
    tap(SDL_SCANCODE_R);
    couch_settle(couch);
    assert_int_equal(couch->prefs.hud.count, 0);
    couch_close(couch);
}

TEST(the_loss_figure_follows_the_link) {
    Party *party = ground_party(ground_hall(60), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "Ada", CLEAN_LINK);
    assert_near(guest->model->link.loss, 0, 0);
    guest->quality.loss = 0.2;
    party_run(party, 20);
    assert_near(guest->model->link.loss, 0.2, 0.08);
    party_destroy(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_chat_releases_every_key_and_keeps_the_aim),
        cmocka_unit_test(losing_focus_or_opening_the_menu_releases_every_key_and_keeps_the_aim),
        cmocka_unit_test(
            a_tap_between_two_steps_acts_and_an_action_holds_while_either_of_its_keys_does),
        cmocka_unit_test(a_key_chosen_in_the_menu_replaces_the_default_and_shows_in_the_hints),
        cmocka_unit_test(every_default_key_exists_and_has_one_job),
        cmocka_unit_test(the_emote_wheel_shows_what_was_pointed_at_and_nothing_if_the_mouse_stays),
        cmocka_unit_test(a_dragged_item_is_stored_in_percent_until_it_is_reset),
        cmocka_unit_test(the_loss_figure_follows_the_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
