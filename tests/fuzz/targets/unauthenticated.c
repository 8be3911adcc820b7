// All that is read before a connection has its keys: discovery, the handshake, and sealed packets.
#include "tests/fuzz/target.h"

#include "shared/net/discovery/discovery_format.h"
#include "shared/net/discovery/lan_scanner.h"
#include "shared/net/transport/handshake.h"

#include <string.h>

enum { REQUEST, REPLY, HELLO, ANSWER, PROOF, SEALED, TAG_COUNT = SEALED + CIPHER_CHANNEL_COUNT };

static const uint8_t TOKEN[DISCOVERY_TOKEN] = {1, 2, 3};
static const ServerInfo SERVER_INFO = {"Attic", "quarry", "dm",   3, 8,          1,
                                       true,    2,        {7, 9}, 1, {"weather"}};

static Identity identity;
static Handshake after_client_hello, after_server_hello;

// A reply's part is its body alone, so that it can be changed as JSON.
static bool take_datagram(int32_t tag, Bytes bytes) {
    DiscoveryDatagram datagram = discovery_request(TOKEN);
    discovery_write_reply(&datagram, 1, (Address){0, DEFAULT_PORT}, &SERVER_INFO);
    const size_t start = tag == REPLY ? DISCOVERY_HEADER : 0;
    const size_t end = MIN(start + bytes.size, sizeof datagram);
    memcpy((uint8_t *)&datagram + start, bytes.data, end - start);
    int32_t size = (int32_t)end;
    if (discovery_is_request(&datagram, size)) {
        size = discovery_write_reply(&datagram, 1, (Address){0, DEFAULT_PORT}, &SERVER_INFO);
    }
    FoundServer found;
    if (!discovery_read_reply(&datagram, size, TOKEN, (ENetAddress){0}, &found)) {
        return false;
    }
    cJSON_Delete(found_servers_json(&found, 1));
    return true;
}

static bool run(const Sample *sample) {
    const int32_t tag = sample->items[0].tag % TAG_COUNT;
    const Bytes bytes = sample->items[0].bytes;
    Packet in = {.size = (int32_t)MIN(bytes.size, MAX_PACKET)};
    memcpy(in.data, bytes.data, (size_t)in.size);
    Handshake handshake = tag == ANSWER ? after_client_hello : after_server_hello;
    Packet out;
    Error error;
    switch (tag) {
    case REQUEST:
    case REPLY:
        return take_datagram(tag, bytes);
    case HELLO:
        return handshake_server_hello(&handshake, 1U << SERVICE_GAME, &identity, &in, &out, &error);
    case ANSWER:
        return handshake_client_proof(&handshake, &identity, &in, &out, &error);
    case PROOF:
        return handshake_verify_client(&handshake, &in, &error);
    default:
        return cipher_open(&handshake.cipher, (CipherChannel)(tag - SEALED), bytes.data,
                           (int32_t)bytes.size, &out);
    }
}

static void prepare(Samples *seeds) {
    DiscoveryDatagram datagram = discovery_request(TOKEN);
    sample_add(samples_add(seeds), REQUEST, &datagram, sizeof datagram);
    discovery_write_reply(&datagram, 1, (Address){0x0100007F, DEFAULT_PORT}, &SERVER_INFO);
    sample_add_text(samples_add(seeds), REPLY, datagram.body);

    identity = identity_create();
    Packet packets[3];
    Error error;
    handshake_client_hello(&after_client_hello, SERVICE_GAME, &packets[0]);
    Handshake client = after_client_hello;
    const bool completed =
        handshake_server_hello(&after_server_hello, 1U << SERVICE_GAME, &identity, &packets[0],
                               &packets[1], &error) &&
        handshake_client_proof(&client, &identity, &packets[1], &packets[2], &error);
    assert(completed);
    for (int32_t i = 0; i < COUNT_OF(packets); i++) {
        sample_add(samples_add(seeds), HELLO + i, packets[i].data, (size_t)packets[i].size);
    }
    for (Delivery delivery = 0; delivery <= DELIVERY_RELIABLE; delivery++) {
        uint8_t sealed[MAX_SEALED];
        const int32_t size = cipher_seal(&client.cipher, &(Packet){delivery, .size = 9}, sealed);
        sample_add(samples_add(seeds), SEALED + (int32_t)cipher_channel_of(delivery), sealed,
                   (size_t)size);
    }
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 3000};
