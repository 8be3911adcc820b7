// The real relay, with real servers and players, on loopback.
#include "server/relay/relay_limits.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/text.h"
#include "shared/net/transport/reconnecting_link.h"
#include "shared/net/transport/relay_client.h"
#include "shared/net/transport/relay_message.h"
#include "tests/play/real_client.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char RELAY[] = BIN_DIR "/hookline-relay";

typedef struct {
    Process *process;
    char address[32];
} RunningRelay;

// With a NULL password it makes one.
static void start_relay(RunningRelay *relay, const char *folder, const char *password) {
    relay->process =
        PROCESS_START(RELAY, "--bind", own_loopback_host(), "--port", "18315", "--relay-ports",
                      "18400-18419", "--duration", "240", "--data-dir", scratch_path(folder),
                      password != NULL ? "--password" : NULL, password);
    require(sscanf(process_await_log(relay->process, "listening on "), "listening on %31s",
                   relay->address) == 1);
}

static Process *start_server(const RunningRelay *relay, const char *folder, const char *password) {
    char direct[32];
    return SERVER_START(direct, "--relay", relay->address, "--relay-password", password,
                        "--data-dir", scratch_path(folder), "--lan", "off");
}

static void await_relayed(Process *server, char address[32]) {
    require(sscanf(process_await_log(server, "relayed at "), "relayed at %31s", address) == 1);
}

static void join(RealClient *client, const char *address) {
    const Identity identity = identity_create();
    *client = (RealClient){0};
    real_client_start(client, message_link_connect(address, &identity), &identity, "Ada", NULL);
    assert_string_equal(real_client_await_join(client), "");
}

TEST(a_match_outlasts_a_restart_of_the_relay) {
    RunningRelay relay;
    start_relay(&relay, "restart", "sesame");
    Process *other = start_server(&relay, "first", "sesame");
    char address[32];
    await_relayed(other, address);
    Process *server = start_server(&relay, "second", "sesame");
    await_relayed(server, address);
    process_destroy(other);
    RealClient client;
    join(&client, address);
    real_client_chat(&client, "before");

    process_destroy(relay.process);
    start_relay(&relay, "restart", "sesame");
    real_client_chat(&client, "after");

    // The server finds its connection dead, dials again, and has the same port.
    char expected[64];
    snprintf(expected, sizeof expected, "relayed at %s\n", address);
    for (const Seconds end = clock_now() + 60;
         strstr(strstr(process_log(server), expected) + 1, expected) == NULL;) {
        real_client_frame(&client, end);
    }
    real_client_chat(&client, "and later");
    real_client_stop(&client);
    process_await_log(server, "Ada left");
    process_destroy(server);
    process_destroy(relay.process);
}

TEST(a_relay_makes_a_password_and_serves_only_those_who_have_it) {
    RunningRelay relay;
    start_relay(&relay, "made", NULL);
    const char *path = scratch_path("made/relay-password.txt");
    assert_contains(process_log(relay.process), path);
    Bytes password;
    Error error;
    require(file_read(path, 100, &password, &error));
    password.data[password.size - 1] = '\0';
    assert_null(strstr(process_log(relay.process), (const char *)password.data));
    process_destroy(relay.process);
    start_relay(&relay, "made", NULL);

    static const char *const WRONG[] = {"", "guess"};
    for (int32_t i = 0; i < COUNT_OF(WRONG); i++) {
        Process *server = start_server(&relay, "stranger", WRONG[i]);
        process_await_log(server, "has refused this server: the password is wrong or missing");
        process_destroy(server);
    }
    Process *server = start_server(&relay, "member", (const char *)password.data);
    char address[32];
    await_relayed(server, address);
    Process *twin = start_server(&relay, "member", (const char *)password.data);
    process_await_log(server, "give each its own --data-dir");
    await_relayed(twin, address);

    // Its players are told when it stops.
    RealClient client;
    join(&client, address);
    process_signal(twin, SIGTERM);
    for (const Seconds end = clock_now() + 60; client.client.model->reason[0] == '\0';) {
        real_client_frame(&client, end);
    }
    assert_contains(client.client.model->reason, "shut down");
    real_client_stop(&client);

    const Identity identity = identity_create();
    real_client_start(&client, message_link_connect(relay.address, &identity), &identity, "Bo",
                      NULL);
    assert_string_equal(real_client_await_join(&client), "that is a relay, and not a server");
    real_client_stop(&client);
    process_destroy(twin);
    process_destroy(server);
    process_destroy(relay.process);
    free(password.data);
}

TEST(one_address_holds_only_a_few_ports) {
    RunningRelay relay;
    start_relay(&relay, "shares", "sesame");
    Process *servers[RELAY_PORTS_PER_HOST];
    char address[32];
    for (int32_t i = 0; i < COUNT_OF(servers); i++) {
        servers[i] = start_server(&relay, (char[]){'s', (char)('a' + i), '\0'}, "sesame");
    }
    for (int32_t i = 0; i < COUNT_OF(servers); i++) {
        await_relayed(servers[i], address);
    }
    Process *extra = start_server(&relay, "extra", "sesame");
    process_await_log(extra, "one address can hold only 8 ports");
    process_signal(servers[0], SIGTERM);
    await_relayed(extra, address);
    process_destroy(extra);
    for (int32_t i = 0; i < COUNT_OF(servers); i++) {
        process_destroy(servers[i]);
    }
    process_destroy(relay.process);
}

