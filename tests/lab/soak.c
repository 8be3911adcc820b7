#include "tests/lab/soak.h"

#include "server/server.h"
#include "shared/units/units.h"
#include "tests/lab/link_emulator.h"
#include "tests/lab/load_client.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>

enum { REPORTS = 24, MAX_TICKS_WITHOUT_SNAPSHOT = 5 * TICKS_PER_SECOND };

static const double MAX_GROWTH = 1.1;
static const LinkQuality LINK = {.loss = 0.02}; // packets that are not lost arrive within the tick

typedef struct {
    LoadClient client;
    PeerId peer; // its slot, plus MAX_PLAYERS for each earlier join
    Tick newest;
    int32_t ticks_without_snapshot;
} SoakClient;

typedef struct {
    Server *server;
    Seconds now;
    Random random;
    DelayLine upward, downward;
    LoadTotals totals;
    int64_t joins;
    uint32_t modes; // a bit for each that has been played
    SoakClient clients[MAX_PLAYERS];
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
    DelayedPacket packet;
    if (!delay_line_take(line, soak->now, &packet)) {
        return false;
    }
    received->peer = (PeerId)packet.route;
    received->at = packet.due;
    received->round_trip = TICK_SECONDS;
    const bool decoded = message_decode(packet.data, packet.size, &received->message);
    assert(decoded);
    free(packet.data);
    return true;
}

static void join(Soak *soak, int32_t slot) {
    SoakClient *soak_client = &soak->clients[slot];
    *soak_client = (SoakClient){.peer = (PeerId)(soak->joins++ * MAX_PLAYERS + slot)};
    JoinMessage request = {0};
    snprintf(request.profile.name, sizeof request.profile.name, "drone %d", slot);
    load_client_start(&soak_client->client, &request, (PacketSink){send_up, soak},
                      random_next(&soak->random), &soak->totals);
    ReceivedMessage connected = {soak_client->peer,
                                 soak->now,
                                 TICK_SECONDS,
                                 {MESSAGE_CONNECTED, .connected.address = {soak_client->peer, 1}}};
    for (size_t i = 0; i < sizeof(PublicKey); i++) {
        connected.message.connected.key.bytes[i] = (uint8_t)random_next(&soak->random);
    }
    server_receive(soak->server, &connected);
    connection_receive(soak_client->client.connection, &connected);
}

static bool update_client(Soak *soak, int32_t slot, Error *error) {
    SoakClient *soak_client = &soak->clients[slot];
    Connection *connection = soak_client->client.connection;
    soak_client->ticks_without_snapshot = connection->newest_tick == soak_client->newest
                                              ? soak_client->ticks_without_snapshot + 1
                                              : 0;
    soak_client->newest = connection->newest_tick;
    if (connection->state == CONNECTION_CLOSED ||
        soak_client->ticks_without_snapshot > MAX_TICKS_WITHOUT_SNAPSHOT) {
        return FAIL(error, "after %.0f s, a client %s%s", soak->now,
                    connection->state == CONNECTION_CLOSED ? "was dropped: " : "gets no snapshots",
                    connection->goodbye.reason);
    }
    load_client_play(&soak_client->client, soak->now, true);
    if (soak_client->client.wants_to_leave) {
        connection_destroy(connection);
        join(soak, slot);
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
        const SoakClient *soak_client = &soak->clients[received.peer % MAX_PLAYERS];
        if (soak_client->peer == received.peer) {
            connection_receive(soak_client->client.connection, &received);
        }
    }
    bool ok = true;
    for (int32_t slot = 0; ok && slot < clients; slot++) {
        ok = update_client(soak, slot, error);
    }
    return ok;
}

static double heap_mib(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / (1 << 20);
}

static cJSON *statistics_of(const Soak *soak, int32_t clients, double peak_mib) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "hours", round(soak->now / 36) / 100);
    cJSON_AddNumberToObject(line, "step", world_state(server_world(soak->server))->step);
    cJSON_AddNumberToObject(line, "peak_heap_mib", round(peak_mib * 10) / 10);
    cJSON_AddNumberToObject(line, "joins", (double)soak->joins);
    cJSON_AddNumberToObject(line, "map_changes",
                            floor((soak->totals.welcomes - (double)soak->joins) / clients));
    cJSON_AddNumberToObject(line, "modes", __builtin_popcount(soak->modes));
    cJSON_AddNumberToObject(line, "kills", (double)server_totals(soak->server).kills);
    cJSON_AddNumberToObject(line, "snapshots", soak->totals.snapshots);
    return line;
}

static bool run_hours(Soak *soak, const SoakOptions *options, void (*report)(cJSON *line),
                      Error *error) {
    double early_peak = 0;
    double late_peak = 0;
    for (int32_t part = 1; part <= REPORTS; part++) {
        double peak = 0;
        for (int32_t count = 0; soak->now < options->hours * 3600 * part / REPORTS; count++) {
            if (!tick(soak, options->clients, error)) {
                return false;
            }
            peak = count % (10 * TICKS_PER_SECOND) == 0 ? MAX(peak, heap_mib()) : peak;
        }
        double *of_its_part = part <= REPORTS * 2 / 3 ? &early_peak : &late_peak;
        *of_its_part = MAX(*of_its_part, peak);
        report(statistics_of(soak, options->clients, peak));
        fflush(stdout);
    }
    // A short run has not loaded every map yet.
    return options->hours < 3 || late_peak <= early_peak * MAX_GROWTH ||
           FAIL(error, "the heap grew from %.1f to %.1f MiB", early_peak, late_peak);
}

static bool open_server(Soak *soak, const SoakOptions *options, Store **store, Error *error) {
    ServerConfig config = config_default();
    config.start.seed = options->seed;
    config.max_players = MAX_PLAYERS;
    ServerServices services = {.sink = {send_down, soak}};
    if (options->database != NULL) {
        services.store = *store =
            store_open(options->database, 0, &services.grants, &services.sanctions, error);
    }
    Rotation maps;
    if ((options->database != NULL && *store == NULL) || !rotation_load(&maps, &config, error)) {
        return false;
    }
    soak->server = server_create(&config, &maps, &services, soak->now);
    // As if it had been up for three days, so that timers on the wire wrap around soon.
    world_edit(server_world(soak->server))->step = MAX_TIMER + 1 - 20 * STEPS_PER_SECOND;
    server_command(soak->server, "mode tdm");
    return true;
}

bool soak_run(const SoakOptions *options, void (*report)(cJSON *line), Error *error) {
    Soak *soak = NEW(Soak);
    soak->random.seed = options->seed;
    Store *store = NULL;
    bool done = open_server(soak, options, &store, error);
    if (done) {
        for (int32_t slot = 0; slot < options->clients; slot++) {
            join(soak, slot);
        }
        done = run_hours(soak, options, report, error);
        server_destroy(soak->server);
        for (int32_t slot = 0; slot < options->clients; slot++) {
            connection_destroy(soak->clients[slot].client.connection);
        }
    }
    store_close(store);
    delay_line_release(&soak->upward);
    delay_line_release(&soak->downward);
    free(soak);
    return done;
}
