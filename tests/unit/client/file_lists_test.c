// The lists of the player's maps and demos, and loading from them on a thread.
#include "client/app/loader.h"
#include "shared/base/clock.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "tests/support/process.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/menu_fixture.h"

#include <stdio.h>

static const char DEMO[] = TEST_DATA "/released/0.1-race-client.demo";

static void make_folder(const char *name) {
    Error error;
    require(folder_create(scratch_path(name), &error));
}

static MenuFixture *open_in_folder(void **state, const char *data_folder, const char *page) {
    MenuFixture *fixture = menu_fixture_reset(state, scratch_path(data_folder));
    fixture->stack.lists.demos.threaded = true;
    open_page(fixture, page);
    return fixture;
}

MENU_TEST(maps_that_share_a_name_are_all_listed_and_each_is_hosted) {
    static const struct {
        const char *id, *origin;
    } MAPS[] = {{"arena.TMJ", "your .TMJ"},
                {"arena.map", "your .map"},
                {"arena.tmx", "your .tmx"},
                {"quarry.tmj", "your .tmj"},
                {"tutorial.tmj", ""}};
    make_folder("own/Maps");
    char files[COUNT_OF(MAPS)][64];
    for (int32_t i = 0; i < COUNT_OF(MAPS); i++) {
        snprintf(files[i], sizeof files[i], "own/Maps/%s", MAPS[i].id);
        scratch_file(files[i], "");
    }
    MenuFixture *fixture = open_in_folder(state, "own", "/host");
    for (int32_t i = 0; i < COUNT_OF(MAPS); i++) {
        const ListedMap *map = map_list_find(fixture->stack.lists.maps, MAPS[i].id);
        require(map != NULL);
        assert_string_equal(map->origin, MAPS[i].origin);
        text_copy(fixture->prefs.host.match.map, sizeof fixture->prefs.host.match.map, MAPS[i].id);
        KEYS(fixture, SDL_SCANCODE_RETURN);
        assert_string_equal(fixture->action.config.map, scratch_path(files[i]));
    }
    assert_true(map_list_find(fixture->stack.lists.maps, "quarry")->shipped);
    assert_string_equal(map_list_find(fixture->stack.lists.maps, "arena")->id, "arena.TMJ");
}

MENU_TEST(the_list_of_maps_counts_what_it_leaves_out) {
    make_folder("many/maps");
    for (int32_t i = 0; i < MAP_LIST_MOST_MAPS; i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%d.map", scratch_path("many/maps"), i);
        FILE *file = fopen(path, "w");
        require(file != NULL);
        fclose(file);
    }
    MapList *maps = map_list_create(((MenuFixture *)*state)->art.canvas, scratch_path("many"));
    assert_non_null(map_list_at(maps, MAP_LIST_MOST_MAPS - 1));
    assert_true(map_list_left_out(maps) > 0);
    map_list_destroy(maps);
}

// A row's label is asked for in the frame after the one that first shows it.
static void await_demo_list(MenuFixture *fixture) {
    do {
        worker_finish(fixture->stack.lists.demos.worker);
        run_frames(fixture);
        run_frames(fixture);
    } while (fixture->stack.lists.demos.jobs > 0);
}

MENU_TEST(a_demo_in_capitals_is_listed_read_and_deleted_by_the_worker) {
    make_folder("demos/demos");
    const char *copy = scratch_path("demos/demos/FINAL.DEMO");
    Bytes bytes;
    Error error;
    require(file_read(DEMO, 1 << 20, &bytes, &error));
    require(file_write(copy, bytes.data, bytes.size, &error));
    free(bytes.data);
    MenuFixture *fixture = open_in_folder(state, "demos", "/demos");
    await_demo_list(fixture);
    require(fixture->stack.lists.demos.count == 1);
    assert_string_equal(fixture->stack.lists.demos.items[0].label.map, "course");
    choose_control(fixture, "more");
    choose_control(fixture, "Delete");
    choose_control(fixture, "Delete for good");
    await_demo_list(fixture);
    assert_false(file_exists(copy));
    assert_int_equal(fixture->stack.lists.demos.count, 0);
}

static LoadResult await_load(Loader *loader) {
    LoadResult loaded;
    const Seconds deadline = clock_now() + 60;
    while (!loader_update(loader, &loaded)) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.005);
    }
    return loaded;
}

TEST(a_load_that_is_replaced_or_cancelled_never_arrives) {
    const UserData user_data = {.identity = identity_create()};
    Loader *loader = loader_create(&user_data, true);
    LoadRequest request = {.action = {APP_PLAY, .config = config_default()}};
    LoadResult loaded;
    loader_start(loader, &request);
    assert_false(loader_update(loader, &loaded));

    text_copy(request.action.config.map, sizeof request.action.config.map, "atlantis");
    loader_start(loader, &request);
    loaded = await_load(loader);
    assert_null(loaded.active.host);
    assert_contains(loaded.error.text, "atlantis");

    request.action.kind = APP_WATCH_DEMO;
    snprintf(request.action.text, sizeof request.action.text, "%s", DEMO);
    loader_start(loader, &request);
    loaded = await_load(loader);
    assert_non_null(loaded.demo);
    demo_close(loaded.demo);

    loader_start(loader, &request);
    assert_false(loader_update(loader, &loaded));
    loader_cancel(loader);
    assert_false(loader_is_busy(loader));
    loader_destroy(loader);
}

MENU_TEST(many_alerts_are_all_listed_but_do_not_crowd_out_news) {
    MenuFixture *fixture = menu_fixture_at(state, "/settings/problems");
    const int32_t before = fixture->stack.problems.alerts.count;
    for (int32_t i = 0; i < 40; i++) {
        log_alert("fault %d", i / 2);
    }
    run_frames(fixture);
    assert_int_equal(fixture->stack.problems.alerts.count, before + 20);
    const Toasts *toasts = &fixture->stack.toasts;
    assert_contains(toasts->items[toasts->count - 1].text, "Settings, Problems");
    toasts_add(&fixture->stack.toasts, "News");
    assert_string_equal(toasts->items[toasts->count - 1].text, "News");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_that_share_a_name_are_all_listed_and_each_is_hosted),
        cmocka_unit_test(the_list_of_maps_counts_what_it_leaves_out),
        cmocka_unit_test(a_demo_in_capitals_is_listed_read_and_deleted_by_the_worker),
        cmocka_unit_test(a_load_that_is_replaced_or_cancelled_never_arrives),
        cmocka_unit_test(many_alerts_are_all_listed_but_do_not_crowd_out_news),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
