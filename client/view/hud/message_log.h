// One seat's recent messages: chat, kills, and news of flags and teams. Entries copy the names,
// since players may leave.
#pragma once

#include "client/model/world/kill_tracker.h"
#include "client/storage/prefs.h"
#include "client/view/world/seat_context.h"

enum { MESSAGE_LOG_CHAT_LINES = 64, MESSAGE_LOG_KILLS = 6 };

typedef struct {
    char text[NAME_SIZE];
    Team team;
} PlayerName;

typedef struct {
    Seconds age;
    PlayerId from_id; // NOBODY for the server
    bool outgoing;    // a whisper from this screen to another
    PlayerName from;  // empty for the server; the recipient, for an outgoing whisper
    ChatChannel channel;
    bool is_zone_text; // from the map, for this seat alone
    char text[CHAT_SIZE];
} ChatEntry;

typedef struct {
    Seconds age;
    PlayerId killer_id, victim_id; // the killer is NOBODY, with no name, for a self-kill
    PlayerName killer, victim;
    Weapon weapon;
    KillSummary summary;
    KillDetails details;
} KillEntry;

typedef struct {
    Seconds age;
    char text[2 * NAME_SIZE];
    Colour colour;
    bool is_personal; // it is no news to the other players at this screen
} NewsEntry;

typedef struct {
    Seconds age;
    char text[CHAT_SIZE];
} Announcement;

// Lists have the newest first.
typedef struct {
    const Model *model;
    int32_t seat;
    const KnownPlayers *muted;
    const EntityArt *art;
    Listener listener;
    PlayerId last_whisper_partner; // NOBODY if there is none, or they have left
    ChatEntry chat[MESSAGE_LOG_CHAT_LINES];
    int32_t chat_count;
    KillEntry kills[MESSAGE_LOG_KILLS];
    int32_t kill_count;
    KillTracker kill_tracker;
    KillEntry own_kill, own_death; // the last; the victim is NOBODY if there has been none
    bool has_respawned;            // since that death
    NewsEntry news;                // the last; its text is empty if there has been none
    Announcement announcement;     // likewise; a mod's
} MessageLog;

// It must not move until `parent` is detached. Chat from `muted` players is dropped.
void message_log_init(MessageLog *messages, const Model *model, int32_t seat,
                      const KnownPlayers *muted, const EntityArt *art, EventBus *bus,
                      const Listener *parent);

void message_log_update(MessageLog *messages, Seconds passed);
void message_log_clear(MessageLog *messages);

// Adds a line from the client itself, which looks like one from the server.
void message_log_print(MessageLog *messages, const char *format, ...) PRINTF_LIKE(2, 3);

// Whether it shows while typing on that channel. Server messages count as CHANNEL_ALL.
bool chat_entry_is_on(const ChatEntry *entry, ChatChannel channel);

Colour channel_colour(ChatChannel channel);
