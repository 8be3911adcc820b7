#include "bots/bots.h"

#include "bots/errand.h"
#include "bots/gunner.h"

enum { SETBACKS_TO_GIVE_UP = 3 };

typedef struct {
    const Talent *talent;
    Random random;
    bool awake;   // it acted in the last step
    uint8_t life; // of the tee that it acted for
    Eyes eyes;
    Errand errand;
    Pilot pilot;
    Gunner gunner;
} Mind;

struct Bots {
    Rules rules;
    Chart chart;
    Solo solo;
    Random seeds;
    int64_t now;
    Mind *minds[MAX_PLAYERS]; // NULL until adopted
};

Bots *bots_create(const Map *map, const Tunings *tunings, uint32_t seed) {
    Bots *bots = NEW(Bots);
    bots->rules = rules_from(tunings);
    bots->chart = chart_open(map, &bots->rules);
    bots->solo.map = map;
    bots->solo.rules = &bots->rules;
    bots->seeds.seed = seed;
    return bots;
}

static void mind_destroy(Mind *mind) {
    if (mind != NULL) {
        pilot_release(&mind->pilot);
        free(mind);
    }
}

void bots_destroy(Bots *bots) {
    if (bots != NULL) {
        for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
            mind_destroy(bots->minds[id]);
        }
        chart_close(&bots->chart);
        free(bots);
    }
}

void bots_adopt(Bots *bots, PlayerId id, Skill skill) {
    mind_destroy(bots->minds[id]);
    bots->minds[id] = NEW(Mind);
    bots->minds[id]->talent = talent_of(skill);
    bots->minds[id]->random.seed = random_next(&bots->seeds);
}

static void wake(Mind *mind, const Situation *me) {
    eyes_forget(&mind->eyes);
    errand_reset(&mind->errand, me);
    pilot_reset(&mind->pilot);
    mind->life = me->tee->life;
}

static void play(Mind *mind, const Situation *me, Input *input) {
    if (!mind->awake || mind->life != me->tee->life) {
        wake(mind, me);
    }
    eyes_look(&mind->eyes, me);
    errand_update(&mind->errand, me, &mind->eyes, mind->pilot.setbacks >= SETBACKS_TO_GIVE_UP);
    const Course course = {.goal = mind->errand.goal,
                           .radius = mind->errand.radius,
                           .obstacles =
                               mind->errand.kind == ERRAND_CHARGE ? NULL : &mind->eyes.obstacles,
                           .fighting = mind->eyes.exposed,
                           .hook_taken = gunner_has_hook(&mind->gunner, me)};
    if (pilot_drive(&mind->pilot, me, &course, input)) {
        mind->gunner.hook_until = 0;
    } else {
        gunner_act(&mind->gunner, me, &mind->eyes, &mind->pilot, input);
    }
}

static Input think(Bots *bots, const State *state, PlayerId id, Budget *budget) {
    if (bots->minds[id] == NULL) {
        bots_adopt(bots, id, SKILL_NORMAL);
    }
    Mind *mind = bots->minds[id];
    const Tee *tee = &state->tees[id];
    const Situation me = {.rules = &bots->rules,
                          .chart = &bots->chart,
                          .solo = &bots->solo,
                          .budget = budget,
                          .talent = mind->talent,
                          .random = &mind->random,
                          .now = bots->now,
                          .on_beat = (bots->now + id) % BEAT == 0,
                          .state = state,
                          .id = id,
                          .player = &state->players[id],
                          .tee = tee,
                          .place = place_of(tee->position)};
    const bool can_act =
        tee->state == TEE_ALIVE && !phase_is_still(state->stages[me.player->stage].phase);
    Input input = input_released(tee->input);
    if (can_act) {
        input.hook.held = tee->input.hook.held;
        play(mind, &me, &input);
    } else if (tee->state == TEE_DEBRIS) {
        button_set(&input.fire, tee->dead_for >= tee->respawn_wait + mind->talent->reaction);
    }
    mind->awake = can_act;
    return input;
}

void bots_think(Bots *bots, const State *state, Input *inputs) {
    const IdList *players = &state->player_ids;
    Budget budget = budget_for(players->count);
    bots->now++;
    // Who gets first call on the budget is drawn by lot, so that nobody starves.
    const int64_t first = (int64_t)(hash_add(0, (uint64_t)bots->now) % MAX_TIMER);
    for (int32_t i = 0; i < players->count; i++) {
        const PlayerId id = players->ids[(first + i) % players->count];
        if (state->players[id].bot) {
            inputs[id] = think(bots, state, id, &budget);
        }
    }
}
