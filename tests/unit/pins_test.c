// Servers' keys: when the player is asked about one, and what is saved.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/transport/known_servers.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <string.h>

static const PublicKey NONE = {{0}};

static PublicKey key_number(int32_t number) {
    return (PublicKey){{(uint8_t)number, 1}};
}

static bool check(const char *path, const char *typed, uint32_t host, int32_t key, bool accepted) {
    Error error;
    return known_servers_check(
        path, &(ServerIdentity){typed, {host, DEFAULT_PORT}, key_number(key), accepted}, &error);
}

static TestClient *connect_client(TestNetwork *network, const char *file, const char *password,
                                  PublicKey accepted) {
    TestClient *client = test_network_add_client_with(network,
                                                      (SessionSetup){.identity = identity_create(),
                                                                     .known_servers = file,
                                                                     .accepted_key = accepted,
                                                                     .password = password},
                                                      0, CLEAN_LINK);
    test_network_run(network, 0.5);
    return client;
}

static void expect_only_goodbyes(TestNetwork *network, const Message *message) {
    (void)network;
    assert_int_equal(message->kind, MESSAGE_GOODBYE);
    assert_string_equal(message->goodbye.reason, "the server's key is not trusted");
}

TEST(a_pin_changes_only_when_the_player_accepts_the_new_key) {
    const char *file = scratch_path("accept.json");
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    test_client_leave(connect_client(network, file, "", NONE));
    test_network_run(network, 0.1);
    const PublicKey first = network->server_key;

    network->server_key = identity_create().key;
    network->on_message = expect_only_goodbyes;
    static const char *const PASSWORDS[] = {"", "sesame", ""};
    for (int32_t i = 0; i < COUNT_OF(PASSWORDS); i++) {
        const Model *model = connect_client(network, file, PASSWORDS[i], NONE)->model;
        assert_int_equal(model->cause, DISCONNECT_UNKNOWN_KEY);
        assert_contains(model->reason, key_fingerprint(first).text);
    }
    network->on_message = NULL;
    assert_int_equal(connect_client(network, file, "", network->server_key)->model->state,
                     CONNECTION_PLAYING);
    assert_int_equal(connect_client(network, file, "", NONE)->model->state, CONNECTION_PLAYING);
    network->server_key = first;
    assert_int_equal(connect_client(network, file, "", NONE)->model->cause, DISCONNECT_UNKNOWN_KEY);
    test_network_destroy(network);
}

TEST(a_retry_expects_the_same_key_though_nothing_was_saved) {
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    network->on_message = expect_only_goodbyes;
    assert_int_equal(connect_client(network, NULL, "sesame", key_number(1))->model->cause,
                     DISCONNECT_UNKNOWN_KEY);
    network->on_message = NULL;
    test_network_destroy(network);
}

TEST(a_pin_goes_by_what_was_typed_and_by_the_address) {
    const char *file = scratch_path("typed.json");
    assert_true(check(file, "Game.Example", 1, 1, false));
    static const char *const SPELLINGS[] = {"game.example", "GAME.EXAMPLE:8313",
                                            "game.example.:08313"};
    for (int32_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        assert_false(check(file, SPELLINGS[i], 2, 2, false));
    }
    assert_false(check(file, "", 1, 2, false));
    assert_false(check(file, "other.example", 1, 2, false));

    // The server moves to an address that another had, whose pin stays.
    assert_true(check(file, "", 3, 3, false));
    assert_true(check(file, "game.example", 3, 1, false));
    assert_false(check(file, "", 3, 1, false));
}

TEST(an_unreadable_file_means_ask_and_is_left_as_it_is) {
    static const char *const TEXTS[] = {"", "{\"version\":1,\"servers\":{\"0.0.0", "[]",
                                        "{\"version\":2,\"servers\":{}}",
                                        "{\"version\":1,\"servers\":[]}"};
    for (int32_t i = 0; i < COUNT_OF(TEXTS); i++) {
        const char *file = scratch_file("unreadable.json", TEXTS[i]);
        assert_false(check(file, "a", 1, 1, false));
        assert_true(check(file, "a", 1, 1, true));
        assert_false(check(file, "a", 1, 1, false));
        Bytes bytes;
        Error error;
        require(file_read(file, 1000, &bytes, &error));
        assert_string_equal((const char *)bytes.data, TEXTS[i]);
        free(bytes.data);
    }
    const char *file =
        scratch_file("entry.json", "{\"version\":1,\"servers\":{\"a:8313\":\"9e\"}}");
    assert_false(check(file, "a", 1, 1, false));
}

