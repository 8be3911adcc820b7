// What the server keeps for one connection.
#pragma once

#include "server/net/input_buffer.h"
#include "server/net/server_clock.h"
#include "shared/base/file.h"
#include "shared/base/rate_limiter.h"
#include "shared/net/snapshot/snapshot_writer.h"

typedef enum {
    CLIENT_CONNECTED, // has not yet asked to join
    CLIENT_VERIFYING, // waits for the password's key to be derived
    CLIENT_QUEUED,    // waits for a free player slot
    CLIENT_LOADING,   // has its slots, and is loading the map
    CLIENT_PLAYING,
} ClientState;

// One of the client's split-screen players.
typedef struct {
    PlayerId player; // NOBODY for an empty seat
    InputBuffer inputs;
    SpectateTarget spectate_target;
    PlayerId auto_camera_target; // as last sent
    bool is_dummy;               // of the first seat's player
} Seat;

typedef struct {
    bool wanted;
    int32_t package;        // as in DownloadRequestMessage
    int32_t sent, received; // bytes
} Download;

// Between a client and the mod with rules.
typedef struct {
    bool is_up_to_date; // it has the mod's state and the players' tunings, and is sent changes
    RateLimiter bytes, lines, pages; // to it
    RateLimiter messages;            // from it
} ModChannel;

// What a member of staff has been sent for the host panel.
typedef struct {
    uint64_t settings_hash; // 0 for none
    bool wants_lists;
    uint64_t list_hashes[HOST_LIST_COUNT]; // 0 for none
    int64_t log_lines;
} StaffChannel;

// What a client has been sent of a match's ending, and of the standings.
typedef struct {
    uint32_t serial; // of the ending; 0 for none
    bool gets_replay;
    int32_t replay_sent; // bytes
    uint64_t vote_hash;  // 0 for no vote
    uint32_t standings;  // their revision
} EndingChannel;

// A run that is being sent to a client.
typedef struct {
    RunTransferKind kind;
    Bytes contents;
    int32_t sent;
} RunTransfer;

typedef struct {
    PeerId peer;
    Address address;
    PublicKey key;
    ChannelBinding binding;
    bool is_account_known;        // the server's community has been asked
    char account_name[NAME_SIZE]; // empty for none
    ResumeToken token;
    int64_t connected_on; // the date
    ClientState state;
    Seconds since; // when it entered that state, or its download last made progress
    Seconds round_trip;
    JoinMessage join;
    int32_t queue_place; // as last sent
    Seat seats[MAX_SEATS];
    Download download;               // while loading
    SnapshotWriter *snapshot_writer; // while playing
    Tick input_tick;                 // the newest that inputs have arrived for
    ClockReport clock; // the smallest margin since the last snapshot, which sets `ticks_ahead`
    Tick clock_tick;
    uint64_t sent_vote_hash; // of the last VoteMessage; 0 for no vote
    uint64_t sent_vote_choices_hash;
    uint64_t sent_stages_hash; // 0 for the main stage alone
    bool greeted;              // its chance to get the welcome page has passed
    bool knows_tournament;     // it has been sent all of it, and is sent changes
    bool menu_is_open;
    LIST(RunTransfer) run_transfers;
    ModChannel mod;
    EndingChannel ending;
    StaffChannel staff;
    RateLimiter messages, chat, requests, scoreboards;
} Client;

Client *client_create(PeerId peer, const ConnectedMessage *connected, const ServerClock *clock);
void client_destroy(Client *client);

// The rate limit that commands, seat changes and record queries share.
bool client_allow_request(Client *client, Seconds now);

static inline bool client_has_joined(const Client *client) {
    return client->state >= CLIENT_LOADING;
}
