// The paths of the tournament's pages, which link to each other.
#pragma once

#define BRACKET_PATH "/match/bracket"
#define TOURNAMENT_SETUP_PATH "/match/tournament"
#define TOURNAMENT_CORRECTIONS_PATH "/match/tournament/manage"
