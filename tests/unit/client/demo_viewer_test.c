// Watching a demo, by made-up events on a screen in memory.
#include "client/screens/menu/page.h"
#include "tests/support/process.h"
#include "tests/unit/client/test_display.h"

#define TEST_IN_HALL(name) static void name(void **state)

static const char DEMO[] = TEST_DATA "/released/0.1-ctf-server.demo";

// The window is a fifth of 1280 x 720, and a pen has 853 x 480 units in it.
enum { WIDTH = 256, HEIGHT = 144 };

typedef struct {
    Display *display;
    RenderAssets art;
    Prefs prefs;
    RunLibrary *library;
    Menu *menu;
    DemoPlayer *demo_player;
    DemoViewer *viewer; // NULL while the menu has the screen
    const DemoPosition *progress;
    AppActionKind wish;
    bool left;
    Seconds now;
} Hall;

static int open_hall(void **state) {
    Hall *hall = NEW(Hall);
    Error error;
    hall->display = test_display_open(WIDTH, HEIGHT);
    hall->art.canvas = display_canvas(hall->display);
    hall->art.font = font_create(hall->art.canvas, &error);
    hall->art.entity_art = entity_art_create(hall->art.canvas, NULL, &error);
    hall->prefs = prefs_default();
    hall->library = run_library_open(NULL);
    hall->menu = menu_create(&hall->art, &hall->prefs, scratch_path("data"), hall->library);
    *state = hall;
    return hall->art.font == NULL || hall->art.entity_art == NULL;
}

static void end_demo(Hall *hall) {
    if (hall->viewer != NULL) {
        menu_set_theatre(hall->menu, NULL);
        demo_viewer_destroy(hall->viewer);
        demo_player_destroy(hall->demo_player);
        hall->viewer = NULL;
    }
}

static int close_hall(void **state) {
    Hall *hall = *state;
    end_demo(hall);
    menu_destroy(hall->menu);
    run_library_close(hall->library);
    entity_art_destroy(hall->art.entity_art);
    font_destroy(hall->art.font);
    display_destroy(hall->display);
    free(hall);
    return 0;
}

// With the frames that it takes for the outcome to show.
static void send(Hall *hall, SDL_Event event) {
    const Rect area = display_area(hall->display);
    menu_input(hall->menu, &event, 1);
    hall->left = hall->viewer != NULL && demo_viewer_input(hall->viewer, &event, 1);
    for (int32_t frame = 0; frame < 3; frame++) {
        hall->now += 0.01;
        if (hall->viewer != NULL) {
            demo_viewer_update(hall->viewer, area, 1, hall->now);
        }
        font_update(hall->art.font);
        menu_prepare(hall->menu, area, 1, hall->now);
        const AppActionKind wish = menu_run(hall->menu)->kind;
        hall->wish = wish != APP_NONE ? wish : hall->wish;
        display_present(hall->display);
    }
}

static void press(Hall *hall, SDL_GameControllerButton button) {
    send(hall, (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONUP, .button = (uint8_t)button}});
    send(hall, (SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (uint8_t)button}});
}

static void tap(Hall *hall, SDL_Scancode key) {
    send(hall, (SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = key}});
}

