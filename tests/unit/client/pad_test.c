// A pad's bindings, dead zones, wheels and rumble, and the settings that store them.
#include "client/storage/prefs_json.h"
#include "shared/sim/inventory.h"
#include "tests/support/transcript.h"
#include "tests/unit/client/match_fixture.h"

static SDL_Joystick *plug_for_first_player(const MatchFixture *fixture) {
    SDL_Joystick *pad = pad_plug(fixture);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_BACK);
    return pad;
}

TEST(bindings_and_dead_zones_hold_once_the_settings_close) {
    MatchFixture *fixture = match_fixture_open(1);
    SDL_Joystick *pad = plug_for_first_player(fixture);
    fixture->covered = true;
    fixture_settle(fixture);
    bindings_set(&fixture->prefs, DEVICE_PAD, ACTION_HOOK, 0, "Pad b");
    fixture->prefs.pad = (PadPrefs){.left_dead_zone = 15, .right_dead_zone = 70};
    fixture->covered = false;
    fixture_settle(fixture);

    const double aim = fixture_aim_degrees(fixture, 0);
    pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.2F);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -0.6F);
    fixture_settle(fixture);
    assert_false(fixture_tee(fixture, 0)->input.hook.held);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, 1);
    assert_near(fixture_aim_degrees(fixture, 0), aim, 0);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -0.8F);
    pad_button(fixture, pad, SDL_CONTROLLER_BUTTON_B, true);
    assert_true(fixture_tee(fixture, 0)->input.hook.held);
    assert_near(fixture_aim_degrees(fixture, 0), -90, 1);
    pad_unplug(fixture, pad);
    match_fixture_close(fixture);
}

TEST(the_weapon_wheel_takes_what_it_points_at_and_a_tap_takes_the_next) {
    MatchFixture *fixture = match_fixture_open(1);
    SDL_Joystick *pad = plug_for_first_player(fixture);
    inventory_give(&fixture_tee(fixture, 0)->arms, fixture->model->rules, WEAPON_GRENADE);
    pad_button(fixture, pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true);
    pad_axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, 1);
    pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, -1);
    fixture_settle(fixture);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, -1);
    pad_button(fixture, pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, false);
    assert_int_equal(inventory_selected(&fixture_tee(fixture, 0)->arms), WEAPON_GRENADE);

    // The stick still points at the grenade.
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, 1);
    test_network_run(fixture->network, 0.1);
    pad_button(fixture, pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, false);
    assert_int_equal(inventory_selected(&fixture_tee(fixture, 0)->arms), WEAPON_HAMMER);
    pad_unplug(fixture, pad);
    match_fixture_close(fixture);
}

TEST(quick_chat_says_the_chosen_line_and_nothing_without_a_choice) {
    MatchFixture *fixture = match_fixture_open(1);
    SDL_Joystick *pad = plug_for_first_player(fixture);
    Transcript transcript;
    transcript_follow(&transcript, fixture->client);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_X);
    assert_string_equal(transcript.text, "");
    pad_button(fixture, pad, SDL_CONTROLLER_BUTTON_X, true);
    pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -1);
    fixture_settle(fixture);
    pad_button(fixture, pad, SDL_CONTROLLER_BUTTON_X, false);
    assert_contains(transcript.text, "Good game!");
    pad_unplug(fixture, pad);
    match_fixture_close(fixture);
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
static int SDLCALL note_rumble(void *strongest, Uint16 low, Uint16 high) {
    *(int32_t *)strongest = MAX(*(int32_t *)strongest, MAX(low, high));
    return 0;
}

// In percent of the motors' strength.
static int32_t rumble_after(const MatchFixture *fixture, int32_t *strongest, Event event) {
    *strongest = 0;
    SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(fixture->match->players.items[0].pad),
                             0, 0, 0);
    event_bus_publish(session_bus(fixture->client->session),
                      &(ModelEvent){event.tee, (int32_t)event.kind, .event = event});
    fixture_settle(fixture);
    return (*strongest * 100 + UINT16_MAX / 2) / UINT16_MAX;
}

