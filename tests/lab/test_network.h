// A real server and real client sessions in one thread, joined by emulated links, in simulated
// time.
#pragma once

#include "client/model/net/session.h"
#include "server/server.h"
#include "tests/lab/link_emulator.h"

typedef struct TestNetwork TestNetwork;
typedef struct TestClient TestClient;

struct TestClient {
    TestNetwork *network;
    Session *session; // NULL once it has left
    const Model *model;
    Identity identity;
    // All of these may be changed at any time.
    LinkQuality quality;
    double frames_per_second;
    double clock_rate;                        // relative to the server's clock
    void (*before_frame)(TestClient *client); // may be NULL
    void (*after_frame)(TestClient *client);  // likewise
    void (*on_message)(TestClient *client,
                       const Message *message); // for each message that it receives; likewise
    void *context;

    int64_t bytes_down, bytes_up; // of messages
    int32_t largest_packet;

    PeerId peer;
    Seconds next_frame, ordered_up, ordered_down;
    DelayLine downward;
};

struct TestNetwork {
    Server *server;
    PublicKey server_key;
    const char *map_cache; // for clients added from now on; may be NULL
    Seconds now, next_tick;
    Random random;
    LIST(TestClient *) clients;
    DelayLine upward;
    void (*before_tick)(TestNetwork *network); // may be NULL
    void (*after_tick)(TestNetwork *network);  // likewise
    void (*on_message)(
        TestNetwork *network,
        const Message *message); // for each message that the server receives; likewise
    void *context;
};

// Takes ownership of the maps. The sink of `services` is filled in.
TestNetwork *test_network_create(const ServerConfig *config, const Rotation *maps,
                                 ServerServices services);
void test_network_destroy(TestNetwork *network);

// Starts to join, at 60 frames a second. The client lasts as long as the network.
TestClient *test_network_add_client(TestNetwork *network, const char *name, const char *password,
                                    LinkQuality quality);
// The same, from an address (0 for none in particular). The sink of `setup` is filled in.
TestClient *test_network_add_client_with(TestNetwork *network, SessionSetup setup, uint32_t host,
                                         LinkQuality quality);
void test_client_leave(TestClient *client);

// Puts a message on the client's link as if its session had sent it.
void test_client_send(TestClient *client, const Message *message);

void test_network_run(TestNetwork *network, Seconds duration);

// The server's real state.
State *test_network_state(TestNetwork *network);

// The first seat's player.
PlayerId test_client_player(const TestClient *client);
InputLatch *test_client_controls(const TestClient *client);
