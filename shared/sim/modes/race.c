#include "shared/sim/mode_definition.h"

const Mode mode_race = {
    .id = 5,
    .name = "race",
    .title = "Race",
    .goal = "From start to finish, against the clock",
    .default_map = "brook",
    .race = true,
};
