#include "tests/lab/soak.h"

#include "server/server.h"
#include "shared/units/units.h"
#include "tests/lab/link_emulator.h"
#include "tests/lab/load_client.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>

enum { REPORTS = 24, LONGEST_SILENCE = 5 * TICKS_PER_SECOND };

static const double MOST_GROWTH = 1.1;
static const LinkQuality LINK = {.loss = 0.02}; // and what is sent arrives within the tick

typedef struct {
    LoadClient client;
    PeerId peer; // its place, and above that how many were there before it
    Tick newest;
    int32_t silence;
} Visitor;

typedef struct {
    Server *server;
    Seconds now;
    Random random;
    DelayLine upward, downward;
    LoadTotals sums;
    int64_t joins;
    uint32_t modes; // a bit for each that has been played
    Visitor visitors[MAX_PLAYERS];
} Soak;

static void transmit(Soak *soak, DelayLine *line, PeerId peer, const Packet *packet) {
    Seconds delay = 0;
    if (packet->delivery != DELIVERY_UNRELIABLE || link_quality_roll(LINK, &soak->random, &delay)) {
        delay_line_add(line, soak->now, (int32_t)peer, packet->data, packet->size);
    }
}

static void send_down(void *soak, PeerId peer, const Packet *packet) {
    transmit(soak, &((Soak *)soak)->downward, peer, packet);
}

static void send_up(void *soak, PeerId peer, const Packet *packet) {
    transmit(soak, &((Soak *)soak)->upward, peer, packet);
}

static bool take(Soak *soak, DelayLine *line, ReceivedMessage *received) {
    DelayedPacket parcel;
    if (!delay_line_take(line, soak->now, &parcel)) {
        return false;
    }
    received->peer = (PeerId)parcel.route;
    received->at = parcel.due;
    received->round_trip = TICK_SECONDS;
    const bool decoded = message_decode(parcel.data, parcel.size, &received->message);
    assert(decoded);
    free(parcel.data);
    return true;
}

static void join(Soak *soak, int32_t place) {
    Visitor *visitor = &soak->visitors[place];
    *visitor = (Visitor){.peer = (PeerId)(soak->joins++ * MAX_PLAYERS + place)};
    JoinMessage request = {0};
    snprintf(request.profile.name, sizeof request.profile.name, "drone %d", place);
    load_client_start(&visitor->client, &request, (PacketSink){send_up, soak},
                      random_next(&soak->random), &soak->sums);
    ReceivedMessage connected = {visitor->peer,
                                 soak->now,
                                 TICK_SECONDS,
                                 {MESSAGE_CONNECTED, .connected.address = {visitor->peer, 1}}};
    for (size_t i = 0; i < sizeof(PublicKey); i++) {
        connected.message.connected.key.bytes[i] = (uint8_t)random_next(&soak->random);
    }
    server_receive(soak->server, &connected);
    connection_receive(visitor->client.connection, &connected);
}

static bool visit(Soak *soak, int32_t place, Error *error) {
    Visitor *visitor = &soak->visitors[place];
    Connection *connection = visitor->client.connection;
    visitor->silence = connection->newest_tick == visitor->newest ? visitor->silence + 1 : 0;
    visitor->newest = connection->newest_tick;
    if (connection->state == CONNECTION_CLOSED || visitor->silence > LONGEST_SILENCE) {
        return FAIL(error, "after %.0f s, a client %s%s", soak->now,
                    connection->state == CONNECTION_CLOSED ? "was dropped: " : "gets no snapshots",
                    connection->goodbye.reason);
    }
    load_client_play(&visitor->client, soak->now, true);
    if (visitor->client.wants_to_leave) {
        connection_destroy(connection);
        join(soak, place);
    }
    return true;
}

