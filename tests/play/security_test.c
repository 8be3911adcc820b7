// A real server against packet capture, tampering, a connection flood and LAN searches, all on
// loopback.
#include "client/model/net/session.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/discovery/discovery_format.h"
#include "shared/net/discovery/lan_responder.h"
#include "shared/net/discovery/lan_scanner.h"
#include "shared/net/protocol/message_link.h"
#include "shared/net/transport/transport_config.h"
#include "tests/play/real_client.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/transcript.h"

#include <string.h>

static const Seconds TIMEOUT = 60;

static ENetAddress resolve(const char *text) {
    Address address;
    Error error;
    require(address_resolve(text, DEFAULT_PORT, &address, &error));
    return (ENetAddress){address.host, address.port};
}

static ENetSocket loopback_socket(void) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    require(enet_socket_bind(socket, &(ENetAddress){resolve("127.0.0.1").host, 0}) == 0);
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    return socket;
}

// A client whose every datagram passes through the test.
typedef struct {
    ENetSocket tap;
    ENetAddress server, client_address;
    bool tampers;
    Random random;
    LIST(uint8_t) capture;
    int32_t largest;
    RealClient game;
} Tapped;

static void forward(void *context) {
    Tapped *tapped = context;
    uint8_t data[4096];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress sender;
    for (int size = 0; (size = enet_socket_receive(tapped->tap, &sender, &buffer, 1)) > 0;) {
        const bool upward = sender.port != tapped->server.port;
        tapped->client_address = upward ? sender : tapped->client_address;
        LIST_RESERVE(tapped->capture, tapped->capture.count + size);
        memcpy(&tapped->capture.items[tapped->capture.count], data, (size_t)size);
        tapped->capture.count += size;
        tapped->largest = MAX(tapped->largest, size);

        // To tamper, it sends an altered copy first, and then the real one twice.
        const ENetBuffer out = {.data = data, .dataLength = (size_t)size};
        const int32_t at = random_int(&tapped->random, 0, size - 1);
        for (int32_t copy = tapped->tampers ? 0 : 2; copy < 3; copy++) {
            data[at] ^= tapped->tampers && copy < 2 ? 0x10 : 0;
            enet_socket_send(tapped->tap, upward ? &tapped->server : &tapped->client_address, &out,
                             1);
        }
    }
}

static void join(Tapped *tapped, const char *server, bool tampers) {
    *tapped = (Tapped){.tap = loopback_socket(), .server = resolve(server), .tampers = tampers};
    ENetAddress own;
    enet_socket_get_address(tapped->tap, &own);
    const Identity identity = identity_create();
    tapped->game = (RealClient){.before_frame = forward, .context = tapped};
    real_client_start(&tapped->game,
                      message_link_connect(address_text(address_from_enet(own)).text, &identity),
                      &identity, "Wilhelmina", "open sesame");
    assert_string_equal(real_client_await_join(&tapped->game), "");
}

static void leave(Tapped *tapped) {
    real_client_stop(&tapped->game);
    enet_socket_destroy(tapped->tap);
    free(tapped->capture.items);
}

static bool shows(const Tapped *tapped, const char *text) {
    return capture_shows(tapped->capture.items, tapped->capture.count, text);
}

TEST(a_capture_shows_no_password_name_or_chat) {
    char address[32];
    Process *server =
        SERVER_START(address, "--password", "open sesame", "--name", "Clubhouse", "--bots", "60");
    Tapped tapped;
    join(&tapped, address, false);
    real_client_chat(&tapped.game, "meet me at dawn");
    assert_true(shows(&tapped, "HOOK"));
    static const char *const SECRETS[] = {"sesame", "Wilhelmina", "Clubhouse", "at dawn", "quarry"};
    for (int32_t i = 0; i < COUNT_OF(SECRETS); i++) {
        assert_false(shows(&tapped, SECRETS[i]));
    }
    assert_between(tapped.largest, 500, 1200);
    leave(&tapped);
    process_destroy(server);
}

static void keep_binding(void *context, const ReceivedMessage *received) {
    if (received->message.kind == MESSAGE_CONNECTED) {
        *(ChannelBinding *)context = received->message.connected.binding;
    }
}

TEST(each_connection_has_a_binding_of_its_own) {
    char address[32];
    Process *server = SERVER_START(address, "--bots", "0");
    const Identity identity = identity_create();
    ChannelBinding bindings[2] = {0};
    for (int32_t i = 0; i < COUNT_OF(bindings); i++) {
        MessageLink *link = message_link_connect(address, &identity);
        for (const Seconds end = clock_now() + TIMEOUT; key_is_zero(bindings[i].server);) {
            require(clock_now() < end);
            message_link_wait(link, clock_now() + 0.01);
            message_link_receive(link, keep_binding, &bindings[i]);
        }
        message_link_destroy(link);
    }
    assert_contains(process_log(server), key_fingerprint(bindings[0].server).text);
    assert_memory_not_equal(bindings[0].hash, bindings[1].hash, sizeof bindings[0].hash);
    process_destroy(server);
}

TEST(altered_and_replayed_datagrams_change_nothing) {
    char address[32];
    Process *server = SERVER_START(address, "--bots", "4");
    Tapped tapped;
    join(&tapped, address, true);
    real_client_chat(&tapped.game, "only once");
    assert_null(strstr(strstr(tapped.game.chat.text, "only once") + 1, "only once"));
    leave(&tapped);
    process_destroy(server);
}

