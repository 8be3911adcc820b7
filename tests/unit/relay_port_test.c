// What passes through a relay's public port, its leases, and its wire format.
#include "server/relay/leases.h"
#include "server/relay/public_port.h"
#include "server/relay/relay_limits.h"
#include "shared/base/hash.h"
#include "shared/base/path.h"
#include "shared/net/transport/relay_message.h"
#include "tests/support/check.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <string.h>

static const TunnelKeys KEYS = {{{1}}, {{2}}};
static const Address SERVER = {0x0A0A0A0A, 5000};
static const Address PLAYER = {0x0B0B0B0B, 6000};
static const Address VICTIM = {0x0C0C0C0C, 7000};

typedef struct {
    PublicPort port;
    ConnectLimiter joins;
    Seconds now;
    RelayedDatagram out; // what the last datagram became
} Fixture;

static bool deliver(Fixture *fixture, Address from, const void *data, size_t size) {
    fixture->out = (RelayedDatagram){{from.host, from.port, .local = 7}, .size = size};
    memcpy(fixture->out.data, data, MIN(size, sizeof fixture->out.data));
    return public_port_forward(&fixture->port, &fixture->joins, &fixture->out, fixture->now);
}

static bool goes_to(const Fixture *fixture, Address address) {
    const DatagramOrigin *to = &fixture->out.origin;
    return addresses_equal((Address){to->sender, to->sender_port}, address) && to->local == 7;
}

static bool from_player(Fixture *fixture, Address player, size_t size) {
    static const uint8_t ZEROS[MAX_TUNNEL_DATAGRAM];
    return deliver(fixture, player, ZEROS, size) && goes_to(fixture, SERVER);
}

static bool through_tunnel(Fixture *fixture, Address from, const TokenKey *key, Address to,
                           size_t size) {
    uint8_t data[MAX_TUNNEL_DATAGRAM] = {0};
    return deliver(fixture, from, data, tunnel_wrap(key, to, data, size)) && goes_to(fixture, to);
}

static Token fetch_cookie(Fixture *fixture, Address address) {
    ControlDatagram challenge;
    require(deliver(fixture, address, (uint8_t[52]){0}, 52) && goes_to(fixture, address));
    require(control_datagram_read(fixture->out.data, fixture->out.size, &challenge));
    return challenge.token;
}

static void send_control(Fixture *fixture, Address from, ControlDatagram datagram) {
    deliver(fixture, from, &datagram, sizeof datagram);
}

static void respond(Fixture *fixture, Address from, Token cookie, Token ticket) {
    send_control(fixture, from, control_datagram_make(CONTROL_DATAGRAM_RESPONSE, cookie, ticket));
}

static void admit(Fixture *fixture, Address player) {
    respond(fixture, player, fetch_cookie(fixture, player), public_port_ticket(&KEYS, player.host));
}

static Fixture *open_port(bool needs_ticket, int32_t rate) {
    Fixture *fixture = NEW(Fixture);
    fixture->port = public_port_make(&(PublicPortSetup){KEYS, needs_ticket, rate});
    fixture->now = 100;
    send_control(fixture, SERVER, tunnel_bind_datagram(&KEYS, fetch_cookie(fixture, SERVER)));
    return fixture;
}

static void close_port(Fixture *fixture) {
    free(fixture->port.players.items);
    free(fixture);
}

TEST(a_proven_player_and_the_server_reach_each_other) {
    Fixture *fixture = open_port(false, RELAY_DEFAULT_RATE);
    admit(fixture, PLAYER);
    assert_true(from_player(fixture, PLAYER, MAX_DATAGRAM));
    Address told;
    assert_int_equal(tunnel_unwrap(&KEYS.to_server, fixture->out.data, fixture->out.size, &told),
                     MAX_DATAGRAM);
    assert_true(addresses_equal(told, PLAYER));
    assert_true(fixture->out.size <= 1232); // what the smallest usual MTU leaves
    assert_true(through_tunnel(fixture, SERVER, &KEYS.to_relay, PLAYER, MAX_DATAGRAM));
    assert_int_equal(fixture->out.size, MAX_DATAGRAM);
    assert_false(from_player(fixture, PLAYER, MAX_DATAGRAM + 1));
    assert_false(from_player(fixture, PLAYER, 65000));
    close_port(fixture);
}

