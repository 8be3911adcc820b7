// Map downloads from the server to a client.
#include "client/storage/download_cache.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/net/snapshot/snapshot_format.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <string.h>

// A hall with random tiles above it, which hardly compress: about 200 kB.
static Map *large_map(uint64_t seed) {
    Map *map = map_create("../../bulky", 1000, 1000);
    Map *hall = fixture_hall_map(1000);
    Random random = {.seed = seed};
    for (int32_t i = 0; i < 1000 * 1000; i++) {
        map->tiles[i] = i < 20 * 1000 ? hall->tiles[i]
                                      : (uint8_t)random_int(&random, TILE_AIR, TILE_UNHOOKABLE);
    }
    *LIST_ADD(map->spawns) = hall->spawns.items[0];
    map_destroy(hall);
    return map;
}

static void on_file(const char *name, void *context) {
    text_append(context, PATH_SIZE, "%s", name);
}

static void run_until_playing(const TestClient *client, Seconds timeout) {
    for (const Seconds end = client->network->now + timeout;
         client->model->state != CONNECTION_PLAYING;) {
        require(client->network->now < end);
        test_network_run(client->network, 0.05);
    }
}

TEST(a_map_is_downloaded_once_and_cached_by_its_hash) {
    TestNetwork *network = fixture_network(large_map(1), "dm", 0, NULL);
    network->map_cache = scratch_path("cache/maps");
    const TestClient *first = test_network_add_client(network, "a", "", POOR_LINK);
    test_network_run(network, 1);
    assert_between(first->model->loading.received, 1, first->model->loading.size - 1);
    run_until_playing(first, 20);
    assert_int_equal(map_hash(first->model->map), map_hash(server_world(network->server)->map));
    assert_between(first->bytes_down, 150000, 400000);

    char files[PATH_SIZE] = "";
    folder_visit(network->map_cache, on_file, files);
    assert_int_equal(strspn(files, "0123456789abcdef"), 64);
    assert_string_equal(files + 64, ".hlmap");
    assert_between(fixture_client(network, "b", CLEAN_LINK)->bytes_down, 0, 10000);

    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", network->map_cache, files);
    const Package impostor = map_package_make(first->model->map);
    impostor.data.data[impostor.data.size / 2] ^= 1;
    Error error;
    require(file_write(path, impostor.data.data, impostor.data.size, &error));
    free(impostor.data.data);
    assert_true(fixture_client(network, "c", CLEAN_LINK)->bytes_down > 150000);
    test_network_destroy(network);
}

TEST(a_shipped_map_is_not_downloaded_unless_it_differs) {
    for (int32_t edited = 0; edited < 2; edited++) {
        Error error;
        Map *map = map_load("quarry", &error);
        map->tiles[0] = edited ? TILE_UNHOOKABLE : map->tiles[0];
        TestNetwork *network = fixture_network(map, "dm", 0, NULL);
        network->map_cache = scratch_path("shipped");
        assert_int_equal(fixture_client(network, "a", CLEAN_LINK)->model->map->tiles[0],
                         map->tiles[0]);
        assert_int_equal(file_exists(network->map_cache), edited);
        test_network_destroy(network);
    }
}

TEST(a_map_that_changes_in_mid_download_is_fetched_anew) {
    TestNetwork *network = fixture_network(large_map(1), "dm", 0, NULL);
    const TestClient *client = test_network_add_client(network, "a", "", POOR_LINK);
    test_network_run(network, 1);
    assert_true(client->model->loading.received > 0 && client->model->map == NULL);
    Map *newer = large_map(2);
    server_replace_map(network->server, 0, newer);
    run_until_playing(client, 20);
    assert_int_equal(map_hash(client->model->map), map_hash(newer));
    test_network_destroy(network);
}

TEST(downloads_share_one_rate_and_leave_players_alone) {
    TestNetwork *network = fixture_network(large_map(1), "dm", 0, NULL);
    const TestClient *player = fixture_client(network, "player", CLEAN_LINK);
    const int64_t snapshots = player->model->net_stats.snapshots;
    TestClient *joiners[16];
    for (int32_t i = 0; i < COUNT_OF(joiners); i++) {
        joiners[i] = test_network_add_client(network, "joiner", "", CLEAN_LINK);
    }
    test_network_run(network, 2);
    int32_t total = 0;
    for (int32_t i = 0; i < COUNT_OF(joiners); i++) {
        assert_between(joiners[i]->model->loading.received, 100000, 135000);
        total += joiners[i]->model->loading.received;
    }
    assert_between(total, 1800000, 2050000);
    assert_between(player->model->net_stats.snapshots - snapshots, 59, 61);

    test_client_leave(joiners[0]);
    run_until_playing(joiners[1], 5);
    test_network_destroy(network);
}

