// What hookline-community costs with 2,000 games online and 500 servers listed, over real UDP on
// loopback, and how soon a friend's change of state shows.
#include "shared/base/clock.h"
#include "shared/base/hash.h"
#include "shared/base/histogram.h"
#include "shared/net/transport/relay_message.h"
#include "tests/lab/community_client.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <sys/resource.h>

enum {
    GAMES = 2000,
    SERVERS = 500,
    CLIENTS = GAMES + 2 * SERVERS, // then the servers, and then their connections to the relay
    FRIENDS_EACH_WAY = 10,
    DIALS_PER_ROUND = 100,
};

static const Seconds ROUND = 0.025, DURATION = 20;

// How often each game or server does it, on average.
static const Seconds PRESENCE_PERIOD = 60, LIST_PERIOD = 120, SETTINGS_PERIOD = 300;
static const Seconds LISTING_PERIOD = 10, NAME_PERIOD = 15;

typedef struct {
    Address address;
    Identity identities[GAMES + SERVERS];
    CommunityClient *clients[CLIENTS];
    int32_t unanswered, refused;
    PresenceState states[GAMES];
    Seconds changed_at[GAMES]; // 0 while that is not being timed
    Histogram delays;
    int64_t changes;
    Random random;
} Bench;

static void send_request(Bench *bench, int32_t client, CommunityMessage request) {
    community_client_send(bench->clients[client], request);
    bench->unanswered++;
}

static void read_inbox(Bench *bench, CommunityClient *client) {
    for (int32_t i = 0; i < client->inbox.count; i++) {
        const CommunityMessage *message = &client->inbox.items[i];
        if (message->kind == COMMUNITY_RESULT) {
            bench->unanswered--;
            bench->refused += message->result.refusal != REFUSAL_NONE;
        } else if (message->kind == COMMUNITY_CONTACT) {
            const long friend = strtol(message->contact.player.name + 1, NULL, 10);
            if (bench->changed_at[friend] > 0 &&
                message->contact.presence.state == bench->states[friend]) {
                histogram_add(&bench->delays, clock_now() - bench->changed_at[friend]);
            }
        }
    }
    free(client->inbox.items);
    client->inbox.items = NULL;
    client->inbox.count = client->inbox.capacity = 0;
}

static void run_round(Bench *bench) {
    const Seconds start = clock_now();
    for (int32_t i = 0; i < CLIENTS && bench->clients[i] != NULL; i++) {
        community_client_poll(bench->clients[i]);
        read_inbox(bench, bench->clients[i]);
        if (bench->clients[i]->has_ended) {
            printf("client %d lost its connection\n", i);
            exit(EXIT_FAILED);
        }
    }
    clock_sleep_until(start + ROUND);
}

static void await_answers(Bench *bench) {
    while (bench->unanswered > 0) {
        run_round(bench);
    }
}

static void connect_all(Bench *bench) {
    for (int32_t i = 0; i < CLIENTS; i++) {
        const int32_t owner = i < GAMES + SERVERS ? i : i - SERVERS;
        if (owner == i) {
            bench->identities[i] = identity_create();
        }
        bench->clients[i] =
            community_client_create(bench->address, owner == i ? SERVICE_COMMUNITY : SERVICE_RELAY,
                                    &bench->identities[owner], 1 + owner);
        if (i % DIALS_PER_ROUND == 0) {
            run_round(bench);
        }
    }
    for (int32_t i = 0; i < CLIENTS; i++) {
        while (!bench->clients[i]->is_connected) {
            run_round(bench);
        }
    }
}

// Every other server is at a home.
static void send_listing(Bench *bench, int32_t server) {
    const int32_t client = GAMES + server;
    const ServerInfo info = {"A server with a name of some length", "quarry", "ctf",
                             random_int(&bench->random, 0, 16), .max_players = 16};
    Listing listing = {{info, PROTOCOL_VERSION, VISIBLE_TO_EVERYONE, HOSTING_DEDICATED},
                       .port = DEFAULT_PORT};
    if (server % 2 == 1) {
        listing.description.hosting = HOSTING_HOME;
        listing.owner =
            owner_proof_create(&bench->identities[server], bench->identities[client].key,
                               bench->clients[client]->community_key);
    }
    send_request(bench, client, (CommunityMessage){COMMUNITY_LIST_ME, .listing = listing});
}

static void change_presence(Bench *bench, int32_t game) {
    bench->states[game] = bench->states[game] == PRESENCE_MENU ? PRESENCE_PLAYING : PRESENCE_MENU;
    const Presence presence = {
        bench->states[game],
        bench->identities[GAMES + random_int(&bench->random, 0, SERVERS - 1)].key};
    send_request(bench, game, (CommunityMessage){COMMUNITY_SET_PRESENCE, .presence = presence});
}

