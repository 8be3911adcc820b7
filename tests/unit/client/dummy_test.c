// A second tee on one connection.
#include "tests/unit/client/match_fixture.h"

static MatchFixture *open_with_dummy(void) {
    MatchFixture *fixture = match_fixture_open(1);
    local_match_set_dummy(fixture->match, true);
    test_network_run(fixture->network, 4.5);
    assert_string_equal(model_name(fixture->model, fixture->model->seats[1].player), "Ada's dummy");
    return fixture;
}

TEST(swapping_changes_only_which_tee_is_controlled) {
    MatchFixture *fixture = open_with_dummy();
    const Tee before[] = {*fixture_tee(fixture, 0), *fixture_tee(fixture, 1)};
    tap_key(SDL_SCANCODE_X);
    fixture_settle(fixture);
    for (int32_t seat = 0; seat < 2; seat++) {
        assert_true(vec_equal(fixture_tee(fixture, seat)->position, before[seat].position));
        assert_int_equal(fixture_tee(fixture, seat)->life, before[seat].life);
    }
    assert_near(local_match_camera(fixture->match)->centre.x,
                vec2d_from_position(before[1].position).x, 1);
    push_key(SDL_SCANCODE_D, true);
    fixture_settle(fixture);
    assert_true(fixture_tee(fixture, 0)->input.move == 0 &&
                fixture_tee(fixture, 1)->input.move == 1);

    local_match_set_dummy(fixture->match, false);
    fixture_settle(fixture);
    assert_int_equal(local_match_seat(fixture->match), 0);
    assert_int_equal(test_network_state(fixture->network)->player_ids.count, 1);
    match_fixture_close(fixture);
}

TEST(a_copying_dummy_does_the_same_until_it_is_told_to_stop) {
    MatchFixture *fixture = open_with_dummy();
    tap_key(SDL_SCANCODE_V);
    push_key(SDL_SCANCODE_A, true);
    tap_key(SDL_SCANCODE_SPACE);
    push_click(SDL_BUTTON_RIGHT, true, 540, 260);
    fixture_settle(fixture);
    const Input *copy = &fixture_tee(fixture, 1)->input;
    assert_true(copy->move == -1 && copy->hook.held && copy->jump.presses == 1);
    assert_near(fixture_aim_degrees(fixture, 1), -135, 1);
    tap_key(SDL_SCANCODE_V);
    fixture_settle(fixture);
    assert_true(fixture_tee(fixture, 0)->input.move == -1 &&
                fixture_tee(fixture, 1)->input.move == 0);
    match_fixture_close(fixture);
}

TEST(a_hammering_dummy_knocks_its_owner_up_without_shooting_them) {
    MatchFixture *fixture = open_with_dummy();
    fixture_tee(fixture, 1)->position = vec_from_units(900, HALL_STAND);
    fixture_place_tee(fixture->client, 860, HALL_STAND);
    fixture_settle(fixture);
    tap_key(SDL_SCANCODE_B);
    double highest = HALL_STAND;
    for (int32_t i = 0; i < 2 * STEPS_PER_SECOND; i++) {
        test_network_run(fixture->network, STEP_SECONDS);
        highest = fmin(highest, vec2d_from_position(fixture_tee(fixture, 0)->position).y);
        assert_int_equal(test_network_state(fixture->network)->projectile_count, 0);
    }
    assert_between(HALL_STAND - highest, TILE_SIZE, HALL_STAND);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swapping_changes_only_which_tee_is_controlled),
        cmocka_unit_test(a_copying_dummy_does_the_same_until_it_is_told_to_stop),
        cmocka_unit_test(a_hammering_dummy_knocks_its_owner_up_without_shooting_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
