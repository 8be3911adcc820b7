#include "server/bots/flag_goals.h"

#include "shared/sim/flag.h"
#include "shared/sim/mode.h"

#include <math.h>

enum { DEFENDER_EVERY = 3 };

// The flags that matter to one player. Of several, the nearest.
typedef struct {
    const Flag *own;
    Vec2d stand;                 // of `own`
    const Flag *takeable;        // an enemy flag that is free to take
    const Flag *carried_by_team; // an enemy flag that a teammate carries
} RelevantFlags;

typedef struct {
    int32_t size, rank;
} Squad;

static double distance_to(const BotContext *bot, const Flag *flag) {
    return flag == NULL ? HUGE_VAL
                        : vec2d_distance(bot->place, vec2d_from_position(flag->position));
}

static RelevantFlags sort_flags(const BotContext *bot) {
    const Spots *spots = &bot->grid->map->flags;
    RelevantFlags flags = {0};
    for (int32_t i = 0; i < spots->count; i++) {
        const Flag *flag = &bot->state->flags[bot->player->stage][i];
        const bool own = spots->items[i].team == bot->player->team;
        const bool carried = flag->state == FLAG_CARRIED;
        if (!own && carried && bot->state->players[flag->carrier].team != bot->player->team) {
            continue;
        }
        const Flag **slot = own ? &flags.own : carried ? &flags.carried_by_team : &flags.takeable;
        if (distance_to(bot, flag) < distance_to(bot, *slot)) {
            *slot = flag;
            flags.stand = own ? vec2d_from_position(spot_position(&spots->items[i])) : flags.stand;
        }
    }
    return flags;
}

static Squad squad_of(const BotContext *bot) {
    Squad squad = {0};
    FOR_EACH_ID (id, bot->state->player_ids) {
        const Player *other = &bot->state->players[id];
        if (other->stage == bot->player->stage && other->team == bot->player->team) {
            squad.size++;
            squad.rank += id < bot->id;
        }
    }
    return squad;
}

static FlagGoal go_to(const Flag *flag, double utility) {
    return (FlagGoal){utility, vec2d_from_position(flag->position), true};
}

// A capture needs the team's own flag at its stand. Until then the carrier waits there, if others
// can fetch it.
static FlagGoal carrier_goal(const BotContext *bot, const RelevantFlags *flags, Squad squad) {
    const bool fetches = flags->own->state == FLAG_HOME || squad.size == 1 ||
                         (flags->own->state == FLAG_DROPPED &&
                          distance_to(bot, flags->own) < 2 * bot->grid->hook_reach);
    return fetches ? go_to(flags->own, 3) : (FlagGoal){1.6, flags->stand, false};
}

FlagGoal flag_goal_of(const BotContext *bot) {
    if (!stage_mode(&bot->state->stages[bot->player->stage])->flags) {
        return (FlagGoal){0};
    }
    const RelevantFlags flags = sort_flags(bot);
    if (flags.own == NULL) {
        return (FlagGoal){0};
    }
    const Squad squad = squad_of(bot);
    if (flag_carried_by(bot->state, bot->grid->map, bot->id) != NO_FLAG) {
        return carrier_goal(bot, &flags, squad);
    }
    // The defender's role rotates, so that nobody defends for a whole match.
    const int64_t shift = bot->now / steps_in(60);
    const bool defends = squad.size >= DEFENDER_EVERY &&
                         (squad.rank + shift) % squad.size % DEFENDER_EVERY == DEFENDER_EVERY - 1;
    if (flags.own->state != FLAG_HOME &&
        (defends || distance_to(bot, flags.own) < distance_to(bot, flags.takeable))) {
        return go_to(flags.own, flags.own->state == FLAG_DROPPED ? 3 : 1.8);
    }
    if (flags.takeable != NULL && (!defends || flags.takeable->state == FLAG_DROPPED)) {
        return go_to(flags.takeable, flags.takeable->state == FLAG_DROPPED ? 2.5 : 1.4);
    }
    if (flags.carried_by_team != NULL && !defends) {
        return (FlagGoal){0.9, vec2d_from_position(flags.carried_by_team->position), false};
    }
    return (FlagGoal){0.7, flags.stand, false};
}
