// A second tee on one connection.
#include "couch.h"

static Couch *open_with_dummy(void) {
    Couch *couch = couch_open(1);
    match_set_dummy(couch->match, true);
    party_run(couch->party, 4.5);
    assert_string_equal(model_name(couch->model, couch->model->seats[1].player), "Ada's dummy");
    return couch;
}

TEST(swapping_changes_only_which_tee_is_controlled) {
    Couch *couch = open_with_dummy();
    const Tee before[] = {*couch_tee(couch, 0), *couch_tee(couch, 1)};
    tap(SDL_SCANCODE_X);
    couch_settle(couch);
    for (int32_t seat = 0; seat < 2; seat++) {
        assert_true(vec_equal(couch_tee(couch, seat)->position, before[seat].position));
        assert_int_equal(couch_tee(couch, seat)->life, before[seat].life);
    }
    assert_near(match_camera(couch->match)->centre.x, place_of(before[1].position).x, 1);
    key(SDL_SCANCODE_D, true);
    couch_settle(couch);
    assert_true(couch_tee(couch, 0)->input.move == 0 && couch_tee(couch, 1)->input.move == 1);

    match_set_dummy(couch->match, false);
    couch_settle(couch);
    assert_int_equal(match_seat(couch->match), 0);
    assert_int_equal(party_state(couch->party)->player_ids.count, 1);
    couch_close(couch);
}

TEST(a_copying_dummy_does_the_same_until_it_is_told_to_stop) {
    Couch *couch = open_with_dummy();
    tap(SDL_SCANCODE_V);
    key(SDL_SCANCODE_A, true);
    tap(SDL_SCANCODE_SPACE);
    click(SDL_BUTTON_RIGHT, true, 540, 260);
    couch_settle(couch);
    const Input *copy = &couch_tee(couch, 1)->input;
    assert_true(copy->move == -1 && copy->hook.held && copy->jump.presses == 1);
    assert_near(couch_aim_degrees(couch, 1), -135, 1);
    tap(SDL_SCANCODE_V);
    couch_settle(couch);
    assert_true(couch_tee(couch, 0)->input.move == -1 && couch_tee(couch, 1)->input.move == 0);
    couch_close(couch);
}

TEST(a_hammering_dummy_knocks_its_owner_up_without_shooting_them) {
    Couch *couch = open_with_dummy();
    couch_tee(couch, 1)->position = vec_from_units(900, HALL_STAND);
    ground_place(couch->guest, 860, HALL_STAND);
    couch_settle(couch);
    tap(SDL_SCANCODE_B);
    double highest = HALL_STAND;
    for (int32_t i = 0; i < 2 * STEPS_PER_SECOND; i++) {
        party_run(couch->party, STEP_SECONDS);
        highest = fmin(highest, place_of(couch_tee(couch, 0)->position).y);
        assert_int_equal(party_state(couch->party)->projectile_count, 0);
    }
    assert_between(HALL_STAND - highest, TILE_SIZE, HALL_STAND);
    couch_close(couch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swapping_changes_only_which_tee_is_controlled),
        cmocka_unit_test(a_copying_dummy_does_the_same_until_it_is_told_to_stop),
        cmocka_unit_test(a_hammering_dummy_knocks_its_owner_up_without_shooting_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
