#include "shared/net/discovery/lan_scanner.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/net_interfaces.h"
#include "shared/base/thread.h"
#include "shared/net/discovery/discovery_format.h"
#include "shared/net/transport/identity.h"
#include "shared/net/transport/transport_config.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

static const Seconds PERIOD = 0.5;
static const Seconds EXPIRY = 2.2; // four unanswered requests

struct LanScanner {
    bool loopback_only;
    ENetSocket socket;
    Thread *thread;
    Wakeup *wakeup;
    atomic_bool stopping;
    uint8_t token[DISCOVERY_TOKEN]; // of the last request
    Seconds requested_at;
    int32_t failures; // in sending the last request
    Mutex *lock;      // guards the rest
    int32_t count;
    FoundServer found[MAX_FOUND_SERVERS];
};

static void send_request(LanScanner *scanner) {
    secure_random_bytes(scanner->token, DISCOVERY_TOKEN);
    DiscoveryDatagram request = discovery_request(scanner->token);
    const ENetBuffer buffer = {.data = &request, .dataLength = sizeof request};
    NetInterface interfaces[1 + MAX_INTERFACES] = {{.broadcast = LOOPBACK_BROADCAST}};
    const int32_t count = 1 + (scanner->loopback_only ? 0 : net_interfaces_list(interfaces + 1));
    scanner->requested_at = clock_now();
    int32_t failures = 0;
    for (int32_t i = 0; i < count; i++) {
        const ENetAddress target = {interfaces[i].broadcast, DISCOVERY_PORT};
        if (!interfaces[i].loopback && enet_socket_send(scanner->socket, &target, &buffer, 1) < 0 &&
            ++failures > scanner->failures) {
            const int cause = errno;
            log_warning("cannot look for servers at %s: %s", host_text(target.host).text,
                        strerror(cause));
        }
    }
    scanner->failures = failures;
}

// A server that answers through several interfaces keeps the address that it was first found at.
static void add_server(LanScanner *scanner, const FoundServer *found) {
    int32_t at = 0;
    while (at < scanner->count && scanner->found[at].id != found->id) {
        at++;
    }
    if (at == scanner->count ? at < MAX_FOUND_SERVERS
                             : scanner->found[at].address.host == found->address.host) {
        scanner->found[at] = *found;
        scanner->count = MAX(scanner->count, at + 1);
    }
}

static void receive_reply(LanScanner *scanner) {
    DiscoveryDatagram reply = {0};
    ENetBuffer buffer = {.data = &reply, .dataLength = sizeof reply - 1};
    ENetAddress sender;
    const int size = enet_socket_receive(scanner->socket, &sender, &buffer, 1);
    const Seconds now = clock_now();
    FoundServer found;
    if (discovery_read_reply(&reply, size, scanner->token, sender, &found)) {
        found.ping = now - scanner->requested_at;
        found.heard_at = now;
        mutex_lock(scanner->lock);
        add_server(scanner, &found);
        mutex_unlock(scanner->lock);
    }
}

static void remove_expired(LanScanner *scanner) {
    mutex_lock(scanner->lock);
    for (int32_t i = scanner->count - 1; i >= 0; i--) {
        if (scanner->requested_at - scanner->found[i].heard_at > EXPIRY) {
            scanner->found[i] = scanner->found[--scanner->count];
        }
    }
    mutex_unlock(scanner->lock);
}

static void run(void *context) {
    LanScanner *scanner = context;
    while (!scanner->stopping) {
        if (clock_now() >= scanner->requested_at + PERIOD) {
            send_request(scanner);
            remove_expired(scanner);
        }
        wakeup_wait(scanner->wakeup, socket_from_enet(scanner->socket),
                    scanner->requested_at + PERIOD);
        receive_reply(scanner);
    }
}

LanScanner *lan_scanner_create(bool loopback_only, Error *error) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL ||
        enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0) {
        error_set(error, "cannot look for servers: %s", strerror(errno));
        enet_socket_destroy(socket);
        return NULL;
    }
    LanScanner *scanner = NEW(LanScanner);
    scanner->loopback_only = loopback_only;
    scanner->socket = socket;
    scanner->requested_at = -HUGE_VAL;
    scanner->lock = mutex_create();
    scanner->wakeup = wakeup_create();
    scanner->thread = thread_start("scanner", run, scanner);
    return scanner;
}

void lan_scanner_destroy(LanScanner *scanner) {
    if (scanner == NULL) {
        return;
    }
    scanner->stopping = true;
    wakeup_signal(scanner->wakeup);
    thread_join(scanner->thread);
    wakeup_destroy(scanner->wakeup);
    mutex_destroy(scanner->lock);
    enet_socket_destroy(scanner->socket);
    free(scanner);
}

static int by_name(const void *a, const void *b) {
    const FoundServer *first = a;
    const FoundServer *second = b;
    const int order = strcmp(first->info.name, second->info.name);
    return order != 0 ? order : (first->id > second->id) - (first->id < second->id);
}

int32_t lan_scanner_list(LanScanner *scanner, FoundServer found[MAX_FOUND_SERVERS]) {
    mutex_lock(scanner->lock);
    const int32_t count = scanner->count;
    memcpy(found, scanner->found, (size_t)count * sizeof *found);
    mutex_unlock(scanner->lock);
    qsort(found, (size_t)count, sizeof *found, by_name);
    return count;
}

cJSON *found_servers_json(const FoundServer *found, int32_t count) {
    cJSON *list = cJSON_CreateArray();
    for (const FoundServer *server = found; server < found + count; server++) {
        cJSON *row = json_append_object(list);
        cJSON_AddStringToObject(row, "name", server->info.name);
        cJSON_AddStringToObject(row, "address", host_text(server->address.host).text);
        cJSON_AddNumberToObject(row, "port", server->address.port);
        cJSON_AddStringToObject(row, "map", server->info.map);
        cJSON_AddStringToObject(row, "mode", server->info.mode);
        cJSON_AddNumberToObject(row, "players", server->info.players);
        cJSON_AddNumberToObject(row, "max_players", server->info.max_players);
        cJSON_AddNumberToObject(row, "ping_ms", round(server->ping * 1e4) / 10);
        cJSON *mods = cJSON_AddArrayToObject(row, "mods");
        for (int32_t i = 0; i < server->info.mod_count; i++) {
            cJSON_AddItemToArray(mods, cJSON_CreateString(server->info.mods[i]));
        }
    }
    return list;
}
