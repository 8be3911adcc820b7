// Everything that a client and a server say to each other once they have shaken hands.
// docs/protocol.md tells the story; message.c has the bits.
#pragma once

#include "net/ledger.h"
#include "sim/event.h"

enum {
    DEFAULT_PORT = 8313,
    MAX_PACKET = 1160, // which leaves ENet and a cipher their share of a 1,200-byte datagram
    NAME_SIZE = 49,
    TITLE_SIZE = 97,
    CHAT_SIZE = 385,
    REASON_SIZE = 256,
    SKIN_SIZE = 24,
    LOOK_PARTS = 7,
    MAX_SENT_INPUTS = 64,
    MAX_SNAPSHOT_PARTS = 16,
    SNAPSHOT_BODY = MAX_PACKET - 20,
    TICK_WINDOW = 1024, // ticks mostly travel modulo this
    EVENT_CYCLE = 1024,
    EARLY_LIMIT_MS = 30000,
    STATS_ROWS = 64,
    STATS_LIMIT = 999999,
};

typedef struct {
    char skin[SKIN_SIZE];
    char parts[LOOK_PARTS][SKIN_SIZE]; // another skin to take a part from, or empty
    uint32_t colours[LOOK_PARTS];      // 0xRRGGBBAA; 0 for the skin's own
} Look;

typedef struct {
    char name[NAME_SIZE];
    Look look;
} Profile;

typedef enum { CHANNEL_ALL, CHANNEL_TEAM, CHANNEL_SERVER } ChatChannel;

// --- From a client

typedef struct {
    char password[TITLE_SIZE];
    Profile profile; // for the first seat
} JoinMessage;

// The map of that Welcome is loaded.
typedef struct {
    Tick first_tick;
} ReadyMessage;

// Adds, changes or removes one local player.
typedef struct {
    int32_t seat;
    bool taken;
    Profile profile;
} SeatMessage;

typedef enum { GAZE_OWN, GAZE_AT_PLACE, GAZE_AT_PLAYER } GazeKind;

// Where a player who is out of the fight wants to look.
typedef struct {
    GazeKind kind;
    Vec place;
    PlayerId player;
} Gaze;

// Sent every tick. Ticks here and in snapshots go as their low bits: see tick_near.
typedef struct {
    Tick tick;          // the last two inputs lead to it
    int32_t acked_ago;  // ticks from the newest whole snapshot to `tick`; negative for none
    int32_t next_event; // the first number that has not arrived
    int32_t step_count;
    bool taken[MAX_SEATS];
    Gaze gazes[MAX_SEATS];
    Input inputs[MAX_SENT_INPUTS]; // `step_count` for each seat that is taken, oldest first
} InputsMessage;

// Chat, or a command if it starts with a slash.
typedef struct {
    int32_t seat;
    ChatChannel channel;
    char text[CHAT_SIZE];
} SayMessage;

// --- From a server

// Follows a Join, and comes again whenever the map changes.
typedef struct {
    char server_name[TITLE_SIZE];
    char map_name[MAP_NAME_SIZE];
    uint64_t map_hash;
    Tick first_tick; // earlier snapshots belong to another map
    Tunings tunings;
} WelcomeMessage;

typedef struct {
    PlayerId player;
    bool present;
    Profile profile;
} ProfileMessage;

// How long before it was needed a tick's input arrived.
typedef struct {
    bool present;
    int32_t ticks_ahead; // of the snapshot
    int32_t early_ms;
} ClockReport;

// One datagram of a snapshot. Its body needs the baseline, so snapshot_reader.h decodes that.
typedef struct {
    Tick tick;
    int32_t baseline_ago; // in ticks; 0 for none, and then `tick` is whole
    int32_t part, part_count;
    int32_t inputs_ahead; // the newest tick whose input has arrived, less `tick`
    ClockReport clock;
    int32_t body_bits;
    uint8_t body[SNAPSHOT_BODY];
} SnapshotMessage;

typedef struct {
    PlayerId from; // NOBODY for the server
    ChatChannel channel;
    char text[CHAT_SIZE];
} ChatMessage;

// Who is most worth watching, for a seat that is free to look.
typedef struct {
    int32_t seat;
    PlayerId player; // may be NOBODY
} SpotlightMessage;

typedef struct {
    PlayerId player;
    int32_t ping_ms, kills, deaths;
} StatsRow;

typedef struct {
    int32_t count;
    StatsRow rows[STATS_ROWS];
} StatsMessage;

// --- Either way

// The last message of a connection. An endpoint makes one up if the other side sent none.
typedef struct {
    char reason[REASON_SIZE];
} GoodbyeMessage;

// The first message of a connection. It comes from the endpoint, never from the wire.
typedef struct {
    char address[24];
} ConnectedMessage;

typedef enum {
    MESSAGE_SNAPSHOT,
    MESSAGE_INPUTS,
    MESSAGE_JOIN,
    MESSAGE_WELCOME,
    MESSAGE_READY,
    MESSAGE_SEAT,
    MESSAGE_PROFILE,
    MESSAGE_SAY,
    MESSAGE_CHAT,
    MESSAGE_SPOTLIGHT,
    MESSAGE_ASK_STATS,
    MESSAGE_STATS,
    MESSAGE_GOODBYE,
    MESSAGE_CONNECTED,
} MessageKind;

typedef struct {
    MessageKind kind;
    union {
        SnapshotMessage snapshot;
        InputsMessage inputs;
        JoinMessage join;
        WelcomeMessage welcome;
        ReadyMessage ready;
        SeatMessage seat;
        ProfileMessage profile;
        SayMessage say;
        ChatMessage chat;
        SpotlightMessage spotlight;
        StatsMessage stats;
        GoodbyeMessage goodbye;
        ConnectedMessage connected;
    };
} Message;

typedef enum {
    DELIVERY_LOOSE,   // may be lost or overtaken
    DELIVERY_ORDERED, // arrives, in order
    DELIVERY_LAST,    // likewise, and then the connection closes
} Delivery;

typedef struct {
    Delivery delivery;
    int32_t size;
    uint8_t data[MAX_PACKET];
} Packet;

void message_encode(const Message *message, Packet *packet);

// False if the bytes are not a message. Every member is then in range and every text is clean.
bool message_decode(const uint8_t *data, int32_t size, Message *message);

// The tick nearest to `near` that agrees with one that came off the wire.
Tick tick_near(Tick sent, Tick near);

// Names one connection, and no later one.
typedef uint32_t PeerId;

typedef struct {
    PeerId peer;
    Seconds at;
    Seconds round_trip; // the latest estimate
    Message message;
} Arrival;

// Where session code puts messages, knowing nothing of sockets or threads.
typedef struct {
    void (*send)(void *context, PeerId peer, const Packet *packet);
    void *context;
} Outlet;

void outlet_send(Outlet outlet, PeerId peer, const Message *message);

// Says why, and closes the connection. Nothing more arrives from it.
void outlet_close(Outlet outlet, PeerId peer, const char *reason);
