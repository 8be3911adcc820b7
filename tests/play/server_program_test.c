// hookline-server and hookline-lab as a host or a script uses them.
#include "shared/base/clock.h"
#include "shared/base/json.h"
#include "shared/base/path.h"
#include "shared/base/system_paths.h"
#include "shared/net/protocol/message_link.h"
#include "shared/net/transport/handshake.h"
#include "shared/net/transport/transport_config.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const char SERVER[] = BIN_DIR "/hookline-server";
static const char LAB[] = BIN_DIR "/hookline-lab";

static void check_refusal(Process *process, int code, const char *message) {
    assert_int_equal(process_await_exit(process), code);
    assert_contains(process_log(process), message);
    process_destroy(process);
}

static cJSON *output_of(Process *process) {
    Error error;
    assert_int_equal(process_await_exit(process), EXIT_DONE);
    const char *output = process_output(process);
    cJSON *json = json_parse(output, strlen(output), &error);
    require(json != NULL);
    process_destroy(process);
    return json;
}

TEST(wrong_usage_is_named) {
    check_refusal(PROCESS_START(SERVER, "--frobnicate"), EXIT_USAGE,
                  "unknown flag \"--frobnicate\"");
    check_refusal(PROCESS_START(SERVER, "--port", "99999"), EXIT_USAGE, "from 0 to 65535");
    check_refusal(PROCESS_START(SERVER, "--mode", "chess"), EXIT_USAGE, "the modes are: ctf dm");
    check_refusal(PROCESS_START(SERVER, "--tune", "gravity=-1"), EXIT_USAGE,
                  "gravity must be a number from 0 to 10000");
    check_refusal(PROCESS_START(LAB, "juggle"), EXIT_USAGE, "no command \"juggle\"");
    check_refusal(
        PROCESS_START(LAB, "relay", "--listen", "0", "--to", "127.0.0.1:1", "--link", "1,2"),
        EXIT_USAGE, "RTT_MS,JITTER_MS,LOSS_PERCENT");
}

TEST(a_missing_broken_or_unfit_map_is_named) {
    check_refusal(PROCESS_START(SERVER, "--map", "atlantis"), EXIT_FAILED, "no map \"atlantis\"");
    check_refusal(PROCESS_START(SERVER, "--map", scratch_path("gone.tmj")), EXIT_FAILED,
                  "gone.tmj");
    check_refusal(PROCESS_START(SERVER, "--map", scratch_file("cut.tmj", "{\n\"layers\": [1,")),
                  EXIT_FAILED, "line 2");
    check_refusal(PROCESS_START(SERVER, "--map", "quarry", "--mode", "ctf"), EXIT_FAILED,
                  "needs a red and a blue flag");
}

TEST(a_taken_port_is_named) {
    char address[32];
    Process *first = SERVER_START(address, "--bots", "0");
    check_refusal(PROCESS_START(SERVER, "--bind", "127.0.0.1", "--port", strchr(address, ':') + 1),
                  EXIT_FAILED, "already in use");
    process_destroy(first);
}

typedef struct {
    bool connected, over;
    char reason[REASON_SIZE];
} Received;

static void on_message(void *context, const ReceivedMessage *received) {
    Received *seen = context;
    seen->connected |= received->message.kind == MESSAGE_CONNECTED;
    if (received->message.kind == MESSAGE_GOODBYE) {
        seen->over = true;
        memcpy(seen->reason, received->message.goodbye.reason, REASON_SIZE);
    }
}

static void await(MessageLink *link, Received *seen, const bool *condition) {
    for (const Seconds end = clock_now() + 60; !*condition;
         message_link_receive(link, on_message, seen)) {
        require(clock_now() < end);
        message_link_wait(link, clock_now() + 0.02);
    }
}

