// The page of runs and the route editor, driven by made-up events.
#include "desk.h"
#include "lab/grounds.h"
#include "lab/ramble.h"
#include "route_editor/core.h"
#include "support/process.h"

static Map *course;

static const LogEntries *logged(const Desk *desk) {
    return logbook_runs(desk->logbook, map_hash(course));
}

static int32_t count_chosen(const Desk *desk) {
    int32_t count = 0;
    for (int32_t i = 0; i < logged(desk)->count; i++) {
        count += logged(desk)->items[i].chosen;
    }
    return count;
}

static Desk *desk_with_runs(void **state, int32_t count) {
    Desk *desk = desk_afresh(state);
    desk->menu->vista.began = 1; // no map behind the pages, which would take most of the time
    Run *run = ramble(course, 1, 2, 60 * STEPS_PER_SECOND);
    for (int32_t i = 0; i < count; i++) {
        Error error;
        run->id = run_id_create();
        run->date = 1000 + i;
        require(logbook_save(desk->logbook, run, course, &error));
    }
    run_destroy(run);
    menu_open(desk->menu, "/runs");
    run_frames(desk);
    return desk;
}

static Desk *desk_editing(void **state) {
    Desk *desk = desk_with_runs(state, 1);
    press_pad(desk, "ra");
    require(desk->menu->route_editor != NULL);
    return desk;
}

static const Presses *lane_of(const Desk *desk, Lane lane) {
    return lane_presses(desk->menu->route_editor, lane);
}

// Positions are in the pen's units.
static void mouse(Desk *desk, uint32_t type, Vec2 at) {
    const Vec2 pixel = pen_to_pixel(&desk->menu->ui.pen, at);
    const int32_t x = round_to_int(pixel.x);
    const int32_t y = round_to_int(pixel.y);
    const SDL_Event event =
        type == SDL_MOUSEMOTION
            ? (SDL_Event){.motion = {type, .x = x, .y = y}}
            : (SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
    menu_input(desk->menu, &event, 1);
    run_frames(desk);
}

static void drag(Desk *desk, Vec2 from, Vec2 to) {
    mouse(desk, SDL_MOUSEBUTTONDOWN, from);
    mouse(desk, SDL_MOUSEMOTION, vec2_lerp(from, to, 0.5F));
    mouse(desk, SDL_MOUSEMOTION, to);
    mouse(desk, SDL_MOUSEBUTTONUP, to);
}

static void press_with_control(Desk *desk, SDL_Keycode letter) {
    menu_input(desk->menu,
               &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = letter, .mod = KMOD_LCTRL}}}, 1);
    run_frames(desk);
}

TEST_AT_DESK(a_pad_alone_opens_a_run_moves_and_turns_a_hook_and_saves_a_ghost) {
    Desk *desk = desk_editing(state);
    const Press before = lane_of(desk, LANE_HOOK)->items[1];
    press_pad(desk, lane_of(desk, LANE_HOOK)->items[0].start == 0 ? "ddd>" : "ddd>>");
    press_pad(desk, "arrurras");
    assert_int_equal(lane_of(desk, LANE_HOOK)->items[1].start, before.start + 2);
    assert_int_equal(lane_of(desk, LANE_HOOK)->items[1].aim, angle_wrap(before.aim + TURN / 256));

    require(logged(desk)->count == 2);
    assert_true(logged(desk)->items[0].edited && logged(desk)->items[0].chosen);
    assert_false(logged(desk)->items[1].edited);
    press_pad(desk, "b");
    assert_string_equal(desk->menu->path, "/runs");
}

TEST_AT_DESK(the_mouse_draws_a_press_drags_it_and_aims_it) {
    Desk *desk = desk_editing(state);
    RouteEditor *editor = desk->menu->route_editor;
    const int32_t count = lane_of(desk, LANE_HOOK)->count;
    const int32_t start = route_outcome(editor->route)->run->steps - 40;
    KEYS(desk, SDL_SCANCODE_END);
    Keying keying = keying_copy(route_keying(editor->route));
    keying.lanes[LANE_HOOK].count = presses_from(&keying.lanes[LANE_HOOK], start - 5);
    const int32_t kept = keying.lanes[LANE_HOOK].count;
    require(kept < count && route_change(editor->route, keying));

    drag(desk, roll_point(editor, LANE_HOOK, start), roll_point(editor, LANE_HOOK, start + 30));
    require(lane_of(desk, LANE_HOOK)->count == kept + 1);
    const Press drawn = lane_of(desk, LANE_HOOK)->items[kept];
    assert_near(drawn.start, start, 2);
    assert_near(drawn.end, start + 30, 2);

    drag(desk, roll_point(editor, LANE_HOOK, start + 15),
         roll_point(editor, LANE_HOOK, start + 35));
    assert_near(selected_press(editor)->start, drawn.start + 20, 2);
    press_with_control(desk, SDLK_z);
    assert_int_equal(lane_of(desk, LANE_HOOK)->items[kept].start, drawn.start);

    const Vec2 middle = roll_point(editor, LANE_HOOK, start + 15);
    drag(desk, middle, middle);
    Vec2 handle;
    require(chart_find_handle(editor, &handle));
    const Vec2 way = vec2_from_angle((float)radians_of(drawn.aim));
    const Vec2 tee = vec2_add_scaled(handle, way, -HANDLE_REACH);
    drag(desk, handle, (Vec2){tee.x, tee.y - 60});
    assert_near(selected_press(editor)->aim, 0.75 * TURN, TURN / 100.0);
}

