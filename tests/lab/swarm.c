#include "lab/swarm.h"

#include "base/clock.h"
#include "base/signals.h"
#include "base/text.h"
#include "base/thread.h"
#include "lab/busy.h"
#include "lab/relay.h"
#include "net/endpoint.h"
#include "session/connection.h"
#include "units/units.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

// Real clients' frames do not begin together, so each frame is played in turns, by a group each.
enum { GROUPS = 16, TURNS_A_DIAL = 4 };

static const Seconds FRAME = STEP_SECONDS;
static const int32_t USUAL_LAG = 4 * LAG_PER_STEP; // what a timeline would add

// Sums over all clients. Moves, hooks and shots are those that the server confirmed.
typedef struct {
    double snapshots, visible_tees, down_bytes, up_bytes, distance, jumps, hooks, shots;
} Sums;

typedef struct {
    Endpoint *endpoint;
    Connection *connection;
    Busy hands;
    bool joined;
    Tee tee;
    Traffic counted;
    Sums *sums;
} Drone;

static void on_message(void *context, const Message *message) {
    const Drone *drone = context;
    if (message->kind == MESSAGE_WELCOME) {
        connection_ready(drone->connection);
    }
}

static PlayerId note_own_tee(Drone *drone, const Ledger *ledger, const Entry *entry) {
    const Tee before = drone->tee;
    record_unpack(&snapshot_reader_schemas(drone->connection->reader)->of[RECORD_OWN_TEE],
                  ledger_values(ledger, entry), entry->tick * STEPS_PER_TICK, &drone->tee);
    if (before.state == TEE_ALIVE && before.life == drone->tee.life) {
        drone->sums->distance +=
            place_distance(place_of(before.position), place_of(drone->tee.position));
    }
    return key_id(entry->key);
}

static void on_snapshot(void *context, const Snapshot *snapshot) {
    Drone *drone = context;
    Sums *sums = drone->sums;
    drone->joined = true;
    sums->snapshots++;
    PlayerId own = NOBODY;
    for (int32_t i = 0; i < snapshot->ledger->entries.count; i++) {
        const Entry *entry = &snapshot->ledger->entries.items[i];
        sums->visible_tees +=
            key_type(entry->key) == RECORD_TEE || key_type(entry->key) == RECORD_OWN_TEE;
        own = key_type(entry->key) == RECORD_OWN_TEE ? note_own_tee(drone, snapshot->ledger, entry)
                                                     : own;
    }
    for (const Event *event = snapshot->events; event < snapshot->events + snapshot->event_count;
         event++) {
        sums->jumps +=
            event->tee == own && (event->kind == EVENT_JUMP || event->kind == EVENT_AIR_JUMP);
        sums->hooks += event->tee == own && event->kind == EVENT_HOOK_FIRE;
        sums->shots += event->tee == own && event->kind == EVENT_FIRE;
    }
}

static void pass_on(void *context, const Arrival *arrival) {
    connection_receive(context, arrival);
}

typedef struct {
    const SwarmOrders *orders;
    Address server;
    int32_t count; // dialled so far
    Drone drones[MAX_SWARM];
    Sums sums;
} Swarm;

static bool dial(Swarm *swarm, Seconds now, Error *error) {
    Drone *drone = &swarm->drones[swarm->count];
    const Identity identity = identity_create();
    drone->endpoint = endpoint_dial(swarm->server, &identity, now, error);
    if (drone->endpoint == NULL) {
        return false;
    }
    JoinMessage join = {0};
    snprintf(join.profile.name, sizeof join.profile.name, "swarm %d", swarm->count + 1);
    text_copy(join.password, sizeof join.password, swarm->orders->password);
    drone->connection = connection_create(&join, endpoint_outlet(drone->endpoint),
                                          (ConnectionHandlers){on_snapshot, on_message, drone});
    drone->hands.random.seed = hash_add(swarm->orders->seed, (uint64_t)swarm->count);
    drone->sums = &swarm->sums;
    swarm->count++;
    endpoint_flush(drone->endpoint);
    return true;
}

static void play_frame(Drone *drone, Seconds now) {
    Connection *connection = drone->connection;
    connection_advance(connection, now);
    while (connection_step_is_due(connection)) {
        Input inputs[MAX_SEATS] = {busy_next(&drone->hands)};
        const int64_t ahead =
            (int64_t)connection->step - (int64_t)connection->newest_tick * STEPS_PER_TICK;
        inputs[0].lag = (int32_t)CLAMP(ahead * LAG_PER_STEP + USUAL_LAG, 0, LAG_MAX);
        connection_log_step(connection, inputs);
    }
    const Tick sent = connection->sent_tick;
    connection_flush(connection, now);
    if (connection->sent_tick != sent || connection->state != CONNECTION_PLAYING) {
        endpoint_poll(drone->endpoint, now, pass_on, connection);
    }
    const Traffic traffic = endpoint_traffic(drone->endpoint);
    drone->sums->down_bytes += (double)(traffic.received - drone->counted.received);
    drone->sums->up_bytes += (double)(traffic.sent - drone->counted.sent);
    drone->counted = traffic;
}

