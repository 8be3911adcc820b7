// The end of the bracket page: a finished tournament's first three, in their effects.
#pragma once

#include "client/screens/page.h"
#include "client/screens/preview_tee.h"
#include "shared/tournament/ranking.h"

// A zeroed one is ready.
typedef struct {
    PreviewTee tees[TOURNAMENT_PLACES][MAX_TEAM_SIZE];
} ChampionPodium;

void champion_podium_paint(ChampionPodium *podium, const PageContext *context, Rect area);
