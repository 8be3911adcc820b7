// The player slots: who holds each PlayerId, under what name, and with what statistics.
#pragma once

#include "server/game/game.h"
#include "server/game/permissions.h"
#include "server/net/client_table.h"
#include "shared/sim/player_stats.h"

// What is restored for a player who reconnects.
typedef struct {
    bool valid;
    uint64_t match; // as game_match_number; the score counts only in that match
    StageId stage;
    uint8_t stage_generation;
    bool visitor;
    Team team;
    int32_t score;
    int32_t mode; // that stage's
    bool reopens; // it closes because this connection leaves, and is opened again
} ResumeState;

// A player with a slot is in the world too, unless their client is loading the map.
typedef struct {
    bool taken;
    Client *client; // NULL for a bot
    Profile profile;
    Skill skill;
    bool is_target;  // the tutorial's bot
    bool spectating; // enters the world as a spectator
    ResumeState resume_state;
    bool is_unplugged;
    Team team_before_unplugging;
    Team kept_team; // on the next map, if it was pinned or locked; otherwise TEAM_NONE
    bool was_pinned;
    StageId stage;            // as of the last step
    bool in_match;            // on a stage whose match has begun and not ended, as of the last step
    PlayerStats stats_before; // the current match
    int32_t best_streak;      // in that match
    PlayerStats saved_stats;  // the part that is already stored, or was discarded
    // In a tournament:
    bool is_entrant;
    bool is_called; // to a match
    bool sits_out;  // has left its game to spectate, or was idle, and has not asked to play again
    bool only_watches; // was a spectator before it, and stays one afterwards
    Aura podium_aura;  // as one of its first three; otherwise AURA_NONE
} PlayerSlot;

typedef struct {
    PlayerSlot slots[MAX_PLAYERS];
    int8_t seat_of[MAX_PLAYERS]; // NO_SEAT for bots
    PlayerStats stats[MAX_PLAYERS];

    const ClientTable *clients; // who are sent every change
    const Permissions *permissions;
} Roster;

int32_t roster_count(const Roster *roster);

// Gives a slot to a person, or with a NULL client to a bot. One must be free.
PlayerId roster_add(Roster *roster, Client *client, int32_t seat, const Profile *profile);
void roster_remove(Roster *roster, Game *game, PlayerId id);

// A name that looks like another player's gets a number. A bot in the same skin takes a free one.
void roster_change_profile(Roster *roster, PlayerId id, const Profile *profile);
void roster_send_profiles(const Roster *roster, const Client *client);

void roster_enter_world(Roster *roster, Game *game, PlayerId id);

// Of a player who is in the world.
ResumeState roster_resume_state(const Roster *roster, const Game *game, PlayerId id);

// A player without a device spectates, and then gets their team back.
void roster_set_unplugged(Roster *roster, Game *game, PlayerId id, bool is_unplugged);

// For a player who is not in the world: they will enter it as a spectator.
void roster_force_spectator(Roster *roster, PlayerId id);

// Call before the world is replaced. Spectators stay spectators in the next one, and teams that the
// host has chosen or locked stay too.
void roster_leave_world(Roster *roster, const Game *game);

// Call after a key's role or honours change: updates its players' auras and profiles.
void roster_refresh_permissions(Roster *roster, Game *game, PublicKey key);

// The aura stays through changes of map.
void roster_set_podium_aura(Roster *roster, Game *game, PlayerId id, Aura aura);

// Whether the slot is taken, and not by a spectator. Someone who is loading the map counts.
bool roster_is_playing(const Roster *roster, const Game *game, PlayerId id);

// For marking registered names: a player whose account has not been looked up, and the answer,
// which is empty for no account.
bool roster_next_unknown_player(const Roster *roster, PublicKey *key);
void roster_set_account_name(Roster *roster, PublicKey key, const char *name);

// Keeps the kills, deaths and shots that are not yet stored out of the records. Time still counts.
void roster_discard_unsaved_stats(Roster *roster, PlayerId id);

// The scoreboard and the records count from here.
void roster_reset_match_stats(Roster *roster, const State *state, PlayerId id);

// As player_list_take and player_list_find, and NOBODY on failure. The player may still be loading
// the map, and so not be in the world.
PlayerId roster_take_player(const Roster *roster, const char **line, Error *error);
PlayerId roster_find_player(const Roster *roster, const char *text, Error *error);

static inline const char *roster_name(const Roster *roster, PlayerId id) {
    return roster->slots[id].profile.name;
}

static inline bool roster_is_bot(const Roster *roster, PlayerId id) {
    return roster->slots[id].taken && roster->slots[id].client == NULL;
}
