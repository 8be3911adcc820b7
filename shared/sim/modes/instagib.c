#include "shared/sim/mode_definition.h"

const Mode mode_instagib = {
    .id = 3,
    .name = "instagib",
    .title = "Instagib",
    .goal = "One laser hit kills",
    .default_map = "quarry",
    .score_limit = 25,
    .instagib = true,
    .allows_ghosts = true,
    .score_kill = score_kill_for_player,
};
