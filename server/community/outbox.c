#include "server/community/outbox.h"

#include <string.h>

void outbox_add(Outbox *outbox, PeerId peer, const Packet *packet) {
    byte_writer_varint(outbox, peer);
    byte_writer_varint(outbox, packet->delivery);
    byte_writer_varint(outbox, (uint64_t)packet->size);
    byte_writer_bytes(outbox, packet->data, (size_t)packet->size);
}

void outbox_flush(Outbox *outbox, PacketSink sink) {
    ByteReader reader = {outbox->items, .end = outbox->items + outbox->count};
    while (byte_reader_has_more(&reader)) {
        const PeerId peer = (PeerId)byte_reader_varint(&reader, UINT32_MAX);
        Packet packet;
        packet.delivery = (Delivery)byte_reader_count(&reader, DELIVERY_BULK);
        const ByteReader data = byte_reader_slice(&reader);
        packet.size = (int32_t)(data.end - data.at);
        memcpy(packet.data, data.at, (size_t)packet.size);
        sink.send(sink.context, peer, &packet);
    }
    free(outbox->items);
    *outbox = (Outbox){0};
}