static void mouse(Hall *hall, uint32_t type, int32_t x, int32_t y) {
    send(hall, type == SDL_MOUSEMOTION
                   ? (SDL_Event){.motion = {type, .x = x, .y = y}}
                   : (SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

static Hall *begin_demo(void **state) {
    Hall *hall = *state;
    end_demo(hall);
    Error error;
    Demo *demo = demo_open(DEMO, &error);
    require(demo != NULL);
    hall->demo_player = demo_player_create(demo);
    hall->progress = demo_player_position(hall->demo_player);
    hall->viewer = demo_viewer_create(hall->demo_player, &hall->art, &hall->prefs);
    menu_set_theatre(hall->menu, hall->viewer);
    send(hall, (SDL_Event){0});
    return hall;
}

static void expect_camera_on(const Hall *hall, PlayerId id) {
    const VisibleTee *tee = model_tee(demo_player_model(hall->demo_player), id);
    require(tee != NULL);
    assert_near(demo_viewer_camera(hall->viewer)->centre.x, tee->position.x, 0.01);
    assert_near(demo_viewer_camera(hall->viewer)->centre.y, tee->position.y, 0.01);
}

TEST_IN_HALL(a_pad_alone_pauses_seeks_follows_looks_around_and_leaves) {
    Hall *hall = begin_demo(state);
    press(hall, SDL_CONTROLLER_BUTTON_A);
    const Seconds paused_at = hall->progress->position;
    press(hall, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_near(hall->progress->position, paused_at + DEMO_SKIP_SECONDS, 1e-9);
    press(hall, SDL_CONTROLLER_BUTTON_DPAD_UP);
    assert_true(hall->progress->speed == 2);
    press(hall, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    expect_camera_on(hall, 1);

    const float before = demo_viewer_camera(hall->viewer)->centre.x;
    send(hall, (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTX,
                                     .value = SDL_JOYSTICK_AXIS_MAX}});
    assert_true(hall->progress->free_camera &&
                demo_viewer_camera(hall->viewer)->centre.x > before + 20);
    send(hall, (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTX}});
    press(hall, SDL_CONTROLLER_BUTTON_X);
    expect_camera_on(hall, 1);
    assert_false(hall->left);
    press(hall, SDL_CONTROLLER_BUTTON_B);
    assert_true(hall->left);
}

TEST_IN_HALL(the_mouse_seeks_on_the_bar_and_drags_the_view) {
    Hall *hall = begin_demo(state);
    tap(hall, SDL_SCANCODE_SPACE);
    const int32_t track = HEIGHT - 26;
    mouse(hall, SDL_MOUSEBUTTONDOWN, 20, track);
    mouse(hall, SDL_MOUSEMOTION, WIDTH / 2, track);
    mouse(hall, SDL_MOUSEBUTTONUP, WIDTH / 2, track);
    assert_near(hall->progress->position, hall->progress->length / 2, 0.01);
    assert_false(hall->progress->free_camera);

    const Camera *camera = demo_viewer_camera(hall->viewer);
    const Vec2 grabbed = camera_pixel_to_world(camera, (Vec2){100, 50});
    mouse(hall, SDL_MOUSEBUTTONDOWN, 100, 50);
    mouse(hall, SDL_MOUSEMOTION, 90, 60);
    assert_near(vec2_length(vec2_sub(camera_pixel_to_world(camera, (Vec2){90, 60}), grabbed)), 0,
                0.1);
    mouse(hall, SDL_MOUSEBUTTONUP, 90, 60);
}

TEST_IN_HALL(the_list_plays_a_demo_and_deletes_it_only_when_asked_twice) {
    Hall *hall = *state;
    end_demo(hall);
    const char *copy = scratch_path("data/demos/auto/match.demo");
    Bytes bytes;
    Error error;
    require(folder_create(scratch_path("data/demos/auto"), &error));
    require(file_read(DEMO, 1 << 20, &bytes, &error));
    require(file_write(copy, bytes.data, bytes.size, &error));
    free(bytes.data);
    menu_open(hall->menu, "/demos");
    send(hall, (SDL_Event){0});
    assert_string_equal(hall->menu->demos.items[0].label.map, "ravine");
    tap(hall, SDL_SCANCODE_RETURN);
    assert_int_equal(hall->wish, APP_WATCH);
    assert_string_equal(hall->menu->wish.demo, copy);

    tap(hall, SDL_SCANCODE_RIGHT);
    tap(hall, SDL_SCANCODE_RETURN);
    tap(hall, SDL_SCANCODE_RETURN);
    assert_true(file_exists(copy));
    tap(hall, SDL_SCANCODE_RETURN);
    tap(hall, SDL_SCANCODE_LEFT);
    tap(hall, SDL_SCANCODE_RETURN);
    assert_false(file_exists(copy));
    assert_int_equal(hall->menu->demos.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_alone_pauses_seeks_follows_looks_around_and_leaves),
        cmocka_unit_test(the_mouse_seeks_on_the_bar_and_drags_the_view),
        cmocka_unit_test(the_list_plays_a_demo_and_deletes_it_only_when_asked_twice),
    };
    return cmocka_run_group_tests(tests, open_hall, close_hall);
}
