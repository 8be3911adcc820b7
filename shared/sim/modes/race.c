#include "sim/mode.h"

const Mode mode_race = {
    .id = 5,
    .name = "race",
    .title = "Race",
    .goal = "From start to finish, against the clock",
    .map = "brook",
    .race = true,
    .settle = laps_keep_team,
};
