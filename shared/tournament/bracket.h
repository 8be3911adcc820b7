// Who meets whom in a tournament, and the results. Entrants are numbered from 0 in the order of
// their seeds. A match is a series of games. It knows nothing of players, stages or time.
#pragma once

#include "shared/base/error.h"

enum {
    MIN_ENTRANTS = 3,
    MAX_ENTRANTS = 32,
    MAX_BRACKET_MATCHES = MAX_ENTRANTS * (MAX_ENTRANTS - 1) / 2,
    MAX_BEST_OF = 7,
    NO_ENTRANT = -1, // on a side of a match: an earlier match has yet to decide who
    BYE = -2,        // on a side of a match: nobody will come
    NO_MATCH = -1,
    NO_SIDE = -1,
};

typedef enum { FORMAT_KNOCKOUT, FORMAT_ROUND_ROBIN, FORMAT_COUNT } BracketFormat;

typedef enum {
    OUTCOME_OPEN,
    OUTCOME_PLAYED,
    OUTCOME_AWARDED,  // by the host
    OUTCOME_FORFEIT,  // the loser did not come
    OUTCOME_WALKOVER, // the loser has withdrawn
    OUTCOME_BYE,
    OUTCOME_COUNT
} Outcome;

typedef struct {
    int16_t winner; // a side
    int16_t scores[2];
} GameResult;

typedef struct {
    Outcome outcome;
    int32_t winner; // a side, unless it is open
    int32_t round;  // from 0
    int32_t sides[2];
    int32_t game_count;
    GameResult games[MAX_BEST_OF];
} BracketMatch;

// A knockout's matches are in the order of their rounds, and end with the match for third place
// and the final.
typedef struct {
    BracketFormat format;
    int32_t entrant_count, best_of;
    int32_t round_count, match_count;
    bool withdrawn[MAX_ENTRANTS];
    BracketMatch matches[MAX_BRACKET_MATCHES];
} Bracket;

// As the console and the stored file spell them.
extern const char *const FORMAT_NAMES[FORMAT_COUNT];
extern const char *const OUTCOME_NAMES[OUTCOME_COUNT];

// The best seeds get a knockout's byes, one each, and all of them in the first round.
bool bracket_create(Bracket *bracket, BracketFormat format, int32_t entrant_count, int32_t best_of,
                    Error *error);

// Each of the next six fails without a change. When a knockout match gets another winner, or none,
// the later matches that change their sides lose their results.

bool bracket_add_game(Bracket *bracket, int32_t index, GameResult game, Error *error);

// Decides a match without play, in place of any result that it has. The outcome is awarded, forfeit
// or walkover.
bool bracket_award(Bracket *bracket, int32_t index, int32_t side, Outcome outcome, Error *error);

// Takes back an award or a forfeit, or else the last game.
bool bracket_undo(Bracket *bracket, int32_t index, Error *error);

// Takes back the result and every game.
bool bracket_replay(Bracket *bracket, int32_t index, Error *error);

// The entrant's results stay, and their other matches are walkovers.
bool bracket_withdraw(Bracket *bracket, int32_t entrant, Error *error);

// Takes back a withdrawal and its walkovers.
bool bracket_reinstate(Bracket *bracket, int32_t entrant, Error *error);

bool bracket_is_finished(const Bracket *bracket);

// The first open match that the entrant stands in, or NO_MATCH.
int32_t bracket_next_match(const Bracket *bracket, int32_t entrant);

// The knockout match whose winner takes that side, or for third place whose loser does. NO_MATCH in
// the first round and in a round robin.
int32_t bracket_source_match(const Bracket *bracket, int32_t match, int32_t side);

// The games that a side has won on the field.
int32_t match_games_won(const BracketMatch *match, int32_t side);

static inline int32_t bracket_games_to_win(const Bracket *bracket) {
    return bracket->best_of / 2 + 1;
}

static inline bool bracket_is_final(const Bracket *bracket, int32_t match) {
    return bracket->format == FORMAT_KNOCKOUT && match == bracket->match_count - 1;
}

static inline bool bracket_is_for_third_place(const Bracket *bracket, int32_t match) {
    return bracket->format == FORMAT_KNOCKOUT && match == bracket->match_count - 2;
}

static inline bool match_has_both_sides(const BracketMatch *match) {
    return match->sides[0] >= 0 && match->sides[1] >= 0;
}

static inline bool match_is_playable(const BracketMatch *match) {
    return match->outcome == OUTCOME_OPEN && match_has_both_sides(match);
}

// NO_SIDE if the entrant is not in it.
static inline int32_t match_side_of(const BracketMatch *match, int32_t entrant) {
    return match->sides[0] == entrant ? 0 : match->sides[1] == entrant ? 1 : NO_SIDE;
}

// Both are NO_ENTRANT while it is open.
static inline int32_t match_winner(const BracketMatch *match) {
    return match->outcome == OUTCOME_OPEN ? NO_ENTRANT : match->sides[match->winner];
}

static inline int32_t match_loser(const BracketMatch *match) {
    return match->outcome == OUTCOME_OPEN ? NO_ENTRANT : match->sides[1 - match->winner];
}
