#include "client/model/tutorial/demonstration.h"

#include "client/model/tutorial/lesson_moves.h"
#include "shared/sim/command.h"
#include "shared/sim/mode.h"

#include <string.h>

#define SPEED 0.7

// Under a host's tunings it may never pass.
enum { LONGEST_TRY = 15 * STEPS_PER_SECOND };

static void restart(Demonstration *demonstration, const Map *map) {
    World *world = &demonstration->world;
    memset(world, 0, sizeof *world);
    world_init(world, map, &demonstration->tunings, map_default_mode(map)->id, 1);
    world_apply(world, (Command){.kind = COMMAND_JOIN, .player = DEMONSTRATOR},
                &demonstration->events);
    world_edit(world)->stages[MAIN_STAGE].lesson.id = demonstration->lesson;
    demonstration->inputs[DEMONSTRATOR] = (Input){0};
}

void demonstration_start(Demonstration *demonstration, const Map *map, const Tunings *tunings,
                         LessonId lesson) {
    demonstration->tunings = *tunings;
    demonstration->lesson = lesson;
    demonstration->share = 0;
    restart(demonstration, map);
}

void demonstration_update(Demonstration *demonstration, Seconds passed) {
    World *world = &demonstration->world;
    demonstration->events.count = 0;
    demonstration->share += passed * SPEED * STEPS_PER_SECOND;
    while (demonstration->share >= 1) {
        demonstration->share--;
        const LessonState *lesson = &world_state(world)->stages[MAIN_STAGE].lesson;
        if (lesson->id != demonstration->lesson || lesson->age >= LONGEST_TRY) {
            restart(demonstration, world->map);
        }
        lesson_moves_perform(world->map, &world->rules, world_state(world), DEMONSTRATOR,
                             &demonstration->inputs[DEMONSTRATOR]);
        world_step(
            world,
            &(StepParams){.inputs = demonstration->inputs, .history = &demonstration->history},
            &demonstration->events);
    }
}
