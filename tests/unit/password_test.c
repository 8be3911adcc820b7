// Joining proves the password without sending it, and guesses are limited.
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "net/password.h"
#include "server/password_check.h"
#include "support/scene.h"

#include <string.h>

static Party *private_party(bool threaded, int32_t max_players) {
    ServerConfig config = config_default();
    text_copy(config.password, sizeof config.password, "sesame");
    config.max_players = max_players;
    config.bots = 0;
    return party_create(&config, &(Rotation){.maps = {ground_hall(30)}, .count = 1},
                        (ServerServices){.threaded = threaded});
}

static void keep_join(Party *party, const Message *message) {
    if (message->kind == MESSAGE_JOIN) {
        *(Message *)party->context = *message;
    }
}

TEST(a_join_holds_no_password_and_cannot_be_replayed) {
    Party *party = private_party(false, 8);
    Message join = {0};
    party->context = &join;
    party->overhear = keep_join;
    Guest *honest = party_invite(party, "a", "sesame", CLEAN_LINK);
    party_run(party, 0.5);
    assert_int_equal(honest->model->state, CONNECTION_PLAYING);
    assert_null(memmem(&join, sizeof join, "sesame", strlen("sesame")));

    const Guest *copier =
        party_invite_as(party, (SessionSetup){.identity = honest->identity}, 0, CLEAN_LINK);
    server_receive(party->server, &(Arrival){copier->peer, party->now, 0, join});
    party_run(party, 0.5);
    assert_string_equal(copier->model->reason, "wrong password");
    party_destroy(party);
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
static void await_answer(const Guest *guest) {
    const Model *model = guest->model;
    for (const Seconds end = clock_now() + 60; model->state != CONNECTION_PLAYING &&
                                               model->state != CONNECTION_CLOSED &&
                                               model->queue_place == 0;) {
        require(clock_now() < end);
        party_run(guest->party, 0.05);
        clock_sleep_until(clock_now() + 0.005);
    }
}

TEST(only_the_new_password_counts_while_its_key_is_derived) {
    Party *party = private_party(true, 1);
    Guest *inside = party_invite(party, "inside", "sesame", CLEAN_LINK);
    await_answer(inside);
    const Guest *queued = party_invite(party, "queued", "sesame", CLEAN_LINK);
    await_answer(queued);
    assert_int_equal(queued->model->queue_place, 1);

    const Guest *guests[] = {party_invite(party, "old", "sesame", CLEAN_LINK),
                             party_invite(party, "none", "", CLEAN_LINK),
                             party_invite(party, "new", "barley", CLEAN_LINK)};
    server_command(party->server, "set password barley");
    party_leave(inside);
    for (int32_t i = 0; i < COUNT_OF(guests); i++) {
        await_answer(guests[i]);
    }
    party_run(party, 0.5);
    assert_string_equal(queued->model->reason, "wrong password");
    assert_string_equal(guests[0]->model->reason, "wrong password");
    assert_string_equal(guests[1]->model->reason, "this server needs a password");
    assert_int_equal(guests[2]->model->state, CONNECTION_PLAYING);
    party_destroy(party);
}

typedef struct {
    PasswordCheck *check;
    JoinMessage right, wrong;
    Seconds now;
} Trial;

static Trial trial_create(void) {
    Trial trial = {password_check_create(false), {.has_proof = true}, {.has_proof = true}, 1000};
    PasswordProver *prover = password_prover_create(false);
    require(password_prove(prover, "sesame", &(ChannelBinding){0}, &trial.right.proof) ==
            PROOF_READY);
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
    // Having been let in buys one guess, no more.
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
