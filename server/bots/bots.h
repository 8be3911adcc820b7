// Computer players. They act through Input alone and see no more than a person would. They use no
// clock, I/O or threads: the same seed and states give the same inputs.
#pragma once

#include "server/bots/bot_order.h"
#include "server/bots/skill_levels.h"
#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

typedef struct Bots Bots;

// `map` must outlive the result, and not change. The tunings are copied.
Bots *bots_create(const Map *map, const Tunings *tunings, uint32_t seed);
void bots_destroy(Bots *bots);

// The rules are copied. Those for single players must outlive the bots.
void bots_set_rules(Bots *bots, const Rules *rules);

// It holds until the next one, or bots_add. Does nothing for a player who was never added.
void bots_set_order(Bots *bots, PlayerId id, BotOrder order);

// Resets the bot's state. Call it after the bot's COMMAND_JOIN.
void bots_add(Bots *bots, PlayerId id, Skill skill);

// Call once before every step. Writes `inputs[id]` for each player that is a bot, and no others.
void bots_think(Bots *bots, const State *state, Input *inputs);
