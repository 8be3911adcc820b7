#include "bots/manoeuvre.h"

enum { AIM_TRIES = 5, SHORTEST_GRIP = 7, LONGEST_GRIP = 45 };

static const Grip NO_GRIP = {MANOEUVRE_PAST, 0, 0};

static bool chance(Random *random, int32_t percent) {
    return random_int(random, 0, 99) < percent;
}

// Early times are likelier: later ones will get another turn at being chosen.
static int32_t some_time(Random *random) {
    const int32_t limit = random_int(random, 0, MANOEUVRE_STEPS - 1);
    return random_int(random, 0, limit);
}

static void invent_moves(Manoeuvre *manoeuvre, Random *random) {
    for (int32_t i = 0; i < 2; i++) {
        manoeuvre->moves[i] = chance(random, 12) ? 0 : random_int(random, 0, 1) * 2 - 1;
    }
    manoeuvre->turns[0] = chance(random, 30) ? 0 : random_int(random, 3, MANOEUVRE_STEPS);
    manoeuvre->turns[1] = chance(random, 70) ? 0 : manoeuvre->turns[0] + random_int(random, 5, 40);
}

static void invent_jumps(Manoeuvre *manoeuvre, Random *random) {
    const int32_t first = chance(random, 40) ? 0 : some_time(random);
    manoeuvre->jumps[0] = first;
    manoeuvre->jumps[1] = chance(random, 50) ? first + random_int(random, 14, 36) : MANOEUVRE_PAST;
}

static Grip invent_grip(const Chart *chart, const Tee *tee, int32_t from, Random *random) {
    const Place ahead =
        place_add(place_of(tee->position), place_scale(place_of(tee->velocity), MIN(from, 20)));
    Grip grip = {.from = from};
    grip.until = chance(random, 25) ? MANOEUVRE_NEVER
                                    : from + random_int(random, SHORTEST_GRIP, LONGEST_GRIP);
    for (int32_t i = 0; i < AIM_TRIES; i++) {
        grip.aim = angle_wrap(random_int(random, -TURN / 2 - TURN / 32, TURN / 32));
        if (chart_can_hook(chart, ahead, grip.aim)) {
            break;
        }
    }
    return grip;
}

Manoeuvre manoeuvre_plain(void) {
    return (Manoeuvre){.jumps = {MANOEUVRE_PAST, MANOEUVRE_PAST}, .grips = {NO_GRIP, NO_GRIP}};
}

Manoeuvre manoeuvre_invent(const Chart *chart, const Tee *tee, Random *random) {
    Manoeuvre manoeuvre = manoeuvre_plain();
    invent_moves(&manoeuvre, random);
    if (chance(random, 65)) {
        invent_jumps(&manoeuvre, random);
    }
    if (chance(random, 55)) {
        const int32_t from = chance(random, 55) ? 0 : some_time(random);
        manoeuvre.grips[from > 0] = invent_grip(chart, tee, from, random);
    }
    if (tee->hook.state == HOOK_ON_WALL && manoeuvre.grips[0].from != 0) {
        manoeuvre.grips[0].until = some_time(random);
    }
    return manoeuvre;
}

Manoeuvre manoeuvre_vary(Manoeuvre base, const Chart *chart, const Tee *tee, Random *random) {
    const int32_t which = random_int(random, 0, 1);
    switch (random_int(random, 0, 6)) {
    case 0:
        invent_moves(&base, random);
        break;
    case 1:
        base.turns[which] += random_int(random, -8, 12);
        break;
    case 2:
        invent_jumps(&base, random);
        break;
    case 3:
        base.jumps[which] = chance(random, 35) ? MANOEUVRE_PAST : some_time(random);
        break;
    case 4:
        if (base.grips[which].until > 0) {
            base.grips[which].until = base.grips[which].from + random_int(random, 0, LONGEST_GRIP);
            break;
        }
        // fall through
    default:
        base.grips[1] = invent_grip(chart, tee, random_int(random, 0, LONGEST_GRIP), random);
        break;
    }
    return base;
}

static int32_t sooner(int32_t time) {
    return MAX(time - 1, MANOEUVRE_PAST);
}

void manoeuvre_advance(Manoeuvre *manoeuvre) {
    if (manoeuvre->grips[1].from == 0) {
        manoeuvre->grips[0] = manoeuvre->grips[1];
        manoeuvre->grips[1] = NO_GRIP;
    }
    for (int32_t i = 0; i < 2; i++) {
        manoeuvre->turns[i] = sooner(manoeuvre->turns[i]);
        manoeuvre->jumps[i] = sooner(manoeuvre->jumps[i]);
        manoeuvre->grips[i].from = sooner(manoeuvre->grips[i].from);
        manoeuvre->grips[i].until = sooner(manoeuvre->grips[i].until);
    }
}

int32_t manoeuvre_next_hook(const Manoeuvre *manoeuvre, Angle *aim) {
    for (int32_t i = 0; i < 2; i++) {
        const Grip *grip = &manoeuvre->grips[i];
        if (grip->from >= 0 && grip->until > grip->from) {
            *aim = grip->aim;
            return grip->from;
        }
    }
    return MANOEUVRE_NEVER;
}

// A ceiling that is too far off along `aim` may be in reach more steeply.
static Angle find_anchor(const Chart *chart, Place place, Angle aim) {
    const Angle up = -TURN / 4;
    const Angle slant = angle_wrap(aim - up + TURN / 2) - TURN / 2;
    for (int32_t thirds = 3; thirds > 0; thirds--) {
        const Angle steeper = angle_wrap(up + slant * thirds / 3);
        if (chart_can_hook(chart, place, steeper)) {
            return steeper;
        }
    }
    return aim;
}

bool manoeuvre_press(const Manoeuvre *manoeuvre, int32_t time, const Route *route,
                     const Chart *chart, Place place, Input *input) {
    input->move = time < manoeuvre->turns[0]   ? manoeuvre->moves[0]
                  : time < manoeuvre->turns[1] ? manoeuvre->moves[1]
                                               : route_steer(route, chart, place);
    input->jump.held = false;
    button_set(&input->jump, time == manoeuvre->jumps[0] || time == manoeuvre->jumps[1]);

    const Grip *second = &manoeuvre->grips[1];
    const Grip *grip = second->from >= 0 && time >= second->from ? second : &manoeuvre->grips[0];
    const bool fires = time == grip->from && time < grip->until;
    input->hook.held = input->hook.held && !fires && time < grip->until;
    if (fires) {
        button_set(&input->hook, true);
        input->aim = find_anchor(chart, place, grip->aim);
    }
    return fires;
}
