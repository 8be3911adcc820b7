#include "server/relay/relay_peers.h"

#include "server/relay/relay_limits.h"
#include "shared/base/text.h"

enum { MAX_MESSAGES = 2 }; // on one connection: a server sends one, and a player two

static const Seconds VISIT_TIMEOUT = 15;

RelayPeer *relay_peers_find(const RelayPeers *peers, PeerId id) {
    for (int32_t i = 0; i < peers->list.count; i++) {
        if (peers->list.items[i].id == id && !peers->list.items[i].has_ended) {
            return &peers->list.items[i];
        }
    }
    return NULL;
}

RelayPeer *relay_peers_find_server(const RelayPeers *peers, PublicKey key) {
    for (int32_t i = 0; i < peers->list.count; i++) {
        RelayPeer *peer = &peers->list.items[i];
        if (peer->is_server && !peer->has_ended && keys_equal(peer->info.key, key)) {
            return peer;
        }
    }
    return NULL;
}

void relay_peers_send(const RelayPeers *peers, const RelayPeer *peer, const RelayMessage *message) {
    relay_message_send(peers->sink, peer->id, message);
}

static void end(const RelayPeers *peers, RelayPeer *peer, const char *reason, bool is_final) {
    RelayMessage message = {RELAY_REFUSED, .is_final = is_final};
    text_copy(message.reason, sizeof message.reason, reason);
    relay_peers_send(peers, peer, &message);
    peer->has_ended = true;
}

void relay_peers_refuse(const RelayPeers *peers, RelayPeer *peer, const char *reason) {
    end(peers, peer, reason, false);
}

void relay_peers_register(RelayPeers *peers, RelayPeer *peer) {
    RelayPeer *earlier = relay_peers_find_server(peers, peer->info.key);
    if (earlier != NULL) {
        end(peers, earlier,
            "another server with the same key has taken its place: give each its own --data-dir",
            true);
    }
    peer->is_server = true;
}

static void add(RelayPeers *peers, const TransportEvent *event) {
    int32_t visitors = 0;
    for (int32_t i = 0; i < peers->list.count; i++) {
        const RelayPeer *other = &peers->list.items[i];
        visitors += !other->is_server && other->info.address.host == event->peer_info->address.host;
    }
    RelayPeer *peer = LIST_ADD(peers->list);
    *peer = (RelayPeer){event->peer, *event->peer_info, .since = event->at};
    if (visitors >= RELAY_VISITORS_PER_HOST) {
        relay_peers_refuse(peers, peer, "too many connect from your address at once: try again");
    }
}

RelayPeer *relay_peers_handle_event(RelayPeers *peers, const TransportEvent *event,
                                    RelayMessage *message) {
    if (event->kind == TRANSPORT_CONNECTED) {
        add(peers, event);
        return NULL;
    }
    RelayPeer *peer = relay_peers_find(peers, event->peer);
    if (peer == NULL) {
        return NULL;
    }
    if (event->kind != TRANSPORT_PACKET) {
        peer->has_ended = true;
    } else if (peer->is_server || ++peer->messages > MAX_MESSAGES ||
               !relay_message_decode(event->packet, message) || message->kind >= RELAY_REGISTERED) {
        relay_peers_refuse(peers, peer, "it sent a malformed message, or too many");
    }
    return peer->has_ended ? NULL : peer;
}

void relay_peers_update(RelayPeers *peers, Seconds now,
                        void (*on_end)(void *context, RelayPeer *peer), void *context) {
    for (int32_t i = peers->list.count - 1; i >= 0; i--) {
        RelayPeer *peer = &peers->list.items[i];
        if (!peer->has_ended && !peer->is_server && now - peer->since > VISIT_TIMEOUT) {
            relay_peers_refuse(peers, peer, "it took too long: try again");
        }
        if (peer->has_ended) {
            on_end(context, peer);
            *peer = peers->list.items[--peers->list.count];
        }
    }
}
