// hookline-community as a process, with clients over real UDP.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/text.h"
#include "shared/net/transport/relay_message.h"
#include "tests/lab/community_client.h"
#include "tests/support/community_fixture.h"
#include "tests/support/process.h"

#include <signal.h>
#include <stdio.h>

static const char PROGRAM[] = BIN_DIR "/hookline-community";

typedef struct {
    Process *process;
    Address address;
    LIST(CommunityClient *) clients;
    const CommunityClient *stalled; // is not polled
} Scene;

static Scene scene_of(Process *process, const char *address) {
    Scene scene = {.process = process};
    Error error;
    require(address_resolve(address, 0, &scene.address, &error));
    return scene;
}

static Scene start(const char *folder, const char *flag, const char *value) {
    char address[32];
    Process *process = LISTENER_START("hookline-community", address, "--data-dir",
                                      scratch_path(folder), flag, value);
    return scene_of(process, address);
}

static void finish(Scene *scene) {
    for (int32_t i = 0; i < scene->clients.count; i++) {
        community_client_destroy(scene->clients.items[i]);
    }
    free(scene->clients.items);
    process_destroy(scene->process);
}

static void poll_all(const Scene *scene, Seconds deadline) {
    require(clock_now() < deadline);
    clock_sleep_until(clock_now() + 0.002);
    for (int32_t i = 0; i < scene->clients.count; i++) {
        if (scene->clients.items[i] != scene->stalled) {
            community_client_poll(scene->clients.items[i]);
        }
    }
}

#define AWAIT(scene, condition)                                                                    \
    for (const Seconds deadline = clock_now() + 20; !(condition);)                                 \
    poll_all(scene, deadline)

static CommunityClient *dial(Scene *scene, Service service, const Identity *identity,
                             int32_t source) {
    const Identity fresh = identity_create();
    CommunityClient *client = community_client_create(scene->address, service,
                                                      identity != NULL ? identity : &fresh, source);
    *LIST_ADD(scene->clients) = client;
    return client;
}

static CommunityClient *connect_to(Scene *scene, Service service, const Identity *identity,
                                   int32_t source) {
    CommunityClient *client = dial(scene, service, identity, source);
    AWAIT(scene, client->is_connected);
    return client;
}

static const CommunityMessage *last_of(const CommunityClient *client, CommunityMessageKind kind) {
    for (int32_t i = client->inbox.count - 1; i >= 0; i--) {
        if (client->inbox.items[i].kind == kind) {
            return &client->inbox.items[i];
        }
    }
    static const CommunityMessage NONE = {0};
    return &NONE;
}

static CommunityResult ask(const Scene *scene, CommunityClient *client, CommunityMessage request) {
    const uint16_t number = community_client_send(client, request);
    AWAIT(scene, last_of(client, COMMUNITY_RESULT)->request == number);
    return last_of(client, COMMUNITY_RESULT)->result;
}

static CommunityClient *say_hello(Scene *scene, const Identity *identity, int32_t source) {
    CommunityClient *client = connect_to(scene, SERVICE_COMMUNITY, identity, source);
    assert_done(ask(scene, client, EMPTY_REQUEST(HELLO)));
    return client;
}

static void add_friends(Scene *scene, CommunityClient **ann, CommunityClient **bob) {
    *ann = say_hello(scene, NULL, 1);
    *bob = say_hello(scene, NULL, 2);
    assert_done(ask(scene, *ann, REQUEST(REGISTER, .name = "Ann")));
    assert_done(ask(scene, *bob, REQUEST(REGISTER, .name = "Bob")));
    assert_done(ask(scene, *ann, REQUEST(CHANGE_CONTACT, .change.player.name = "Bob")));
    assert_done(ask(scene, *bob, REQUEST(CHANGE_CONTACT, .change.player.name = "Ann")));
}

static CommunityMessage public_listing(const char *name) {
    CommunityMessage request = REQUEST(LIST_ME, .listing.port = 8313);
    request.listing.description.visibility = VISIBLE_TO_EVERYONE;
    text_copy(request.listing.description.info.name, TITLE_SIZE, name);
    return request;
}

