// What a server sends when a match ends: the podium, the replay, the vote and the standings.
#pragma once

#include "shared/base/limits.h"
#include "shared/net/protocol/seat.h"
#include "shared/net/transport/bit_stream.h"
#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

enum {
    MAX_PODIUM = 8, // of a winning team; otherwise MATCH_PODIUM_PLACES
    MATCH_PODIUM_PLACES = 3,
    MAX_AWARDS = 6,
    REPLAY_CHUNK_SIZE = 1024,
    MAX_REPLAY_BYTES = 256 << 10,
    MAX_SENT_STANDINGS = 64,
    STANDINGS_PER_MESSAGE = 12,
};

// With the unit of each one's value.
typedef enum {
    AWARD_CAPTURES,
    AWARD_ACCURACY, // percent
    AWARD_STREAK,   // kills
    AWARD_HAMMER,   // hits
    AWARD_HOOKS,
    AWARD_DISTANCE, // tiles
    AWARD_AIR_TIME, // seconds
    AWARD_JUMPS,
    AWARD_EMOTES,
    AWARD_KIND_COUNT,
} AwardKind;

typedef struct {
    AwardKind kind;
    PlayerId player;
    int32_t value;
} Award;

typedef struct {
    PlayerId player;
    int32_t place; // from 1; equal scores share one
    int32_t score;
} PodiumEntry;

// What the replay will show: a kill by `other`, who may be NOBODY, or a capture.
typedef struct {
    bool present, is_capture;
    PlayerId tee, other;
    Weapon weapon;
    uint32_t step;
} Highlight;

// Sent when results come up on a stage where the client has a seat, and again when they are over.
typedef struct {
    bool present;
    StageId stage;
    int32_t count, award_count;
    PodiumEntry entries[MAX_PODIUM]; // best first
    Award awards[MAX_AWARDS];
    Highlight highlight;
} PodiumMessage;

// The next piece of the highlight's replay: see replay_format.h.
typedef struct {
    int32_t left; // bytes that follow these
    int32_t size;
    uint8_t data[REPLAY_CHUNK_SIZE];
} ReplayChunkMessage;

// A choice is the rematch, a map's number from 1, or one of the negative values.
enum { CHOICE_ABSTAIN = -2, CHOICE_NONE = -1, CHOICE_REMATCH = 0, MAX_MAP_CHOICES = 3 };

// Votes are counted until the results have this many steps left.
enum { NEXT_MATCH_ANNOUNCE_STEPS = 3 * STEPS_PER_SECOND / 2 };

typedef struct {
    char name[MAP_NAME_SIZE];
    int32_t mode;               // a Mode's id
    char mod_title[TITLE_SIZE]; // empty unless a mod's rules hold there
} MapChoice;

// The vote on what is played next, sent whenever it changes.
typedef struct {
    bool open;
    int32_t map_count;
    MapChoice maps[MAX_MAP_CHOICES];
    int32_t votes[1 + MAX_MAP_CHOICES]; // by choice
    int32_t voters, chosen;             // how many people there are, and how many have chosen
    int32_t default_choice;             // wins on a tie, and so when nobody votes
    int32_t winner;                     // CHOICE_NONE until it is decided
    int32_t seat_choices[MAX_SEATS];
} NextMatchMessage;

typedef struct {
    char name[NAME_SIZE];
    PlayerId player; // NOBODY while they are not connected
    int32_t matches, wins, points;
    int32_t last_points; // from their latest match
} StandingsRow;

// A part of tonight's standings, best first. All parts are sent together, in order.
typedef struct {
    int32_t first, count;
    StandingsRow rows[STANDINGS_PER_MESSAGE];
} StandingsMessage;

void podium_message_code(BitStream *stream, PodiumMessage *podium);
void replay_chunk_message_code(BitStream *stream, ReplayChunkMessage *chunk);
void next_match_message_code(BitStream *stream, NextMatchMessage *vote);
void standings_message_code(BitStream *stream, StandingsMessage *standings);
