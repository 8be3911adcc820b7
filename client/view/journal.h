// What one seat has lately been told: chat, kills, and news of flags and teams.
// Entries keep their own copies of names, since players come and go.
#pragma once

#include "prefs/prefs.h"
#include "view/outlook.h"

enum { JOURNAL_CHAT_LINES = 64, JOURNAL_KILLS = 6 };

typedef struct {
    char text[NAME_SIZE];
    Colour colour;
} Mention;

typedef struct {
    Seconds age;
    PlayerId from_id; // NOBODY for the server
    bool outgoing;    // a whisper from this screen to another
    Mention from;     // empty for the server; of an outgoing whisper, whom it went to
    ChatChannel channel;
    char text[CHAT_SIZE];
} ChatEntry;

typedef struct {
    Seconds age;
    PlayerId killer_id;
    Mention killer, victim; // the killer's is empty for a tee's own doing
    Weapon weapon;
    bool involves_self;
} KillEntry;

typedef struct {
    Seconds age;
    char text[2 * NAME_SIZE];
    Colour colour;
} News;

// Lists have the newest first.
typedef struct {
    const Model *model;
    int32_t seat;
    const Acquaintances *muted;
    Listener listener;
    PlayerId confidant; // of the last whisper, while they are here; otherwise NOBODY
    ChatEntry chat[JOURNAL_CHAT_LINES];
    int32_t chat_count;
    KillEntry kills[JOURNAL_KILLS];
    int32_t kill_count;
    KillEntry own_death; // the last
    News news;           // the last; its text is empty if there has been none
} Journal;

// It must stay put until `parent` is detached. Nothing that the `muted` say is kept.
void journal_init(Journal *journal, const Model *model, int32_t seat, const Acquaintances *muted,
                  Bus *bus, const Listener *parent);

void journal_update(Journal *journal, Seconds passed);
void journal_clear(Journal *journal);

// A line from the client itself, which shows like one from the server.
void journal_remark(Journal *journal, const char *format, ...) PRINTF_LIKE(2, 3);

// Whether it shows while typing on that channel. The server's remarks count as said to all.
bool chat_entry_is_on(const ChatEntry *entry, ChatChannel channel);
