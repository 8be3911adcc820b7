// Renaming, exporting, importing and showing demos and runs, from their pages.
#include "client/screens/pages/common_pages.h"
#include "shared/base/clock.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/replay/demo/demo_folder.h"
#include "shared/replay/run/run_file.h"
#include "tests/support/process.h"
#include "tests/unit/client/menu_fixture.h"

#include <regex.h>
#include <sys/stat.h>

#define DEMO TEST_DATA "/released/0.1-race-client.demo"
#define RUN TEST_DATA "/released/0.1-runs/brook.run"
#define RECORDED "2020-05-06_07-08-09_course.demo"

static char home[PATH_SIZE];

static const char *at_home(const char *file) {
    static char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", home, file);
    return path;
}

static Bytes contents_of(const char *path) {
    Bytes bytes;
    require(file_read(path, 1 << 24, &bytes, &(Error){""}));
    return bytes;
}

static void put(const char *file, Bytes bytes) {
    char folder[PATH_SIZE];
    path_folder(at_home(file), folder);
    Error error;
    require(folder_create(folder, &error) &&
            file_write(at_home(file), bytes.data, bytes.size, &error));
}

static void put_text(const char *file, const char *text) {
    char copy[256];
    snprintf(copy, sizeof copy, "%s", text);
    put(file, (Bytes){(uint8_t *)copy, strlen(copy)});
}

static void put_copy(const char *file, const char *source) {
    const Bytes bytes = contents_of(source);
    put(file, bytes);
    free(bytes.data);
}

static void assert_is_copy(const char *file, const char *source) {
    const Bytes copy = contents_of(at_home(file));
    const Bytes original = contents_of(source);
    assert_int_equal(copy.size, original.size);
    assert_memory_equal(copy.data, original.data, copy.size);
    free(copy.data);
    free(original.data);
}

// A fresh home folder, whose Downloads has a German name, with the data folder "data" in it.
static MenuFixture *open_menu(void **state, const char *name) {
    snprintf(home, sizeof home, "%s", scratch_path(name));
    setenv("HOME", home, true);
    setenv("XDG_CONFIG_HOME", home, true);
    put_text("user-dirs.dirs", "XDG_DOWNLOAD_DIR=\"$HOME/Geladen\"\n");
    put_text("Geladen/notes.txt", "");
    UserData *user_data = &((MenuFixture *)*state)->user_data;
    snprintf(user_data->folder, PATH_SIZE, "%s", at_home("data"));
    MenuFixture *fixture = menu_fixture_reset(state, user_data->folder);
    run_library_close(fixture->library);
    fixture->stack.lists.runs = fixture->library = run_library_open(at_home("data/runs"));
    fixture->skips_drawing = true;
    return fixture;
}

static const char *last_toast(const MenuFixture *fixture) {
    const Toasts *toasts = &fixture->stack.toasts;
    require(toasts->count > 0);
    return toasts->items[toasts->count - 1].text;
}

// Into the box that has the focus, after what is there, and then Enter.
static void type_line(MenuFixture *fixture, const char *text) {
    fixture->stack.toasts = (Toasts){0};
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    send_event(fixture, event);
    KEYS(fixture, SDL_SCANCODE_RETURN);
    run_frames(fixture);
}

static void choose_for_first(MenuFixture *fixture, const char *choice) {
    choose_control(fixture, "more");
    choose_control(fixture, choice);
    run_frames(fixture);
}

TEST(a_title_is_trimmed_and_cannot_leave_its_folder_or_hide) {
    FileTitle title;
    Error error;
    require(file_title_parse("  Финал 100%d .DEMO ", ".demo", &title, &error));
    assert_string_equal(title.text, "Финал 100%d");
    static const char *const REFUSED[] = {"", " .demo", "..", ".hidden", "a/b", "a\\b", "C:x"};
    for (int32_t i = 0; i < COUNT_OF(REFUSED); i++) {
        assert_false(file_title_parse(REFUSED[i], ".demo", &title, &error));
    }
    assert_string_equal(file_title_from_text("../1:02 <Ada>").text, "-1-02 -Ada-");
}

