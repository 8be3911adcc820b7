// Two homes behind real NAT routers, and a community and a relay between them, in network
// namespaces:
//
//   host's home --- router --- the internet, 192.0.2.1 --- router --- player's home
//   10.0.1.2     198.51.100.2                           203.0.113.2     10.0.2.2
#include "server/server_runner.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/net/transport/reconnecting_link.h"
#include "tests/play/network_namespace.h"
#include "tests/play/real_client.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"

#include <arpa/inet.h>
#include <linux/if_ether.h>
#include <string.h>
#include <unistd.h>

#define INTERNET "192.0.2.1"
#define HOST_NETWORK "198.51.100"
#define PLAYER_NETWORK "203.0.113"

// The first keeps a socket's port for every destination. The second gives each its own.
#define USUAL_NAT "masquerade"
#define STRICT_NAT "masquerade fully-random"

static const Seconds TIMEOUT = 60;

typedef struct {
    int internet, host_home, player_home;
    Process *community;
} Internet;

static int build_home(int internet, int32_t number, const char *network, const char *nat) {
    const int home = namespace_create();
    const int router = namespace_create();
    require(script_run(
        "ip link add lan up type veth peer name lan netns /proc/self/fd/%d;"
        "ip link add wan up type veth peer name wan%d netns /proc/self/fd/%d;"
        "ip address add 10.0.%d.1/24 dev lan; ip address add %s.2/24 dev wan;"
        "ip route add default via %s.1; echo 1 >/proc/sys/net/ipv4/ip_forward;"
        "nft 'table ip router {"
        "  chain out { type nat hook postrouting priority 100; oifname wan %s; };"
        "  chain in { type filter hook input priority 0; iifname wan ct state new drop; };"
        "  chain through { type filter hook forward priority 0; iifname wan ct state new drop; }; "
        "}'",
        home, number, internet, number, network, network, nat));
    namespace_enter(internet);
    require(script_run("ip address add %s.1/24 dev wan%d; ip link set wan%d up", network, number,
                       number));
    namespace_enter(home);
    require(script_run("ip address add 10.0.%d.2/24 dev lan; ip link set lan up;"
                       "ip route add default via 10.0.%d.1",
                       number, number));
    namespace_enter(router);
    require(script_run("until [ $(ip link | grep -c 'state UP') = 2 ]; do sleep 0.02; done"));
    return home;
}

static Process *start_community(const Internet *net, const char *folder) {
    namespace_enter(net->internet);
    Process *community = PROCESS_START((BIN_DIR "/hookline-community"), "--duration", "240",
                                       "--data-dir", scratch_path(folder));
    process_await_log(community, "listening");
    return community;
}

static Internet build_internet(const char *host_nat, const char *player_nat, const char *folder) {
    Internet net = {.internet = namespace_create()};
    require(
        script_run("ip address add " INTERNET "/32 dev lo; echo 1 >/proc/sys/net/ipv4/ip_forward"));
    net.host_home = build_home(net.internet, 1, HOST_NETWORK, host_nat);
    net.player_home = build_home(net.internet, 2, PLAYER_NETWORK, player_nat);
    net.community = start_community(&net, folder);
    return net;
}

// --- A player's connection to the community

typedef struct {
    Identity identity;
    ReconnectingLink *link;
    PublicKey community;
    bool is_answered;
    int32_t server_count;
    ListedServer server; // the last that was listed
} Member;

static DecodeResult on_community_event(void *context, const TransportEvent *event) {
    Member *member = context;
    CommunityMessage message;
    const DecodeResult result = community_message_from_event(event, &message);
    require(result != DECODED_MALFORMED && message.kind != COMMUNITY_DISCONNECTED);
    if (message.kind == COMMUNITY_CONNECTED) {
        member->community = message.connected.key;
    } else if (message.kind == COMMUNITY_SERVER) {
        member->server = message.server;
        member->server_count++;
    } else if (message.kind == COMMUNITY_RESULT) {
        assert_string_equal(message.result.reason, "");
    }
    member->is_answered |= message.kind == COMMUNITY_RESULT || message.kind == COMMUNITY_CONNECTED;
    return result;
}

static void await_answer(Member *member) {
    member->is_answered = false;
    for (const Seconds end = clock_now() + TIMEOUT; !member->is_answered;) {
        require(clock_now() < end);
        reconnecting_link_poll(member->link, clock_now(), on_community_event, member);
        clock_sleep_until(clock_now() + 0.002);
    }
}

