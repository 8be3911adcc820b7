#include "bots/bots.h"

#include "base/hash.h"
#include "base/memory.h"
#include "sim/sight.h"
#include "sim/terrain.h"

struct Bots {
    const Map *map;
    Rules rules;
    Random random;
    Skill skills[MAX_PLAYERS];
};

const char *skill_name(Skill skill) {
    static const char *const NAMES[SKILL_COUNT] = {"easy", "normal", "hard"};
    return NAMES[skill];
}

Bots *bots_create(const Map *map, const Tunings *tunings, uint32_t seed) {
    Bots *bots = NEW(Bots);
    *bots = (Bots){.map = map, .rules = rules_from(tunings), .random = {.seed = seed}};
    return bots;
}

void bots_destroy(Bots *bots) {
    free(bots);
}

void bots_adopt(Bots *bots, PlayerId id, Skill skill) {
    bots->skills[id] = skill;
}

static Input think(Bots *bots, const State *state, PlayerId id) {
    const Tee *tee = &state->tees[id];
    Input input = tee->input;
    if (random_int(&bots->random, 0, 90) == 0 || input.move == 0) {
        input.move = random_int(&bots->random, 0, 1) * 2 - 1;
    }
    button_set(&input.jump, random_int(&bots->random, 0, 40) == 0);
    bool shoots = tee->state == TEE_DEBRIS;
    FOR_EACH_ID (other, state->player_ids) {
        const Vec at = state->tees[other].position;
        if (other != id && state_is_solid(state, other) &&
            state->players[other].stage == state->players[id].stage &&
            !teams_are_allied(state->players[other].team, state->players[id].team) &&
            tee->state == TEE_ALIVE && box_holds(sight_box(tee->position, tee->fov), at) &&
            terrain_is_clear(bots->map, tee->position, at)) {
            const Angle error = 100 * (SKILL_COUNT - (int32_t)bots->skills[id]);
            input.aim = angle_wrap(vec_angle(vec_sub(at, tee->position)) +
                                   random_int(&bots->random, -error, error));
            shoots = true;
        }
    }
    button_set(&input.fire, shoots && state->step % 16 == 0);
    return input;
}

void bots_think(Bots *bots, const State *state, Input *inputs) {
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].bot) {
            inputs[id] = think(bots, state, id);
        }
    }
}
