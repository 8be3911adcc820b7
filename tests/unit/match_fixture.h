// A match in a sandbox, with its tees in a row.
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/flag.h"
#include "shared/sim/mode.h"
#include "tests/support/scene.h"

enum { RED_FLAG, BLUE_FLAG, RED_BASE = 2000, BLUE_BASE = 4000 };

static inline Phase phase_of(Sandbox *scene) {
    return scene_stage(scene, MAIN_STAGE)->phase;
}

static inline void run_until_phase(Sandbox *scene, Phase phase, Seconds timeout) {
    for (int32_t step = 0; phase_of(scene) != phase; step++) {
        require(step < timeout * STEPS_PER_SECOND);
        sandbox_step(scene);
    }
}

// Even ids play red in team modes. All stand in a row, well apart.
static inline Sandbox *match(const char *mode, int32_t players, const char *tuning) {
    Sandbox *scene = scene_field(mode, tuning);
    *LIST_ADD(scene->map->flags) = (Spot){RED_BASE, STAND, .team = TEAM_RED};
    *LIST_ADD(scene->map->flags) = (Spot){BLUE_BASE, STAND, .team = TEAM_BLUE};
    flags_reset(&(CommitContext){scene->map, &scene->world.rules, world_edit(&scene->world), NULL},
                MAIN_STAGE);
    for (int32_t i = 0; i < players; i++) {
        const PlayerId id = sandbox_join(scene, false);
        if (mode_named(mode)->teams) {
            scene_player(scene, id)->team = id % 2 == 0 ? TEAM_RED : TEAM_BLUE;
        }
    }
    run_until_phase(scene, PHASE_PLAYING, 10);
    scene_run(scene, 0.1);
    for (PlayerId id = 0; id < players; id++) {
        scene_move(scene, id, 2500 + 200 * id, STAND);
    }
    return scene;
}

static inline void shoot_dead(Sandbox *scene, PlayerId killer, PlayerId victim) {
    while (sandbox_tee(scene, victim)->state != TEE_ALIVE ||
           sandbox_tee(scene, killer)->state != TEE_ALIVE) {
        scene_await(scene, EVENT_SPAWN, 4);
    }
    scene_move(scene, killer, 5000, STAND);
    scene_move(scene, victim, 5100, STAND);
    sandbox_tee(scene, victim)->health = 1;
    sandbox_tee(scene, killer)->arms.reload = 0;
    scene_arm(scene, killer, WEAPON_LASER);
    scene_fire(scene, killer, 1, 0);
    scene_await(scene, EVENT_KILL, 0.1);
    scene_move(scene, killer, 5500 + 100 * killer, STAND);
}
