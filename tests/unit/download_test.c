// Maps on their way from the server to a client.
#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "map/load.h"
#include "net/snapshot_format.h"
#include "session/map_shelf.h"
#include "support/process.h"
#include "support/scene.h"

#include <stdio.h>
#include <string.h>

// A hall under a roof of noise, which hardly compresses: about 200 kB.
static Map *bulky_map(uint64_t seed) {
    Map *map = map_create("../../bulky", 1000, 1000);
    Map *hall = ground_hall(1000);
    Random random = {.seed = seed};
    for (int32_t i = 0; i < 1000 * 1000; i++) {
        map->tiles[i] = i < 20 * 1000 ? hall->tiles[i]
                                      : (uint8_t)random_int(&random, TILE_AIR, TILE_UNHOOKABLE);
    }
    *LIST_ADD(map->spawns) = hall->spawns.items[0];
    map_destroy(hall);
    return map;
}

static void note_file(const char *name, void *context) {
    text_append(context, PATH_SIZE, "%s", name);
}

static void run_until_playing(const Guest *guest, Seconds patience) {
    for (const Seconds end = guest->party->now + patience;
         guest->model->state != CONNECTION_PLAYING;) {
        require(guest->party->now < end);
        party_run(guest->party, 0.05);
    }
}

TEST(a_map_is_downloaded_once_and_cached_by_its_hash) {
    Party *party = ground_party(bulky_map(1), "dm", 0, NULL);
    party->map_cache = scratch_path("cache/maps");
    const Guest *first = party_invite(party, "a", "", POOR_LINK);
    party_run(party, 1);
    assert_between(first->model->loading.received, 1, first->model->loading.size - 1);
    run_until_playing(first, 20);
    assert_int_equal(map_hash(first->model->map), map_hash(server_world(party->server)->map));
    assert_between(first->bytes_down, 150000, 400000);

    char files[PATH_SIZE] = "";
    folder_visit(party->map_cache, note_file, files);
    assert_int_equal(strspn(files, "0123456789abcdef"), 64);
    assert_string_equal(files + 64, ".hlmap");
    assert_between(ground_guest(party, "b", CLEAN_LINK)->bytes_down, 0, 10000);

    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", party->map_cache, files);
    const MapOffer impostor = map_offer_make(first->model->map);
    impostor.data.data[impostor.data.size / 2] ^= 1;
    Error error;
    require(file_write(path, impostor.data.data, impostor.data.size, &error));
    free(impostor.data.data);
    assert_true(ground_guest(party, "c", CLEAN_LINK)->bytes_down > 150000);
    party_destroy(party);
}

TEST(a_shipped_map_is_not_downloaded_unless_it_differs) {
    for (int32_t edited = 0; edited < 2; edited++) {
        Error error;
        Map *map = map_load("quarry", &error);
        map->tiles[0] = edited ? TILE_UNHOOKABLE : map->tiles[0];
        Party *party = ground_party(map, "dm", 0, NULL);
        party->map_cache = scratch_path("shipped");
        assert_int_equal(ground_guest(party, "a", CLEAN_LINK)->model->map->tiles[0], map->tiles[0]);
        assert_int_equal(file_exists(party->map_cache), edited);
        party_destroy(party);
    }
}

TEST(a_map_that_changes_in_mid_download_is_fetched_anew) {
    Party *party = ground_party(bulky_map(1), "dm", 0, NULL);
    const Guest *guest = party_invite(party, "a", "", POOR_LINK);
    party_run(party, 1);
    assert_true(guest->model->loading.received > 0 && guest->model->map == NULL);
    Map *newer = bulky_map(2);
    server_replace_map(party->server, 0, newer);
    run_until_playing(guest, 20);
    assert_int_equal(map_hash(guest->model->map), map_hash(newer));
    party_destroy(party);
}