MENU_TEST(a_demo_is_renamed_but_never_over_another) {
    MenuFixture *fixture = open_menu(state, "rename");
    put_copy("data/demos/" RECORDED, DEMO);
    put_text("data/demos/2001-01-01_00-00-00_older.demo", "another");
    open_page(fixture, "/demos");
    choose_for_first(fixture, "Rename");
    type_line(fixture, "../up");
    assert_contains(last_toast(fixture), "cannot begin with a dot");
    choose_control(fixture, "Cancel");

    choose_for_first(fixture, "Rename");
    type_line(fixture, "2001-01-01_00-00-00_older");
    assert_contains(last_toast(fixture), "Another file is called");
    assert_is_copy("data/demos/" RECORDED, DEMO);

    choose_for_first(fixture, "Rename");
    type_line(fixture, "-1 Финал");
    assert_is_copy("data/demos/-1 Финал.demo", DEMO);
    assert_false(file_exists(at_home("data/demos/" RECORDED)));
    assert_string_equal(fixture->stack.lists.demos.items[0].name, "-1 Финал.demo");
    // It is the newest, though its name would sort last.
    open_page(fixture, "/play");
    open_page(fixture, "/demos");
    assert_string_equal(fixture->stack.lists.demos.items[0].name, "-1 Финал.demo");
}

MENU_TEST(a_demo_is_exported_to_a_chosen_folder_and_replaces_nothing) {
    MenuFixture *fixture = open_menu(state, "export");
    put_copy("data/demos/Final.demo", DEMO);
    put_text("Geladen/For Ada/Final.demo", "another");
    open_page(fixture, "/demos");
    choose_for_first(fixture, "Export");
    choose_control(fixture, "For Ada");
    choose_control(fixture, "Export here");
    assert_string_equal(shown_path(fixture), "/demos");
    assert_string_equal(last_toast(fixture), "Exported Final (2) to For Ada");
    assert_is_copy("Geladen/For Ada/Final (2).demo", DEMO);

    choose_for_first(fixture, "Export");
    choose_control(fixture, "parent folder");
    choose_control(fixture, "Export here");
    assert_is_copy("Geladen/Final.demo", DEMO);
    assert_is_copy("data/demos/Final.demo", DEMO);
}

MENU_TEST(an_imported_demo_is_copied_in_and_plays) {
    MenuFixture *fixture = open_menu(state, "import");
    put_copy("Geladen/From Ada.DEMO", DEMO);
    open_page(fixture, "/demos");
    choose_control(fixture, "Import");
    run_frames(fixture);
    assert_int_equal(fixture->stack.lists.file_browser.folder.entries.count, 1);
    choose_control(fixture, "From Ada.DEMO");
    assert_is_copy("data/demos/From Ada.DEMO", DEMO);
    assert_is_copy("Geladen/From Ada.DEMO", DEMO);
    assert_contains(last_toast(fixture), "Added the demo From Ada");
}

static const RunEntry *only_run(const MenuFixture *fixture, uint64_t map_hash) {
    run_library_flush(fixture->library);
    const RunEntries *entries = run_library_runs(fixture->library, map_hash);
    require(entries->count == 1);
    return entries->items;
}

// Not the author's run, which has no menu.
static Run *own_run(void) {
    Run *run = run_load(RUN, &(Error){""});
    require(run != NULL);
    run->id = run_id_create();
    return run;
}

MENU_TEST(a_renamed_run_stays_a_ghost_and_keeps_its_name_for_a_friend) {
    MenuFixture *fixture = open_menu(state, "runner");
    Run *run = own_run();
    require(run_library_save(fixture->library, run, NULL, &(Error){""}));
    run_library_choose(fixture->library, run->map_hash, run->id, true);
    assert_false(run_entry_has_title(only_run(fixture, run->map_hash)));
    open_page(fixture, "/runs");
    choose_for_first(fixture, "Rename");
    type_line(fixture, "Shortcut");
    choose_for_first(fixture, "Export");
    choose_control(fixture, "Export here");
    RunLibrary *reopened = run_library_open(at_home("data/runs"));
    run_library_open_map(reopened, run->map_hash);
    const RunEntry *entry = run_library_find(reopened, run->map_hash, run->id);
    require(entry != NULL);
    assert_true(entry->chosen);
    assert_string_equal(run_entry_title(entry).text, "Shortcut");
    run_library_close(reopened);

    char exported[PATH_SIZE];
    snprintf(exported, sizeof exported, "%s", at_home("Geladen/Shortcut.run"));
    fixture = open_menu(state, "friend");
    put_copy("Geladen/Shortcut.run", exported);
    open_page(fixture, "/runs");
    choose_control(fixture, "Import");
    run_frames(fixture);
    choose_control(fixture, "Shortcut.run");
    assert_true(run_ids_equal(only_run(fixture, run->map_hash)->id, run->id));
    assert_string_equal(only_run(fixture, run->map_hash)->file, "Shortcut.run");
    run_destroy(run);
}

// The first path, id or mode's short name in `text`; empty if there is none.
static const char *programmers_text(const char *text) {
    regex_t pattern;
    require(regcomp(&pattern, "/[^ /]+/|[0-9a-f]{8}|(^| )(dm|tdm|ctf|lms|gungame) ",
                    REG_EXTENDED) == 0);
    regmatch_t match;
    const bool found = regexec(&pattern, text, 1, &match, 0) == 0;
    regfree(&pattern);
    return found ? text + match.rm_so : "";
}

