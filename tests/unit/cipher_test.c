// Keys, the handshake and encrypted packets.
#include "shared/base/file.h"
#include "shared/net/transport/connect_limiter.h"
#include "shared/net/transport/handshake.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Identity client_identity, server_identity;
    Handshake client, server;
    Packet hello, answer, proof;
    Error error;
} HandshakePair;

static void begin(HandshakePair *pair) {
    *pair =
        (HandshakePair){.client_identity = identity_create(), .server_identity = identity_create()};
    handshake_client_hello(&pair->client, SERVICE_GAME, &pair->hello);
    require(handshake_server_hello(&pair->server, 1U << SERVICE_GAME, &pair->server_identity,
                                   &pair->hello, &pair->answer, &pair->error));
}

static bool prove(HandshakePair *pair) {
    return handshake_client_proof(&pair->client, &pair->client_identity, &pair->answer,
                                  &pair->proof, &pair->error);
}

TEST(both_sides_learn_who_the_other_is) {
    HandshakePair pair;
    begin(&pair);
    assert_true(prove(&pair) && handshake_verify_client(&pair.server, &pair.proof, &pair.error));
    assert_true(keys_equal(pair.client.server, pair.server_identity.key));
    assert_true(keys_equal(pair.server.client, pair.client_identity.key));
}

TEST(no_key_or_signature_in_the_answer_can_be_changed) {
    HandshakePair pair;
    begin(&pair);
    for (int32_t at = 22; at < pair.answer.size; at++) {
        HandshakePair altered = pair;
        altered.answer.data[at] ^= 1;
        assert_false(prove(&altered));
        assert_contains(altered.error.text, "could not prove");
    }
}

TEST(a_proof_is_good_for_one_connection_only) {
    HandshakePair first;
    HandshakePair second;
    begin(&first);
    begin(&second);
    assert_true(prove(&first));
    assert_false(handshake_verify_client(&second.server, &first.proof, &second.error));
}

TEST(another_protocol_is_refused_by_name) {
    HandshakePair pair;
    begin(&pair);
    pair.answer.data[4]++;
    assert_false(prove(&pair));
    assert_contains(pair.error.text, "the server runs another version");
    pair.answer.data[0] = 'X';
    assert_false(prove(&pair));
    assert_contains(pair.error.text, "not Hookline");
}

typedef struct {
    int32_t size;
    uint8_t data[MAX_SEALED];
} Sealed;

static Sealed seal(HandshakePair *pair, Delivery delivery) {
    Sealed sealed;
    sealed.size = cipher_seal(&pair->client.cipher, &(Packet){delivery, 6, "secret"}, sealed.data);
    return sealed;
}

static bool opens(Cipher *cipher, CipherChannel channel, const Sealed *sealed) {
    Packet packet;
    return cipher_open(cipher, channel, sealed->data, sealed->size, &packet) && packet.size == 6 &&
           memcmp(packet.data, "secret", 6) == 0;
}

TEST(altered_replayed_and_reflected_packets_are_refused) {
    HandshakePair pair;
    begin(&pair);
    require(prove(&pair));
    Cipher *server = &pair.server.cipher;
    static const Delivery DELIVERIES[] = {DELIVERY_UNRELIABLE, DELIVERY_RELIABLE, DELIVERY_BULK};
    for (int32_t i = 0; i < COUNT_OF(DELIVERIES); i++) {
        const CipherChannel channel = cipher_channel_of(DELIVERIES[i]);
        const Sealed sealed = seal(&pair, DELIVERIES[i]);
        assert_null(memmem(sealed.data, (size_t)sealed.size, "secret", 6));
        for (int32_t bit = 0; bit < sealed.size * 8; bit++) {
            Sealed altered = sealed;
            altered.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
            assert_false(opens(server, channel, &altered));
        }
        assert_false(opens(server, (channel + 1) % CIPHER_CHANNEL_COUNT, &sealed));
        assert_false(opens(&pair.client.cipher, channel, &sealed));
        assert_true(opens(server, channel, &sealed));
        assert_false(opens(server, channel, &sealed));
    }
}

