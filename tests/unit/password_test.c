// Joining proves the password without sending it, and guesses are limited.
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/net/transport/password.h"
#include "shared/net/transport/password_check.h"
#include "tests/support/scene.h"

#include <string.h>

static TestNetwork *network_with_password(bool threaded, int32_t max_players) {
    ServerConfig config = config_default();
    text_copy(config.password, sizeof config.password, "sesame");
    config.max_players = max_players;
    config.bots = 0;
    return test_network_create(&config, &(Rotation){.maps = {fixture_hall_map(30)}, .count = 1},
                               (ServerServices){.threaded = threaded});
}

static void keep_join(TestNetwork *network, const Message *message) {
    if (message->kind == MESSAGE_JOIN) {
        *(Message *)network->context = *message;
    }
}

TEST(a_join_holds_no_password_and_cannot_be_replayed) {
    TestNetwork *network = network_with_password(false, 8);
    Message join = {0};
    network->context = &join;
    network->on_message = keep_join;
    TestClient *honest = test_network_add_client(network, "a", "sesame", CLEAN_LINK);
    test_network_run(network, 0.5);
    assert_int_equal(honest->model->state, CONNECTION_PLAYING);
    assert_null(memmem(&join, sizeof join, "sesame", strlen("sesame")));

    const TestClient *copier = test_network_add_client_with(
        network, (SessionSetup){.identity = honest->identity}, 0, CLEAN_LINK);
    server_receive(network->server, &(ReceivedMessage){copier->peer, network->now, 0, join});
    test_network_run(network, 0.5);
    assert_string_equal(copier->model->reason, "wrong password");
    test_network_destroy(network);
}

TEST(a_proof_for_one_server_is_no_proof_for_another) {
    PasswordProver *prover = password_prover_create(false);
    PasswordProof proofs[2];
    for (uint8_t i = 0; i < 2; i++) {
        require(password_prove(prover, "sesame", &(ChannelBinding){.server = {{i}}}, &proofs[i]) ==
                PROOF_READY);
    }
    assert_memory_not_equal(&proofs[0], &proofs[1], sizeof proofs[0]);
    password_prover_destroy(prover);
}

// The server's worker takes real time.
static void await_answer(const TestClient *client) {
    const Model *model = client->model;
    for (const Seconds end = clock_now() + 60; model->state != CONNECTION_PLAYING &&
                                               model->state != CONNECTION_CLOSED &&
                                               model->queue_place == 0;) {
        require(clock_now() < end);
        test_network_run(client->network, 0.05);
        clock_sleep_until(clock_now() + 0.005);
    }
}

TEST(only_the_new_password_counts_while_its_key_is_derived) {
    TestNetwork *network = network_with_password(true, 1);
    TestClient *inside = test_network_add_client(network, "inside", "sesame", CLEAN_LINK);
    await_answer(inside);
    const TestClient *queued = test_network_add_client(network, "queued", "sesame", CLEAN_LINK);
    await_answer(queued);
    assert_int_equal(queued->model->queue_place, 1);

    const TestClient *clients[] = {test_network_add_client(network, "old", "sesame", CLEAN_LINK),
                                   test_network_add_client(network, "none", "", CLEAN_LINK),
                                   test_network_add_client(network, "new", "barley", CLEAN_LINK)};
    server_command(network->server, "set password barley");
    test_client_leave(inside);
    for (int32_t i = 0; i < COUNT_OF(clients); i++) {
        await_answer(clients[i]);
    }
    test_network_run(network, 0.5);
    assert_string_equal(queued->model->reason, "wrong password");
    assert_string_equal(clients[0]->model->reason, "wrong password");
    assert_string_equal(clients[1]->model->reason, "this server needs a password");
    assert_int_equal(clients[2]->model->state, CONNECTION_PLAYING);
    test_network_destroy(network);
}

typedef struct {
    PasswordCheck *check;
    PasswordProof right, wrong;
    Seconds now;
} Trial;

static Trial trial_create(void) {
    Trial trial = {password_check_create(false), .now = 1000};
    PasswordProver *prover = password_prover_create(false);
    require(password_prove(prover, "sesame", &(ChannelBinding){0}, &trial.right) == PROOF_READY);
    password_prover_destroy(prover);
    return trial;
}

static PasswordVerdict attempt(const Trial *trial, uint32_t host, int32_t player, bool right) {
    const ConnectedMessage client = {{host, 1},
                                     .key = {{1, (uint8_t)player, (uint8_t)(player >> 8)}}};
    return password_check(trial->check, "sesame", &client, right ? &trial->right : &trial->wrong,
                          trial->now);
}

TEST(guesses_are_limited_by_address_and_right_joins_are_not) {
    Trial trial = trial_create();
    for (int32_t player = 1; player <= MAX_PLAYERS; player++) {
        assert_int_equal(attempt(&trial, 1, player, true), PASSWORD_ACCEPTED);
    }
    int32_t answered = 0;
    for (int32_t i = 0; i < 6000; i++) {
        trial.now += 0.1;
        answered += attempt(&trial, 1, 1000 + i, false) == PASSWORD_WRONG;
    }
    assert_between(answered, 115, 121);
    while (attempt(&trial, 1, 999, false) == PASSWORD_WRONG) {
    }
    assert_int_equal(attempt(&trial, 1, 999, true), PASSWORD_RATE_LIMITED);
    assert_int_equal(attempt(&trial, 1, 7, true), PASSWORD_ACCEPTED);
    assert_int_equal(attempt(&trial, 2, 998, true), PASSWORD_ACCEPTED);
    // An earlier successful join allows one extra guess, and no more.
    assert_int_equal(attempt(&trial, 1, 7, false), PASSWORD_WRONG);
    assert_int_equal(attempt(&trial, 1, 7, false), PASSWORD_RATE_LIMITED);
    trial.now += 60;
    assert_int_equal(attempt(&trial, 1, 999, true), PASSWORD_ACCEPTED);
    password_check_destroy(trial.check);
}

TEST(guesses_from_many_addresses_are_limited_and_players_still_come_back) {
    const Trial trial = trial_create();
    assert_int_equal(attempt(&trial, 1, 1, true), PASSWORD_ACCEPTED);
    int32_t answered = 0;
    for (int32_t i = 2; i < 5000; i++) {
        answered += attempt(&trial, (uint32_t)i, i, false) == PASSWORD_WRONG;
    }
    assert_int_equal(answered, 200);
    assert_int_equal(attempt(&trial, 1, 1, true), PASSWORD_ACCEPTED);
    password_check_destroy(trial.check);
}

int main(void) {
    log_set_level(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_join_holds_no_password_and_cannot_be_replayed),
        cmocka_unit_test(a_proof_for_one_server_is_no_proof_for_another),
        cmocka_unit_test(only_the_new_password_counts_while_its_key_is_derived),
        cmocka_unit_test(guesses_are_limited_by_address_and_right_joins_are_not),
        cmocka_unit_test(guesses_from_many_addresses_are_limited_and_players_still_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