static bool tick(Soak *soak, int32_t clients, Error *error) {
    soak->now += TICK_SECONDS;
    ReceivedMessage received;
    while (take(soak, &soak->upward, &received)) {
        server_receive(soak->server, &received);
    }
    server_tick(soak->server, soak->now);
    soak->modes |= 1U << world_state(server_world(soak->server))->stages[MAIN_STAGE].mode;
    while (take(soak, &soak->downward, &received)) {
        const Visitor *visitor = &soak->visitors[received.peer % MAX_PLAYERS];
        if (visitor->peer == received.peer) {
            connection_receive(visitor->client.connection, &received);
        }
    }
    bool well = true;
    for (int32_t place = 0; well && place < clients; place++) {
        well = visit(soak, place, error);
    }
    return well;
}

static double heap_mib(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / (1 << 20);
}

static cJSON *figures_of(const Soak *soak, int32_t clients, double peak_mib) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "hours", round(soak->now / 36) / 100);
    cJSON_AddNumberToObject(line, "step", world_state(server_world(soak->server))->step);
    cJSON_AddNumberToObject(line, "peak_heap_mib", round(peak_mib * 10) / 10);
    cJSON_AddNumberToObject(line, "joins", (double)soak->joins);
    cJSON_AddNumberToObject(line, "map_changes",
                            floor((soak->sums.welcomes - (double)soak->joins) / clients));
    cJSON_AddNumberToObject(line, "modes", __builtin_popcount(soak->modes));
    cJSON_AddNumberToObject(line, "kills", (double)server_totals(soak->server).kills);
    cJSON_AddNumberToObject(line, "snapshots", soak->sums.snapshots);
    return line;
}

static bool run_hours(Soak *soak, const SoakOptions *orders, void (*report)(cJSON *line),
                      Error *error) {
    double early_peak = 0;
    double late_peak = 0;
    for (int32_t part = 1; part <= REPORTS; part++) {
        double peak = 0;
        for (int32_t count = 0; soak->now < orders->hours * 3600 * part / REPORTS; count++) {
            if (!tick(soak, orders->clients, error)) {
                return false;
            }
            peak = count % (10 * TICKS_PER_SECOND) == 0 ? MAX(peak, heap_mib()) : peak;
        }
        double *of_its_part = part <= REPORTS * 2 / 3 ? &early_peak : &late_peak;
        *of_its_part = MAX(*of_its_part, peak);
        report(figures_of(soak, orders->clients, peak));
        fflush(stdout);
    }
    // A short run has not met every map yet.
    return orders->hours < 3 || late_peak <= early_peak * MOST_GROWTH ||
           FAIL(error, "the heap grew from %.1f to %.1f MiB", early_peak, late_peak);
}

static bool open_server(Soak *soak, const SoakOptions *orders, Store **store, Error *error) {
    ServerConfig config = config_default();
    config.start.seed = orders->seed;
    config.max_players = MAX_PLAYERS;
    ServerServices services = {.sink = {send_down, soak}};
    if (orders->database != NULL) {
        services.store = *store =
            store_open(orders->database, 0, &services.grants, &services.sanctions, error);
    }
    Rotation maps;
    if ((orders->database != NULL && *store == NULL) || !rotation_load(&maps, &config, error)) {
        return false;
    }
    soak->server = server_create(&config, &maps, &services, soak->now);
    // As if it had been up for three days, so that timers' stamps on the wire wrap round soon.
    world_edit(server_world(soak->server))->step = MAX_TIMER + 1 - 20 * STEPS_PER_SECOND;
    server_command(soak->server, "mode tdm");
    return true;
}

bool soak_run(const SoakOptions *orders, void (*report)(cJSON *line), Error *error) {
    Soak *soak = NEW(Soak);
    soak->random.seed = orders->seed;
    Store *store = NULL;
    bool done = open_server(soak, orders, &store, error);
    if (done) {
        for (int32_t place = 0; place < orders->clients; place++) {
            join(soak, place);
        }
        done = run_hours(soak, orders, report, error);
        server_destroy(soak->server);
        for (int32_t place = 0; place < orders->clients; place++) {
            connection_destroy(soak->visitors[place].client.connection);
        }
    }
    store_close(store);
    delay_line_release(&soak->upward);
    delay_line_release(&soak->downward);
    free(soak);
    return done;
}