TEST(a_pad_rumbles_for_its_own_hits_kills_and_nearby_blasts) {
    MatchFixture *fixture = match_fixture_open(2);
    int32_t strongest = 0;
    SDL_Joystick *other_pad = pad_plug(fixture);
    pad_tap(fixture, other_pad, SDL_CONTROLLER_BUTTON_A);
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .nbuttons = SDL_CONTROLLER_BUTTON_MISC1, .userdata = &strongest, .Rumble = note_rumble}));
    fixture_settle(fixture);
    pad_tap(fixture, pad, SDL_CONTROLLER_BUTTON_BACK);
    const PlayerId self = fixture->model->seats[0].player;
    const PlayerId other = fixture->model->seats[1].player;
    const Event kill = {EVENT_KILL, .tee = other, .other = self};
    const Vec here = fixture_tee(fixture, 0)->position;
    const Event blast = {EVENT_EXPLOSION, .tee = other, .at = here};
    const Event far_blast = {EVENT_EXPLOSION, .tee = other, .at = {here.x + 600 * UNIT, here.y}};
    assert_int_equal(rumble_after(fixture, &strongest, kill), 70);
    assert_int_equal(rumble_after(fixture, &strongest, blast), 70);
    assert_int_equal(rumble_after(fixture, &strongest, far_blast), 0);
    assert_int_equal(rumble_after(fixture, &strongest,
                                  (Event){EVENT_HIT, .tee = self, .other = other, .amount = 5}),
                     63);
    assert_int_equal(
        rumble_after(fixture, &strongest, (Event){EVENT_KILL, .tee = other, .other = other}), 0);
    fixture->prefs.pad.rumble = 0;
    assert_int_equal(rumble_after(fixture, &strongest, kill), 0);
    pad_unplug(fixture, pad);
    pad_unplug(fixture, other_pad);
    match_fixture_close(fixture);
}
#endif

static Prefs read_released(const char *path) {
    Error error;
    cJSON *document = json_load(path, 1 << 16, &error);
    require(document != NULL);
    Prefs prefs = prefs_default();
    assert_int_equal(prefs_read(&prefs, document, path), 0);
    cJSON_Delete(document);
    return prefs;
}

TEST(stored_pad_settings_and_guests_open) {
    const Prefs prefs = read_released(TEST_DATA "/released/0.2-pads/settings.json");
    assert_string_equal(bindings_name(&prefs, DEVICE_PAD, ACTION_HOOK, 0), "Pad b");
    assert_string_equal(bindings_name(&prefs, DEVICE_KEYBOARD_MOUSE, ACTION_HOOK, 0), "Mouse 3");
    assert_true(prefs.pad.left_dead_zone == 20 && prefs.pad.right_dead_zone == 50);
    assert_int_equal(prefs.pad.rumble, 0);
    assert_int_equal(prefs.guests.count, 2);
    assert_string_equal(prefs.guests.items[0].name, "Cy");
    assert_string_equal(prefs.guests.items[0].skin, "frog");
}

TEST(two_machines_keep_each_others_guests_and_buttons_but_not_dead_zones) {
    const Prefs base = prefs_default();
    const KeyBindings usual = bindings_default();
    Prefs here = base;
    Prefs there = base;
    saved_guests_add(&here.guests, "Bea", "fox");
    saved_guests_add(&there.guests, "Cy", "frog");
    bindings_set(&here, DEVICE_PAD, ACTION_HOOK, 0, "Pad b");
    bindings_set(&there, DEVICE_PAD, ACTION_FIRE, 0, "Pad y");
    there.pad.left_dead_zone = 10;
    prefs_copy_machine_settings(&there, &base);
    const Prefs merged = prefs_with_changes(&here, &there, &base, &usual);
    assert_int_equal(merged.guests.count, 2);
    assert_string_equal(bindings_name(&merged, DEVICE_PAD, ACTION_HOOK, 0), "Pad b");
    assert_string_equal(bindings_name(&merged, DEVICE_PAD, ACTION_FIRE, 0), "Pad y");
    assert_int_equal(merged.pad.left_dead_zone, base.pad.left_dead_zone);
}

TEST(a_full_list_of_guests_drops_the_one_who_played_longest_ago) {
    SavedGuests guests = {0};
    for (int32_t i = 0; i <= MAX_SAVED_GUESTS; i++) {
        saved_guests_add(&guests, (const char[]){(char)('A' + i), '\0'}, "fox");
        saved_guests_add(&guests, "A", "frog");
    }
    assert_int_equal(guests.count, MAX_SAVED_GUESTS);
    assert_string_equal(saved_guests_find(&guests, "A")->skin, "frog");
    assert_null(saved_guests_find(&guests, "B"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bindings_and_dead_zones_hold_once_the_settings_close),
        cmocka_unit_test(the_weapon_wheel_takes_what_it_points_at_and_a_tap_takes_the_next),
        cmocka_unit_test(quick_chat_says_the_chosen_line_and_nothing_without_a_choice),
#if SDL_VERSION_ATLEAST(2, 24, 0)
        cmocka_unit_test(a_pad_rumbles_for_its_own_hits_kills_and_nearby_blasts),
#endif
        cmocka_unit_test(stored_pad_settings_and_guests_open),
        cmocka_unit_test(two_machines_keep_each_others_guests_and_buttons_but_not_dead_zones),
        cmocka_unit_test(a_full_list_of_guests_drops_the_one_who_played_longest_ago),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