static void ask(Member *member, CommunityMessage request) {
    community_message_send(reconnecting_link_sink(member->link), 0, &request);
    await_answer(member);
}

static Member sign_up(int home, const char *name) {
    namespace_enter(home);
    Member member = {.identity = identity_create()};
    const Dial dial = dial_make(INTERNET, SERVICE_COMMUNITY, &member.identity);
    member.link = reconnecting_link_create(&dial, 1);
    await_answer(&member);
    ask(&member, (CommunityMessage){.kind = COMMUNITY_HELLO});
    CommunityMessage request = {.kind = COMMUNITY_REGISTER};
    text_copy(request.name, sizeof request.name, name);
    ask(&member, request);
    return member;
}

static void ask_for_friendship(Member *member, const Member *other) {
    ask(member, (CommunityMessage){COMMUNITY_CHANGE_CONTACT,
                                   .change = {CONTACT_REQUEST, {.key = other->identity.key}}});
}

static int32_t count_servers(Member *member) {
    member->server_count = 0;
    ask(member, (CommunityMessage){.kind = COMMUNITY_LIST_SERVERS});
    return member->server_count;
}

// --- Packet capture

typedef struct {
    int socket;
    LIST(uint8_t) bytes; // whole IP packets
    int32_t largest;     // UDP payload
} Capture;

static void read_capture(void *context) {
    Capture *capture = context;
    uint8_t packet[4096];
    for (ssize_t size; (size = recv(capture->socket, packet, sizeof packet, MSG_DONTWAIT)) > 0;) {
        LIST_RESERVE(capture->bytes, capture->bytes.count + (int32_t)size);
        memcpy(capture->bytes.items + capture->bytes.count, packet, (size_t)size);
        capture->bytes.count += (int32_t)size;
        capture->largest = MAX(capture->largest, (int32_t)size - 28);
    }
}

// Of all that passes through that namespace.
static Capture begin_capture(int space) {
    namespace_enter(space);
    const Capture capture = {.socket = socket(AF_PACKET, SOCK_DGRAM, htons(ETH_P_ALL))};
    require(capture.socket >= 0);
    return capture;
}

static bool has_address(Capture *capture, const char *text) {
    uint32_t host = 0;
    read_capture(capture);
    require(host_parse(text, &host) && capture->bytes.count > 0);
    return memmem(capture->bytes.items, (size_t)capture->bytes.count, &host, sizeof host) != NULL;
}

static void end_capture(Capture *capture) {
    close(capture->socket);
    free(capture->bytes.items);
}

// --- Joining

static const char *try_to_join(RealClient *client, const Internet *net, const Member *player,
                               PublicKey server) {
    namespace_enter(net->player_home);
    real_client_start(
        client, message_link_connect_listed(INTERNET, player->community, server, &player->identity),
        &player->identity, "Ada", NULL);
    return real_client_await_join(client);
}

// Returns whether anything that the player's machine received had the host's address in it.
static bool join_and_play(const Internet *net, const Member *player, PublicKey server,
                          const char *way) {
    Capture capture = begin_capture(net->player_home);
    RealClient client = {.before_frame = read_capture, .context = &capture};
    take_log();
    const Seconds start = clock_now();
    assert_string_equal(try_to_join(&client, net, player, server), "");
    print_message("%s in %.2f s\n", way, clock_now() - start);
    assert_contains(take_log(), way);
    real_client_chat(&client, "hello");
    real_client_stop(&client);
    const bool has_seen_host = has_address(&capture, HOST_NETWORK ".2");
    end_capture(&capture);
    return has_seen_host;
}

#define START_SERVER(net, ...)                                                                     \
    (namespace_enter((net).host_home),                                                             \
     PROCESS_START((BIN_DIR "/hookline-server"), "--duration", "240", __VA_ARGS__))

static void await_listing(Process *server, Member *player) {
    process_await_log(server, "listed on the community");
    assert_int_equal(count_servers(player), 1);
}

static void list_home(ServerRunner *runner, const Member *owner, Visibility visibility) {
    server_runner_set_listing(runner, &(ListingChoice){INTERNET, owner->community, visibility,
                                                       HOSTING_HOME, .owner = owner->identity});
    for (const Seconds end = clock_now() + TIMEOUT;
         server_runner_listing_status(runner).state != LISTING_LISTED;) {
        require(clock_now() < end);
        clock_sleep_until(clock_now() + 0.01);
    }
}

