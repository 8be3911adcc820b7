// The page of runs and the route editor, driven by made-up events.
#include "client/screens/route_editor/route_editor.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_run.h"
#include "tests/support/process.h"
#include "tests/unit/client/menu_fixture.h"

static Map *course;

static const RunEntries *logged(const MenuFixture *fixture) {
    return run_library_runs(fixture->library, map_hash(course));
}

static int32_t count_chosen(const MenuFixture *fixture) {
    int32_t count = 0;
    for (int32_t i = 0; i < logged(fixture)->count; i++) {
        count += logged(fixture)->items[i].chosen;
    }
    return count;
}

static MenuFixture *open_runs_page(void **state, int32_t count) {
    MenuFixture *fixture = menu_fixture_reset(state, "");
    Run *run = random_run(course, 1, 2, 60 * STEPS_PER_SECOND);
    for (int32_t i = 0; i < count; i++) {
        Error error;
        run->id = run_id_create();
        run->date = 1000 + i;
        require(run_library_save(fixture->library, run, course, &error));
    }
    run_destroy(run);
    open_page(fixture, "/runs");
    return fixture;
}

static MenuFixture *open_route_editor(void **state) {
    MenuFixture *fixture = open_runs_page(state, 1);
    choose_control(fixture, "Edit");
    run_frames(fixture);
    require(open_editor(fixture) != NULL);
    return fixture;
}

static const Presses *presses_on(const MenuFixture *fixture, KeyTrack track) {
    return route_presses(open_editor(fixture)->route, track);
}

static Vec2 timeline_point(const RouteEditor *editor, KeyTrack track, int32_t step) {
    const Rect row = timeline_pane_row(&editor->timeline, track);
    return (Vec2){timeline_pane_x(&editor->timeline, (float)step), rect_centre(row).y};
}

static void drag(MenuFixture *fixture, Vec2 from, Vec2 to) {
    send_mouse(fixture, SDL_MOUSEBUTTONDOWN, from);
    send_mouse(fixture, SDL_MOUSEMOTION, vec2_lerp(from, to, 0.5F));
    send_mouse(fixture, SDL_MOUSEMOTION, to);
    send_mouse(fixture, SDL_MOUSEBUTTONUP, to);
}

// Returns whether the game would quit.
static bool close_window(MenuFixture *fixture) {
    send_event(fixture, (SDL_Event){SDL_QUIT});
    const bool quits = fixture->action_kind == APP_QUIT;
    fixture->action_kind = NO_ACTION;
    return quits;
}

static void press_with_control(MenuFixture *fixture, SDL_Keycode letter) {
    send_event(fixture,
               (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = letter, .mod = KMOD_LCTRL}}});
}

MENU_TEST(a_pad_alone_opens_a_run_moves_and_turns_a_hook_and_saves_a_ghost) {
    MenuFixture *fixture = open_route_editor(state);
    const Press before = presses_on(fixture, TRACK_HOOK)->items[1];
    press_pad(fixture, presses_on(fixture, TRACK_HOOK)->items[0].start == 0 ? "ddd>" : "ddd>>");
    press_pad(fixture, "arrurras");
    assert_int_equal(presses_on(fixture, TRACK_HOOK)->items[1].start, before.start + 2);
    assert_int_equal(presses_on(fixture, TRACK_HOOK)->items[1].aim,
                     angle_wrap(before.aim + TURN / 256));

    require(logged(fixture)->count == 2);
    assert_true(logged(fixture)->items[0].edited && logged(fixture)->items[0].chosen);
    assert_false(logged(fixture)->items[1].edited);
    press_pad(fixture, "b");
    assert_string_equal(shown_path(fixture), "/runs");
}

MENU_TEST(the_mouse_draws_a_press_drags_it_and_aims_it) {
    MenuFixture *fixture = open_route_editor(state);
    RouteEditor *editor = open_editor(fixture);
    const int32_t count = presses_on(fixture, TRACK_HOOK)->count;
    const int32_t start = route_edited(editor->route)->run->steps - 40;
    KEYS(fixture, SDL_SCANCODE_END);
    KeyTracks tracks = key_tracks_copy(route_key_tracks(editor->route));
    tracks.presses[TRACK_HOOK].count = presses_from(&tracks.presses[TRACK_HOOK], start - 5);
    const int32_t kept = tracks.presses[TRACK_HOOK].count;
    require(kept < count && route_change(editor->route, tracks));

    drag(fixture, timeline_point(editor, TRACK_HOOK, start),
         timeline_point(editor, TRACK_HOOK, start + 30));
    require(presses_on(fixture, TRACK_HOOK)->count == kept + 1);
    const Press drawn = presses_on(fixture, TRACK_HOOK)->items[kept];
    assert_near(drawn.start, start, 2);
    assert_near(drawn.end, start + 30, 2);

    drag(fixture, timeline_point(editor, TRACK_HOOK, start + 15),
         timeline_point(editor, TRACK_HOOK, start + 35));
    assert_near(selection_press(&editor->selection, editor->route)->start, drawn.start + 20, 2);
    press_with_control(fixture, SDLK_z);
    assert_int_equal(presses_on(fixture, TRACK_HOOK)->items[kept].start, drawn.start);

    const Vec2 middle = timeline_point(editor, TRACK_HOOK, start + 15);
    drag(fixture, middle, middle);
    Vec2 handle;
    const EditorView view = route_editor_view(editor);
    require(map_pane_find_aim_handle(&editor->map_pane, &view, &handle));
    const Vec2 way = vec2_from_angle((float)angle_to_radians(drawn.aim));
    const Vec2 tee = vec2_add_scaled(handle, way, -AIM_HANDLE_DISTANCE);
    drag(fixture, handle, (Vec2){tee.x, tee.y - 60});
    assert_near(selection_press(&editor->selection, editor->route)->aim, 0.75 * TURN, TURN / 100.0);
}

