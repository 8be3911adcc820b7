// The messages between a client and a server, after the handshake. docs/protocol.md gives their
// order, and message.c their encoding.
#pragma once

#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/net/protocol/ending_messages.h"
#include "shared/net/protocol/game_command.h"
#include "shared/net/protocol/host_messages.h"
#include "shared/net/protocol/lap_types.h"
#include "shared/net/protocol/map_package.h"
#include "shared/net/protocol/mod_types.h"
#include "shared/net/protocol/seat.h"
#include "shared/net/protocol/stage_list.h"
#include "shared/net/protocol/tick.h"
#include "shared/net/protocol/vote_choice.h"
#include "shared/net/transport/password.h"
#include "shared/net/transport/transport_event.h"
#include "shared/sim/event.h"
#include "shared/sim/player_tunings.h"
#include "shared/sim/tuning.h"

enum {
    SKIN_CHOICE_PARTS = 7,
    MAX_SENT_INPUTS = 64,
    MAX_SNAPSHOT_PARTS = 16,
    SNAPSHOT_BODY = MAX_PACKET - 20,
    EVENT_CYCLE = 1024,
    EARLY_LIMIT_MS = 30000,
    TRANSFER_CHUNK_SIZE = 1024,
    MAX_MAP_DOWNLOAD = 512 << 20,
    MAX_RUN_TRANSFER = 32 << 20,
    PAGE_CELLS = 6,
    CELL_SIZE = 65,
    STATS_ROWS = 64,
    STATS_LIMIT = 999999,
    MAX_SENT_PLAYER_TUNINGS = 80,
};

typedef struct {
    char skin[SKIN_SIZE];
    char parts[SKIN_CHOICE_PARTS][SKIN_SIZE]; // another skin to take a part from, or empty
    uint32_t colours[SKIN_CHOICE_PARTS];      // 0xRRGGBBAA; 0 for the skin's own
    uint32_t fallback_body, fallback_feet;    // likewise, for a player who lacks `skin`
} SkinChoice;

typedef struct {
    char name[NAME_SIZE];
    SkinChoice skin_choice;
} Profile;

typedef enum {
    CHANNEL_ALL,
    CHANNEL_TEAM,
    CHANNEL_CONSOLE, // an administrator's command, and its answers
    CHANNEL_SERVER,
    CHANNEL_WHISPER, // only within a client: see WhisperMessage
} ChatChannel;

typedef enum {
    ROLE_PLAYER,
    ROLE_MODERATOR,
    ROLE_ADMIN
} Role; // stored in the database: keep the order

// Lets a connection resume an earlier one that had the same key. All zero for none.
typedef struct {
    uint8_t bytes[16];
} ResumeToken;

// --- From a client

typedef struct {
    Profile profile; // for the first seat
    ResumeToken resume;
    bool has_proof;
    PasswordProof proof;
} JoinMessage;

// The client has loaded the map of the Welcome with this `first_tick`.
typedef struct {
    Tick first_tick;
} ReadyMessage;

// What a Welcome lets a client download: its map, or from 0 up the mod in that slot.
enum { DOWNLOAD_MAP = -1 };

// Requests a package of that Welcome. Sent again during the download, to acknowledge progress.
typedef struct {
    Tick first_tick;
    int32_t received;
    int32_t package; // DOWNLOAD_MAP or a slot
} DownloadRequestMessage;

// Adds, changes or removes one local player.
typedef struct {
    int32_t seat;
    bool taken;
    Profile profile;
    bool is_unplugged; // the player has no device, and spectates until they have one again
    bool is_dummy;     // of the first seat's player, with whom it practises
} SeatMessage;

typedef enum { SPECTATE_OWN_TEE, SPECTATE_POSITION, SPECTATE_PLAYER } SpectateKind;

// What a player who has no tee in play wants to watch.
typedef struct {
    SpectateKind kind;
    Vec position;
    PlayerId player;
} SpectateTarget;

// Sent every tick. Ticks here and in snapshots are sent as their low bits: see tick_near.
typedef struct {
    Tick tick;          // the tick that the last two inputs produce
    int32_t acked_ago;  // ticks from the newest complete snapshot to `tick`; negative for none
    int32_t next_event; // the number of the first event not yet received
    int32_t step_count;
    bool taken[MAX_SEATS];
    SpectateTarget spectate_targets[MAX_SEATS];
    Input inputs[MAX_SENT_INPUTS]; // `step_count` for each seat that is taken, oldest first
} InputsMessage;

// What a player has typed: chat, or a chat command if it starts with a slash.
typedef struct {
    int32_t seat;
    ChatChannel channel;
    char text[CHAT_SIZE];
} SayMessage;

// Asks for the fastest run of a team of that size, if there is one.
typedef struct {
    int32_t runners;
} AskRecordMessage;

// --- From a server