// It takes any server, and returns the server's own proof.
static DecodeResult pose_as_relay(void *endpoint, const TransportEvent *event) {
    RelayMessage message;
    if (event->kind == TRANSPORT_PACKET && relay_message_decode(event->packet, &message)) {
        message.kind = RELAY_REGISTERED;
        relay_message_send(endpoint_sink(endpoint), event->peer, &message);
    }
    return DECODED_URGENT;
}

TEST(a_server_does_not_trust_a_relay_that_lacks_the_password) {
    const Identity identity = identity_create();
    Error error;
    Endpoint *impostor =
        endpoint_listen(own_loopback_host(), 0, 1U << SERVICE_RELAY, 100, &identity, &error);
    require(impostor != NULL);
    RunningRelay relay = {0};
    text_copy(relay.address, sizeof relay.address, address_text(endpoint_address(impostor)).text);
    Process *server = start_server(&relay, "careful", "sesame");
    for (const Seconds end = clock_now() + 60;
         strstr(process_log(server), "is not trusted: it does not know the password") == NULL;) {
        require(clock_now() < end);
        endpoint_poll(impostor, clock_now(), pose_as_relay, impostor);
        clock_sleep_until(clock_now() + 0.005);
    }
    process_destroy(server);
    endpoint_destroy(impostor);
}

typedef struct {
    ReconnectingLink *link;
    RelayMessage answer;
} Attempt;

static DecodeResult give_wrong_password(void *context, const TransportEvent *event) {
    Attempt *attempt = context;
    if (event->kind == TRANSPORT_CONNECTED) {
        relay_message_send(reconnecting_link_sink(attempt->link), 0,
                           &(RelayMessage){.kind = RELAY_REGISTER});
    } else if (event->kind == TRANSPORT_PACKET) {
        require(relay_message_decode(event->packet, &attempt->answer));
    }
    return DECODED_URGENT;
}

TEST(wrong_passwords_are_rate_limited) {
    RunningRelay relay;
    start_relay(&relay, "guessed", "sesame");
    const Identity identity = identity_create();
    const Dial dial = dial_make(relay.address, SERVICE_RELAY, &identity);
    const Seconds end = clock_now() + 60;
    int32_t wrong = 0;
    for (bool is_limited = false; !is_limited;) {
        Attempt attempt = {.link = reconnecting_link_create(&dial, 1)};
        while (attempt.answer.kind != RELAY_REFUSED) {
            require(clock_now() < end);
            reconnecting_link_poll(attempt.link, clock_now(), give_wrong_password, &attempt);
            clock_sleep_until(clock_now() + 0.002);
        }
        reconnecting_link_destroy(attempt.link);
        wrong += strstr(attempt.answer.reason, "the password is wrong") != NULL;
        is_limited = strstr(attempt.answer.reason, "too many wrong passwords") != NULL;
        assert_between(wrong, 1, 30); // 20 at once, and one in 6 s
    }
    assert_between(wrong, 20, 30);
    process_destroy(relay.process);
}

TEST(the_usual_folder_becomes_private_and_loses_its_temp_files) {
    const char *folder = scratch_path("hookline");
    require((mkdir(folder, 0755) == 0 || file_exists(folder)) && chmod(folder, 0755) == 0);
    const char *temp_file = scratch_file("hookline/.hookline.3.draft", "half");
    RunningRelay relay;
    start_relay(&relay, "hookline", "sesame");
    process_destroy(relay.process);
    struct stat status;
    require(stat(folder, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0700);
    assert_false(file_exists(temp_file));
}

TEST(relays_that_start_at_once_share_one_password) {
    for (int32_t round = 0; round < 10; round++) {
        const char *folder = scratch_path((char[]){'r', (char)('a' + round), '\0'});
        Process *relays[4];
        for (int32_t i = 0; i < COUNT_OF(relays); i++) {
            relays[i] = PROCESS_START(RELAY, "--bind", own_loopback_host(), "--port", "0",
                                      "--duration", "0.01", "--data-dir", folder);
        }
        for (int32_t i = 0; i < COUNT_OF(relays); i++) {
            assert_int_equal(process_await_exit(relays[i]), 0);
            process_destroy(relays[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_outlasts_a_restart_of_the_relay),
        cmocka_unit_test(a_relay_makes_a_password_and_serves_only_those_who_have_it),
        cmocka_unit_test(one_address_holds_only_a_few_ports),
        cmocka_unit_test(a_server_does_not_trust_a_relay_that_lacks_the_password),
        cmocka_unit_test(wrong_passwords_are_rate_limited),
        cmocka_unit_test(the_usual_folder_becomes_private_and_loses_its_temp_files),
        cmocka_unit_test(relays_that_start_at_once_share_one_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
