// A real server and real client sessions in one thread, joined by imitated links, in simulated
// time.
#pragma once

#include "lab/bad_link.h"
#include "server/server.h"
#include "session/session.h"

typedef struct Party Party;
typedef struct Guest Guest;

struct Guest {
    Party *party;
    Session *session; // NULL once it has left
    const Model *model;
    Identity identity;
    // All of these may be changed at any time.
    LinkQuality quality;
    double frames_per_second;
    double clock_rate;                                      // of its clock to the server's
    void (*before_frame)(Guest *guest);                     // may be NULL
    void (*after_frame)(Guest *guest);                      // likewise
    void (*overhear)(Guest *guest, const Message *message); // all that reaches it; likewise
    void *context;

    int64_t bytes_down, bytes_up; // of messages
    int32_t largest_packet;

    PeerId peer;
    Seconds next_frame, ordered_up, ordered_down;
    DelayLine downward;
};

struct Party {
    Server *server;
    PublicKey server_key;
    const char *map_cache; // for guests invited from now on; may be NULL
    Seconds now, next_tick;
    Random random;
    LIST(Guest *) guests;
    DelayLine upward;
    void (*after_tick)(Party *party);                       // may be NULL
    void (*overhear)(Party *party, const Message *message); // all that reaches the server; likewise
    void *context;
};

// Takes over the maps. The outlet of `services` is filled in.
Party *party_create(const ServerConfig *config, const Rotation *maps, ServerServices services);
void party_destroy(Party *party);

// Starts to join, at 60 frames a second. The guest lasts as long as the party.
Guest *party_invite(Party *party, const char *name, const char *password, LinkQuality quality);
// The same, from an address (0 for none in particular). The outlet of `setup` is filled in.
Guest *party_invite_as(Party *party, SessionSetup setup, uint32_t host, LinkQuality quality);
void party_leave(Guest *guest);

// Puts a message on the guest's link as if its session had sent it.
void party_forge(Guest *guest, const Message *message);

void party_run(Party *party, Seconds duration);

// The server's real state.
State *party_state(Party *party);

// The first seat's player.
PlayerId guest_player(const Guest *guest);
Controls *guest_controls(const Guest *guest);
