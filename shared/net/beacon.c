#include "net/discovery_format.h"

#include "base/allowance.h"
#include "base/clock.h"
#include "base/thread.h"
#include "net/handshake.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { SOURCE_BUCKETS = 256 };

struct Beacon {
    Address game;
    uint32_t id;
    ENetSocket socket;
    Thread *thread;
    Bell *bell;
    atomic_bool stopping;
    Allowance overall, by_source[SOURCE_BUCKETS];
    Lock *lock; // guards the billboard
    Billboard billboard;
};

static cJSON *describe(const Beacon *beacon, const Billboard *billboard) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "id", beacon->id);
    cJSON_AddNumberToObject(json, "protocol", PROTOCOL_VERSION);
    if (beacon->game.host != ENET_HOST_ANY) {
        cJSON_AddStringToObject(json, "address", host_text(beacon->game.host).text);
    }
    cJSON_AddNumberToObject(json, "port", beacon->game.port);
    cJSON_AddStringToObject(json, "name", billboard->name);
    cJSON_AddStringToObject(json, "map", billboard->map);
    cJSON_AddStringToObject(json, "mode", billboard->mode);
    cJSON_AddNumberToObject(json, "players", billboard->players);
    cJSON_AddNumberToObject(json, "max_players", billboard->max_players);
    cJSON_AddNumberToObject(json, "bots", billboard->bots);
    cJSON_AddBoolToObject(json, "password", billboard->has_password);
    cJSON *tags = cJSON_AddArrayToObject(json, "people");
    for (int32_t i = 0; i < billboard->tag_count; i++) {
        cJSON_AddItemToArray(tags, cJSON_CreateNumber(billboard->tags[i]));
    }
    return json;
}

static bool may_answer(Beacon *beacon, uint32_t source) {
    const Seconds now = clock_now();
    Allowance *bucket =
        &beacon->by_source[(source ^ source >> 8 ^ source >> 16 ^ source >> 24) % SOURCE_BUCKETS];
    return (host_is_loopback(source) || allowance_take(bucket, now, 0.1, 20)) &&
           allowance_take(&beacon->overall, now, 0.002, 200);
}

static void answer(Beacon *beacon, DiscoveryDatagram *datagram, const ENetAddress *asker) {
    lock_take(beacon->lock);
    cJSON *json = describe(beacon, &beacon->billboard);
    lock_release(beacon->lock);
    memcpy(datagram->magic, DISCOVERY_REPLY, sizeof datagram->magic);
    datagram->version = DISCOVERY_VERSION;
    if (cJSON_PrintPreallocated(json, datagram->body, sizeof datagram->body, false)) {
        const ENetBuffer reply = {.data = datagram,
                                  .dataLength = DISCOVERY_HEADER + strlen(datagram->body)};
        enet_socket_send(beacon->socket, asker, &reply, 1);
    }
    cJSON_Delete(json);
}

static void run(void *context) {
    Beacon *beacon = context;
    while (!beacon->stopping) {
        bell_wait(beacon->bell, beacon->socket, HUGE_VAL);
        DiscoveryDatagram datagram;
        ENetBuffer buffer = {.data = &datagram, .dataLength = sizeof datagram};
        ENetAddress asker;
        if (enet_socket_receive(beacon->socket, &asker, &buffer, 1) == DISCOVERY_SIZE &&
            memcmp(datagram.magic, DISCOVERY_REQUEST, sizeof datagram.magic) == 0 &&
            may_answer(beacon, asker.host)) {
            answer(beacon, &datagram, &asker);
        }
    }
}

Beacon *beacon_create(Address game, const Billboard *billboard, Error *error) {
    const ENetAddress address = {host_is_loopback(game.host) ? LOOPBACK_BROADCAST : ENET_HOST_ANY,
                                 DISCOVERY_PORT};
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, 1) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_bind(socket, &address) != 0) {
        error_set(error, "cannot listen on UDP port %d: %s", DISCOVERY_PORT, strerror(errno));
        enet_socket_destroy(socket);
        return NULL;
    }
    Beacon *beacon = NEW(Beacon);
    beacon->game = game;
    secret_bytes((uint8_t *)&beacon->id, sizeof beacon->id);
    beacon->socket = socket;
    beacon->billboard = *billboard;
    beacon->lock = lock_create();
    beacon->bell = bell_create();
    beacon->thread = thread_start("beacon", run, beacon);
    return beacon;
}

void beacon_destroy(Beacon *beacon) {
    if (beacon == NULL) {
        return;
    }
    beacon->stopping = true;
    bell_ring(beacon->bell);
    thread_join(beacon->thread);
    bell_destroy(beacon->bell);
    lock_destroy(beacon->lock);
    enet_socket_destroy(beacon->socket);
    free(beacon);
}

void beacon_update(Beacon *beacon, const Billboard *billboard) {
    lock_take(beacon->lock);
    beacon->billboard = *billboard;
    lock_release(beacon->lock);
}