TEST(a_full_cache_removes_only_files_of_its_own) {
    const char *cache = scratch_path("full");
    Error error;
    require(folder_create(cache, &error));
    const char *own = scratch_file("full/my-own.hlmap", "the oldest");
    char path[PATH_SIZE];
    for (int32_t i = 0; i < 501; i++) {
        snprintf(path, sizeof path, "%s/%064d.hlmap", cache, i);
        file_close(file_create(path, &error));
    }
    map_cache_store(cache, &(Package){{{0xFF}}, {(uint8_t[]){1}, 1}});
    snprintf(path, sizeof path, "%s/%064d.hlmap", cache, 0);
    assert_true(file_exists(own) && !file_exists(path));
}

// The workers take real time.
static void run_threaded_until_on(const TestClient *client, const Map *map) {
    for (const Seconds end = clock_now() + 60; client->model->state != CONNECTION_PLAYING ||
                                               map_hash(client->model->map) != map_hash(map);) {
        require(clock_now() < end);
        test_network_run(client->network, 0.05);
        clock_sleep_until(clock_now() + 0.01);
    }
}

TEST(maps_are_loaded_by_a_worker_and_the_newest_wins) {
    TestNetwork *network = fixture_network(large_map(1), "dm", 0, NULL);
    const SessionSetup setup = {
        .identity = identity_create(), .map_cache = scratch_path("threaded"), .threaded = true};
    TestClient *client = test_network_add_client_with(network, setup, 0, CLEAN_LINK);
    run_threaded_until_on(client, server_world(network->server)->map);
    server_replace_map(network->server, 0, large_map(1));
    server_replace_map(network->server, 0, large_map(2));
    run_threaded_until_on(client, server_world(network->server)->map);
    test_client_leave(client);
    network->map_cache = setup.map_cache;
    assert_between(fixture_client(network, "b", CLEAN_LINK)->bytes_down, 0, 10000);
    test_network_destroy(network);
}

static void receive_empty_snapshot(const TestClient *client, Tick tick) {
    ReceivedMessage received = {
        client->peer, client->network->now,
        .message = {MESSAGE_SNAPSHOT, .snapshot = {.tick = tick, .part_count = 1}}};
    BitStream body = bit_stream_writer(received.message.snapshot.body, SNAPSHOT_BODY);
    bit_stream_bool(&body, false);
    code_operation(&body, OPERATION_END);
    received.message.snapshot.body_bits = body.position;
    session_receive(client->session, &received);
}

TEST(a_snapshot_ahead_of_the_map_is_ignored) {
    TestNetwork *network = fixture_network(large_map(1), "dm", 0, NULL);
    const TestClient *client = test_network_add_client(network, "a", "", CLEAN_LINK);
    test_network_run(network, 0.15);
    require(client->model->loading.size > 0 && client->model->map == NULL);
    receive_empty_snapshot(client, 5);
    run_until_playing(client, 5);
    test_network_destroy(network);
}

TEST(a_tick_whose_steps_cannot_be_counted_is_ignored) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, NULL);
    const TestClient *client = fixture_client(network, "a", CLEAN_LINK);
    receive_empty_snapshot(client, 3000000000U);
    const int64_t snapshots = client->model->net_stats.snapshots;
    test_network_run(network, 1);
    assert_between(client->model->net_stats.snapshots - snapshots, 29, 31);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_downloaded_once_and_cached_by_its_hash),
        cmocka_unit_test(a_shipped_map_is_not_downloaded_unless_it_differs),
        cmocka_unit_test(a_map_that_changes_in_mid_download_is_fetched_anew),
        cmocka_unit_test(downloads_share_one_rate_and_leave_players_alone),
        cmocka_unit_test(a_full_cache_removes_only_files_of_its_own),
        cmocka_unit_test(maps_are_loaded_by_a_worker_and_the_newest_wins),
        cmocka_unit_test(a_snapshot_ahead_of_the_map_is_ignored),
        cmocka_unit_test(a_tick_whose_steps_cannot_be_counted_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
