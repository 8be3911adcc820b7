// A tournament as everyone sees it, the messages that carry it in parts, and its set-up.
#pragma once

#include "shared/base/limits.h"
#include "shared/net/transport/bit_stream.h"
#include "shared/sim/ids.h"
#include "shared/tournament/bracket.h"

enum {
    MAX_TEAM_SIZE = 8,
    MAX_LIVE_MATCHES = MAX_ENTRANTS / 2,
    MATCHES_PER_MESSAGE = 16,
    DEFAULT_WAIT_SECONDS = 60,
    MAX_WAIT_SECONDS = 3600,
    ENTRANT_NAME_SIZE = MAX_TEAM_SIZE * (NAME_SIZE + 3),
};

typedef enum {
    TOURNAMENT_NONE,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    // With the next three it is on hold, and the server plays as if there were none.
    TOURNAMENT_NEEDS_PEOPLE,
    TOURNAMENT_NEEDS_ARENA, // the mode is race
    TOURNAMENT_NEEDS_TEAM_MODE,
} TournamentStatus;

typedef struct {
    char name[NAME_SIZE];
    PlayerId player; // NOBODY while they are not on the server
} EntrantMember;

// A player or a team.
typedef struct {
    int32_t member_count;
    EntrantMember members[MAX_TEAM_SIZE];
} Entrant;

typedef enum {
    LIVE_CALLED,  // its next game starts in `seconds_left`
    LIVE_WAITING, // for the players of `missing_side`, for `seconds_left` more
    LIVE_PLAYING,
    LIVE_GAME_OVER,
} LivePhase;

// A match whose entrants have been called.
typedef struct {
    int32_t match;
    LivePhase phase;
    StageId stage; // while it has one
    int32_t seconds_left, missing_side;
    int32_t scores[2]; // of the present game
} LiveMatch;

typedef struct {
    int32_t count;
    LiveMatch items[MAX_LIVE_MATCHES];
} LiveMatches;

// A zeroed one is no tournament.
typedef struct {
    TournamentStatus status;
    Bracket bracket;
    Entrant entrants[MAX_ENTRANTS];
    LiveMatches live;
} TournamentView;

// A change is sent in this order, so the status comes after what it describes.
typedef enum {
    TOURNAMENT_PART_LAYOUT, // clears the rest
    TOURNAMENT_PART_ENTRANT,
    TOURNAMENT_PART_MATCHES,
    TOURNAMENT_PART_LIVE,
    TOURNAMENT_PART_STATUS,
} TournamentPart;

typedef struct {
    TournamentPart part;
    int32_t index; // of the entrant, or of the group of MATCHES_PER_MESSAGE
    union {
        struct {
            BracketFormat format;
            int32_t entrant_count, best_of;
        } layout;
        struct {
            Entrant entrant;
            bool withdrawn;
        };
        BracketMatch matches[MATCHES_PER_MESSAGE];
        LiveMatches live;
        TournamentStatus status;
    };
} TournamentMessage;

typedef struct {
    BracketFormat format;
    int32_t best_of;
    int32_t wait_seconds; // for a missing player, in all in one match
    // By PlayerId. Those with the same number, from 1, enter together; 0 takes no part.
    uint8_t teams[MAX_PLAYERS];
} TournamentSetup;

void tournament_message_code(BitStream *stream, TournamentMessage *message);
void tournament_setup_code(BitStream *stream, TournamentSetup *setup);

TournamentMessage tournament_view_part(const TournamentView *view, TournamentPart part,
                                       int32_t index);
void tournament_view_apply(TournamentView *view, const TournamentMessage *message);

// The entrant that a player belongs to, or NO_ENTRANT.
int32_t tournament_entrant_of(const TournamentView *view, PlayerId id);

// Both are NULL if there is none.
const LiveMatch *tournament_live_match(const TournamentView *view, int32_t match);
const LiveMatch *tournament_live_match_of(const TournamentView *view, int32_t entrant);

// Its members' names, joined by "&".
typedef struct {
    char text[ENTRANT_NAME_SIZE];
} EntrantName;

EntrantName tournament_entrant_name(const TournamentView *view, int32_t entrant);

static inline bool live_match_has_stage(const LiveMatch *live) {
    return live->phase == LIVE_PLAYING || live->phase == LIVE_GAME_OVER;
}
