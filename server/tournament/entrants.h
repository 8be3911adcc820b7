// Which players a tournament's entrants are. People are known by key and seat.
#pragma once

#include "server/tournament/tournament_state.h"

// Draws the seeds, and fills in the entrants. Fails without a change.
bool entrants_enter(Tournament *tournament, const TournamentSetup *setup, Error *error);

// Lets go of members who have left, and finds those who have come back. Call it every tick.
void entrants_find_players(Tournament *tournament);

// Adds the entrants that are bots and are not on the server, as after a restart.
void entrants_add_bots(Tournament *tournament);

// Puts the tournament effects on the first three of a finished tournament, and on nobody else.
void entrants_update_honours(Tournament *tournament);

// The members who are not bots, of the entrants who have a match to play.
typedef struct {
    int32_t all, present;
} PeopleCount;

PeopleCount entrants_count_people(const Tournament *tournament);

bool entrants_are_teams(const Tournament *tournament);