// Follows a Join, and comes again whenever the map changes.
typedef struct {
    char server_name[TITLE_SIZE];
    char map_name[MAP_NAME_SIZE];
    Digest map_digest;
    int32_t map_size; // of its download
    Tick first_tick;  // earlier snapshots belong to another map
    Tunings tunings;
    ResumeToken resume;
    int32_t mod_count;
} WelcomeMessage;

// In place of a Welcome while the server is full, and again whenever the queue moves.
typedef struct {
    int32_t place; // from 1
} QueueMessage;

// The next piece of the requested package of that Welcome.
typedef struct {
    Tick first_tick;
    int32_t size;
    uint8_t data[TRANSFER_CHUNK_SIZE];
} DownloadChunkMessage;

// Changes, in order. A Welcome clears them all.
typedef struct {
    int32_t count;
    PlayerTuning changes[MAX_SENT_PLAYER_TUNINGS];
} PlayerTuningsMessage;

typedef struct {
    PlayerId player;
    bool present;
    Profile profile;
    PublicKey key; // zero for a bot
    Role role;
    bool is_registered; // the name is that of the key's account, on the server's community
} ProfileMessage;

// How early a tick's input arrived, for the client's clock synchronisation.
typedef struct {
    bool present;
    int32_t ticks_ahead; // relative to the snapshot's tick
    int32_t early_ms;
} ClockReport;

// One datagram of a snapshot. Its body needs the baseline, so snapshot_reader.h decodes that.
typedef struct {
    Tick tick;
    int32_t baseline_ago; // in ticks; 0 for none, and then `tick` is sent in full
    int32_t part, part_count;
    int32_t inputs_ahead; // the newest tick whose input has arrived, minus `tick`
    ClockReport clock;
    int32_t body_bits;
    uint8_t body[SNAPSHOT_BODY];
} SnapshotMessage;

typedef struct {
    PlayerId from; // NOBODY for the server
    ChatChannel channel;
    char text[CHAT_SIZE];
    PlayerId to; // of a whisper
} ChatMessage;

typedef enum { VOTE_EVERYONE, VOTE_STAGE, VOTE_TEAM } VoteScope;

// The state of a vote, sent to its voters whenever it changes. They answer with a GameCommand.
typedef struct {
    bool open;
    VoteScope scope;
    char question[CHAT_SIZE];
    int32_t yes, no, voters;
    int32_t seconds_left;
    bool answered; // by this client
} VoteMessage;

typedef enum {
    PAGE_BEGIN,   // `text` is the title and `command` opens the page; clears earlier items
    PAGE_HEADING, // `text`
    PAGE_TEXT,    // `text`, a paragraph
    PAGE_COLUMNS, // `cells`, a table's column headers
    PAGE_ROW,     // `cells`; with a `command`, it is a button too
    PAGE_BUTTON,  // `text` is its label; a click sends `command`
    PAGE_END,     // the page is complete, and should be shown
} PageItemKind;

// One piece of a page that the server lays out. All of it is plain text.
typedef struct {
    PageItemKind kind;
    char text[CHAT_SIZE];
    bool has_command;
    GameCommand command;
    int32_t cell_count;
    char cells[PAGE_CELLS][CELL_SIZE];
    int32_t button; // on a mod's page, in place of `command`; never on the wire
} PageItem;

// The player that the automatic camera should follow, for a spectating seat.
typedef struct {
    int32_t seat;
    PlayerId player; // may be NOBODY
} AutoCameraMessage;

typedef struct {
    PlayerId player;
    int32_t ping_ms, kills, deaths;
} StatsRow;

typedef struct {
    int32_t count;
    StatsRow rows[STATS_ROWS];
} StatsMessage;

typedef enum {
    LAP_UPDATE_START,
    LAP_UPDATE_SPLIT, // at a waypoint or the finish
    LAP_UPDATE_ABANDONED,
    LAP_UPDATE_VERIFIED, // the server has replayed the run, and confirmed its time
    LAP_UPDATE_REJECTED,
    LAP_UPDATE_RECORD, // to everyone, without a seat: this run is the fastest for its team size
} LapUpdate;

// The progress of a race attempt, sent to its runner.
typedef struct {
    LapUpdate update;
    int32_t seat;
    RunId id;
    int32_t runners;
    uint32_t step; // in which it happened, as in Event
    Split split;   // of LAP_UPDATE_SPLIT
} LapMessage;

typedef enum {
    RUN_TRANSFER_ATTEMPT, // one of the client's own, once it has ended
    RUN_TRANSFER_RECORD,  // in answer to MESSAGE_ASK_RECORD
    RUN_TRANSFER_GHOST,   // in answer to /ghost
} RunTransferKind;

// The next chunk of a run, as run_compress makes it. Transfers are never interleaved.
typedef struct {
    RunTransferKind kind;
    int32_t left; // bytes that follow these
    int32_t size;
    uint8_t data[TRANSFER_CHUNK_SIZE];
} RunTransferMessage;

// --- Either way