static ServerRunner *host_from_the_menu(const Internet *net, const Member *owner,
                                        Visibility visibility) {
    namespace_enter(net->host_home);
    const ServerConfig config = config_default();
    Error error;
    ServerRunner *runner = server_runner_create(&config, (ConfigSource){0}, &error);
    require(runner != NULL);
    server_runner_run_in_background(runner);
    list_home(runner, owner, visibility);
    return runner;
}

static void expect_way(const char *host_nat, const char *player_nat, const char *folder,
                       const char *way) {
    Internet net = build_internet(host_nat, player_nat, folder);
    Member owner = sign_up(net.host_home, "Bo");
    Member player = sign_up(net.player_home, "Ada");
    Process *server =
        START_SERVER(net, "--community", INTERNET, "--data-dir", scratch_path(folder));
    await_listing(server, &player);
    join_and_play(&net, &player, player.server.key, way);
    process_await_log(server, "Ada joined from " PLAYER_NETWORK ".2:");
    process_destroy(server);

    ask_for_friendship(&owner, &player);
    ask_for_friendship(&player, &owner);
    ServerRunner *home = host_from_the_menu(&net, &owner, VISIBLE_TO_FRIENDS);
    join_and_play(&net, &player, server_runner_key(home), way);
    server_runner_destroy(home);
    reconnecting_link_destroy(owner.link);
    reconnecting_link_destroy(player.link);
    process_destroy(net.community);
}

TEST(two_homes_connect_directly_where_the_routers_allow) {
    expect_way(USUAL_NAT, USUAL_NAT, "usual", "joined directly");
}

TEST(two_homes_connect_through_the_relay_where_they_do_not) {
    expect_way(STRICT_NAT, STRICT_NAT, "strict", "joined through the relay");
}

TEST(a_stranger_reaches_a_home_only_through_the_relay_and_only_if_it_is_for_everyone) {
    Internet net = build_internet(USUAL_NAT, USUAL_NAT, "strangers");
    Member owner = sign_up(net.host_home, "Bo");
    Member stranger = sign_up(net.player_home, "Ada");
    ServerRunner *home = host_from_the_menu(&net, &owner, VISIBLE_TO_FRIENDS);
    RealClient client = {0};
    assert_int_equal(count_servers(&stranger), 0);
    assert_contains(try_to_join(&client, &net, &stranger, server_runner_key(home)), "not for you");
    real_client_stop(&client);
    server_runner_destroy(home);

    home = host_from_the_menu(&net, &owner, VISIBLE_TO_EVERYONE);
    assert_int_equal(count_servers(&stranger), 1);
    assert_true(addresses_equal(stranger.server.address, (Address){0}));
    assert_false(
        join_and_play(&net, &stranger, server_runner_key(home), "joined through the relay"));

    // Taking it off the list does not end the match of someone who is relayed.
    require(*try_to_join(&client, &net, &stranger, server_runner_key(home)) == '\0');
    server_runner_set_listing(home, NULL);
    real_client_chat(&client, "off the list");
    assert_int_equal(count_servers(&stranger), 0);
    real_client_chat(&client, "and still here");
    real_client_stop(&client);
    list_home(home, &owner, VISIBLE_TO_EVERYONE);

    // As a friend they go directly, and the same capture does show the address.
    ask_for_friendship(&owner, &stranger);
    ask_for_friendship(&stranger, &owner);
    assert_true(join_and_play(&net, &stranger, server_runner_key(home), "joined directly"));

    // The match has registered names marked, and goes on without the community.
    require(*try_to_join(&client, &net, &stranger, server_runner_key(home)) == '\0');
    const Model *model = client.client.model;
    for (const Seconds end = clock_now() + TIMEOUT; !model->registered[model->seats[0].player];) {
        real_client_frame(&client, end);
    }
    process_destroy(net.community);
    real_client_chat(&client, "still here");
    real_client_stop(&client);
    server_runner_destroy(home);
    reconnecting_link_destroy(owner.link);
    reconnecting_link_destroy(stranger.link);
}

static const char *dial(RealClient *client, int home, const char *address) {
    namespace_enter(home);
    const Identity identity = identity_create();
    real_client_start(client, message_link_connect(address, &identity), &identity, "Wilhelmina",
                      "open sesame");
    return real_client_await_join(client);
}

