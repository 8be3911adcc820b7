// Records, runs and ghosts stay reachable under a map's name when the map changes.
#include "client/storage/run_lists.h"
#include "shared/base/text.h"
#include "tests/lab/race_client.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/transcript.h"
#include "tests/unit/store_network.h"
#include "tests/unit/stored_run.h"

#include <string.h>

// They differ in a tile that is out of the runner's way.
static Map *version(int32_t number, const char *name) {
    Map *map = fixture_race_map();
    map->tiles[number] = TILE_UNHOOKABLE;
    text_copy(map->name, sizeof map->name, name);
    return map;
}

static void change_to(TestNetwork *network, Map *map) {
    server_replace_map(network->server, 0, map);
    test_network_run(network, 3);
}

// Returns the run's entry.
static RunEntry finish_after_waiting(RaceClient *runner, RunLibrary *library, Seconds wait) {
    race_client_restart(runner);
    race_client_run_until(runner, 0.1);
    runner->running = false;
    test_network_run(runner->client->network, wait);
    race_client_finish(runner);
    run_library_flush(library);
    const RunEntries *entries =
        run_library_runs(library, race_client_racer(runner)->timer.board.map_hash);
    require(entries->count > 0 && entries->items[0].finished);
    return entries->items[0];
}

// Up to the line that has `last`.
static const char *answer_to(TestClient *client, const char *said, const char *last) {
    static Transcript transcript;
    transcript_follow(&transcript, client);
    test_client_say(client, said);
    AWAIT(client->network, strstr(transcript.text, last) != NULL);
    test_network_run(client->network, 1);
    event_bus_detach(session_bus(client->session), &transcript.listener);
    return transcript.text;
}

static const PageItem *find_item(const TestClient *client, const char *text) {
    const ServerPage *page = &client->model->page;
    for (const PageItem *item = page->items.items; item < page->items.items + page->items.count;
         item++) {
        if (text_equal(item->text, text) || text_equal(item->cells[1], text)) {
            return item;
        }
    }
    return NULL;
}

TEST(a_server_ranks_each_version_apart) {
    Store *store = NULL;
    TestNetwork *network =
        network_with_store(version(1, "Dash"), scratch_path("versions.db"), &store);
    RunLibrary *library = run_library_open(NULL);
    RaceClient *runner = race_client_create(network, "Ada", CLEAN_LINK, library);
    TestClient *client = runner->client;
    const LapText oldest = lap_time_text(finish_after_waiting(runner, library, 0).time_ns);
    change_to(network, version(2, "dash"));
    const LapText old = lap_time_text(finish_after_waiting(runner, library, 1).time_ns);
    change_to(network, version(3, "other"));
    const RunEntry other = finish_after_waiting(runner, library, 2);
    change_to(network, version(4, "dash"));
    const LapText current = lap_time_text(finish_after_waiting(runner, library, 3).time_ns);

    const char *top = answer_to(client, "/top", "/top old shows");
    assert_contains(top, current.text);
    assert_int_equal(count_in(top, ". 0:"), 1);
    top = answer_to(client, "/top old", "/top old2 shows");
    assert_contains(top, "On an old version of this map");
    assert_contains(top, old.text);
    assert_int_equal(count_in(top, ". 0:"), 1);
    assert_int_equal(count_in(answer_to(client, "/top OLD2", oldest.text), "1. 0:"), 1);
    answer_to(client, "/top old3", "No such old version");
    assert_contains(answer_to(client, "/ghost old2 1", "on an old version"), oldest.text);
    assert_contains(answer_to(client, "/ghost", "runs with you"), current.text);
    answer_to(client, "/ghost old 2", "No such run");
    answer_to(client, "/ghost old0", "Type /ghost");
    char command[CHAT_SIZE] = "";
    text_append(command, sizeof command, "/ghost %s", run_id_text(other.id).text);
    answer_to(client, command, "No such run");

    test_client_say(client, "/page leaderboard");
    AWAIT(network, find_item(client, current.text) != NULL);
    require(find_item(client, old.text) != NULL && find_item(client, "Older version") != NULL);
    const GameCommand *ghost = &find_item(client, old.text)->command;
    assert_int_equal(ghost->kind, GAME_COMMAND_GHOST);
    char line[2 * CHAT_SIZE];
    snprintf(line, sizeof line, "/ghost %s", ghost->argument);
    assert_contains(answer_to(client, line, "on an old version"), old.text);
    test_client_command(client, find_item(client, "Older version")->command);
    AWAIT(network, find_item(client, oldest.text) != NULL);
    assert_null(find_item(client, "Older version"));
    test_client_command(client, find_item(client, "Newer version")->command);
    AWAIT(network, find_item(client, current.text) != NULL);
    race_client_destroy(runner);
    run_library_close(library);
    test_network_destroy(network);
    store_close(store);
}

static const GhostSlot *ghost_of_run(const RaceClient *runner, RunId id) {
    return ghost_set_find(&race_client_racer(runner)->ghosts, id);
}

TEST(a_players_ghosts_go_on_and_nothing_old_is_pruned) {
    TestNetwork *network = fixture_network(version(1, "dash"), "race", 0, NULL);
    RunLibrary *library = run_library_open(scratch_path("runs"));
    RaceClient *runner = race_client_create(network, "Ada", CLEAN_LINK, library);
    race_client_run_until(runner, 1.5); // given up, so of the kind that is pruned
    const RunEntry best = finish_after_waiting(runner, library, 0);
    const RunEntry chosen = finish_after_waiting(runner, library, 1);
    run_library_choose(library, chosen.board.map_hash, chosen.id, true);
    race_client_destroy(runner);
    run_library_close(library);

    change_to(network, version(2, "dash"));
    library = run_library_open(scratch_path("runs"));
    runner = race_client_create(network, "Ada", CLEAN_LINK, library);
    race_client_run_until(runner, 0.5);
    const GhostSlot *slot = ghost_of_run(runner, chosen.id);
    require(slot != NULL && slot->ghost.tees.count == 1);
    assert_true(slot->role == GHOST_CHOSEN && slot->ghost.is_old && !slot->ghost.exact);
    require(ghost_of_run(runner, best.id) != NULL);
    assert_int_equal(ghost_of_run(runner, best.id)->role, GHOST_BEST);
    assert_int_equal(race_client_racer(runner)->timer.bests.split_count, 0);
    const RunEntry slower = finish_after_waiting(runner, library, 3);
    assert_true(ghost_of_run(runner, best.id) == NULL && ghost_of_run(runner, slower.id) != NULL);
    assert_true(race_session_command_ghost(runner->race_session, run_id_text(best.id).text));

    Run *attempt = load_stored_run(library, slower.board.map_hash, slower.id, NULL);
    attempt->split_count = 0;
    for (int32_t i = 0; i < KEPT_UNFINISHED + 5; i++) {
        attempt->id = run_id_create();
        require(run_library_save_attempt(library, attempt, &(Error){""}));
    }
    run_library_flush(library);
    free(run_library_maps(library).items);
    assert_int_equal(run_library_runs(library, slower.board.map_hash)->count, KEPT_UNFINISHED + 1);
    assert_int_equal(run_library_runs(library, best.board.map_hash)->count, 3);

    change_to(network, version(3, "other"));
    assert_int_equal(race_client_racer(runner)->ghosts.slots.count, 0);
    run_destroy(attempt);
    race_client_destroy(runner);
    run_library_close(library);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_ranks_each_version_apart),
        cmocka_unit_test(a_players_ghosts_go_on_and_nothing_old_is_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