TEST(a_player_gets_in_past_1000_abandoned_connects) {
    char address[32];
    Process *server = SERVER_START(address, "--bots", "2");
    const ENetAddress target = resolve(address);
    for (int32_t i = 0; i < 1000; i++) {
        ENetHost *host = transport_create_host(&(ENetAddress){target.host, 0}, 1);
        require(host != NULL);
        host->randomSeed += (enet_uint32)i * 7919;
        enet_host_connect(host, &target, TRANSPORT_CHANNELS, 0);
        enet_host_flush(host);
        enet_host_destroy(host);
    }
    // Left to itself, ENet would hold their slots for 30 s, and a client gives up after 5.
    Tapped tapped;
    join(&tapped, address, false);
    assert_int_equal(tapped.game.client.model->now->player_ids.count, 2);
    leave(&tapped);
    process_destroy(server);
}

static const FoundServer *await_listed(LanScanner *scanner, FoundServer *found,
                                       const char *address) {
    for (const Seconds end = clock_now() + TIMEOUT;; clock_sleep_until(clock_now() + 0.02)) {
        require(clock_now() < end);
        for (int32_t i = lan_scanner_list(scanner, found) - 1; i >= 0; i--) {
            if (text_equal(address_text(found[i].address).text, address) &&
                found[i].info.players > 0) {
                return &found[i];
            }
        }
    }
}

TEST(several_servers_on_one_machine_are_found_on_any_port) {
    char addresses[2][32];
    Process *first =
        SERVER_START(addresses[0], "--name", "Один \"1\"", "--bots", "3", "--mode", "ctf");
    Process *second = SERVER_START(addresses[1], "--bots", "1", "--password", "x");
    Error error;
    LanScanner *scanner = lan_scanner_create(true, &error);
    FoundServer *found = NEW_ARRAY(FoundServer, MAX_FOUND_SERVERS);
    const FoundServer *one = await_listed(scanner, found, addresses[0]);
    assert_string_equal(one->info.name, "Один \"1\"");
    assert_string_equal(one->info.map, "ravine");
    assert_true(one->compatible && one->info.players == 3 && !one->info.has_password);
    assert_true(await_listed(scanner, found, addresses[1])->info.has_password);
    free(found);
    lan_scanner_destroy(scanner);
    process_destroy(first);
    process_destroy(second);
}

// Counts this responder's replies until none has come for a while.
static int32_t replies_to(int32_t requests, size_t request_size) {
    const ENetSocket socket = loopback_socket();
    DiscoveryDatagram datagram = discovery_request((uint8_t[DISCOVERY_TOKEN]){0});
    int32_t replies = 0;
    for (bool readable = true; requests > 0 || readable; requests--) {
        if (requests > 0) {
            enet_socket_send(socket, &(ENetAddress){LOOPBACK_BROADCAST, DISCOVERY_PORT},
                             &(ENetBuffer){.data = &datagram, .dataLength = request_size}, 1);
        }
        wait_for_sockets((Socket[]){socket_from_enet(socket)}, &readable, 1,
                         clock_now() + (requests > 0 ? 0 : 0.4));
        char reply[4096] = "";
        const int size = enet_socket_receive(
            socket, NULL, &(ENetBuffer){.data = reply, .dataLength = sizeof reply - 1}, 1);
        assert_true(size <= (int)request_size);
        replies += strstr(reply + DISCOVERY_HEADER, "\"port\":1,") != NULL;
    }
    enet_socket_destroy(socket);
    return replies;
}

TEST(a_forged_search_gains_nothing) {
    ServerInfo fullest = {.tag_count = MAX_LISTED_TAGS, .mod_count = MAX_LISTED_MODS};
    for (int32_t i = 0; i < MAX_LISTED_MODS; i++) {
        memset(fullest.mods[i], 'm', LISTED_MODE_SIZE - 1);
    }
    memset(fullest.name, '"', sizeof fullest.name - 1);
    memset(fullest.map, '"', sizeof fullest.map - 1);
    memset(fullest.tags, 0xFF, sizeof fullest.tags);
    Error error;
    const Seconds start = clock_now();
    LanResponder *responder =
        lan_responder_create((Address){resolve("127.0.0.1").host, 1}, &fullest, &error);
    require(responder != NULL);
    assert_int_equal(replies_to(10, DISCOVERY_SIZE - 1), 0);
    const int32_t replies = replies_to(5000, DISCOVERY_SIZE);
    assert_between(replies, 1, 201 + 500 * (clock_now() - start));
    lan_responder_destroy(responder);
}

TEST(the_console_is_on_standard_input_and_the_log_can_be_json) {
    const char *config =
        scratch_file("server.json", "{\"bots\": 2, \"mode\": \"tdm\", \"log-json\": true}");
    char address[32];
    Process *server = SERVER_START(address, "--config", config, "--mode", "dm");
    process_await_log(server, "playing dm on");
    process_type(server, "say \"}\033[2J");
    process_await_log(server, "\"message\":\"said: \\\"}?[2J\"}");
    process_type(server, "stats");
    process_await_log(server, "the nearest is \\\"status\\\"");
    process_type(server, "set port 1");
    process_await_log(server, "only at the start");
    process_type(server, "map atlantis");
    process_await_log(server, "no map \\\"atlantis\\\"");
    scratch_file("server.json", "{\"map\": \"anvil\", \"mode\": \"tdm\"}");
    process_type(server, "reload");
    process_await_log(server, "playing dm on anvil");
    process_type(server, "shutdown");
    assert_int_equal(process_await_exit(server), EXIT_DONE);
    process_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_shows_no_password_name_or_chat),
        cmocka_unit_test(each_connection_has_a_binding_of_its_own),
        cmocka_unit_test(altered_and_replayed_datagrams_change_nothing),
        cmocka_unit_test(a_player_gets_in_past_1000_abandoned_connects),
        cmocka_unit_test(several_servers_on_one_machine_are_found_on_any_port),
        cmocka_unit_test(a_forged_search_gains_nothing),
        cmocka_unit_test(the_console_is_on_standard_input_and_the_log_can_be_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
