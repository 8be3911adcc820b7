// Practice by keys and chat, and what the hook line and ghosts' shots draw.
#include "client/platform/graphics/shapes.h"
#include "client/view/world/ghost_views.h"
#include "shared/replay/run/run_player.h"
#include "tests/support/scene.h"
#include "tests/unit/client/match_fixture.h"

static MatchFixture *open_hall(const char *mode) {
    Map *map = fixture_hall_map(60);
    map->spawns.count = 1;
    map->tiles[map_cell(map, 26, 18)] = TILE_UNHOOKABLE;
    fixture_add_mark(map, 40, 1, 40, 18, (Mark){.kind = MARK_START});
    fixture_add_mark(map, 55, 1, 55, 18, (Mark){.kind = MARK_FINISH});
    MatchFixture *fixture = match_fixture_open_on(test_display_open(640, 360),
                                                  fixture_network(map, mode, 0, NULL), "Ada", 1);
    fixture_place_tee(fixture->client, 700, HALL_STAND);
    test_network_run(fixture->network, 0.6);
    return fixture;
}

static void press(const MatchFixture *fixture, SDL_Scancode key) {
    tap_key(key);
    fixture_settle(fixture);
}

static bool is_practising(const MatchFixture *fixture) {
    return state_is_practising(fixture->model->now, fixture->model->seats[0].player);
}

TEST(keys_save_return_zoom_and_go_back_to_real_laps) {
    MatchFixture *fixture = open_hall("race");
    const double fov = fixture->model->seats[0].fov;
    press(fixture, SDL_SCANCODE_G);
    press(fixture, SDL_SCANCODE_MINUS);
    assert_near(fixture->model->seats[0].fov, 0.8 * fov, 0.001);
    assert_false(is_practising(fixture));
    fixture_place_tee(fixture->client, 1100, HALL_STAND);
    press(fixture, SDL_SCANCODE_Q);
    assert_true(is_practising(fixture));
    assert_near(fixture->model->tees.items[0].position.x, 700, 0.01);
    press(fixture, SDL_SCANCODE_N);
    assert_false(is_practising(fixture));

    fixture_say(fixture, SDL_SCANCODE_T, "/r hello");
    assert_false(is_practising(fixture));
    fixture_say(fixture, SDL_SCANCODE_T, "/r");
    assert_true(is_practising(fixture));
    match_fixture_close(fixture);
}

TEST(a_key_that_a_player_had_chosen_gets_no_second_job) {
    Prefs prefs = prefs_default();
    assert_string_equal(bindings_key_name(&prefs.keys, ACTION_RETURN_TO_SPOT, 0), "Q");
    bindings_set(&prefs, DEVICE_KEYBOARD_MOUSE, ACTION_HAMMER, 0, "Q");
    assert_string_equal(bindings_key_name(&prefs.keys, ACTION_RETURN_TO_SPOT, 0), "");
    assert_string_equal(bindings_key_name(&prefs.keys, ACTION_RETURN_TO_SPOT, 1), "F6");
}

static int32_t count_when_aiming(const MatchFixture *fixture, int32_t x, int32_t y, uint32_t rgb) {
    move_mouse(x, y);
    fixture_settle(fixture);
    Image image = fixture_draw(fixture);
    const int32_t count = count_colour(&image, colour_rgb(rgb));
    image_release(&image);
    return count;
}

TEST(the_hook_line_tells_rock_from_unhookable_rock_and_shows_only_in_a_race) {
    enum { GREEN = 0x5CF08C, RED = 0xFF5A6E };
    MatchFixture *fixture = open_hall("race");
    assert_int_equal(count_when_aiming(fixture, 200, 195, GREEN), 0);
    press(fixture, SDL_SCANCODE_H);
    assert_true(count_when_aiming(fixture, 200, 195, GREEN) > 10);
    assert_int_equal(count_when_aiming(fixture, 500, 180, GREEN), 0);
    assert_true(count_when_aiming(fixture, 500, 180, RED) >
                count_when_aiming(fixture, 320, 0, RED) + 10);
    assert_false(is_practising(fixture));
    match_fixture_close(fixture);

    fixture = open_hall("dm");
    fixture->prefs.hook_line = true;
    assert_int_equal(count_when_aiming(fixture, 200, 195, GREEN), 0);
    match_fixture_close(fixture);
}