// Text that only the two players' keys can read. The server checks `from`, and passes it on.
typedef struct {
    PlayerId from, to;
    int32_t size;
    uint8_t sealed[CHAT_SIZE + SEAL_OVERHEAD];
} WhisperMessage;

// Why a connection ended. It decides what the client does next.
typedef enum {
    DISCONNECT_REFUSED,     // or left, kicked or shut down
    DISCONNECT_LOST,        // reconnecting with the resume token may work
    DISCONNECT_PASSWORD,    // missing or wrong
    DISCONNECT_UNKNOWN_KEY, // the player must be asked about the server's key; never on the wire
} DisconnectReason;

// The last message of a connection. It is generated locally if the other side sent none.
typedef struct {
    DisconnectReason cause;
    char reason[REASON_SIZE];
} GoodbyeMessage;

// The first message of a connection. It is generated locally, never read from the wire.
typedef PeerInfo ConnectedMessage;

typedef enum {
    MESSAGE_SNAPSHOT,
    MESSAGE_INPUTS,
    MESSAGE_JOIN,
    MESSAGE_WELCOME,
    MESSAGE_DOWNLOAD_REQUEST,
    MESSAGE_DOWNLOAD_CHUNK,
    MESSAGE_READY,
    MESSAGE_SEAT,
    MESSAGE_PROFILE,
    MESSAGE_SAY,
    MESSAGE_COMMAND,
    MESSAGE_CHAT,
    MESSAGE_AUTO_CAMERA,
    MESSAGE_ASK_STATS,
    MESSAGE_STATS,
    MESSAGE_QUEUE,
    MESSAGE_TUNINGS,
    MESSAGE_STAGES,
    MESSAGE_WHISPER,
    MESSAGE_VOTE,
    MESSAGE_VOTE_CHOICE,
    MESSAGE_PAGE,
    MESSAGE_LAP,
    MESSAGE_ASK_RECORD,
    MESSAGE_MENU,
    MESSAGE_RUN_TRANSFER,
    MESSAGE_MOD_OFFER,
    MESSAGE_MOD_DATA,
    MESSAGE_PLAYER_TUNINGS,
    MESSAGE_HOST_ACTION,
    MESSAGE_HOST_ANSWER,
    MESSAGE_HOST_SETTINGS,
    MESSAGE_ASK_HOST_LISTS,
    MESSAGE_HOST_LIST,
    MESSAGE_HOST_LOG,
    MESSAGE_TOURNAMENT,
    MESSAGE_PODIUM,
    MESSAGE_REPLAY_CHUNK,
    MESSAGE_NEXT_MATCH,
    MESSAGE_STANDINGS,
    MESSAGE_GOODBYE,
    MESSAGE_CONNECTED, // never on the wire, so it stays last
} MessageKind;

typedef struct {
    MessageKind kind;
    union {
        SnapshotMessage snapshot;
        InputsMessage inputs;
        JoinMessage join;
        WelcomeMessage welcome;
        DownloadRequestMessage download_request;
        DownloadChunkMessage download_chunk;
        ReadyMessage ready;
        SeatMessage seat;
        ProfileMessage profile;
        SayMessage say;
        CommandMessage command;
        ChatMessage chat;
        AutoCameraMessage auto_camera;
        StatsMessage stats;
        QueueMessage queue;
        Tunings tunings; // when they change during a match
        StageList stages;
        WhisperMessage whisper;
        VoteMessage vote;
        VoteChoiceMessage vote_choice;
        PageItem page;
        LapMessage lap;
        AskRecordMessage ask_record;
        bool menu_is_open;
        RunTransferMessage run_transfer;
        ModOffer mod_offer;
        ModData mod_data;
        PlayerTuningsMessage player_tunings;
        HostAction host_action;
        HostAnswer host_answer;
        HostSettings host_settings;
        HostListMessage host_list;
        LogLine host_log;
        TournamentMessage tournament;
        PodiumMessage podium;
        ReplayChunkMessage replay_chunk;
        NextMatchMessage next_match;
        StandingsMessage standings;
        GoodbyeMessage goodbye;
        ConnectedMessage connected;
    };
} Message;

void message_encode(const Message *message, Packet *packet);

// False if the bytes are not a message. On success every member is in range and every text is
// sanitised.
bool message_decode(const uint8_t *data, int32_t size, Message *message);

typedef struct {
    PeerId peer;
    Seconds at;
    Seconds round_trip; // the latest estimate
    Message message;
} ReceivedMessage;

// The decoder that the transport is given. A connection's start and end become messages too.
DecodeResult message_from_event(const TransportEvent *event, ReceivedMessage *received);

typedef void MessageHandler(void *context, const ReceivedMessage *received);

void message_send(PacketSink sink, PeerId peer, const Message *message);

// Sending it closes the connection, and no more messages arrive from that peer.
Message goodbye_message(DisconnectReason cause, const char *reason);