TEST(an_answered_change_and_the_key_outlast_kill_9) {
    Scene scene = start("killed", NULL, NULL);
    CommunityClient *ann = NULL;
    CommunityClient *bob = NULL;
    add_friends(&scene, &ann, &bob);
    process_signal(scene.process, SIGKILL);
    assert_int_equal(process_await_exit(scene.process), 128 + SIGKILL);
    Scene again = start("killed", NULL, NULL);
    const CommunityClient *back = say_hello(&again, &ann->identity, 1);
    assert_true(keys_equal(back->community_key, ann->community_key));
    assert_string_equal(last_of(back, COMMUNITY_ACCOUNT)->account.name, "Ann");
    assert_int_equal(last_of(back, COMMUNITY_CONTACT)->contact.relation, RELATION_FRIEND);
    finish(&again);
    finish(&scene);
}

// The limit on a file's size, of 300 blocks, stands for the disk.
TEST(it_goes_on_serving_when_the_disk_fills) {
    Process *process =
        PROCESS_START("sh", "-c", "ulimit -f 300; exec \"$@\"", "sh", PROGRAM, "--bind",
                      "127.0.0.1", "--port", "0", "--data-dir", scratch_path("full"));
    char address[32];
    require(sscanf(process_await_log(process, "listening on "), "listening on %31s", address) == 1);
    Scene scene = scene_of(process, address);
    CommunityClient *client = NULL;
    CommunityResult result = {0};
    int32_t accounts = -1;
    for (; result.refusal == REFUSAL_NONE; accounts++) {
        client = say_hello(&scene, NULL, 1);
        CommunityMessage request = EMPTY_REQUEST(REGISTER);
        snprintf(request.name, NAME_SIZE, "P%d", accounts);
        result = ask(&scene, client, request);
    }
    assert_refused(result, REFUSAL_STORAGE, "tell its host");
    assert_true(accounts > 0);
    process_await_log(process, "community.db: ");
    assert_done(ask(&scene, client, public_listing("Still here")));
    finish(&scene);
    scene = start("full", NULL, NULL);
    process_type(scene.process, "status");
    char expected[32];
    snprintf(expected, sizeof expected, " %d accounts, ", accounts);
    process_await_log(scene.process, expected);
    finish(&scene);
}

// Or -1 if there is no file yet. It must never be seen half written.
static int32_t count_published(const char *path, char first_address[32]) {
    if (!file_exists(path)) {
        return -1;
    }
    Error error;
    cJSON *list = json_load(path, 1 << 20, &error);
    require(list != NULL);
    const cJSON *servers = json_get(list, "servers");
    text_copy(first_address, 32, json_text_or(servers->child, "address", ""));
    const int32_t count = cJSON_GetArraySize(servers);
    cJSON_Delete(list);
    return count;
}

static RelayMessage ask_relay(Scene *scene, CommunityClient *client, RelayMessage message) {
    relay_message_send(endpoint_sink(client->endpoint), client->peer, &message);
    AWAIT(scene, client->relay_packet.size > 0);
    require(relay_message_decode(&client->relay_packet, &message));
    return message;
}

