// The vote on what a stage plays next: a rematch, or one of some maps.
#pragma once

#include "server/game/roster.h"

typedef struct {
    bool cast;
    uint8_t generation; // of the player who cast it
    int32_t choice;
} Ballot;

// A zeroed one is not open.
typedef struct {
    NextMatchMessage message; // without the seats' choices
    Ballot ballots[MAX_PLAYERS];
} NextMatchVote;

// CHOICE_NONE if the player has not chosen.
int32_t next_match_vote_choice(const NextMatchVote *vote, const State *state, PlayerId id);

// A player may choose again until it is decided.
bool next_match_vote_cast(NextMatchVote *vote, const State *state, PlayerId id, int32_t choice,
                          Error *error);

// Counts the choices of `voters`, and decides once time is up, or all have chosen who are not away.
void next_match_vote_count(NextMatchVote *vote, const State *state, const IdList *voters,
                           bool time_is_up);
