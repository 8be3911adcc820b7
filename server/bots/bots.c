#include "server/bots/bots.h"

#include "server/bots/combat.h"
#include "server/bots/goal.h"

enum { SETBACKS_TO_GIVE_UP = 3 };

typedef struct {
    const SkillLevel *skill;
    Random random;
    bool awake;   // it acted in the last step
    uint8_t life; // of the tee that it acted for
    Perception perception;
    Goal errand;
    LocalPlanner planner;
    Combat combat;
} Mind;

struct Bots {
    Rules rules;
    NavGrid grid;
    SingleTeeWorld tee_world;
    Random seeds;
    int64_t now;
    Mind *minds[MAX_PLAYERS]; // NULL until adopted
};

Bots *bots_create(const Map *map, const Tunings *tunings, uint32_t seed) {
    Bots *bots = NEW(Bots);
    bots->rules = rules_from_tunings(tunings);
    bots->grid = nav_grid_make(map, &bots->rules);
    bots->tee_world.map = map;
    bots->tee_world.rules = &bots->rules;
    bots->seeds.seed = seed;
    return bots;
}

static void mind_destroy(Mind *mind) {
    if (mind != NULL) {
        local_planner_release(&mind->planner);
        free(mind);
    }
}

void bots_destroy(Bots *bots) {
    if (bots != NULL) {
        for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
            mind_destroy(bots->minds[id]);
        }
        nav_grid_release(&bots->grid);
        free(bots);
    }
}

void bots_add(Bots *bots, PlayerId id, Skill skill) {
    mind_destroy(bots->minds[id]);
    bots->minds[id] = NEW(Mind);
    bots->minds[id]->skill = skill_level_of(skill);
    bots->minds[id]->random.seed = random_next(&bots->seeds);
}

static void wake(Mind *mind, const BotContext *me) {
    perception_forget_enemy(&mind->perception);
    goal_reset(&mind->errand, me);
    local_planner_reset(&mind->planner);
    mind->life = me->tee->life;
}

static void play(Mind *mind, const BotContext *me, Input *input) {
    if (!mind->awake || mind->life != me->tee->life) {
        wake(mind, me);
    }
    perception_update(&mind->perception, me);
    goal_update(&mind->errand, me, &mind->perception,
                mind->planner.failures >= SETBACKS_TO_GIVE_UP);
    const MoveTarget course = {
        .goal = mind->errand.goal,
        .radius = mind->errand.radius,
        .obstacles = mind->errand.kind == GOAL_CHARGE ? NULL : &mind->perception.obstacles,
        .fighting = mind->perception.has_line_of_sight,
        .hook_taken = combat_is_using_hook(&mind->combat, me)};
    if (local_planner_update(&mind->planner, me, &course, input)) {
        mind->combat.hook_until = 0;
    } else {
        combat_update(&mind->combat, me, &mind->perception, &mind->planner, input);
    }
}

static Input think(Bots *bots, const State *state, PlayerId id, BotBudget *budget) {
    if (bots->minds[id] == NULL) {
        bots_add(bots, id, SKILL_NORMAL);
    }
    Mind *mind = bots->minds[id];
    const Tee *tee = &state->tees[id];
    const BotContext me = {.rules = &bots->rules,
                           .grid = &bots->grid,
                           .tee_world = &bots->tee_world,
                           .budget = budget,
                           .skill = mind->skill,
                           .random = &mind->random,
                           .now = bots->now,
                           .is_decision_step = (bots->now + id) % DECISION_PERIOD == 0,
                           .state = state,
                           .id = id,
                           .player = &state->players[id],
                           .tee = tee,
                           .place = vec2d_from_position(tee->position)};
    const bool can_act =
        tee->state == TEE_ALIVE && !phase_halts_play(state->stages[me.player->stage].phase);
    Input input = input_released(tee->input);
    if (can_act) {
        input.hook.held = tee->input.hook.held;
        play(mind, &me, &input);
    } else if (tee->state == TEE_DEAD) {
        button_set(&input.fire, tee->dead_for >= tee->respawn_wait + mind->skill->reaction);
    }
    mind->awake = can_act;
    return input;
}

void bots_think(Bots *bots, const State *state, Input *inputs) {
    const IdList *players = &state->player_ids;
    BotBudget budget = bot_budget_for(players->count);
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