static void play_group(Swarm *swarm, int32_t group, Seconds now) {
    int sockets[MAX_SWARM] = {0};
    bool readable[MAX_SWARM];
    int32_t count = 0;
    for (int32_t i = group; i < swarm->count; i += GROUPS) {
        sockets[count++] = endpoint_socket(swarm->drones[i].endpoint);
    }
    wait_for_sockets(sockets, readable, count, now);
    for (int32_t i = 0; i < count; i++) {
        Drone *drone = &swarm->drones[group + i * GROUPS];
        if (readable[i]) {
            endpoint_poll(drone->endpoint, clock_now(), pass_on, drone->connection);
        }
        play_frame(drone, clock_now());
    }
}

static int32_t count_drones(const Swarm *swarm, bool joined, bool closed) {
    int32_t count = 0;
    for (const Drone *drone = swarm->drones; drone < swarm->drones + swarm->count; drone++) {
        count +=
            drone->joined == joined && (drone->connection->state == CONNECTION_CLOSED) == closed;
    }
    return count;
}

// Returns when the measuring began: once every client had joined or been refused.
static Seconds play(Swarm *swarm, Seconds end, Error *error) {
    Seconds settled_at = HUGE_VAL;
    bool can_dial = true;
    int32_t turn = 0;
    for (Seconds now = clock_now(), due = now; now < end && !signals_want_stop();
         now = clock_now(), turn = (turn + 1) % GROUPS) {
        play_group(swarm, turn, now);
        if (turn % TURNS_A_DIAL == 0 && can_dial && swarm->count < swarm->orders->clients) {
            can_dial = dial(swarm, now, error);
        }
        const bool all_dialled = !can_dial || swarm->count == swarm->orders->clients;
        if (isinf(settled_at) && all_dialled && count_drones(swarm, false, false) == 0) {
            settled_at = clock_now();
            swarm->sums = (Sums){0};
        }
        if (all_dialled &&
            count_drones(swarm, false, false) + count_drones(swarm, true, false) == 0) {
            break;
        }
        due = fmax(due + FRAME / GROUPS, now - FRAME);
        clock_sleep_until(fmin(due, end));
    }
    return settled_at;
}

static cJSON *report(const Swarm *swarm, Seconds measured) {
    const int32_t dropped = count_drones(swarm, true, true);
    const int32_t joined = count_drones(swarm, true, false) + dropped;
    const double per_second = joined > 0 && measured > 0 ? 1 / (measured * joined) : 0;
    const Sums *sums = &swarm->sums;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "joined", joined);
    cJSON_AddNumberToObject(root, "dropped", dropped);
    cJSON_AddNumberToObject(root, "snapshots_per_s", sums->snapshots * per_second);
    cJSON_AddNumberToObject(root, "down_bytes_per_s", sums->down_bytes * per_second);
    cJSON_AddNumberToObject(root, "up_bytes_per_s", sums->up_bytes * per_second);
    cJSON_AddNumberToObject(root, "visible_tees", sums->visible_tees / fmax(sums->snapshots, 1));
    cJSON_AddNumberToObject(root, "units_moved_per_s", sums->distance * per_second);
    cJSON_AddNumberToObject(root, "jumps_per_s", sums->jumps * per_second);
    cJSON_AddNumberToObject(root, "hooks_per_s", sums->hooks * per_second);
    cJSON_AddNumberToObject(root, "shots_per_s", sums->shots * per_second);
    return root;
}

typedef struct {
    Relay *relay;
    atomic_bool stopping;
} Middle;

static void run_middle(void *context) {
    Middle *middle = context;
    while (!middle->stopping && !signals_want_stop()) {
        relay_run(middle->relay, clock_now() + 0.05);
    }
}

static cJSON *run_through(const SwarmOrders *orders, Address server, Seconds end, Error *error) {
    Swarm *swarm = NEW(Swarm);
    swarm->orders = orders;
    swarm->server = server;
    const Seconds start = clock_now();
    const Seconds settled_at = play(swarm, end, error);
    cJSON *figures = report(swarm, clock_now() - (isinf(settled_at) ? start : settled_at));
    if (swarm->count > 0 && json_number_or(figures, "joined", 0) == 0) {
        const char *reason = swarm->drones[0].connection->goodbye.reason;
        error_set(error, "cannot join %s: %s", address_text(orders->server).text,
                  reason[0] != '\0' ? reason : "no answer");
    }
    for (int32_t i = 0; i < swarm->count; i++) {
        connection_destroy(swarm->drones[i].connection);
        endpoint_destroy(swarm->drones[i].endpoint);
    }
    free(swarm);
    return figures;
}

cJSON *swarm_run(const SwarmOrders *orders, Seconds end, Error *error) {
    const LinkQuality quality = orders->quality;
    if (quality.round_trip == 0 && quality.jitter == 0 && quality.loss == 0) {
        return run_through(orders, orders->server, end, error);
    }
    Middle middle = {.relay = relay_create(0, orders->server, quality, orders->seed, error)};
    if (middle.relay == NULL) {
        return NULL;
    }
    Thread *thread = thread_start("relay", run_middle, &middle);
    cJSON *figures = run_through(orders, relay_address(middle.relay), end, error);
    // The goodbyes are still on their way.
    clock_sleep_until(clock_now() + fmin(quality.round_trip / 2 + quality.jitter, 0.5));
    middle.stopping = true;
    thread_join(thread);
    relay_destroy(middle.relay);
    return figures;
}
