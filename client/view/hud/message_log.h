// What one seat has lately been told: chat, kills, and news of flags and teams.
// Entries keep their own copies of names, since players come and go.
#pragma once

#include "client/storage/prefs.h"
#include "client/view/world/seat_context.h"

enum { MESSAGE_LOG_CHAT_LINES = 64, MESSAGE_LOG_KILLS = 6 };

typedef struct {
    char text[NAME_SIZE];
    Colour colour;
} ColouredName;

typedef struct {
    Seconds age;
    PlayerId from_id;  // NOBODY for the server
    bool outgoing;     // a whisper from this screen to another
    ColouredName from; // empty for the server; of an outgoing whisper, whom it went to
    ChatChannel channel;
    char text[CHAT_SIZE];
} ChatEntry;

typedef struct {
    Seconds age;
    PlayerId killer_id;
    ColouredName killer, victim; // the killer's is empty for a tee's own doing
    Weapon weapon;
    bool involves_self;
} KillEntry;

typedef struct {
    Seconds age;
    char text[2 * NAME_SIZE];
    Colour colour;
} NewsEntry;

// Lists have the newest first.
typedef struct {
    const Model *model;
    int32_t seat;
    const KnownPlayers *muted;
    Listener listener;
    PlayerId last_whisper_partner; // of the last whisper, while they are here; otherwise NOBODY
    ChatEntry chat[MESSAGE_LOG_CHAT_LINES];
    int32_t chat_count;
    KillEntry kills[MESSAGE_LOG_KILLS];
    int32_t kill_count;
    KillEntry own_death; // the last
    NewsEntry news;      // the last; its text is empty if there has been none
} MessageLog;

// It must stay put until `parent` is detached. Nothing that the `muted` say is kept.
void message_log_init(MessageLog *messages, const Model *model, int32_t seat,
                      const KnownPlayers *muted, EventBus *bus, const Listener *parent);

void message_log_update(MessageLog *messages, Seconds passed);
void message_log_clear(MessageLog *messages);

// A line from the client itself, which shows like one from the server.
void message_log_print(MessageLog *messages, const char *format, ...) PRINTF_LIKE(2, 3);

// Whether it shows while typing on that channel. The server's remarks count as said to all.
bool chat_entry_is_on(const ChatEntry *entry, ChatChannel channel);

Colour channel_colour(ChatChannel channel);
