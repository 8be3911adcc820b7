#include "shared/sim/mode_definition.h"

const Mode mode_dm = {
    .id = 0,
    .name = "dm",
    .title = "Deathmatch",
    .goal = "Everyone for themselves",
    .default_map = "quarry",
    .score_limit = 20,
    .allows_ghosts = true,
    .score_kill = score_kill_for_player,
};