static void list_servers(Bench *bench) {
    for (int32_t i = 0; i < SERVERS; i++) {
        send_listing(bench, i);
    }
    await_answers(bench);
    for (CommunityClient **link = bench->clients + GAMES + SERVERS; link < bench->clients + CLIENTS;
         link++) {
        relay_message_send(endpoint_sink((*link)->endpoint), (*link)->peer,
                           &(RelayMessage){RELAY_REGISTER, .is_community = true});
    }
}

static void make_accounts(Bench *bench) {
    for (int32_t i = 0; i < GAMES; i++) {
        CommunityMessage request = {.kind = COMMUNITY_REGISTER};
        snprintf(request.name, sizeof request.name, "P%d", i);
        send_request(bench, i, request);
    }
    await_answers(bench);
    for (int32_t step = -FRIENDS_EACH_WAY; step <= FRIENDS_EACH_WAY; step++) {
        for (int32_t i = 0; i < GAMES && step != 0; i++) {
            const PublicKey friend = bench->identities[(i + step + GAMES) % GAMES].key;
            send_request(bench, i,
                         (CommunityMessage){COMMUNITY_CHANGE_CONTACT, .change.player.key = friend});
        }
        await_answers(bench);
    }
    for (int32_t i = 0; i < GAMES; i++) {
        send_request(bench, i, (CommunityMessage){.kind = COMMUNITY_HELLO});
        change_presence(bench, i);
    }
    await_answers(bench);
}

static bool is_due(Bench *bench, Seconds elapsed, Seconds period) {
    return random_real(&bench->random, 0, period) < elapsed;
}

static void act(Bench *bench, Seconds elapsed, int32_t revisions[GAMES]) {
    for (int32_t i = 0; i < GAMES; i++) {
        if (is_due(bench, elapsed, PRESENCE_PERIOD) && clock_now() - bench->changed_at[i] > 2) {
            bench->changed_at[i] = clock_now();
            bench->changes++;
            change_presence(bench, i);
        }
        if (is_due(bench, elapsed, LIST_PERIOD)) {
            send_request(bench, i, (CommunityMessage){.kind = COMMUNITY_LIST_SERVERS});
        }
        if (is_due(bench, elapsed, SETTINGS_PERIOD)) {
            const SettingsChunk chunk = {revisions[i]++, .total = SETTINGS_CHUNK_SIZE};
            send_request(bench, i, (CommunityMessage){COMMUNITY_PUT_SETTINGS, .settings = chunk});
        }
    }
    for (int32_t i = 0; i < SERVERS; i++) {
        if (is_due(bench, elapsed, LISTING_PERIOD)) {
            send_listing(bench, i);
        }
        if (is_due(bench, elapsed, NAME_PERIOD)) {
            send_request(
                bench, GAMES + i,
                (CommunityMessage){COMMUNITY_LOOK_UP_NAME, .player.key = bench->identities[i].key});
        }
    }
}

// Returns the community's share of a core, in percent.
static double measure(Bench *bench, const Process *community, Seconds duration, bool is_busy) {
    int32_t revisions[GAMES] = {0};
    const Seconds cpu = process_cpu_time(community);
    const Seconds start = clock_now();
    for (Seconds last = start; last < start + duration;) {
        run_round(bench);
        const Seconds now = clock_now();
        if (is_busy) {
            act(bench, now - last, revisions);
        }
        last = now;
    }
    return 100 * (process_cpu_time(community) - cpu) / (clock_now() - start);
}

int main(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    Bench *bench = NEW(Bench);
    char address[32];
    Process *community = LISTENER_START("hookline-community", address, "--data-dir",
                                        scratch_path("data"), "--publish", scratch_path("list"));
    Error error;
    address_resolve(address, 0, &bench->address, &error);
    const Seconds start = clock_now();
    connect_all(bench);
    list_servers(bench);
    make_accounts(bench);
    printf("%d games with %d friends each, %d servers; set up in %.1f s\n", GAMES,
           2 * FRIENDS_EACH_WAY, SERVERS, clock_now() - start);
    printf("idle: %.1f%% of a core\n", measure(bench, community, DURATION / 2, false));
    printf("busy: %.1f%% of a core\n", measure(bench, community, DURATION, true));
    measure(bench, community, 1, false);
    printf("peak memory: %.1f MB\n", (double)process_peak_memory(community) / 1e6);
    printf("a change of state shows after: median %.0f ms, 99%% %.0f ms, longest %.0f ms\n",
           histogram_quantile(&bench->delays, 0.5) * 1000,
           histogram_quantile(&bench->delays, 0.99) * 1000, bench->delays.longest * 1000);
    const int64_t missing = bench->changes * 2 * FRIENDS_EACH_WAY - bench->delays.count;
    printf("%lld changes; %lld not seen by a friend; %d requests refused\n",
           (long long)bench->changes, (long long)missing, bench->refused);
    const bool failed = missing != 0 || bench->refused > 0;
    for (int32_t i = 0; i < CLIENTS; i++) {
        community_client_destroy(bench->clients[i]);
    }
    process_destroy(community);
    free(bench);
    return failed ? EXIT_FAILED : EXIT_DONE;
}
