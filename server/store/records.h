// What a server remembers from one run to the next.
#pragma once

#include "net/message.h"

enum { TOP_ROWS = 10 };

// What a key may do and wear.
typedef struct {
    PublicKey key;
    char name[NAME_SIZE]; // when it was granted
    Role role;
    int32_t honours; // as in Auras
} Grant;

// Stored, so the order stays.
typedef enum { SANCTION_BAN, SANCTION_MUTE, SANCTION_VOTE_WAIT } SanctionKind;

// It follows the key, and also any connection that is made from the same address while it lasts.
typedef struct {
    SanctionKind kind;
    PublicKey key;
    uint32_t host;        // 0 for none
    int64_t since, until; // seconds since 1970
    char name[NAME_SIZE], reason[TITLE_SIZE];
} Sanction;

typedef LIST(Grant) Grants;
typedef LIST(Sanction) Sanctions;

// Figures that add up over a player's visits.
typedef struct {
    int64_t matches, wins, kills, deaths, captures, shots, hits, seconds;
} Career;

typedef struct {
    PublicKey key; // zero for a bot, whose career is not kept
    char name[NAME_SIZE];
    Team team;
    int32_t score;
    Career career; // when saving, what is to be added
} Participant;

typedef struct {
    char map[MAP_NAME_SIZE], mode[24];
    int32_t seconds, red_score, blue_score;
    int32_t count;
    Participant players[MAX_PLAYERS]; // best first
} MatchResult;
