// What each of a match's entry points contributes to a frame.
#include "client/ui/ui_painter.h"
#include "tests/unit/client/match_fixture.h"

static MatchFixture *open_small(void) {
    return match_fixture_open_on(test_display_open(320, 180),
                                 fixture_network(fixture_hall_map(60), "dm", 0, NULL), "Ada", 1);
}

static Image draw_only(const MatchFixture *fixture) {
    local_match_draw(fixture->match, fixture->art.canvas);
    return test_display_capture(fixture->display);
}

// No time passes in this test, so only the key can change the picture.
TEST(a_key_shows_after_one_input_and_one_update) {
    MatchFixture *fixture = open_small();
    Image first = fixture_draw(fixture);
    image_release(&first);
    const Image steady = fixture_draw(fixture);
    assert_int_equal(count_differences(steady, fixture_draw(fixture)), 0);
    const Image before = draw_only(fixture);
    push_key(SDL_SCANCODE_TAB, true);
    fixture_before_frame(fixture->client);
    fixture_after_frame(fixture->client);
    assert_between(count_differences(before, draw_only(fixture)), 5000, 320 * 180);
    match_fixture_close(fixture);
}

TEST(nothing_is_drawn_until_the_map_has_been_loaded) {
    MatchFixture *fixture = open_small();
    assert_int_equal(count_differences(draw_only(fixture), image_create(320, 180)), 0);
    assert_between(count_differences(fixture_draw(fixture), image_create(320, 180)), 50000,
                   320 * 180);
    match_fixture_close(fixture);
}

TEST(a_change_of_map_drops_the_old_picture_until_the_next_load) {
    MatchFixture *fixture = open_small();
    const Image hall = fixture_draw(fixture);
    server_command(fixture->network->server, "map ravine");
    test_network_run(fixture->network, 5);
    assert_string_equal(fixture->model->map->name, "ravine");
    assert_int_equal(fixture->model->state, CONNECTION_PLAYING);
    assert_int_equal(count_differences(draw_only(fixture), image_create(320, 180)), 0);
    assert_between(count_differences(hall, fixture_draw(fixture)), 30000, 320 * 180);
    match_fixture_close(fixture);
}

// Of the spawn marker's colour, above the tee.
static int32_t count_marker_pixels(const MatchFixture *fixture) {
    Image image = fixture_draw(fixture);
    const Vec2 tee = camera_world_to_pixel(
        player_view_camera(fixture->match->players.items[0].view),
        vec2_of(model_tee(fixture->model, fixture->model->seats[0].player)->position));
    Image above =
        image_crop(&image, (PixelRect){round_to_int(tee.x) - 12, round_to_int(tee.y) - 48, 24, 28});
    const int32_t count = count_colour(&above, COLOUR_GOLD);
    image_release(&above);
    image_release(&image);
    return count;
}

TEST(the_own_tee_is_marked_for_a_moment_after_a_spawn_and_not_after_a_teleport) {
    MatchFixture *fixture =
        match_fixture_open_on(test_display_open(640, 360),
                              fixture_network(fixture_hall_map(60), "dm", 0, NULL), "Ada", 1);
    fixture_client(fixture->network, "Bea", CLEAN_LINK); // alone, there is no marker
    assert_int_equal(count_marker_pixels(fixture), 0);
    fixture_place_tee(fixture->client, 900, HALL_STAND);
    fixture_settle(fixture);
    assert_int_equal(count_marker_pixels(fixture), 0);
    tap_key(SDL_SCANCODE_K);
    fixture_settle(fixture);
    for (int32_t i = 0; i < 30 && fixture_tee(fixture, 0)->state != TEE_ALIVE; i++) {
        fixture_settle(fixture);
    }
    test_network_run(fixture->network, 1);
    assert_between(count_marker_pixels(fixture), 30, 400);
    test_network_run(fixture->network, 2);
    assert_int_equal(count_marker_pixels(fixture), 0);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_shows_after_one_input_and_one_update),
        cmocka_unit_test(nothing_is_drawn_until_the_map_has_been_loaded),
        cmocka_unit_test(a_change_of_map_drops_the_old_picture_until_the_next_load),
        cmocka_unit_test(the_own_tee_is_marked_for_a_moment_after_a_spawn_and_not_after_a_teleport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
