#include "server/relay/leases.h"

#include "server/relay/relay_limits.h"
#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/net/transport/address.h"

enum { FORMAT_VERSION = 1, FILE_LIMIT = 1 << 20 };

Lease *leases_find(const Leases *leases, PublicKey server) {
    for (int32_t i = 0; i < leases->count; i++) {
        if (keys_equal(leases->items[i].server, server)) {
            return &leases->items[i];
        }
    }
    return NULL;
}

bool leases_have_port(const Leases *leases, uint16_t port) {
    for (int32_t i = 0; i < leases->count; i++) {
        if (leases->items[i].port == port) {
            return true;
        }
    }
    return false;
}

void leases_remove(Leases *leases, Lease *lease) {
    *lease = leases->items[--leases->count];
}

void leases_remove_expired(Leases *leases, int64_t date) {
    for (int32_t i = leases->count - 1; i >= 0; i--) {
        if (!leases->items[i].is_in_use && leases->items[i].expires < date) {
            leases_remove(leases, &leases->items[i]);
        }
    }
}

bool leases_make_room(Leases *leases, uint32_t host) {
    int32_t held = 0;
    Lease *oldest = NULL;
    for (int32_t i = 0; i < leases->count; i++) {
        Lease *lease = &leases->items[i];
        held += lease->host == host;
        if (lease->host == host && !lease->is_in_use &&
            (oldest == NULL || lease->expires < oldest->expires)) {
            oldest = lease;
        }
    }
    if (held >= RELAY_PORTS_PER_HOST && oldest != NULL) {
        leases_remove(leases, oldest);
        held--;
    }
    return held < RELAY_PORTS_PER_HOST;
}

static bool read_lease(const cJSON *json, Leases *leases, PortRange ports, Error *error) {
    Lease lease = {0};
    int32_t port = 0;
    double expires = 0;
    if (!key_parse(json_text_or(json, "key", ""), &lease.server) ||
        !host_parse(json_text_or(json, "address", ""), &lease.host)) {
        return FAIL(error, "a lease needs a \"key\" and an \"address\"");
    }
    if (!json_int(json, "port", 1, UINT16_MAX, &port, error) ||
        !json_number(json, "expires", &expires, error)) {
        return false;
    }
    lease.port = (uint16_t)port;
    lease.expires = (int64_t)CLAMP(expires, 0, 1e15);
    if (port >= ports.first && port <= ports.last && !leases_have_port(leases, lease.port) &&
        leases_find(leases, lease.server) == NULL) {
        *LIST_ADD(*leases) = lease;
    }
    return true;
}

bool leases_load(Leases *leases, const char *path, PortRange ports, Error *error) {
    if (!file_exists(path)) {
        return true;
    }
    cJSON *json = json_load(path, FILE_LIMIT, error);
    if (json == NULL) {
        return false;
    }
    int32_t version = 0;
    const cJSON *list = NULL;
    bool done = json_int(json, "version", 1, FORMAT_VERSION, &version, error) &&
                json_array(json, "leases", &list, error);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        done = done && read_lease(item, leases, ports, error);
    }
    cJSON_Delete(json);
    return done || FAIL_IN(error, "%s", path);
}

bool leases_save(const Leases *leases, const char *path, Error *error) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", FORMAT_VERSION);
    cJSON *list = cJSON_AddArrayToObject(json, "leases");
    for (int32_t i = 0; i < leases->count; i++) {
        const Lease *lease = &leases->items[i];
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "key", key_text(lease->server).text);
        cJSON_AddNumberToObject(item, "port", lease->port);
        cJSON_AddStringToObject(item, "address", host_text(lease->host).text);
        cJSON_AddNumberToObject(item, "expires", (double)lease->expires);
    }
    const bool done = json_save(path, json, error);
    cJSON_Delete(json);
    return done;
}
