// A client's connection that dials again when it ends, with back-off. It has a network thread, and
// hands undecoded events to the thread that polls it.
#pragma once

#include "shared/net/transport/net_thread.h"

typedef struct ReconnectingLink ReconnectingLink;

// It dials in the first poll. The pause between attempts doubles, up to `longest_pause`.
ReconnectingLink *reconnecting_link_create(const Dial *dial, Seconds longest_pause);
void reconnecting_link_destroy(ReconnectingLink *link); // takes NULL

// Never waits. Every attempt ends with TRANSPORT_CLOSED or TRANSPORT_LOST, but one for which the
// handler returns DECODED_FINAL: that closes it, as DECODED_MALFORMED does.
void reconnecting_link_poll(ReconnectingLink *link, Seconds now, TransportHandler *handle,
                            void *context);

// Skips the rest of a pause.
void reconnecting_link_retry_now(ReconnectingLink *link);

// Packets leave at once, whatever their peer id. Without a connection they are dropped.
PacketSink reconnecting_link_sink(ReconnectingLink *link);
