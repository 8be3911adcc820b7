// Packets that wait to be sent, stored compactly.
#pragma once

#include "shared/base/byte_stream.h"
#include "shared/net/transport/packet.h"

// A zeroed one is empty. Release it with free(outbox.items).
typedef ByteWriter Outbox;

void outbox_add(Outbox *outbox, PeerId peer, const Packet *packet);

// Sends them in order, and leaves it empty.
void outbox_flush(Outbox *outbox, PacketSink sink);
