#include "server/community/community_runner.h"

#include "server/community/community_console.h"
#include "server/community/list_publisher.h"
#include "server/relay/community_relay.h"
#include "server/relay/relay_limits.h"
#include "shared/base/clock.h"
#include "shared/base/data_folder.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/signals.h"
#include "shared/base/standard_streams.h"
#include "shared/base/thread.h"
#include "shared/net/transport/endpoint.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PEERS = 4095, SPARE_PEERS_PER_ADDRESS = 16, MAX_COMMANDS_AT_ONCE = 64 };

// The longest list, all contacts and the settings are about half of the first.
enum { MAX_BACKLOG = 2 << 20, MAX_BACKLOG_PER_ADDRESS = 32 << 20 };

static const Seconds UPDATE_PERIOD = 0.05, BATCH_PERIOD = 0.015;

// In the order of start-up.
typedef struct {
    Endpoint *endpoint;
    Community *community;
    ListPublisher *publisher; // may be NULL
    CommunityRelay *relay;
    StdinReader console;
} Runner;

static bool may_register(void *context, const PeerInfo *server) {
    const Runner *runner = context;
    return community_is_listed(runner->community, server->key) &&
           !community_is_banned(runner->community, server->key, server->address.host);
}

static RelayAccess relay_access(void *context, const PeerInfo *player, PublicKey server) {
    static const RelayAccess ACCESS[] = {[JOIN_REFUSED] = RELAY_ACCESS_NONE,
                                         [JOIN_BY_RELAY] = RELAY_ACCESS_RELAYED,
                                         [JOIN_DIRECTLY] = RELAY_ACCESS_DIRECT};
    const Runner *runner = context;
    return community_is_banned(runner->community, player->key, player->address.host)
               ? RELAY_ACCESS_NONE
               : ACCESS[community_join_access(runner->community, player->key, server)];
}

static void drop_from_relay(void *context, PublicKey server) {
    const Runner *runner = context;
    community_relay_drop_server(runner->relay, server, "it is banned from this community");
}

// Each of the two ignores the packets and the end of the other's peers.
static DecodeResult on_event(void *context, const TransportEvent *event) {
    const Runner *runner = context;
    const bool is_new = event->kind == TRANSPORT_CONNECTED;
    if (!is_new || event->peer_info->service == SERVICE_RELAY) {
        const DecodeResult result = community_relay_handle_event(runner->relay, event);
        if (is_new || result == DECODED_MALFORMED) {
            return result;
        }
    }
    return community_receive(runner->community, event);
}

// With a new key, every player would be warned that the community has changed.
static bool load_key(const char *folder, const char *database, Identity *identity, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/community-key.json", folder);
    if (!file_exists(path) && file_exists(database)) {
        log_warning("%s is missing, so the community has a new key, which players must accept",
                    path);
    }
    return (folder[0] != '\0' || FAIL(error, "there is no home: give --data-dir")) &&
           data_folder_prepare(folder, error) && identity_load(path, identity, error);
}

static bool start(Runner *runner, const CommunityConfig *config, Error *error) {
    char database[PATH_SIZE];
    snprintf(database, sizeof database, "%s/community.db", config->data_folder);
    Identity identity;
    if (!load_key(config->data_folder, database, &identity, error)) {
        return false;
    }
    runner->endpoint =
        endpoint_listen(config->bind, (uint16_t)config->port,
                        1U << SERVICE_COMMUNITY | 1U << SERVICE_RELAY, MAX_PEERS, &identity, error);
    if (runner->endpoint == NULL) {
        return false;
    }
    // Above the community's and the relay's own limits, which can say why they refuse.
    const int32_t peers = config->limits.connections_per_address +
                          config->limits.servers_per_address + RELAY_VISITORS_PER_HOST +
                          SPARE_PEERS_PER_ADDRESS;
    endpoint_set_quotas(runner->endpoint,
                        (PeerQuotas){peers, MAX_BACKLOG, MAX_BACKLOG_PER_ADDRESS});
    const PacketSink sink = endpoint_sink(runner->endpoint);
    runner->community = community_create(
        &(CommunitySetup){database, identity.key, config->limits, sink, drop_from_relay, runner},
        error);
    if (runner->community == NULL) {
        return false;
    }
    if (config->publish[0] != '\0') {
        runner->publisher = list_publisher_create(config->publish, error);
        if (runner->publisher == NULL) {
            return false;
        }
    }
    const Address address = endpoint_address(runner->endpoint);
    runner->relay = community_relay_create(
        &(CommunityRelaySetup){address.host, config->relay_ports, config->relay_rate, sink,
                               may_register, relay_access, runner});
    endpoint_on_control(runner->endpoint, community_relay_handle_control, runner->relay);
    log_info("listening on %s (UDP), with the key %s and the relay ports %d-%d",
             address_text(address).text, key_fingerprint(identity.key).text,
             config->relay_ports.first, config->relay_ports.last);
    return true;
}

static void stop(const Runner *runner) {
    if (runner->relay != NULL) {
        community_relay_destroy(runner->relay);
    }
    list_publisher_destroy(runner->publisher);
    if (runner->community != NULL) {
        community_destroy(runner->community);
    }
    if (runner->endpoint != NULL) {
        endpoint_destroy(runner->endpoint);
    }
}

// Returns false to stop.
static bool update(Runner *runner, Seconds now) {
    community_relay_update(runner->relay, now);
    if (runner->publisher != NULL) {
        list_publisher_update(runner->publisher, runner->community, now);
    }
    char line[STDIN_LINE_SIZE];
    for (int32_t i = 0; i < MAX_COMMANDS_AT_ONCE && stdin_reader_read_line(&runner->console, line);
         i++) {
        if (!community_command(runner->community, line)) {
            return false;
        }
    }
    return true;
}

// Returns whether a datagram waits.
static bool wait_for_datagram(const Endpoint *endpoint, Seconds deadline) {
    Socket sockets[MAX_ENDPOINT_SOCKETS];
    bool readable[MAX_ENDPOINT_SOCKETS];
    const int32_t count = endpoint_sockets(endpoint, sockets);
    wait_for_sockets(sockets, readable, count, deadline);
    return memchr(readable, true, (size_t)count) != NULL;
}

// Each poll looks at every peer, so datagrams are read in batches, unless the last left some over.
static void wait_for_next_poll(const Endpoint *endpoint, Seconds polled_at, Seconds deadline) {
    if (!wait_for_datagram(endpoint, polled_at)) {
        clock_sleep_until(polled_at + (endpoint_batch_interval(endpoint) > 0 ? BATCH_PERIOD : 0));
        wait_for_datagram(endpoint, deadline);
    }
}

static void serve(Runner *runner, Seconds end) {
    Seconds update_at = 0;
    for (Seconds now = clock_now(); now < end && !signals_want_stop(); now = clock_now()) {
        endpoint_poll(runner->endpoint, now, on_event, runner);
        community_flush(runner->community);
        if (now >= update_at) {
            update_at = now + UPDATE_PERIOD;
            if (!update(runner, now)) {
                return;
            }
        }
        endpoint_flush(runner->endpoint);
        wait_for_next_poll(runner->endpoint, now, MIN(end, update_at));
    }
}

bool community_run(const CommunityConfig *config, Seconds end, Error *error) {
    Runner runner = {0};
    const bool started = start(&runner, config, error);
    if (started) {
        serve(&runner, end);
    }
    stop(&runner);
    return started;
}
