// Watching a demo, by made-up events on a screen in memory.
#include "client/screens/demo/demo_screen.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "tests/support/process.h"
#include "tests/unit/client/menu_fixture.h"

static const char DEMO[] = TEST_DATA "/released/0.1-ctf-server.demo";

// A fifth of 1280 x 720.
enum { WIDTH = 256, HEIGHT = 144 };

static int set_up(void **state) {
    return menu_fixture_setup_sized(state, WIDTH, HEIGHT);
}

static DemoViewer *viewer_of(const MenuFixture *fixture) {
    return demo_screen_viewer(screen_stack_find(&fixture->stack, &DEMO_SCREEN));
}

static const DemoPosition *position_of(const MenuFixture *fixture) {
    return demo_player_position(demo_viewer_player(viewer_of(fixture)));
}

// With the frames that it takes for the outcome to show.
static void send(MenuFixture *fixture, SDL_Event event) {
    send_event(fixture, event);
    run_frames(fixture);
}

static void press(MenuFixture *fixture, SDL_GameControllerButton button) {
    send(fixture, (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONUP, .button = (uint8_t)button}});
    send(fixture, (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (uint8_t)button}});
}

// In pixels.
static void mouse(MenuFixture *fixture, uint32_t type, int32_t x, int32_t y) {
    send_mouse(fixture, type,
               painter_from_pixel(&fixture->stack.ui.painter, (Vec2){(float)x, (float)y}));
}

static MenuFixture *begin_demo(void **state) {
    MenuFixture *fixture = menu_fixture_reset(state, "");
    Error error;
    LoadResult loaded = {.demo = demo_open(DEMO, &error)};
    require(loaded.demo != NULL);
    navigation_show(&fixture->navigation, &loaded);
    run_frames(fixture);
    return fixture;
}

static void expect_camera_on(const MenuFixture *fixture, PlayerId id) {
    const VisibleTee *tee =
        model_tee(demo_player_model(demo_viewer_player(viewer_of(fixture))), id);
    require(tee != NULL);
    assert_near(demo_viewer_camera(viewer_of(fixture))->centre.x, tee->position.x, 0.01);
    assert_near(demo_viewer_camera(viewer_of(fixture))->centre.y, tee->position.y, 0.01);
}

MENU_TEST(a_pad_alone_pauses_seeks_follows_looks_around_and_leaves) {
    MenuFixture *fixture = begin_demo(state);
    press(fixture, SDL_CONTROLLER_BUTTON_A);
    const Seconds paused_at = position_of(fixture)->position;
    press(fixture, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_near(position_of(fixture)->position, paused_at + DEMO_SKIP_SECONDS, 1e-9);
    press(fixture, SDL_CONTROLLER_BUTTON_DPAD_UP);
    assert_true(position_of(fixture)->speed == 2);
    press(fixture, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    expect_camera_on(fixture, 1);

    const float before = demo_viewer_camera(viewer_of(fixture))->centre.x;
    send(fixture, (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTX,
                                        .value = SDL_JOYSTICK_AXIS_MAX}});
    assert_true(position_of(fixture)->free_camera &&
                demo_viewer_camera(viewer_of(fixture))->centre.x > before + 20);
    send(fixture,
         (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTX}});
    press(fixture, SDL_CONTROLLER_BUTTON_X);
    expect_camera_on(fixture, 1);
    assert_int_equal(fixture->action_kind, NO_ACTION);
    press(fixture, SDL_CONTROLLER_BUTTON_B);
    assert_int_equal(fixture->action_kind, APP_LEAVE);
}

MENU_TEST(the_mouse_seeks_on_the_bar_and_drags_the_view) {
    MenuFixture *fixture = begin_demo(state);
    KEYS(fixture, SDL_SCANCODE_SPACE);
    const Rect bar =
        painter_to_pixels(&fixture->stack.ui.painter, find_control(fixture, "position").area);
    const int32_t track = round_to_int(rect_centre(bar).y);
    mouse(fixture, SDL_MOUSEBUTTONDOWN, 20, track);
    mouse(fixture, SDL_MOUSEMOTION, WIDTH / 2, track);
    mouse(fixture, SDL_MOUSEBUTTONUP, WIDTH / 2, track);
    assert_near(position_of(fixture)->position, position_of(fixture)->length / 2, 0.01);
    assert_false(position_of(fixture)->free_camera);

    const Camera *camera = demo_viewer_camera(viewer_of(fixture));
    const Vec2 grabbed = camera_pixel_to_world(camera, (Vec2){100, 50});
    mouse(fixture, SDL_MOUSEBUTTONDOWN, 100, 50);
    mouse(fixture, SDL_MOUSEMOTION, 90, 60);
    assert_near(vec2_length(vec2_sub(camera_pixel_to_world(camera, (Vec2){90, 60}), grabbed)), 0,
                0.1);
    mouse(fixture, SDL_MOUSEBUTTONUP, 90, 60);
}

MENU_TEST(the_list_plays_a_demo_and_deletes_it_only_when_asked_twice) {
    MenuFixture *fixture = menu_fixture_reset(state, scratch_path("data"));
    const char *copy = scratch_path("data/demos/auto/match.demo");
    Bytes bytes;
    Error error;
    require(folder_create(scratch_path("data/demos/auto"), &error));
    require(file_read(DEMO, 1 << 20, &bytes, &error));
    require(file_write(copy, bytes.data, bytes.size, &error));
    free(bytes.data);
    open_page(fixture, "/demos");
    run_frames(fixture);
    assert_string_equal(fixture->stack.lists.demos.items[0].label.map, "ravine");
    KEYS(fixture, SDL_SCANCODE_RETURN);
    assert_int_equal(fixture->action_kind, APP_WATCH_DEMO);
    assert_string_equal(fixture->action.text, copy);

    choose_control(fixture, "more");
    choose_control(fixture, "Delete");
    KEYS(fixture, SDL_SCANCODE_RETURN);
    assert_true(file_exists(copy));
    choose_control(fixture, "more");
    choose_control(fixture, "Delete");
    choose_control(fixture, "Delete for good");
    assert_false(file_exists(copy));
    assert_int_equal(fixture->stack.lists.demos.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_alone_pauses_seeks_follows_looks_around_and_leaves),
        cmocka_unit_test(the_mouse_seeks_on_the_bar_and_drags_the_view),
        cmocka_unit_test(the_list_plays_a_demo_and_deletes_it_only_when_asked_twice),
    };
    return cmocka_run_group_tests(tests, set_up, menu_fixture_teardown);
}
