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

static DemoTimeline *timeline_of(const MenuFixture *fixture) {
    return demo_viewer_timeline(viewer_of(fixture));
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

static MenuFixture *begin_file(void **state, const char *path) {
    MenuFixture *fixture = menu_fixture_reset(state, "");
    Error error;
    LoadResult loaded = {.demo = demo_open(path, &error)};
    require(loaded.demo != NULL);
    navigation_show(&fixture->navigation, &loaded);
    demo_scan_wait(timeline_of(fixture)->scan, HUGE_VAL);
    run_frames(fixture);
    return fixture;
}

static MenuFixture *begin_demo(void **state) {
    return begin_file(state, DEMO);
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

static void pull_trigger(MenuFixture *fixture, SDL_GameControllerAxis axis) {
    static const int16_t VALUES[] = {30000, 32000, 0};
    for (int32_t i = 0; i < COUNT_OF(VALUES); i++) {
        send(fixture, (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = (uint8_t)axis,
                                            .value = VALUES[i]}});
    }
}

static Seconds time_of_mark(const MenuFixture *fixture) {
    const DemoTimeline *timeline = timeline_of(fixture);
    require(timeline->jumped_to != NO_DEMO_MARK);
    const Seconds time = demo_scan_marks(timeline->scan)->items[timeline->jumped_to].time;
    assert_near(position_of(fixture)->position, time - DEMO_MARK_LEAD, 1e-9);
    return time;
}

MENU_TEST(keys_triggers_and_a_click_jump_to_just_before_a_mark) {
    MenuFixture *fixture = begin_demo(state);
    KEYS(fixture, SDL_SCANCODE_SPACE, SDL_SCANCODE_PAGEDOWN);
    const Seconds first = time_of_mark(fixture);
    KEYS(fixture, SDL_SCANCODE_PAGEDOWN);
    const Seconds second = time_of_mark(fixture);
    assert_true(second > first);
    pull_trigger(fixture, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    assert_true(time_of_mark(fixture) == first);
    pull_trigger(fixture, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    assert_true(time_of_mark(fixture) == second);

    KEYS(fixture, SDL_SCANCODE_END);
    const Rect row = inset(find_control(fixture, "marks").area, 8);
    const Vec2 at = {row.x + row.width * (float)(first / position_of(fixture)->length),
                     rect_centre(row).y};
    send_mouse(fixture, SDL_MOUSEBUTTONDOWN, at);
    send_mouse(fixture, SDL_MOUSEBUTTONUP, at);
    assert_near(time_of_mark(fixture), first, 0.2);
}

// Both are shares of the row's width.
static void drag(MenuFixture *fixture, float from, float to) {
    const Rect row = inset(find_control(fixture, "trim").area, 18);
    const float y = rect_centre(row).y;
    send_mouse(fixture, SDL_MOUSEBUTTONDOWN, (Vec2){row.x + row.width * from, y});
    send_mouse(fixture, SDL_MOUSEMOTION, (Vec2){row.x + row.width * (from + to) / 2, y});
    send_mouse(fixture, SDL_MOUSEMOTION, (Vec2){row.x + row.width * to, y});
    send_mouse(fixture, SDL_MOUSEBUTTONUP, (Vec2){row.x + row.width * to, y});
}

MENU_TEST(the_handles_trim_and_cannot_cross_and_export_sends_that_part) {
    MenuFixture *fixture = begin_demo(state);
    KEYS(fixture, SDL_SCANCODE_SPACE);
    const Seconds length = position_of(fixture)->length;
    drag(fixture, 0, 0.25F);
    drag(fixture, 1, 0.1F);
    assert_near(timeline_of(fixture)->to - timeline_of(fixture)->from, DEMO_SHORTEST_PART, 1e-9);
    drag(fixture, 0.32F, 0.75F);
    click_control(fixture, "Export");
    click_control(fixture, "GIF");
    assert_int_equal(fixture->action_kind, APP_EXPORT);
    const ExportRequest *request = &fixture->action.export_request;
    assert_int_equal(request->format, EXPORT_GIF);
    assert_string_equal(request->demo_path, DEMO);
    assert_near(request->from, length / 4, length / 50);
    assert_near(request->to, length * 3 / 4, length / 50);
}

MENU_TEST(a_pad_alone_trims_and_exports) {
    MenuFixture *fixture = begin_demo(state);
    press_pad(fixture, "ar>s");
    const Seconds from = position_of(fixture)->position;
    choose_control(fixture, "Start here");
    press_pad(fixture, "b");
    assert_int_equal(fixture->action_kind, NO_ACTION);
    press_pad(fixture, "rs");
    choose_control(fixture, "End here");
    choose_control(fixture, "Demo");
    assert_int_equal(fixture->action_kind, APP_EXPORT);
    const ExportRequest *request = &fixture->action.export_request;
    assert_int_equal(request->format, EXPORT_DEMO);
    assert_int_equal(request->followed, 1);
    assert_near(request->from, from, 1e-9);
    assert_near(request->to, from + DEMO_SKIP_SECONDS, 1e-9);
}

static const LapTimer *timer_at(MenuFixture *fixture, Seconds position) {
    demo_player_pause(timeline_of(fixture)->player, true);
    demo_player_seek(timeline_of(fixture)->player, position);
    run_frames(fixture);
    return demo_viewer_lap_timer(viewer_of(fixture));
}

MENU_TEST(the_split_overlay_is_right_after_a_seek_in_either_direction) {
    MenuFixture *fixture = begin_file(state, TEST_DATA "/released/0.1-race-client.demo");
    const LapTimer *timer = timer_at(fixture, position_of(fixture)->length);
    assert_int_equal(timer->state, TIMER_FINISHED);
    assert_int_equal(timer->time_ns, 2367000000);
    const int32_t splits = timer->split_count;
    const DemoMark *finish = demo_scan_marks(timeline_of(fixture)->scan)->items;
    require(finish->kind == DEMO_MARK_FINISH && finish->player == 0);
    timer = timer_at(fixture, finish->time - 0.1);
    assert_int_equal(timer->state, TIMER_RUNNING);
    assert_int_equal(timer->split_count, splits - 1);
    assert_near((double)timer->time_ns / 1e9, 2.267, TICK_SECONDS);
    assert_int_equal(timer_at(fixture, 0)->split_count, 0);
}

static void count_file(const char *name, void *count) {
    *(int32_t *)count += path_has_extension(name, ".png");
}

MENU_TEST(the_screenshot_key_works_over_a_demo_and_a_page_and_replaces_no_file) {
    MenuFixture *fixture = begin_demo(state);
    text_copy(fixture->user_data.folder, PATH_SIZE, scratch_path("pictures"));
    KEYS(fixture, SDL_SCANCODE_F12);
    navigation_return_to_menu(&fixture->navigation);
    open_page(fixture, "/settings/player");
    KEYS(fixture, SDL_SCANCODE_F12);
    worker_finish(fixture->frame.screenshots.worker);
    run_frames(fixture);
    int32_t count = 0;
    folder_visit(scratch_path("pictures/screenshots"), count_file, &count);
    assert_int_equal(count, 2);
    assert_contains(fixture->stack.toasts.items[0].text, "Saved a screenshot");
    fixture->user_data.folder[0] = '\0';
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
        cmocka_unit_test(keys_triggers_and_a_click_jump_to_just_before_a_mark),
        cmocka_unit_test(the_handles_trim_and_cannot_cross_and_export_sends_that_part),
        cmocka_unit_test(a_pad_alone_trims_and_exports),
        cmocka_unit_test(the_split_overlay_is_right_after_a_seek_in_either_direction),
        cmocka_unit_test(the_screenshot_key_works_over_a_demo_and_a_page_and_replaces_no_file),
        cmocka_unit_test(the_list_plays_a_demo_and_deletes_it_only_when_asked_twice),
    };
    return cmocka_run_group_tests(tests, set_up, menu_fixture_teardown);
}
