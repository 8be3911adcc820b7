#include "tests/lab/swarm.h"

#include "shared/base/clock.h"
#include "shared/base/signals.h"
#include "shared/base/thread.h"
#include "shared/net/transport/endpoint.h"
#include "shared/units/units.h"
#include "tests/lab/link_relay.h"
#include "tests/lab/load_client.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

// Real clients' frames do not begin together, so the clients are staggered in groups.
enum { GROUPS = 16, TURNS_PER_CONNECT = 4 };

static const Seconds FRAME = STEP_SECONDS;

typedef struct {
    LoadClient client;
    Endpoint *endpoint;
    Traffic counted;
} PlayerSlot;

static DecodeResult on_event(void *context, const TransportEvent *event) {
    ReceivedMessage received;
    const DecodeResult result = message_from_event(event, &received);
    if (result != DECODED_MALFORMED) {
        connection_receive(context, &received);
    }
    return result;
}

typedef struct {
    const SwarmOptions *options;
    Address server;
    PasswordProver *prover; // shared, so that the key is derived once
    int32_t count;          // connected so far
    int32_t rejoins;
    PlayerSlot members[MAX_SWARM];
    LoadTotals totals;
    Traffic traffic;
} Swarm;

static void disconnect(PlayerSlot *slot) {
    connection_destroy(slot->client.connection);
    endpoint_destroy(slot->endpoint);
}

// Replaces the client that had that number.
static bool connect_client(Swarm *swarm, int32_t number, Seconds now, Error *error) {
    const Identity identity = identity_create();
    Endpoint *endpoint = endpoint_open_client(0, &identity, error);
    if (endpoint == NULL) {
        return false;
    }
    endpoint_dial(endpoint, swarm->server, SERVICE_GAME, now);
    PlayerSlot *slot = &swarm->members[number];
    if (number < swarm->count) {
        disconnect(slot);
        swarm->rejoins++;
    }
    swarm->count = MAX(swarm->count, number + 1);
    *slot = (PlayerSlot){.endpoint = endpoint};
    JoinMessage join = {0};
    snprintf(join.profile.name, sizeof join.profile.name, "swarm %d", number + 1);
    const uint64_t seed =
        hash_add(swarm->options->seed, (uint64_t)swarm->rejoins * MAX_SWARM + (uint64_t)number);
    load_client_start(&slot->client, &join, endpoint_sink(endpoint), seed, &swarm->totals);
    slot->client.prover = swarm->prover;
    slot->client.password = swarm->options->password;
    endpoint_flush(endpoint);
    return true;
}

static void play_frame(Swarm *swarm, PlayerSlot *slot, bool readable) {
    Connection *connection = slot->client.connection;
    if (readable) {
        endpoint_poll(slot->endpoint, clock_now(), on_event, connection);
    }
    const Seconds now = clock_now();
    if (load_client_play(&slot->client, now, swarm->options->restless) ||
        connection->state != CONNECTION_PLAYING) {
        endpoint_poll(slot->endpoint, now, on_event, connection);
    }
    const Traffic traffic = endpoint_traffic(slot->endpoint);
    swarm->traffic.received += traffic.received - slot->counted.received;
    swarm->traffic.sent += traffic.sent - slot->counted.sent;
    slot->counted = traffic;
}

static void play_group(Swarm *swarm, int32_t group, Seconds now, Error *error) {
    Socket sockets[MAX_SWARM] = {0};
    bool readable[MAX_SWARM];
    int32_t count = 0;
    for (int32_t i = group; i < swarm->count; i += GROUPS) {
        sockets[count++] = endpoint_socket(swarm->members[i].endpoint);
    }
    wait_for_sockets(sockets, readable, count, now);
    for (int32_t i = 0; i < count; i++) {
        const int32_t number = group + i * GROUPS;
        play_frame(swarm, &swarm->members[number], readable[i]);
        if (swarm->members[number].client.wants_to_leave) {
            connect_client(swarm, number, now, error);
        }
    }
}

static int32_t count_clients(const Swarm *swarm, bool joined, bool closed) {
    int32_t count = 0;
    for (int32_t i = 0; i < swarm->count; i++) {
        const LoadClient *client = &swarm->members[i].client;
        count +=
            client->joined == joined && (client->connection->state == CONNECTION_CLOSED) == closed;
    }
    return count;
}

