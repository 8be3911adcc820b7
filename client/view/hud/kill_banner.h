// What the banner says of the player's own kills and deaths. Each function returns false, and
// leaves the banner alone, if it has nothing to say.
#pragma once

#include "client/view/hud/banner_plate.h"

// While the tee is dead, and for a moment more after a quick respawn.
bool kill_banner_describe_death(Banner *banner, const HudContext *hud);

// For a moment after the kill.
bool kill_banner_describe_kill(Banner *banner, const HudContext *hud);
