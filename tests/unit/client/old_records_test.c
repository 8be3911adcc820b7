// tests/data/released/0.1-classic holds what the first release stored of races on a classic map
// that is now read differently, and so has another hash. All of it must be reachable by the map's
// name. Never change one of those files or a figure here.
#include "client/screens/route_editor/route_editor.h"
#include "server/race/verify_command.h"
#include "shared/map/map_load.h"
#include "tests/lab/race_client.h"
#include "tests/support/process.h"
#include "tests/support/transcript.h"
#include "tests/unit/client/menu_fixture.h"
#include "tests/unit/store_network.h"

#define MAP_FILE "0.1-classic/speedup-brakes.map"
#define RUNS_FOLDER "0.1-classic/player/runs"
#define BEST_ID "152bbd74-03fe-4e78-b2e5-f7f10a88b7a5"
#define CHOSEN_ID "4e5950c9-f9c1-436e-9115-4f4b53214283"
#define BEST_FILE RUNS_FOLDER "/dd71ea2dbf392af3/" BEST_ID ".run"

static const uint64_t OLD_HASH = 0xdd71ea2dbf392af3;
static const int64_t BEST_NS = 1280125011;

// Opening may migrate, so it is done on a copy.
static int setup(void **state) {
    const char *released = TEST_DATA "/released/0.1-classic";
    free(PROCESS_RUN("cp", "-r", released, scratch_path("0.1-classic")));
    return menu_fixture_setup_sized(state, 960, 600);
}

static Map *load_todays_map(void) {
    Map *map = map_load(scratch_path(MAP_FILE), &(Error){""});
    require(map != NULL && map_hash(map) != OLD_HASH);
    return map;
}

static const GhostSlot *find_ghost(const RaceClient *runner, const char *id_text) {
    RunId id;
    require(run_id_parse(id_text, &id));
    return ghost_set_find(&race_client_racer(runner)->ghosts, id);
}

TEST(a_hosts_records_and_a_players_ghosts_are_there_on_todays_map) {
    Store *store = NULL;
    TestNetwork *network =
        network_with_store(load_todays_map(), scratch_path("0.1-classic/host/hookline.db"), &store);
    RunLibrary *library = run_library_open(scratch_path(RUNS_FOLDER));
    RaceClient *runner = race_client_create(network, "Cy", CLEAN_LINK, library);
    TestClient *client = runner->client;
    Transcript transcript;
    transcript_follow(&transcript, client);
    test_client_say(client, "/top");
    AWAIT(network, strstr(transcript.text, "1. 0:01.280 Zoë\n2. 0:01.563 Bo\n") != NULL);
    assert_contains(transcript.text,
                    "No lap is on record here for a team of 1.\nOn an old version");
    test_client_say(client, "/page leaderboard");
    AWAIT(network, client->model->page.items.count > 5);
    const PageItem *second = &client->model->page.items.items[5];
    assert_string_equal(second->cells[0], "2. Bo");
    test_client_command(client, second->command);
    AWAIT(network, strstr(transcript.text, "The ghost of Bo, 0:01.563 on an old version") != NULL);

    race_client_run_until(runner, 1);
    const GhostSet *ghosts = &race_client_racer(runner)->ghosts;
    require(ghosts->slots.count == 3 && find_ghost(runner, BEST_ID) != NULL &&
            find_ghost(runner, CHOSEN_ID) != NULL);
    for (const GhostSlot *slot = ghosts->slots.items; slot < ghosts->slots.items + 3; slot++) {
        assert_true(slot->ghost.tees.count == 1 && slot->ghost.is_old);
    }
    // The speed-up brakes now, so the old best is far ahead.
    const VisibleTee *tee = model_tee(client->model, test_client_player(client));
    assert_true(find_ghost(runner, BEST_ID)->ghost.tees.items[0].position.x >
                tee->position.x + 100);

    // A slower lap is first all the same.
    race_client_finish(runner);
    assert_true(race_client_racer(runner)->timer.time_ns > BEST_NS);
    AWAIT(network, strstr(transcript.text, "is a new server record!") != NULL);
    test_client_say(client, "/ghost old 1");
    AWAIT(network, strstr(transcript.text, "The ghost of Zoë, 0:01.280 on an old version") != NULL);
    race_client_destroy(runner);
    run_library_close(library);
    test_network_destroy(network);
    store_close(store);
}