TEST(downloads_share_one_rate_and_leave_players_alone) {
    Party *party = ground_party(bulky_map(1), "dm", 0, NULL);
    const Guest *player = ground_guest(party, "player", CLEAN_LINK);
    const int64_t snapshots = player->model->link.snapshots;
    Guest *joiners[16];
    for (int32_t i = 0; i < COUNT_OF(joiners); i++) {
        joiners[i] = party_invite(party, "joiner", "", CLEAN_LINK);
    }
    party_run(party, 2);
    int32_t total = 0;
    for (int32_t i = 0; i < COUNT_OF(joiners); i++) {
        assert_between(joiners[i]->model->loading.received, 100000, 135000);
        total += joiners[i]->model->loading.received;
    }
    assert_between(total, 1800000, 2050000);
    assert_between(player->model->link.snapshots - snapshots, 59, 61);

    party_leave(joiners[0]);
    run_until_playing(joiners[1], 5);
    party_destroy(party);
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
    map_shelf_keep(cache, &(MapOffer){{{0xFF}}, {(uint8_t[]){1}, 1}});
    snprintf(path, sizeof path, "%s/%064d.hlmap", cache, 0);
    assert_true(file_exists(own) && !file_exists(path));
}

// The workers take real time.
static void run_threaded_until_on(const Guest *guest, const Map *map) {
    for (const Seconds end = clock_now() + 60; guest->model->state != CONNECTION_PLAYING ||
                                               map_hash(guest->model->map) != map_hash(map);) {
        require(clock_now() < end);
        party_run(guest->party, 0.05);
        clock_sleep_until(clock_now() + 0.01);
    }
}

TEST(maps_are_loaded_by_a_worker_and_the_newest_wins) {
    Party *party = ground_party(bulky_map(1), "dm", 0, NULL);
    const SessionSetup setup = {
        .identity = identity_create(), .map_cache = scratch_path("threaded"), .threaded = true};
    Guest *guest = party_invite_as(party, setup, 0, CLEAN_LINK);
    run_threaded_until_on(guest, server_world(party->server)->map);
    server_replace_map(party->server, 0, bulky_map(1));
    server_replace_map(party->server, 0, bulky_map(2));
    run_threaded_until_on(guest, server_world(party->server)->map);
    party_leave(guest);
    party->map_cache = setup.map_cache;
    assert_between(ground_guest(party, "b", CLEAN_LINK)->bytes_down, 0, 10000);
    party_destroy(party);
}

static void hand_empty_snapshot(const Guest *guest, Tick tick) {
    Arrival arrival = {guest->peer, guest->party->now,
                       .message = {MESSAGE_SNAPSHOT, .snapshot = {.tick = tick, .part_count = 1}}};
    Stream body = stream_writer(arrival.message.snapshot.body, SNAPSHOT_BODY);
    stream_bool(&body, false);
    code_operation(&body, OPERATION_END);
    arrival.message.snapshot.body_bits = body.position;
    session_receive(guest->session, &arrival);
}

TEST(a_snapshot_ahead_of_the_map_is_ignored) {
    Party *party = ground_party(bulky_map(1), "dm", 0, NULL);
    const Guest *guest = party_invite(party, "a", "", CLEAN_LINK);
    party_run(party, 0.15);
    require(guest->model->loading.size > 0 && guest->model->map == NULL);
    hand_empty_snapshot(guest, 5);
    run_until_playing(guest, 5);
    party_destroy(party);
}

TEST(a_tick_whose_steps_cannot_be_counted_is_ignored) {
    Party *party = ground_party(ground_arena(), "dm", 0, NULL);
    const Guest *guest = ground_guest(party, "a", CLEAN_LINK);
    hand_empty_snapshot(guest, 3000000000U);
    const int64_t snapshots = guest->model->link.snapshots;
    party_run(party, 1);
    assert_between(guest->model->link.snapshots - snapshots, 29, 31);
    party_destroy(party);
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
