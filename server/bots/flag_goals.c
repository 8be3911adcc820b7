#include "server/bots/flag_goals.h"

#include "shared/sim/flag.h"
#include "shared/sim/mode.h"

#include <math.h>

enum { DEFENDER_EVERY = 3 };

// The flags that matter to one player. Of several, the nearest.
typedef struct {
    const Flag *own;
    Vec2d stand;       // of `own`
    const Flag *prize; // free to take
    const Flag *won;   // carried by a mate
} Flags;

typedef struct {
    int32_t size, rank;
} Squad;

static double distance_to(const BotContext *me, const Flag *flag) {
    return flag == NULL ? HUGE_VAL : vec2d_distance(me->place, vec2d_from_position(flag->position));
}

static Flags sort_flags(const BotContext *me) {
    const Spots *spots = &me->grid->map->flags;
    Flags flags = {0};
    for (int32_t i = 0; i < spots->count; i++) {
        const Flag *flag = &me->state->flags[me->player->stage][i];
        const bool own = spots->items[i].team == me->player->team;
        const bool carried = flag->state == FLAG_CARRIED;
        if (!own && carried && me->state->players[flag->carrier].team != me->player->team) {
            continue;
        }
        const Flag **slot = own ? &flags.own : carried ? &flags.won : &flags.prize;
        if (distance_to(me, flag) < distance_to(me, *slot)) {
            *slot = flag;
            flags.stand = own ? vec2d_from_position(spot_position(&spots->items[i])) : flags.stand;
        }
    }
    return flags;
}

static Squad squad_of(const BotContext *me) {
    Squad squad = {0};
    FOR_EACH_ID (id, me->state->player_ids) {
        const Player *other = &me->state->players[id];
        if (other->stage == me->player->stage && other->team == me->player->team) {
            squad.size++;
            squad.rank += id < me->id;
        }
    }
    return squad;
}

static FlagGoal go_to(const Flag *flag, double appeal) {
    return (FlagGoal){appeal, vec2d_from_position(flag->position), true};
}

// A capture needs the own flag at home. Until then the carrier waits there, if others can fetch it.
static FlagGoal carrier_duty(const BotContext *me, const Flags *flags, Squad squad) {
    const bool fetches = flags->own->state == FLAG_HOME || squad.size == 1 ||
                         (flags->own->state == FLAG_DROPPED &&
                          distance_to(me, flags->own) < 2 * me->grid->hook_reach);
    return fetches ? go_to(flags->own, 3) : (FlagGoal){1.6, flags->stand, false};
}

FlagGoal flag_goal_of(const BotContext *me) {
    if (!stage_mode(&me->state->stages[me->player->stage])->flags) {
        return (FlagGoal){0};
    }
    const Flags flags = sort_flags(me);
    if (flags.own == NULL) {
        return (FlagGoal){0};
    }
    const Squad squad = squad_of(me);
    if (flag_carried_by(me->state, me->grid->map, me->id) != NO_FLAG) {
        return carrier_duty(me, &flags, squad);
    }
    // The post goes round, so that nobody spends a match at home.
    const int64_t shift = me->now / steps_in(60);
    const bool defends = squad.size >= DEFENDER_EVERY &&
                         (squad.rank + shift) % squad.size % DEFENDER_EVERY == DEFENDER_EVERY - 1;
    if (flags.own->state != FLAG_HOME &&
        (defends || distance_to(me, flags.own) < distance_to(me, flags.prize))) {
        return go_to(flags.own, flags.own->state == FLAG_DROPPED ? 3 : 1.8);
    }
    if (flags.prize != NULL && (!defends || flags.prize->state == FLAG_DROPPED)) {
        return go_to(flags.prize, flags.prize->state == FLAG_DROPPED ? 2.5 : 1.4);
    }
    if (flags.won != NULL && !defends) {
        return (FlagGoal){0.9, vec2d_from_position(flags.won->position), false};
    }
    return (FlagGoal){0.7, flags.stand, false};
}