MENU_TEST(the_runs_page_lists_them_under_the_map_and_the_editor_opens_them) {
    const char *released = TEST_DATA "/released/0.1-classic/player";
    const char *folder = scratch_path("player");
    free(PROCESS_RUN("cp", "-r", released, folder));
    free(PROCESS_RUN("cp", scratch_path(MAP_FILE), scratch_path("player/maps")));
    MenuFixture *fixture = menu_fixture_reset(state, folder);
    run_library_close(fixture->library);
    fixture->library = fixture->stack.lists.runs = run_library_open(scratch_path("player/runs"));
    fixture->skips_drawing = true;
    open_page(fixture, "/runs");
    const RaceMapList *list = &fixture->stack.lists.race_maps;
    for (int32_t tries = 0; race_map_list_shown(list)->hash == OLD_HASH; tries++) {
        require(tries < 6000); // until the worker has read the map's file
        clock_sleep_until(clock_now() + 0.01);
        run_frames(fixture);
    }
    Map *map = load_todays_map();
    assert_int_equal(race_map_list_shown(list)->hash, map_hash(map));
    map_destroy(map);
    for (int32_t i = 0; i < list->maps.count; i++) {
        assert_int_equal(text_equal(list->maps.items[i].name, "speedup-brakes"), i == list->shown);
    }
    require(list->versions.count == 2 && list->versions.items[1].hash == OLD_HASH);
    assert_int_equal(runs_count_ghosts(fixture->library, &list->versions), 1);
    click_control(fixture, "Ghost");
    assert_int_equal(runs_count_ghosts(fixture->library, &list->versions), 2);
    click_control(fixture, "None");
    assert_int_equal(runs_count_ghosts(fixture->library, &list->versions), 0);

    click_control(fixture, "Edit");
    run_frames(fixture);
    require(open_editor(fixture) != NULL);
    assert_int_equal(map_hash(route_editor_map(open_editor(fixture))), OLD_HASH);
    const Route *route = route_editor_route(open_editor(fixture));
    assert_true(route_is_editable(route));
    assert_int_equal(run_time_ns(route_edited(route)->run), BEST_NS);
}

TEST(a_run_verifies_on_the_stored_map_or_is_told_what_it_needs) {
    Error error;
    cJSON *report = verify_run_file(scratch_path(BEST_FILE), "", &error);
    require(report != NULL);
    assert_int_equal((int64_t)json_number_or(report, "time_ns", 0), BEST_NS);
    cJSON_Delete(report);
    assert_null(verify_run_file(scratch_path(BEST_FILE), scratch_path(MAP_FILE), &error));
    assert_contains(error.text, "Without --map, it is verified on the map.hlmap beside it");

    const char *beside_map = scratch_path("0.1-classic/best.run");
    free(PROCESS_RUN("cp", scratch_path(BEST_FILE), beside_map));
    assert_null(verify_run_file(beside_map, "", &error));
    assert_contains(error.text, "it was run on another version of the map \"speedup-brakes\"");
    assert_contains(error.text, "runs/dd71ea2dbf392af3");
    report = verify_run_file(beside_map, scratch_path(RUNS_FOLDER "/dd71ea2dbf392af3/map.hlmap"),
                             &error);
    assert_non_null(report);
    cJSON_Delete(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_records_and_a_players_ghosts_are_there_on_todays_map),
        cmocka_unit_test(the_runs_page_lists_them_under_the_map_and_the_editor_opens_them),
        cmocka_unit_test(a_run_verifies_on_the_stored_map_or_is_told_what_it_needs),
    };
    return cmocka_run_group_tests(tests, setup, menu_fixture_teardown);
}
