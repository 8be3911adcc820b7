#include "shared/net/transport/relay_message.h"

#include "shared/net/transport/bit_stream_members.h"

static void code_address(BitStream *stream, Address *address) {
    bit_stream_data(stream, (uint8_t *)&address->host, sizeof address->host);
    address->port = (uint16_t)bit_stream_bits(stream, address->port, 16);
}

static void code(BitStream *stream, RelayMessage *message) {
    const uint32_t kind = bit_stream_bits(stream, message->kind, 8);
    if (!bit_stream_require(stream, kind < RELAY_MESSAGE_KIND_COUNT)) {
        return;
    }
    message->kind = (RelayMessageKind)kind;
    switch (message->kind) {
    case RELAY_REGISTER:
        CODE_BYTES(message->proof);
        CODE_BOOL(message->is_community);
        break;
    case RELAY_FIND:
        CODE_BYTES(message->server);
        CODE_BOOL(message->is_relayed);
        break;
    case RELAY_REGISTERED:
        CODE_BYTES(message->proof);
        CODE_BYTES(message->token);
        break;
    case RELAY_LEASE:
        code_address(stream, &message->address);
        CODE_BYTES(message->keys.to_server);
        CODE_BYTES(message->keys.to_relay);
        break;
    case RELAY_PUNCH:
        code_address(stream, &message->address);
        break;
    case RELAY_ROUTE:
        code_address(stream, &message->address);
        CODE_BYTES(message->token);
        CODE_BOOL(message->is_relayed);
        break;
    case RELAY_REFUSED:
        CODE_TEXT(message->reason);
        CODE_BOOL(message->is_final);
        break;
    default:
        break;
    }
}

void relay_message_encode(const RelayMessage *message, Packet *packet) {
    RelayMessage copy = *message;
    BitStream stream = bit_stream_writer(packet->data, MAX_PACKET);
    code(&stream, &copy);
    assert(!stream.failed);
    packet->size = bit_stream_bytes_used(&stream);
    packet->delivery = message->kind == RELAY_REFUSED ? DELIVERY_THEN_CLOSE : DELIVERY_RELIABLE;
}

bool relay_message_decode(const Packet *packet, RelayMessage *message) {
    *message = (RelayMessage){0};
    BitStream stream = bit_stream_reader(packet->data, packet->size);
    code(&stream, message);
    return !stream.failed && bit_stream_bytes_used(&stream) == packet->size;
}

void relay_message_send(PacketSink sink, PeerId peer, const RelayMessage *message) {
    Packet packet;
    relay_message_encode(message, &packet);
    sink.send(sink.context, peer, &packet);
}

ChannelBinding relay_proof_binding(ChannelBinding binding) {
    binding.hash[0] ^= 1;
    return binding;
}