MENU_TEST(no_page_of_the_menu_shows_a_path_an_id_or_a_short_name) {
    MenuFixture *fixture = open_menu(state, "words");
    put_copy("data/demos/" RECORDED, TEST_DATA "/released/0.1-ctf-server.demo");
    Run *run = own_run();
    put_text("data/runs/damaged.run", "{");
    require(run_library_save(fixture->library, run, NULL, &(Error){""}));
    assert_string_not_equal(programmers_text(run_id_text(run->id).text), "");
    assert_string_not_equal(programmers_text(home), "");
    run_destroy(run);
    const TextLog *shown = fixture->stack.ui.text_log = NEW(TextLog);
    const PageTable tables[] = {MENU_PAGES, COMMON_PAGES};
    for (int32_t i = 0; i < COUNT_OF(tables); i++) {
        for (PageTable page = tables[i]; *page != NULL; page++) {
            if (!page_takes_name(*page)) {
                open_page(fixture, "/play");
                open_page(fixture, (*page)->path);
                run_frames(fixture);
                assert_string_equal(programmers_text(shown->labels), "");
            }
        }
    }
    open_page(fixture, "/settings/problems");
    assert_contains(shown->labels, "damaged.run");
}

static void show_folder(MenuFixture *fixture, const char *opener) {
    put_text("bin/xdg-open", opener);
    require(chmod(at_home("bin/xdg-open"), 0700) == 0);
    choose_for_first(fixture, "Show in folder");
    const Seconds deadline = clock_now() + 60;
    while (fixture->navigation.file_manager.opener != NULL) {
        require(clock_now() < deadline);
        run_frames(fixture);
    }
    run_frames(fixture);
}

MENU_TEST(a_run_that_is_shown_in_its_folder_gets_a_name_to_find_it_by) {
    MenuFixture *fixture = open_menu(state, "show $(it)");
    Run *run = own_run();
    require(run_library_save(fixture->library, run, NULL, &(Error){""}));
    run_library_flush(fixture->library);
    setenv("PATH", at_home("bin"), true);
    open_page(fixture, "/runs");
    show_folder(fixture, "#!/bin/sh\necho \"$1\" > \"$HOME/shown\"\n");
    const char *file = only_run(fixture, run->map_hash)->file;
    assert_contains(file, "brook in ");
    assert_contains(last_toast(fixture), file_title_of(file).text);
    const Bytes shown = contents_of(at_home("shown"));
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.*s/%s", (int)shown.size - 1, (const char *)shown.data, file);
    assert_true(file_exists(path));
    free(shown.data);

    show_folder(fixture, "#!/bin/sh\nexit 3\n");
    assert_contains(last_toast(fixture), "no file manager");
    run_destroy(run);
}

MENU_TEST(an_export_reaches_the_players_maps) {
    MenuFixture *fixture = open_menu(state, "maps");
    put_copy("data/demos/Final.demo", DEMO);
    open_page(fixture, "/demos");
    choose_for_first(fixture, "Export");
    choose_control(fixture, "Your maps");
    choose_control(fixture, "Export here");
    assert_is_copy("data/maps/Final.demo", DEMO);
}

TEST(a_second_demo_of_a_dated_name_is_still_listed_by_its_date) {
    const char *first = scratch_file("2026-03-14_15-09-26_quarry.demo", "a clip");
    char folder[PATH_SIZE];
    path_folder(first, folder);
    char path[PATH_SIZE];
    unused_path(path, folder, "2026-03-14_15-09-26_quarry", ".demo");
    assert_string_equal(path_file_name(path), "2026-03-14_15-09-26_quarry_2.demo");
    assert_true(demo_name_date(path_file_name(path), &(DateText){""}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_title_is_trimmed_and_cannot_leave_its_folder_or_hide),
        cmocka_unit_test(a_demo_is_renamed_but_never_over_another),
        cmocka_unit_test(a_demo_is_exported_to_a_chosen_folder_and_replaces_nothing),
        cmocka_unit_test(an_imported_demo_is_copied_in_and_plays),
        cmocka_unit_test(a_renamed_run_stays_a_ghost_and_keeps_its_name_for_a_friend),
        cmocka_unit_test(no_page_of_the_menu_shows_a_path_an_id_or_a_short_name),
        cmocka_unit_test(a_run_that_is_shown_in_its_folder_gets_a_name_to_find_it_by),
        cmocka_unit_test(an_export_reaches_the_players_maps),
        cmocka_unit_test(a_second_demo_of_a_dated_name_is_still_listed_by_its_date),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