TEST(unreliable_packets_may_be_reordered_but_count_once_even_past_a_wrap) {
    HandshakePair pair;
    begin(&pair);
    require(prove(&pair));
    Cipher *server = &pair.server.cipher;
    const Sealed first = seal(&pair, DELIVERY_UNRELIABLE);
    assert_true(opens(server, CIPHER_UNRELIABLE, &first));
    for (int32_t round = 0; round < 2000; round++) {
        const Sealed early = seal(&pair, DELIVERY_UNRELIABLE);
        pair.client.cipher.sent[CIPHER_UNRELIABLE] += 60;
        const Sealed late = seal(&pair, DELIVERY_UNRELIABLE);
        require(opens(server, CIPHER_UNRELIABLE, &late) &&
                opens(server, CIPHER_UNRELIABLE, &early));
        require(!opens(server, CIPHER_UNRELIABLE, &late) &&
                !opens(server, CIPHER_UNRELIABLE, &early) &&
                !opens(server, CIPHER_UNRELIABLE, &first));
    }
}

TEST(a_whisper_opens_only_for_its_recipient_and_only_as_from_its_author) {
    const Identity ada = identity_create();
    const Identity bo = identity_create();
    const Identity eve = identity_create();
    uint8_t sealed[64];
    char text[32];
    const int32_t size = identity_seal(&ada, bo.key, "psst", sealed);
    assert_true(identity_unseal(&bo, ada.key, sealed, size, text, sizeof text));
    assert_string_equal(text, "psst");
    assert_false(identity_unseal(&eve, ada.key, sealed, size, text, sizeof text));
    assert_false(identity_unseal(&bo, eve.key, sealed, size, text, sizeof text));
    assert_false(identity_unseal(&ada, bo.key, sealed, size, text, sizeof text));
    assert_int_equal(identity_seal(&ada, (PublicKey){{0}}, "psst", sealed), 0);
}

TEST(an_identity_is_kept_in_private_and_a_broken_one_is_left_alone) {
    Identity first;
    Identity second;
    Error error;
    const char *path = scratch_path("identity.json");
    require(identity_load(path, &first, &error) && identity_load(path, &second, &error));
    assert_true(keys_equal(first.key, second.key));
    struct stat status;
    require(stat(path, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    const uint64_t stamp =
        file_change_stamp(scratch_file("identity.json", "{\"version\": 1, \"secret\": \"oops\"}"));
    assert_false(identity_load(path, &first, &error));
    assert_contains(error.text, "identity.json: \"secret\"");
    assert_int_equal(file_change_stamp(path), stamp);
}

TEST(one_address_may_connect_many_players_but_not_flood) {
    static ConnectLimiter limiter;
    Error error;
    Address far;
    Address near;
    require(address_resolve("192.0.2.7", DEFAULT_PORT, &far, &error) &&
            address_resolve("127.0.0.1", DEFAULT_PORT, &near, &error));
    int32_t admitted = 0;
    for (int32_t i = 0; i < 1000; i++) {
        admitted += connect_limiter_allow(&limiter, far.host, 100);
        require(connect_limiter_allow(&limiter, near.host, 100));
    }
    assert_int_equal(admitted, 100);
    assert_true(connect_limiter_allow(&limiter, far.host + 1, 100) &&
                connect_limiter_allow(&limiter, far.host, 101));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sides_learn_who_the_other_is),
        cmocka_unit_test(no_key_or_signature_in_the_answer_can_be_changed),
        cmocka_unit_test(a_proof_is_good_for_one_connection_only),
        cmocka_unit_test(another_protocol_is_refused_by_name),
        cmocka_unit_test(altered_replayed_and_reflected_packets_are_refused),
        cmocka_unit_test(unreliable_packets_may_be_reordered_but_count_once_even_past_a_wrap),
        cmocka_unit_test(a_whisper_opens_only_for_its_recipient_and_only_as_from_its_author),
        cmocka_unit_test(an_identity_is_kept_in_private_and_a_broken_one_is_left_alone),
        cmocka_unit_test(one_address_may_connect_many_players_but_not_flood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