TEST(a_relay_reads_no_play_hides_the_server_and_lets_bans_work) {
    Internet net = build_internet(STRICT_NAT, STRICT_NAT, "relayed");
    Process *relay = PROCESS_START((BIN_DIR "/hookline-relay"), "--password", "key", "--duration",
                                   "240", "--relay-ports", "9000-9009");
    process_await_log(relay, "listening");
    Process *server = START_SERVER(net, "--relay", INTERNET, "--relay-password", "key",
                                   "--community", INTERNET, "--password", "open sesame", "--name",
                                   "Clubhouse", "--bots", "40", "--bind", "127.0.0.1");
    process_await_log(server, "relayed at " INTERNET ":9000");

    Capture at_relay = begin_capture(net.internet);
    Capture at_player = begin_capture(net.player_home);
    RealClient client = {.before_frame = read_capture, .context = &at_relay};
    assert_string_equal(dial(&client, net.player_home, INTERNET ":9000"), "");
    real_client_chat(&client, "meet me at dawn");
    assert_true(capture_shows(at_relay.bytes.items, at_relay.bytes.count, "HOOK"));
    static const char *const SECRETS[] = {"sesame", "Wilhelmina", "Clubhouse", "at dawn", "quarry"};
    for (int32_t i = 0; i < COUNT_OF(SECRETS); i++) {
        assert_false(capture_shows(at_relay.bytes.items, at_relay.bytes.count, SECRETS[i]));
    }
    assert_between(at_relay.largest, 500, MAX_TUNNEL_DATAGRAM);
    Member browser = sign_up(net.player_home, "Cy");
    await_listing(server, &browser);
    assert_true(addresses_equal(browser.server.address, (Address){0}));
    assert_true(has_address(&at_relay, HOST_NETWORK ".2"));
    assert_false(has_address(&at_player, HOST_NETWORK ".2"));

    process_type(server, "ban Wilhelmina");
    process_await_log(server, "was banned");
    real_client_stop(&client);
    assert_contains(dial(&client, net.player_home, INTERNET ":9000"), "banned");
    real_client_stop(&client);
    assert_string_equal(dial(&client, net.internet, INTERNET ":9000"), "");
    real_client_stop(&client);

    end_capture(&at_relay);
    end_capture(&at_player);
    reconnecting_link_destroy(browser.link);
    process_destroy(server);
    process_destroy(relay);
    process_destroy(net.community);
}

TEST(a_server_returns_to_its_community_but_not_to_one_with_another_key) {
    Internet net = build_internet(USUAL_NAT, USUAL_NAT, "old");
    const char *folder = scratch_path("pinning");
    Process *server = START_SERVER(net, "--community", INTERNET, "--data-dir", folder);
    process_await_log(server, "listed on the community");
    process_type(net.community, "shutdown");
    process_await_exit(net.community);
    process_destroy(net.community);
    net.community = start_community(&net, "new");
    char key[sizeof(KeyText)];
    require(sscanf(process_await_log(server, "--community-key"), "--community-key %64s", key) == 1);
    Member player = sign_up(net.player_home, "Ada");
    assert_int_equal(count_servers(&player), 0);
    process_destroy(server);

    server =
        START_SERVER(net, "--community", INTERNET, "--data-dir", folder, "--community-key", key);
    await_listing(server, &player);
    reconnecting_link_destroy(player.link);
    process_type(net.community, "shutdown");
    process_await_exit(net.community);
    process_destroy(net.community);
    net.community = start_community(&net, "new");
    player = sign_up(net.player_home, "Bo");
    for (const Seconds end = clock_now() + TIMEOUT; count_servers(&player) == 0;) {
        require(clock_now() < end);
        clock_sleep_until(clock_now() + 1);
    }
    join_and_play(&net, &player, player.server.key, "joined directly");
    reconnecting_link_destroy(player.link);
    process_destroy(server);
    process_destroy(net.community);
}

int main(void) {
    if (!namespaces_begin() || !script_run("nft 'table ip t { chain c { type nat hook postrouting "
                                           "priority 100; masquerade; }; }'")) {
        return skip_program("this needs nftables, and the right to make namespaces: unshare -r -n");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_homes_connect_directly_where_the_routers_allow),
        cmocka_unit_test(two_homes_connect_through_the_relay_where_they_do_not),
        cmocka_unit_test(
            a_stranger_reaches_a_home_only_through_the_relay_and_only_if_it_is_for_everyone),
        cmocka_unit_test(a_relay_reads_no_play_hides_the_server_and_lets_bans_work),
        cmocka_unit_test(a_server_returns_to_its_community_but_not_to_one_with_another_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
