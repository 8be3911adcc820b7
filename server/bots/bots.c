#include "server/bots/bots.h"

#include "server/bots/combat.h"
#include "server/bots/goal.h"

enum { FAILURES_TO_GIVE_UP = 3 };

typedef struct {
    const SkillLevel *skill;
    Random random;
    StageId stage; // in the last step
    bool active;   // it acted in the last step
    uint8_t life;  // of the tee that it acted for
    Perception perception;
    Goal goal;
    LocalPlanner planner;
    Combat combat;
} BotState;

struct Bots {
    Rules rules;
    Rules own_rules; // of the bot that is thinking, as if everyone had them
    const Rules *own_rules_from;
    NavGrid grid;
    SharedPaths shared_paths;
    SingleTeeWorld tee_world;
    Random seeds;
    int64_t now;
    BotState *states[MAX_PLAYERS]; // NULL until added
};

Bots *bots_create(const Map *map, const Tunings *tunings, uint32_t seed) {
    Bots *bots = NEW(Bots);
    bots->rules = rules_from_tunings(tunings);
    bots->grid = nav_grid_make(map, &bots->rules);
    bots->tee_world.map = map;
    bots->tee_world.rules = &bots->own_rules;
    bots->seeds.seed = seed;
    return bots;
}

void bots_set_rules(Bots *bots, const Rules *rules) {
    bots->rules = *rules;
    nav_grid_set_rules(&bots->grid, rules);
}

void bots_set_order(Bots *bots, PlayerId id, BotOrder order) {
    if (bots->states[id] != NULL) {
        bots->states[id]->goal.order = order;
    }
}

static void bot_state_destroy(BotState *self) {
    if (self != NULL) {
        local_planner_release(&self->planner);
        free(self);
    }
}

void bots_destroy(Bots *bots) {
    if (bots != NULL) {
        for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
            bot_state_destroy(bots->states[id]);
        }
        nav_grid_release(&bots->grid);
        shared_paths_release(&bots->shared_paths);
        free(bots);
    }
}

void bots_add(Bots *bots, PlayerId id, Skill skill) {
    bot_state_destroy(bots->states[id]);
    bots->states[id] = NEW(BotState);
    bots->states[id]->skill = skill_level_of(skill);
    bots->states[id]->random.seed = random_next(&bots->seeds);
}

static void reset(BotState *self, const BotContext *bot) {
    perception_forget_enemy(&self->perception);
    goal_reset(&self->goal, bot);
    local_planner_reset(&self->planner);
}

static void play(BotState *self, const BotContext *bot, Input *input) {
    // A portal is part of the path, so the goal and the plan still hold after it.
    if (!self->active || (self->life != bot->tee->life && bot->tee->portal_wait == 0)) {
        reset(self, bot);
    }
    self->life = bot->tee->life;
    perception_update(&self->perception, bot);
    goal_update(&self->goal, bot, &self->perception, self->planner.failures >= FAILURES_TO_GIVE_UP);
    const MoveTarget target = {
        .goal = self->goal.position,
        .radius = self->goal.radius,
        .is_common = self->goal.kind == GOAL_ORDER,
        .obstacles = self->goal.kind == GOAL_CHARGE ? NULL : &self->perception.obstacles,
        .fighting = self->perception.has_line_of_sight,
        .hook_taken = combat_is_using_hook(&self->combat, bot)};
    if (local_planner_update(&self->planner, bot, &target, input)) {
        self->combat.hook_until = 0;
    } else {
        combat_update(&self->combat, bot, &self->perception, &self->planner, input);
    }
}

static Input think(Bots *bots, const State *state, PlayerId id, BotBudget *budget) {
    if (bots->states[id] == NULL) {
        bots_add(bots, id, SKILL_NORMAL);
    }
    BotState *self = bots->states[id];
    const Tee *tee = &state->tees[id];
    const Rules *rules = rules_for(&bots->rules, id);
    if (rules != bots->own_rules_from) {
        bots->own_rules_from = rules;
        bots->own_rules = *rules;
        bots->own_rules.of_player = NULL;
    }
    const BotContext bot = {.rules = &bots->own_rules,
                            .grid = &bots->grid,
                            .tee_world = &bots->tee_world,
                            .budget = budget,
                            .shared_paths = &bots->shared_paths,
                            .skill = self->skill,
                            .random = &self->random,
                            .now = bots->now,
                            .is_decision_step = (bots->now + id) % DECISION_PERIOD == 0,
                            .state = state,
                            .id = id,
                            .player = &state->players[id],
                            .tee = tee,
                            .place = vec2d_from_position(tee->position)};
    if (self->stage != bot.player->stage) {
        self->stage = bot.player->stage;
        self->perception = (Perception){0}; // its pickups were another stage's
        self->goal.order = (BotOrder){0};
    }
    const bool can_act =
        tee->state == TEE_ALIVE && !phase_halts_play(state->stages[bot.player->stage].phase);
    Input input = input_released(tee->input);
    if (can_act) {
        input.hook.held = tee->input.hook.held;
        play(self, &bot, &input);
    } else if (tee->state == TEE_DEAD) {
        button_set(&input.fire, tee->dead_for >= tee->respawn_wait + self->skill->reaction);
    }
    self->active = can_act;
    return input;
}

void bots_think(Bots *bots, const State *state, Input *inputs) {
    const IdList *players = &state->player_ids;
    BotBudget budget = bot_budget_for(players->count);
    bots->now++;
    bots->own_rules_from = NULL;
    // The first bot to use the budget is chosen at random, so that none is starved.
    const int64_t first = (int64_t)(hash_add(0, (uint64_t)bots->now) % MAX_TIMER);
    for (int32_t i = 0; i < players->count; i++) {
        const PlayerId id = players->ids[(first + i) % players->count];
        if (state->players[id].bot) {
            inputs[id] = think(bots, state, id, &budget);
        }
    }
}