// A tee that stands still, and fires to the left as the run begins.
static Run *run_with_shot(Sandbox *scene, Weapon weapon) {
    const PlayerId id = sandbox_place(scene, START, STAND);
    scene_arm(scene, id, weapon);
    scene_run(scene, 0.5);
    Run *run = NEW(Run);
    *run = (Run){.map_hash = map_hash(scene->map),
                 .simulation_version = SIMULATION_VERSION,
                 .tunings = tunings_default(),
                 .runner = id,
                 .steps = 3 * STEPS_PER_SECOND};
    run_start_from(&run->start, sandbox_state(scene), MAIN_STAGE, &scene->history);
    scene_fire(scene, id, -1, 0);
    *LIST_ADD(run->input_log.changes) = input_change_from_input(0, id, &scene->inputs[id]);
    return run;
}

typedef struct {
    Display *display;
    RenderAssets art;
    Sandbox *scene;
    GhostSet ghosts;
} GhostScene;

// The brightest pixel of the ghost's shots, over black.
static int32_t brightness_at(GhostScene *scene, Seconds time) {
    const Camera camera = {display_area(scene->display), {START - 230, STAND}, 5};
    GhostViews views = {0};
    ghost_set_seek(&scene->ghosts, (int64_t)(time * 1e9));
    ghost_views_update(&views, &scene->ghosts, scene->art.entity_art, 0);
    int32_t brightest = 0;
    for (int32_t frame = 0; frame < 3; frame++) { // the first ask for the sprites
        entity_art_update(scene->art.entity_art, camera_scaling_factor(&camera));
        shape_rect(scene->art.canvas, camera.viewport, colour_rgb(0));
        ghost_shot_views_draw(&views.shots, &scene->art, &camera, 0);
        Image image = test_display_capture(scene->display);
        for (int32_t i = 0; i < image.width * image.height; i++) {
            brightest = MAX(brightest, MAX(image.pixels[i].red, image.pixels[i].blue));
        }
        image_release(&image);
    }
    ghost_views_release(&views);
    return brightest;
}

TEST(a_ghosts_shots_show_faintly_and_follow_its_clock_both_ways) {
    static const struct {
        Weapon weapon;
        Seconds shown_at;
        int32_t flying;
    } SHOTS[] = {{WEAPON_PISTOL, 0.08, 1},
                 {WEAPON_GRENADE, 0.06, 1},
                 {WEAPON_GRENADE, 0.2, 0},
                 {WEAPON_LASER, 0.08, 0}};
    Error error;
    GhostScene scene = {.display = test_display_open(320, 180)};
    scene.art.canvas = display_canvas(scene.display);
    scene.art.entity_art = entity_art_create(scene.art.canvas, NULL, &error);
    require(scene.art.entity_art != NULL);
    for (int32_t i = 0; i < COUNT_OF(SHOTS); i++) {
        scene.scene = scene_field("race", NULL);
        scene_fill(scene.scene, START / TILE_SIZE - 12, FLOOR_ROW - 5, START / TILE_SIZE - 12,
                   FLOOR_ROW, TILE_SOLID);
        ghost_set_add(&scene.ghosts, run_id_create(), GHOST_BEST);
        scene.ghosts.slots.items[0].ghost =
            ghost_of(run_with_shot(scene.scene, SHOTS[i].weapon), scene.scene->map);
        const int32_t brightness = brightness_at(&scene, SHOTS[i].shown_at);
        assert_between(brightness, 40, 215);
        assert_int_equal(scene.ghosts.slots.items[0].ghost.shots.flying.count, SHOTS[i].flying);
        assert_int_equal(brightness_at(&scene, 2.5), 0);
        assert_int_equal(brightness_at(&scene, SHOTS[i].shown_at), brightness);
        assert_int_equal(brightness_at(&scene, -1), 0);
        ghost_set_release(&scene.ghosts);
        sandbox_destroy(scene.scene);
    }
    entity_art_destroy(scene.art.entity_art);
    display_destroy(scene.display);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_save_return_zoom_and_go_back_to_real_laps),
        cmocka_unit_test(a_key_that_a_player_had_chosen_gets_no_second_job),
        cmocka_unit_test(the_hook_line_tells_rock_from_unhookable_rock_and_shows_only_in_a_race),
        cmocka_unit_test(a_ghosts_shots_show_faintly_and_follow_its_clock_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
