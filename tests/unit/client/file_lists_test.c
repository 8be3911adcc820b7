// The lists of the player's maps and demos, and loading from them on a thread.
#include "alerts.h"
#include "app/background.h"
#include "base/clock.h"
#include "base/text.h"
#include "desk.h"
#include "support/process.h"

#include <stdio.h>

static const char DEMO[] = TEST_DATA "/released/0.1-race-client.demo";

static void make_folder(const char *name) {
    Error error;
    require(folder_create(scratch_path(name), &error));
}

static Desk *desk_on(void **state, const char *data_folder, const char *page) {
    Desk *desk = desk_afresh(state);
    menu_destroy(desk->menu);
    desk->menu = menu_create(&desk->art, &desk->prefs, scratch_path(data_folder), desk->logbook);
    menu_load_in_background(desk->menu);
    menu_open(desk->menu, page);
    run_frames(desk);
    return desk;
}

TEST_AT_DESK(maps_that_share_a_name_are_all_listed_and_each_is_hosted) {
    static const struct {
        const char *id, *origin;
    } MAPS[] = {{"arena.TMJ", "your .TMJ"},
                {"arena.map", "your .map"},
                {"quarry.tmj", "your .tmj"},
                {"tutorial.tmj", ""}};
    make_folder("own/Maps");
    char files[COUNT_OF(MAPS)][64];
    for (int32_t i = 0; i < COUNT_OF(MAPS); i++) {
        snprintf(files[i], sizeof files[i], "own/Maps/%s", MAPS[i].id);
        scratch_file(files[i], "");
    }
    Desk *desk = desk_on(state, "own", "/host");
    for (int32_t i = 0; i < COUNT_OF(MAPS); i++) {
        const ShelvedMap *map = shelf_find(desk->menu->shelf, MAPS[i].id);
        require(map != NULL);
        assert_string_equal(map->origin, MAPS[i].origin);
        text_copy(desk->prefs.host.map, sizeof desk->prefs.host.map, MAPS[i].id);
        KEYS(desk, SDL_SCANCODE_RETURN);
        assert_string_equal(desk->wish.config.map, scratch_path(files[i]));
    }
    assert_true(shelf_find(desk->menu->shelf, "quarry")->shipped);
    assert_string_equal(shelf_find(desk->menu->shelf, "arena")->id, "arena.TMJ");
}

TEST_AT_DESK(the_list_of_maps_counts_what_it_leaves_out) {
    make_folder("many/maps");
    for (int32_t i = 0; i < SHELF_MOST_MAPS; i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%d.map", scratch_path("many/maps"), i);
        FILE *file = fopen(path, "w");
        require(file != NULL);
        fclose(file);
    }
    Shelf *shelf = shelf_create(((Desk *)*state)->art.canvas, scratch_path("many"));
    assert_non_null(shelf_at(shelf, SHELF_MOST_MAPS - 1));
    assert_true(shelf_left_out(shelf) > 0);
    shelf_destroy(shelf);
}

static void await_demo_list(Desk *desk) {
    while (desk->menu->demos.jobs > 0) {
        worker_finish(desk->menu->demos.worker);
        run_frames(desk);
    }
}

TEST_AT_DESK(a_demo_in_capitals_is_listed_read_and_deleted_by_the_worker) {
    make_folder("demos/demos");
    const char *copy = scratch_path("demos/demos/FINAL.DEMO");
    Bytes bytes;
    Error error;
    require(file_read(DEMO, 1 << 20, &bytes, &error));
    require(file_write(copy, bytes.data, bytes.size, &error));
    free(bytes.data);
    Desk *desk = desk_on(state, "demos", "/demos");
    await_demo_list(desk);
    require(desk->menu->demos.count == 1);
    assert_string_equal(desk->menu->demos.items[0].label.map, "course");
    KEYS(desk, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RETURN, SDL_SCANCODE_LEFT, SDL_SCANCODE_RETURN);
    await_demo_list(desk);
    assert_false(file_exists(copy));
    assert_int_equal(desk->menu->demos.count, 0);
}

static Loaded await_load(Background *background) {
    Loaded loaded;
    const Seconds deadline = clock_now() + 60;
    while (!background_update(background, &loaded)) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.005);
    }
    return loaded;
}

TEST(a_load_that_is_replaced_or_cancelled_never_arrives) {
    const Belongings belongings = {.identity = identity_create()};
    Background *background = background_create(&belongings);
    Wish wish = {WISH_PLAY, .config = config_default()};
    Loaded loaded;
    background_load(background, &wish);
    assert_false(background_update(background, &loaded));

    text_copy(wish.config.map, sizeof wish.config.map, "atlantis");
    background_load(background, &wish);
    loaded = await_load(background);
    assert_null(loaded.visit.host);
    assert_contains(loaded.error.text, "atlantis");

    wish.kind = WISH_WATCH;
    snprintf(wish.demo, sizeof wish.demo, "%s", DEMO);
    background_load(background, &wish);
    loaded = await_load(background);
    assert_non_null(loaded.demo);
    demo_close(loaded.demo);

    background_load(background, &wish);
    assert_false(background_update(background, &loaded));
    background_cancel(background);
    assert_false(background_is_loading(background));
    background_destroy(background);
}

TEST_AT_DESK(many_alerts_are_all_listed_but_do_not_crowd_out_news) {
    Desk *desk = desk_at(state, "/settings/problems");
    const int32_t before = desk->menu->problems.count;
    for (int32_t i = 0; i < 40; i++) {
        log_alert("fault %d", i / 2);
    }
    run_frames(desk);
    assert_int_equal(desk->menu->problems.count, before + 20);
    const Toasts *toasts = &desk->menu->toasts;
    assert_contains(toasts->items[toasts->count - 1].text, "Settings, Problems");
    menu_tell(desk->menu, "News");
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
    return cmocka_run_group_tests(tests, open_screen, close_screen);
}