// Returns when the measuring began: once every client had joined or been refused.
static Seconds play(Swarm *swarm, Seconds end, Error *error) {
    Seconds settled_at = HUGE_VAL;
    bool can_connect = true;
    int32_t turn = 0;
    for (Seconds now = clock_now(), due = now; now < end && !signals_want_stop();
         now = clock_now(), turn = (turn + 1) % GROUPS) {
        play_group(swarm, turn, now, error);
        if (turn % TURNS_PER_CONNECT == 0 && can_connect &&
            swarm->count < swarm->options->clients) {
            can_connect = connect_client(swarm, swarm->count, now, error);
        }
        const bool all_started = !can_connect || swarm->count == swarm->options->clients;
        if (isinf(settled_at) && all_started && count_clients(swarm, false, false) == 0) {
            settled_at = clock_now();
            swarm->totals = (LoadTotals){0};
            swarm->traffic = (Traffic){0};
        }
        if (all_started &&
            count_clients(swarm, false, false) + count_clients(swarm, true, false) == 0) {
            break;
        }
        due = fmax(due + FRAME / GROUPS, now - FRAME);
        clock_sleep_until(fmin(due, end));
    }
    return settled_at;
}

static cJSON *report(const Swarm *swarm, Seconds measured) {
    const int32_t dropped = count_clients(swarm, true, true);
    const int32_t joined = count_clients(swarm, true, false) + dropped;
    const double per_second = joined > 0 && measured > 0 ? 1 / (measured * joined) : 0;
    const LoadTotals *totals = &swarm->totals;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "joined", joined);
    cJSON_AddNumberToObject(root, "dropped", dropped);
    cJSON_AddNumberToObject(root, "snapshots_per_s", totals->snapshots * per_second);
    cJSON_AddNumberToObject(root, "down_bytes_per_s", (double)swarm->traffic.received * per_second);
    cJSON_AddNumberToObject(root, "up_bytes_per_s", (double)swarm->traffic.sent * per_second);
    cJSON_AddNumberToObject(root, "visible_tees",
                            totals->visible_tees / fmax(totals->snapshots, 1));
    cJSON_AddNumberToObject(root, "units_moved_per_s", totals->distance * per_second);
    cJSON_AddNumberToObject(root, "jumps_per_s", totals->jumps * per_second);
    cJSON_AddNumberToObject(root, "hooks_per_s", totals->hooks * per_second);
    cJSON_AddNumberToObject(root, "shots_per_s", totals->shots * per_second);
    if (swarm->options->restless) {
        cJSON_AddNumberToObject(root, "rejoins", swarm->rejoins);
    }
    return root;
}

typedef struct {
    LinkRelay *relay;
    atomic_bool stopping;
} RelayThread;

static void run_relay(void *context) {
    RelayThread *relay_thread = context;
    while (!relay_thread->stopping && !signals_want_stop()) {
        link_relay_run(relay_thread->relay, clock_now() + 0.05);
    }
}

static cJSON *run_through(const SwarmOptions *options, Address server, Seconds end, Error *error) {
    Swarm *swarm = NEW(Swarm);
    swarm->options = options;
    swarm->server = server;
    swarm->prover = password_prover_create(true);
    const Seconds start = clock_now();
    const Seconds settled_at = play(swarm, end, error);
    cJSON *statistics = report(swarm, clock_now() - (isinf(settled_at) ? start : settled_at));
    if (swarm->count > 0 && json_number_or(statistics, "joined", 0) == 0) {
        const char *reason = swarm->members[0].client.connection->goodbye.reason;
        error_set(error, "cannot join %s: %s", address_text(options->server).text,
                  reason[0] != '\0' ? reason : "no answer");
    }
    for (int32_t i = 0; i < swarm->count; i++) {
        disconnect(&swarm->members[i]);
    }
    password_prover_destroy(swarm->prover);
    free(swarm);
    return statistics;
}

cJSON *swarm_run(const SwarmOptions *options, Seconds end, Error *error) {
    const LinkQuality quality = options->quality;
    if (quality.round_trip == 0 && quality.jitter == 0 && quality.loss == 0) {
        return run_through(options, options->server, end, error);
    }
    RelayThread relay_thread = {
        .relay = link_relay_create(0, options->server, quality, options->seed, error)};
    if (relay_thread.relay == NULL) {
        return NULL;
    }
    Thread *thread = thread_start("relay", run_relay, &relay_thread);
    cJSON *statistics = run_through(options, link_relay_address(relay_thread.relay), end, error);
    // The goodbyes are still on their way.
    clock_sleep_until(clock_now() + fmin(quality.round_trip / 2 + quality.jitter, 0.5));
    relay_thread.stopping = true;
    thread_join(thread);
    link_relay_destroy(relay_thread.relay);
    return statistics;
}