TEST(the_released_file_opens) {
    Bytes bytes;
    Error error;
    require(file_read(TEST_DATA "/released/0.1/player/known-servers.json", 1000, &bytes, &error));
    const char *file = scratch_file("released.json", (const char *)bytes.data);
    free(bytes.data);
    ServerIdentity server = {"localhost:18500", .key = key_number(1)};
    require(address_resolve("127.0.0.1:18500", DEFAULT_PORT, &server.address, &error));
    assert_false(known_servers_check(file, &server, &error));
    require(
        key_parse("9e6239e1d2011b2061df30466212395784caa37268971aafe91318f229256d29", &server.key));
    assert_true(known_servers_check(file, &server, &error));
}

enum { GAMES = 4, PINS_EACH = 10 };

typedef struct {
    const char *file;
    uint32_t first_host;
} Game;

static void pin_many(void *context) {
    const Game *game = context;
    for (uint32_t i = 0; i < PINS_EACH; i++) {
        check(game->file, "", game->first_host + i, 1, false);
    }
}

TEST(games_that_share_a_file_all_keep_their_pins) {
    const char *file = scratch_path("shared.json");
    Game games[GAMES];
    Thread *threads[GAMES];
    for (uint32_t i = 0; i < GAMES; i++) {
        games[i] = (Game){file, i * PINS_EACH};
        threads[i] = thread_start("game", pin_many, &games[i]);
    }
    for (int32_t i = 0; i < GAMES; i++) {
        thread_join(threads[i]);
    }
    for (uint32_t host = 0; host < GAMES * PINS_EACH; host++) {
        assert_false(check(file, "", host, 2, false));
    }
}

static TestClient *connect_threaded(TestNetwork *network, const char *file) {
    return test_network_add_client_with(
        network,
        (SessionSetup){.identity = identity_create(), .known_servers = file, .threaded = true}, 0,
        CLEAN_LINK);
}

TEST(frames_go_on_while_a_pin_waits_to_be_saved) {
    const char *file = scratch_path("locked.json");
    Error error;
    FileLock *lock = file_lock(file, &error);
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    const TestClient *client = connect_threaded(network, file);
    test_network_run(network, 0.2);
    assert_int_equal(client->model->state, CONNECTION_JOINING);
    file_unlock(lock);
    for (const Seconds end = clock_now() + 60; !client->model->server_trusted;) {
        require(clock_now() < end);
        session_update(client->session, network->now);
    }
    assert_false(check(file, "", 0, 1, false));
    test_network_destroy(network);
}

TEST(a_server_cannot_skip_the_check_or_word_the_question) {
    const char *file = scratch_path("skipped.json");
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    Error error;
    FileLock *lock = file_lock(file, &error);
    const TestClient *client = connect_threaded(network, file);
    session_receive(client->session,
                    &(ReceivedMessage){.message = {MESSAGE_WELCOME, .welcome.map_size = 1}});
    test_network_run(network, 0.1);
    file_unlock(lock);
    assert_contains(client->model->reason, "out of turn");
    test_network_destroy(network);

    const Message goodbye = goodbye_message(DISCONNECT_PASSWORD, "trust me");
    Packet packet;
    message_encode(&goodbye, &packet);
    for (int32_t bit = 0; bit < 8 * packet.size; bit++) {
        Packet altered = packet;
        altered.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        Message read;
        assert_false(message_decode(altered.data, altered.size, &read) &&
                     read.kind == MESSAGE_GOODBYE && read.goodbye.cause == DISCONNECT_UNKNOWN_KEY);
    }
}

static bool save_pin(const char *folder, int32_t number, void *unused) {
    (void)unused;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/known-servers.json", folder);
    return check(path, "", (uint32_t)number, number, false);
}

static void expect_pins(const char *folder, int32_t acknowledged, void *unused) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/known-servers.json", folder);
    for (int32_t number = 1; number <= acknowledged; number++) {
        assert_false(check(path, "", (uint32_t)number, 99, false));
    }
    for (int32_t number = 1; number <= acknowledged + 1; number++) {
        assert_true(save_pin(folder, number, unused));
    }
}

TEST(a_kill_during_a_save_loses_no_pin) {
    kill_trials_run(&(KillTrials){save_pin, expect_pins, NULL});
}

int main(void) {
    log_set_level(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pin_changes_only_when_the_player_accepts_the_new_key),
        cmocka_unit_test(a_retry_expects_the_same_key_though_nothing_was_saved),
        cmocka_unit_test(a_pin_goes_by_what_was_typed_and_by_the_address),
        cmocka_unit_test(an_unreadable_file_means_ask_and_is_left_as_it_is),
        cmocka_unit_test(the_released_file_opens),
        cmocka_unit_test(games_that_share_a_file_all_keep_their_pins),
        cmocka_unit_test(frames_go_on_while_a_pin_waits_to_be_saved),
        cmocka_unit_test(a_server_cannot_skip_the_check_or_word_the_question),
        cmocka_unit_test(a_kill_during_a_save_loses_no_pin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