TEST(a_signal_stops_the_server_cleanly) {
    static const int SIGNALS[] = {SIGINT, SIGTERM};
    for (int32_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        char address[32];
        const char *path = scratch_path("stats.json");
        Process *server = SERVER_START(address, "--bots", "3", "--stats", path);
        const Identity identity = identity_create();
        MessageLink *link = message_link_connect(address, &identity);
        Received seen = {0};
        await(link, &seen, &seen.connected);
        Process *swarm =
            PROCESS_START(LAB, "swarm", "--connect", address, "--clients", "1", "--duration", "60");
        process_await_log(server, "swarm 1 joined");
        process_signal(server, SIGNALS[i]);
        assert_int_equal(process_await_exit(server), EXIT_DONE);
        await(link, &seen, &seen.over);
        assert_string_equal(seen.reason, "the server was shut down");
        assert_null(strchr(process_log(server), '\033'));

        Error error;
        cJSON *stats = json_load(path, 4096, &error);
        assert_true(json_number_or(stats, "ticks", 0) > 0 &&
                    json_number_or(stats, "peak_players", 0) == 3);
        assert_true(json_number_or(json_get(stats, "tick_ms"), "max", 0) > 0);
        cJSON_Delete(stats);
        message_link_destroy(link);
        process_destroy(swarm);
        process_destroy(server);
    }
}

// Acts as a later protocol version, at either end, until the other side says hello or leaves.
static void act_as_later_version(ENetHost *host, bool until_gone) {
    ENetEvent event = {0};
    for (const Seconds end = clock_now() + 60;
         event.type != (until_gone ? ENET_EVENT_TYPE_DISCONNECT : ENET_EVENT_TYPE_RECEIVE);) {
        require(clock_now() < end && enet_host_service(host, &event, 20) >= 0);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            Packet hello;
            Handshake handshake;
            handshake_client_hello(&handshake, SERVICE_GAME, &hello);
            hello.data[4]++;
            enet_peer_send(
                event.peer, 0,
                enet_packet_create(hello.data, (size_t)hello.size, ENET_PACKET_FLAG_RELIABLE));
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            assert_memory_equal(event.packet->data, "HOOK", 4);
            enet_packet_destroy(event.packet);
        }
    }
}

TEST(a_server_of_another_version_is_named) {
    ENetAddress address = {0};
    enet_address_set_host_ip(&address, "127.0.0.1");
    ENetHost *host = transport_create_host(&address, 1);
    require(host != NULL);
    Process *client = PROCESS_START(LAB, "swarm", "--connect",
                                    address_text((Address){address.host, host->address.port}).text,
                                    "--clients", "1", "--duration", "60");
    act_as_later_version(host, true);
    check_refusal(client, EXIT_FAILED, "the server runs another version");
    enet_host_destroy(host);
}

TEST(a_client_of_another_version_is_told_and_logged) {
    char text[32];
    Process *server = SERVER_START(text, "--bots", "0");
    Address address;
    Error error;
    require(address_resolve(text, DEFAULT_PORT, &address, &error));
    ENetHost *host = transport_create_host(NULL, 1);
    enet_host_connect(host, &(ENetAddress){address.host, address.port}, 2, 0);
    act_as_later_version(host, false);
    process_await_log(server, "the client runs another version");
    enet_host_destroy(host);
    process_destroy(server);
}

TEST(a_saved_map_is_reloaded_and_a_broken_one_is_not) {
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/quarry.tmj");
    Bytes text;
    Error error;
    require(file_read(path, 1 << 24, &text, &error));
    char address[32];
    Process *server = SERVER_START(address, "--bots", "2", "--map",
                                   scratch_file("my map.tmj", (char *)text.data));
    scratch_file("my map.tmj", "{\"layers\": [");
    assert_contains(process_await_log(server, "keeping the old map"), "my map.tmj");
    scratch_file("my map.tmj", (char *)text.data);
    process_await_log(server, "which is as it was");
    free(text.data);
    path_of_shipped(path, "maps/summit.tmj");
    require(file_read(path, 1 << 24, &text, &error));
    scratch_file("my map.tmj", (char *)text.data);
    process_await_log(server, "my map.tmj\n");
    process_signal(server, SIGTERM);
    assert_int_equal(process_await_exit(server), EXIT_DONE);
    assert_contains(strstr(process_log(server), "reloaded"), "playing dm on my map");
    process_destroy(server);
    free(text.data);
}

