// Emulates latency, jitter and packet loss.
#pragma once

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/base/options.h"

// Each packet, either way, is lost with chance `loss`, or delayed by half the round trip, plus or
// minus up to the jitter.
typedef struct {
    Seconds round_trip, jitter;
    double loss;
} LinkQuality;

// Reads "RTT_MS,JITTER_MS,LOSS_PERCENT" into a LinkQuality.
OptionReader option_link;

// False if the packet is lost.
bool link_quality_roll(LinkQuality quality, Random *random, Seconds *delay);

typedef struct {
    Seconds due;
    int32_t route; // for the caller's own use
    int32_t size;
    uint8_t *data;
} DelayedPacket;

// Packets in flight. A zeroed one is empty.
typedef struct {
    LIST(DelayedPacket) packets; // latest first
} DelayLine;

void delay_line_add(DelayLine *line, Seconds due, int32_t route, const uint8_t *data, int32_t size);

// Infinite if it is empty.
Seconds delay_line_next(const DelayLine *line);

// Takes the first that is due by `now`. Release its data with free().
bool delay_line_take(DelayLine *line, Seconds now, DelayedPacket *packet);

void delay_line_release(DelayLine *line);