TEST(a_stranger_never_gets_more_than_it_sent) {
    Fixture *fixture = open_port(false, RELAY_DEFAULT_RATE);
    Random random = {.seed = 1};
    int32_t answers = 0;
    for (size_t size = 0; size <= MAX_TUNNEL_DATAGRAM; size++) {
        uint8_t data[MAX_TUNNEL_DATAGRAM];
        for (size_t i = 0; i < size; i++) {
            data[i] = (uint8_t)random_int(&random, 0, 255);
        }
        if (deliver(fixture, VICTIM, data, size)) {
            assert_true(goes_to(fixture, VICTIM) && fixture->out.size <= size);
            answers++;
        }
    }
    assert_int_equal(answers, MAX_TUNNEL_DATAGRAM + 1 - sizeof(ControlDatagram));

    // Two relays cannot be set to challenge each other for ever.
    const RelayedDatagram challenge = fixture->out;
    assert_false(deliver(fixture, VICTIM, challenge.data, challenge.size));
    close_port(fixture);
}

TEST(a_server_cannot_aim_the_relay_at_an_address_that_has_not_answered) {
    Fixture *fixture = open_port(false, RELAY_DEFAULT_RATE);
    fetch_cookie(fixture, VICTIM); // as a forged datagram would cause
    respond(fixture, VICTIM, fetch_cookie(fixture, PLAYER), (Token){{0}});
    assert_false(through_tunnel(fixture, SERVER, &KEYS.to_relay, VICTIM, 100));

    // Nor can it move its own end there.
    admit(fixture, PLAYER);
    send_control(fixture, VICTIM,
                 tunnel_bind_datagram(&KEYS, fetch_cookie(fixture, (Address){SERVER.host, 1})));
    assert_true(from_player(fixture, PLAYER, 100));

    // A player who has left is a stranger again, and an old cookie is no proof.
    const Token cookie = fetch_cookie(fixture, VICTIM);
    fixture->now += 61;
    assert_false(through_tunnel(fixture, SERVER, &KEYS.to_relay, PLAYER, 100));
    respond(fixture, VICTIM, cookie, (Token){{0}});
    assert_false(from_player(fixture, VICTIM, 100));
    close_port(fixture);
}

TEST(only_the_tunnels_keys_speak_for_the_server_or_the_relay) {
    Fixture *fixture = open_port(false, RELAY_DEFAULT_RATE);
    admit(fixture, PLAYER);
    assert_false(through_tunnel(fixture, SERVER, &KEYS.to_server, PLAYER, 100));
    assert_false(through_tunnel(fixture, VICTIM, &KEYS.to_relay, PLAYER, 100));
    send_control(fixture, VICTIM,
                 tunnel_bind_datagram(&(TunnelKeys){0}, fetch_cookie(fixture, VICTIM)));
    require(from_player(fixture, PLAYER, 100));
    for (size_t i = 0; i < fixture->out.size; i++) {
        Address told;
        fixture->out.data[i] ^= 1;
        assert_int_equal(
            tunnel_unwrap(&KEYS.to_server, fixture->out.data, fixture->out.size, &told), 0);
        fixture->out.data[i] ^= 1;
    }
    close_port(fixture);
}

TEST(a_lent_port_takes_only_players_with_a_ticket) {
    Fixture *fixture = open_port(true, RELAY_DEFAULT_RATE);
    respond(fixture, VICTIM, fetch_cookie(fixture, VICTIM), public_port_ticket(&KEYS, PLAYER.host));
    assert_false(from_player(fixture, VICTIM, 100));
    admit(fixture, PLAYER);
    assert_true(from_player(fixture, PLAYER, 100));
    close_port(fixture);
}

TEST(a_server_and_each_player_have_a_bandwidth_cap) {
    Fixture *fixture = open_port(false, 200);
    admit(fixture, PLAYER);
    int32_t up = 0;
    int32_t down = 0;
    for (int32_t i = 0; i < 10000; i++) {
        fixture->now += 0.001;
        up += from_player(fixture, PLAYER, 1000);
    }
    for (int32_t i = 0; i < 10000; i++) {
        fixture->now += 0.001;
        down += through_tunnel(fixture, SERVER, &KEYS.to_relay, PLAYER, 1000);
    }
    assert_within_percent(up, 11 * RELAY_PLAYER_RATE, 2);
    assert_within_percent(down, 11 * 200, 1);
    close_port(fixture);
}

TEST(one_address_cannot_fill_a_port) {
    Fixture *fixture = open_port(false, RELAY_DEFAULT_RATE);
    int32_t admitted = 0;
    for (; admitted < 2000; admitted++) {
        fixture->now += 0.5;
        for (int32_t i = 0; i < admitted; i++) {
            from_player(fixture, (Address){VICTIM.host, (uint16_t)(1 + i)}, 30);
        }
        const Address next = {VICTIM.host, (uint16_t)(1 + admitted)};
        admit(fixture, next);
        if (!from_player(fixture, next, 30)) {
            break;
        }
    }
    assert_int_equal(admitted, ADDRESS_TABLE_PER_HOST);
    admit(fixture, PLAYER);
    assert_true(from_player(fixture, PLAYER, 100));
    close_port(fixture);
}

