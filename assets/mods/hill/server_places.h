// Where on a map the hill can stand.
#pragma once

#include "hill.h"

// Gives the one nearest to the middle of the map's spawns and pickups.
Place places_find(void);

// Another one, a short run away if there is such.
Place places_choose_after(Place place);
