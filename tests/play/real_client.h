// A game's session on a real connection, without a window.
#pragma once

#include "shared/net/protocol/message_link.h"
#include "tests/support/transcript.h"

// Its address must not change while it runs.
typedef struct {
    MessageLink *link;
    TestClient client; // only its session and model
    Transcript chat;
    void (*before_frame)(void *context); // may be NULL
    void *context;
} RealClient;

// Takes over the link, which was opened with that identity. It keeps `before_frame`.
void real_client_start(RealClient *client, MessageLink *link, const Identity *identity,
                       const char *name, const char *password);
void real_client_stop(RealClient *client);

// Runs until it plays, and returns "", or until it is refused, and returns the reason.
const char *real_client_await_join(RealClient *client);

// Takes a few milliseconds. Fails the test past the deadline.
void real_client_frame(RealClient *client, Seconds deadline);

// Says that, and runs until it has come back and 20 more snapshots have arrived.
void real_client_chat(RealClient *client, const char *text);

// Messages are packed in bits, so this looks for the text at every bit of a capture.
bool capture_shows(const uint8_t *capture, int32_t size, const char *text);