TEST(a_server_is_published_and_relayed_until_it_is_banned) {
    const char *path = scratch_path("servers.json");
    Scene scene = start("published", "--publish", path);
    char address[32];
    AWAIT(&scene, count_published(path, address) == 0);
    CommunityClient *server = connect_to(&scene, SERVICE_COMMUNITY, NULL, 7);
    const RelayMessage sign_up = {RELAY_REGISTER, .is_community = true};
    CommunityClient *link = connect_to(&scene, SERVICE_RELAY, &server->identity, 7);
    assert_int_equal(ask_relay(&scene, link, sign_up).kind, RELAY_REFUSED);
    assert_done(ask(&scene, server, public_listing("Den")));
    link = connect_to(&scene, SERVICE_RELAY, &server->identity, 7);
    assert_int_equal(ask_relay(&scene, link, sign_up).kind, RELAY_REGISTERED);
    AWAIT(&scene, count_published(path, address) == 1);
    assert_string_equal(address, "127.1.0.7");

    process_type(scene.process, "ban address 127.1.0.9");
    process_await_log(scene.process, "banned 127.1.0.9");
    const RelayMessage find = {RELAY_FIND, .server = server->identity.key};
    assert_contains(ask_relay(&scene, connect_to(&scene, SERVICE_RELAY, NULL, 9), find).reason,
                    "not for you");

    process_type(scene.process, "ban server Den adverts");
    AWAIT(&scene, server->has_ended && link->has_ended && count_published(path, address) == 0);
    assert_refused(last_of(server, COMMUNITY_GOODBYE)->result, REFUSAL_BANNED, "adverts");
    assert_done(ask(&scene, say_hello(&scene, NULL, 8), public_listing("Other")));
    AWAIT(&scene, count_published(path, address) == 1);
    process_type(scene.process, "shutdown");
    assert_int_equal(process_await_exit(scene.process), EXIT_DONE);
    assert_int_equal(count_published(path, address), 0);
    finish(&scene);
}

// A timeout would end it too, but would not be reported to it as deliberate.
TEST(a_client_that_asks_for_much_and_reads_nothing_is_closed) {
    Scene scene = start("slow", NULL, NULL);
    CommunityClient *ann = NULL;
    CommunityClient *bob = NULL;
    add_friends(&scene, &ann, &bob);
    enum { SERVERS = 200 };
    for (int32_t i = 0; i < SERVERS; i++) {
        dial(&scene, SERVICE_COMMUNITY, NULL, 10 + i);
    }
    for (int32_t i = scene.clients.count - SERVERS; i < scene.clients.count; i++) {
        AWAIT(&scene, scene.clients.items[i]->is_connected);
        community_client_send(scene.clients.items[i], public_listing("A server with a long name"));
    }
    for (int32_t at = 0; at < MAX_SEALED_SETTINGS; at += SETTINGS_CHUNK_SIZE) {
        community_client_send(
            ann, REQUEST(PUT_SETTINGS, .settings = {.total = MAX_SEALED_SETTINGS, .offset = at}));
    }
    assert_done(ask(&scene, ann, REQUEST(SET_PRESENCE, .presence.state = PRESENCE_MENU)));
    AWAIT(&scene, last_of(bob, COMMUNITY_CONTACT)->contact.presence.state == PRESENCE_MENU);
    scene.stalled = ann;
    for (int32_t i = 0; i < 20; i++) {
        community_client_send(ann, EMPTY_REQUEST(GET_SETTINGS));
        community_client_send(ann, EMPTY_REQUEST(LIST_SERVERS));
    }
    AWAIT(&scene, last_of(bob, COMMUNITY_CONTACT)->contact.presence.state == PRESENCE_OFFLINE);
    scene.stalled = NULL;
    AWAIT(&scene, ann->has_ended);
    assert_false(ann->was_lost);
    finish(&scene);
}

TEST(flags_win_over_the_config_file) {
    char address[32];
    Process *process = LISTENER_START(
        "hookline-community", address, "--data-dir", scratch_path("configured"), "--config",
        scratch_file("community.json", "{\"version\": 1, \"connections-per-address\": 1, "
                                       "\"max_accounts\": 5, \"relay-ports\": \"9000-9001\"}"),
        "--max-accounts", "0");
    Scene scene = scene_of(process, address);
    assert_contains(process_log(process), "9000-9001");
    assert_refused(ask(&scene, say_hello(&scene, NULL, 1), REQUEST(REGISTER, .name = "Ann")),
                   REFUSAL_LIMIT, "max-accounts");
    const CommunityClient *second = dial(&scene, SERVICE_COMMUNITY, NULL, 1);
    AWAIT(&scene, second->has_ended);
    assert_refused(last_of(second, COMMUNITY_GOODBYE)->result, REFUSAL_LIMIT,
                   "connections-per-address");
    finish(&scene);
}

