#include "client/model/race/ghost_shots.h"

#include <math.h>
#include <string.h>

void ghost_shots_clear(GhostShots *shots) {
    shots->flying.count = shots->events.count = 0;
}

void ghost_shots_release(GhostShots *shots) {
    free(shots->flying.items);
    free(shots->events.items);
}

void ghost_shots_add_step(GhostShots *shots, const RunPlayer *replay) {
    int32_t over = 0;
    while (over < shots->events.count &&
           replay->steps - shots->events.items[over].step > GHOST_SHOT_EVENT_STEPS) {
        over++;
    }
    if (over > 0) {
        shots->events.count -= over;
        memmove(shots->events.items, shots->events.items + over,
                (size_t)shots->events.count * sizeof(GhostShotEvent));
    }
    for (int32_t i = 0; i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        if (event->kind == EVENT_BEAM || event->kind == EVENT_EXPLOSION) {
            *LIST_ADD(shots->events) = (GhostShotEvent){*event, replay->steps - 1};
        }
    }
}

void ghost_shots_show(GhostShots *shots, const RunPlayer *replay, double share) {
    const World *world = &replay->world;
    const State *state = world_state(world);
    shots->steps = replay->steps - 1 + share;
    shots->flying.count = 0;
    for (int32_t i = 0; i < state->projectile_count; i++) {
        const Projectile *shot = &state->projectiles[i];
        visible_shots_add(&shots->flying, &world->rules, world->map, shot,
                          fmax(shot->age - 1 + share, 1));
    }
}
