// What one seat has lately been told: chat, kills, and news of flags and teams.
// Entries keep their own copies of names, since players come and go.
#pragma once

#include "view/outlook.h"

enum { JOURNAL_CHAT_LINES = 16, JOURNAL_KILLS = 6 };

typedef struct {
    char text[NAME_SIZE];
    Colour colour;
} Mention;

typedef struct {
    Seconds age;
    Mention from; // empty for the server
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
    Listener listener;
    ChatEntry chat[JOURNAL_CHAT_LINES];
    int32_t chat_count;
    KillEntry kills[JOURNAL_KILLS];
    int32_t kill_count;
    KillEntry own_death; // the last
    News news;           // the last; its text is empty if there has been none
} Journal;

// It must stay put until `parent` is detached.
void journal_init(Journal *journal, const Model *model, int32_t seat, Bus *bus,
                  const Listener *parent);

void journal_update(Journal *journal, Seconds passed);