MENU_TEST(space_plays_and_arrows_take_single_steps) {
    MenuFixture *fixture = open_route_editor(state);
    const RouteEditor *editor = open_editor(fixture);
    KEYS(fixture, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT);
    assert_int_equal(editor->playhead.step, 2);
    KEYS(fixture, SDL_SCANCODE_SPACE);
    const Seconds began = fixture->now;
    while (fixture->now < began + 0.2) {
        run_frames(fixture);
    }
    assert_between(editor->playhead.step, 2 + 12, 2 + 16);
    assert_false(route_is_edited(editor->route));
}

MENU_TEST(leaving_with_unsaved_edits_asks_first) {
    MenuFixture *fixture = open_route_editor(state);
    press_pad(fixture, "dd>xb");
    require(route_editor_is_asking(open_editor(fixture)));
    press_pad(fixture, "b");
    require(open_editor(fixture) != NULL);
    assert_true(route_is_unsaved(route_editor_route(open_editor(fixture))));
    press_pad(fixture, "b");
    choose_control(fixture, "Discard");
    assert_string_equal(shown_path(fixture), "/runs");
    assert_int_equal(logged(fixture)->count, 1);
}

MENU_TEST(closing_the_window_asks_too_and_then_quits) {
    MenuFixture *fixture = open_route_editor(state);
    assert_true(close_window(fixture));
    press_pad(fixture, "dd>x");
    assert_false(close_window(fixture));
    KEYS(fixture, SDL_SCANCODE_RETURN);
    assert_int_equal(logged(fixture)->count, 2);
    assert_int_equal(fixture->action_kind, APP_QUIT);
}

MENU_TEST(the_editor_is_left_only_once_the_route_is_on_the_disk) {
    MenuFixture *fixture = open_route_editor(state);
    const char *in_the_way = scratch_file("runs", "a file where the folder belongs");
    RunLibrary *library = fixture->stack.lists.runs = run_library_open(in_the_way);
    press_pad(fixture, "dd>x");
    for (int32_t has_room = 0; has_room <= 1; has_room++) {
        assert_false(close_window(fixture));
        KEYS(fixture, SDL_SCANCODE_RETURN);
        run_library_flush(library);
        run_frames(fixture);
        assert_int_equal(fixture->action_kind == APP_QUIT, has_room);
        assert_int_equal(run_library_runs(library, map_hash(course))->count, has_room);
        Error error;
        require(has_room || file_remove(in_the_way, &error));
    }
    fixture->stack.lists.runs = fixture->library;
    run_library_close(library);
}

MENU_TEST(a_run_is_deleted_only_after_a_yes) {
    MenuFixture *fixture = open_runs_page(state, 2);
    choose_control(fixture, "more");
    choose_control(fixture, "Delete");
    press_pad(fixture, "a");
    assert_int_equal(logged(fixture)->count, 2);
    choose_control(fixture, "more");
    choose_control(fixture, "Delete");
    choose_control(fixture, "Delete for good");
    require(logged(fixture)->count == 1);
    assert_int_equal(logged(fixture)->items[0].date, 1000);
}

MENU_TEST(the_personal_best_comes_first_and_choosing_it_turns_chosen_ghosts_on) {
    MenuFixture *fixture = open_runs_page(state, 3);
    const RunEntry *oldest = &logged(fixture)->items[2];
    run_library_note_attempt(fixture->library, oldest->board, oldest->id,
                             &(Split){FINISH_LINE, .time_ns = oldest->time_ns}, 1, true);
    fixture->prefs.ghosts.chosen = false;
    run_frames(fixture);
    choose_control(fixture, "Ghost");
    assert_int_equal(count_chosen(fixture), 1);
    assert_true(oldest->chosen && fixture->prefs.ghosts.chosen);
}

MENU_TEST(the_last_hundred_become_ghosts_and_no_more_can) {
    MenuFixture *fixture = open_runs_page(state, MOST_GHOSTS + 5);
    click_control(fixture, "Last 100");
    assert_int_equal(count_chosen(fixture), MOST_GHOSTS);
    assert_true(logged(fixture)->items[0].chosen);
    assert_false(listings_choose_ghost(&fixture->stack.lists, map_hash(course),
                                       logged(fixture)->items[MOST_GHOSTS].id,
                                       &fixture->prefs.ghosts));
    choose_control(fixture, "None");
    assert_int_equal(count_chosen(fixture), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_alone_opens_a_run_moves_and_turns_a_hook_and_saves_a_ghost),
        cmocka_unit_test(the_mouse_draws_a_press_drags_it_and_aims_it),
        cmocka_unit_test(space_plays_and_arrows_take_single_steps),
        cmocka_unit_test(leaving_with_unsaved_edits_asks_first),
        cmocka_unit_test(closing_the_window_asks_too_and_then_quits),
        cmocka_unit_test(the_editor_is_left_only_once_the_route_is_on_the_disk),
        cmocka_unit_test(a_run_is_deleted_only_after_a_yes),
        cmocka_unit_test(the_personal_best_comes_first_and_choosing_it_turns_chosen_ghosts_on),
        cmocka_unit_test(the_last_hundred_become_ghosts_and_no_more_can),
    };
    course = fixture_race_map();
    const int failures = cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
    map_destroy(course);
    return failures;
}