TEST(released_leases_open_and_last_their_time) {
    Leases leases = {0};
    Error error;
    require(leases_load(&leases, TEST_DATA "/released/0.2-relay/relay-leases.json",
                        DEFAULT_RELAY_PORTS, &error));
    require(leases.count == 1 && leases.items[0].port == 8402);
    assert_string_equal(host_text(leases.items[0].host).text, "198.51.100.2");
    leases_remove_expired(&leases, 1800000000);
    assert_int_equal(leases.count, 1);
    leases_remove_expired(&leases, 1800000001);
    assert_int_equal(leases.count, 0);

    assert_false(leases_load(&leases, scratch_file("a.json", "{\"version\": 2, \"leases\": []}"),
                             DEFAULT_RELAY_PORTS, &error));
    assert_contains(error.text, "a.json");
    assert_false(leases_load(&leases, scratch_file("b.json", "{\"version\": 1, \"leases\": [{}]}"),
                             DEFAULT_RELAY_PORTS, &error));
    assert_contains(error.text, "a lease needs");
    free(leases.items);
}

// If this fails, raise RELAY_PROTOCOL_VERSION and update the hash. Control datagrams never change.
TEST(the_relay_protocol_version_stands_for_these_bytes) {
    uint64_t hash = 0;
    for (RelayMessageKind kind = 0; kind < RELAY_MESSAGE_KIND_COUNT; kind++) {
        Packet packet;
        Packet again;
        RelayMessage message = {kind, true, {{1}}, {{2}}, PLAYER, KEYS, {{3}}, true, true, "why"};
        relay_message_encode(&message, &packet);
        require(relay_message_decode(&packet, &message));
        relay_message_encode(&message, &again);
        assert_memory_equal(packet.data, again.data, (size_t)packet.size);
        hash = hash_bytes(hash, packet.data, (size_t)packet.size);
    }
    uint8_t data[MAX_TUNNEL_DATAGRAM] = "play";
    hash = hash_bytes(hash, data, tunnel_wrap(&KEYS.to_relay, PLAYER, data, 4));
    const ControlDatagram bind = tunnel_bind_datagram(&KEYS, (Token){{4}});
    hash = hash_bytes(hash, &bind, sizeof bind);
    assert_int_equal(RELAY_PROTOCOL_VERSION, 1);
    assert_int_equal(hash, 0x855aac03326f8450);
}

static bool save_lease(const char *folder, int32_t number, void *unused) {
    (void)unused;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/leases.json", folder);
    Leases leases = {0};
    Error error;
    const bool loaded = leases_load(&leases, path, DEFAULT_RELAY_PORTS, &error);
    *LIST_ADD(leases) = (Lease){
        {{(uint8_t)number}}, (uint16_t)(DEFAULT_RELAY_PORTS.first + number), .host = SERVER.host};
    const bool saved = loaded && leases_save(&leases, path, &error);
    free(leases.items);
    return saved;
}

static void expect_leases(const char *folder, int32_t acknowledged, void *unused) {
    (void)unused;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/leases.json", folder);
    Leases leases = {0};
    Error error;
    assert_true(leases_load(&leases, path, DEFAULT_RELAY_PORTS, &error));
    assert_between(leases.count, acknowledged, acknowledged + 1);
    free(leases.items);
}

TEST(a_kill_during_a_save_loses_no_lease) {
    kill_trials_run(&(KillTrials){save_lease, expect_leases, NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_proven_player_and_the_server_reach_each_other),
        cmocka_unit_test(a_stranger_never_gets_more_than_it_sent),
        cmocka_unit_test(a_server_cannot_aim_the_relay_at_an_address_that_has_not_answered),
        cmocka_unit_test(only_the_tunnels_keys_speak_for_the_server_or_the_relay),
        cmocka_unit_test(a_lent_port_takes_only_players_with_a_ticket),
        cmocka_unit_test(a_server_and_each_player_have_a_bandwidth_cap),
        cmocka_unit_test(one_address_cannot_fill_a_port),
        cmocka_unit_test(released_leases_open_and_last_their_time),
        cmocka_unit_test(the_relay_protocol_version_stands_for_these_bytes),
        cmocka_unit_test(a_kill_during_a_save_loses_no_lease),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
