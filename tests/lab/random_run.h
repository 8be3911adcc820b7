// Records a race attempt with random input that mostly heads right and has every kind of key press.
#pragma once

#include "shared/replay/run/run.h"

// The attempt of the first of `runners`, who are a team if there are several. It is given up after
// `max_steps`. The map needs a finish, and a start to the right of its spawns.
Run *random_run(const Map *map, int32_t runners, uint32_t seed, int32_t max_steps);