static void expect_exit(ExitCode code, const char *part, const char *flag, const char *value) {
    Process *process = PROCESS_START(PROGRAM, "--bind", "127.0.0.1", "--port", "0", "--duration",
                                     "0.1", "--data-dir", scratch_path("exits"), flag, value);
    assert_int_equal(process_await_exit(process), code);
    assert_contains(process_log(process), part);
    process_destroy(process);
}

TEST(it_says_why_it_cannot_start) {
    expect_exit(EXIT_DONE, "stopped", NULL, NULL);
    expect_exit(EXIT_USAGE, "relay-ports", "--relay-ports", "9-1");
    expect_exit(EXIT_FAILED, "nowhere", "--publish", scratch_path("nowhere/list.json"));
    expect_exit(EXIT_FAILED, "bad.json", "--config", scratch_file("bad.json", "{\"bnid\": \"x\"}"));
    scratch_file("exits/community.db", "Someone's notes, under the database's name.");
    expect_exit(EXIT_FAILED, "community.db: it is damaged", NULL, NULL);
    scratch_file("exits/community-key.json", "{");
    expect_exit(EXIT_FAILED, "community-key.json", NULL, NULL);
}

// --- The transport's quotas, with the server's endpoint in this process.

typedef struct {
    LIST(PeerId) peers;
    int32_t closed;
} Listener;

static DecodeResult on_listener_event(void *context, const TransportEvent *event) {
    Listener *listener = context;
    if (event->kind == TRANSPORT_CONNECTED) {
        *LIST_ADD(listener->peers) = event->peer;
    }
    listener->closed += event->kind == TRANSPORT_CLOSED;
    return DECODED_URGENT;
}

static bool serve(Endpoint *endpoint, Listener *listener) {
    endpoint_poll(endpoint, clock_now(), on_listener_event, listener);
    return true;
}

TEST(one_address_has_a_quota_of_peers_and_of_backlog) {
    const Identity identity = identity_create();
    Error error;
    Endpoint *endpoint =
        endpoint_listen("127.0.0.1", 0, 1U << SERVICE_RELAY, 100, &identity, &error);
    require(endpoint != NULL);
    endpoint_set_quotas(endpoint, (PeerQuotas){3, 200000, 250000});
    Scene scene = {.address = endpoint_address(endpoint)};
    Listener listener = {0};
    static const int32_t SOURCES[] = {1, 1, 1, 2};
    for (int32_t i = 0; i < COUNT_OF(SOURCES); i++) {
        dial(&scene, SERVICE_RELAY, NULL, SOURCES[i]);
        AWAIT(&scene, serve(endpoint, &listener) && listener.peers.count > i);
    }
    const CommunityClient *fourth = dial(&scene, SERVICE_RELAY, NULL, 1);
    AWAIT(&scene, serve(endpoint, &listener) && fourth->has_ended);
    assert_false(fourth->is_connected);

    const PacketSink sink = endpoint_sink(endpoint);
    for (int32_t i = 0; i < 80 * listener.peers.count; i++) { // about 100 kB each
        sink.send(sink.context, listener.peers.items[i / 80],
                  &(Packet){DELIVERY_RELIABLE, .size = 1024});
    }
    endpoint_poll(endpoint, clock_now() + 1, on_listener_event, &listener);
    assert_int_equal(listener.closed, 1);
    AWAIT(&scene, serve(endpoint, &listener) && scene.clients.items[0]->has_ended);
    for (int32_t i = 0; i < scene.clients.count; i++) {
        community_client_destroy(scene.clients.items[i]);
    }
    free(scene.clients.items);
    free(listener.peers.items);
    endpoint_destroy(endpoint);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answered_change_and_the_key_outlast_kill_9),
        cmocka_unit_test(it_goes_on_serving_when_the_disk_fills),
        cmocka_unit_test(a_server_is_published_and_relayed_until_it_is_banned),
        cmocka_unit_test(a_client_that_asks_for_much_and_reads_nothing_is_closed),
        cmocka_unit_test(flags_win_over_the_config_file),
        cmocka_unit_test(it_says_why_it_cannot_start),
        cmocka_unit_test(one_address_has_a_quota_of_peers_and_of_backlog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