TEST_AT_DESK(space_plays_and_arrows_take_single_steps) {
    Desk *desk = desk_editing(state);
    const RouteEditor *editor = desk->menu->route_editor;
    KEYS(desk, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT);
    assert_int_equal(editor->step, 2);
    KEYS(desk, SDL_SCANCODE_SPACE);
    const Seconds began = desk->now;
    while (desk->now < began + 0.2) {
        run_frames(desk);
    }
    assert_between(editor->step, 2 + 12, 2 + 16);
    assert_false(route_is_edited(editor->route));
}

TEST_AT_DESK(leaving_with_unsaved_edits_asks_first) {
    Desk *desk = desk_editing(state);
    press_pad(desk, "dd>xb");
    require(route_editor_is_asking(desk->menu->route_editor));
    press_pad(desk, "b");
    require(desk->menu->route_editor != NULL);
    assert_true(route_is_unsaved(route_editor_route(desk->menu->route_editor)));
    press_pad(desk, "brra");
    assert_string_equal(desk->menu->path, "/runs");
    assert_int_equal(logged(desk)->count, 1);
}

TEST_AT_DESK(closing_the_window_asks_too_and_then_quits) {
    Desk *desk = desk_editing(state);
    assert_true(menu_may_quit(desk->menu));
    press_pad(desk, "dd>x");
    assert_false(menu_may_quit(desk->menu));
    run_frames(desk);
    KEYS(desk, SDL_SCANCODE_RETURN);
    assert_int_equal(logged(desk)->count, 2);
    assert_int_equal(desk->wish.kind, WISH_QUIT);
}

TEST_AT_DESK(the_editor_is_left_only_once_the_route_is_on_the_disk) {
    Desk *desk = desk_editing(state);
    const char *in_the_way = scratch_file("runs", "a file where the folder belongs");
    Logbook *logbook = desk->menu->logbook = logbook_open(in_the_way);
    press_pad(desk, "dd>x");
    for (int32_t has_room = 0; has_room <= 1; has_room++) {
        assert_false(menu_may_quit(desk->menu));
        run_frames(desk);
        KEYS(desk, SDL_SCANCODE_RETURN);
        logbook_flush(logbook);
        run_frames(desk);
        assert_int_equal(desk->menu->route_editor == NULL, has_room);
        assert_int_equal(logbook_runs(logbook, map_hash(course))->count, has_room);
        Error error;
        require(has_room || file_remove(in_the_way, &error));
    }
    assert_int_equal(desk->wish.kind, WISH_QUIT);
    desk->menu->logbook = desk->logbook;
    logbook_close(logbook);
}

TEST_AT_DESK(a_run_is_deleted_only_after_a_yes) {
    Desk *desk = desk_with_runs(state, 2);
    press_pad(desk, "rrra");
    press_pad(desk, "a");
    assert_int_equal(logged(desk)->count, 2);
    press_pad(desk, "a");
    press_pad(desk, "la");
    require(logged(desk)->count == 1);
    assert_int_equal(logged(desk)->items[0].date, 1000);
}

TEST_AT_DESK(the_personal_best_comes_first_and_choosing_it_turns_chosen_ghosts_on) {
    Desk *desk = desk_with_runs(state, 3);
    const LogEntry *oldest = &logged(desk)->items[2];
    logbook_note_attempt(desk->logbook, oldest->board, oldest->id,
                         &(Split){FINISH_LINE, .time_ns = oldest->time_ns}, 1, true);
    desk->prefs.ghosts.chosen = false;
    press_pad(desk, "rra");
    assert_int_equal(count_chosen(desk), 1);
    assert_true(oldest->chosen && desk->prefs.ghosts.chosen);
}

TEST_AT_DESK(the_last_hundred_become_ghosts_and_no_more_can) {
    Desk *desk = desk_with_runs(state, MOST_GHOSTS + 5);
    const Ui *ui = &desk->menu->ui;
    const Vec2 button = rect_centre(ui->stops.items[ui->stops.count - 4].area);
    drag(desk, button, button);
    assert_int_equal(count_chosen(desk), MOST_GHOSTS);
    assert_true(logged(desk)->items[0].chosen);
    assert_false(runs_choose(desk->menu, map_hash(course), logged(desk)->items[MOST_GHOSTS].id));
    press_pad(desk, "ra");
    assert_int_equal(count_chosen(desk), 0);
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
    course = ground_course();
    const int failures = cmocka_run_group_tests(tests, open_screen, close_screen);
    map_destroy(course);
    return failures;
}