TEST(a_client_that_falls_silent_times_out) {
    char address[32];
    Process *server = SERVER_START(address, "--bots", "0");
    Process *swarm =
        PROCESS_START(LAB, "swarm", "--connect", address, "--clients", "1", "--duration", "60");
    process_await_log(server, "swarm 1 joined");
    process_destroy(swarm);
    process_await_log(server, "swarm 1 left: the connection was lost");
    process_destroy(server);
}

TEST(a_swarm_plays_through_a_relay) {
    char address[32];
    Process *server = SERVER_START(address, "--bots", "0");
    Process *relay = PROCESS_START(LAB, "relay", "--listen", "0", "--to", address, "--link",
                                   "40,10,2", "--duration", "120");
    require(sscanf(process_await_log(relay, "listening on "), "listening on %31s", address) == 1);
    Process *swarm = PROCESS_START(LAB, "swarm", "--connect", address, "--clients", "8",
                                   "--duration", "120", "--link", "20,5,1");
    for (int32_t i = 1; i <= 8; i++) {
        char line[32];
        snprintf(line, sizeof line, "swarm %d joined", i);
        process_await_log(server, line);
    }
    clock_sleep_until(clock_now() + 4);
    process_signal(swarm, SIGINT);
    cJSON *figures = output_of(swarm);
    assert_true(json_number_or(figures, "joined", 0) == 8 &&
                json_number_or(figures, "dropped", 1) == 0);
    static const char *const POSITIVE[] = {"snapshots_per_s", "down_bytes_per_s",  "up_bytes_per_s",
                                           "visible_tees",    "units_moved_per_s", "hooks_per_s",
                                           "shots_per_s"};
    for (int32_t i = 0; i < COUNT_OF(POSITIVE); i++) {
        assert_true(json_number_or(figures, POSITIVE[i], 0) > 0);
    }
    cJSON_Delete(figures);
    process_destroy(relay);
    process_destroy(server);
}

TEST(the_lab_prints_json) {
    cJSON *plain = output_of(PROCESS_START(LAB, "hash", "--map", "quarry", "--players", "32",
                                           "--ticks", "300", "--seed", "3"));
    cJSON *shuffled = output_of(PROCESS_START(LAB, "hash", "--map", "quarry", "--players", "32",
                                              "--ticks", "300", "--seed", "3", "--shuffle", "9"));
    assert_string_equal(json_text_or(plain, "hash", "one"),
                        json_text_or(shuffled, "hash", "other"));
    assert_true(json_number_or(plain, "kills", 0) > 0);
    cJSON_Delete(plain);
    cJSON_Delete(shuffled);

    cJSON *fall = output_of(PROCESS_START(
        LAB, "move",
        scratch_file("fall.json",
                     "[{\"name\": \"fall\", \"rows\": [\".\", \".\", \"#\"], \"start\": [16, 16], "
                     "\"inputs\": [], \"expect\": [{\"t\": 1}]}]")));
    assert_near(json_number_or(json_get(fall, "at")->child, "y", 0), 49, 0);
    cJSON_Delete(fall);
    check_refusal(
        PROCESS_START(LAB, "timeline", scratch_file("bad.json", "{\"events\": [{\"arrive\": 1}]}")),
        EXIT_FAILED, "bad.json: event 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_named),
        cmocka_unit_test(a_missing_broken_or_unfit_map_is_named),
        cmocka_unit_test(a_taken_port_is_named),
        cmocka_unit_test(a_signal_stops_the_server_cleanly),
        cmocka_unit_test(a_server_of_another_version_is_named),
        cmocka_unit_test(a_client_of_another_version_is_told_and_logged),
        cmocka_unit_test(a_saved_map_is_reloaded_and_a_broken_one_is_not),
        cmocka_unit_test(a_client_that_falls_silent_times_out),
        cmocka_unit_test(a_swarm_plays_through_a_relay),
        cmocka_unit_test(the_lab_prints_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
