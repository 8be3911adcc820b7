#include "route/edits.h"

#include <string.h>

static Press *press_of(const Keying *keying, PressId id) {
    assert(id.index >= 0 && id.index < keying->lanes[id.lane].count);
    return &keying->lanes[id.lane].items[id.index];
}

static int32_t earliest(const Keying *keying, PressId id) {
    return id.index > 0 ? press_of(keying, id)[-1].end : 0;
}

static int32_t latest(const Keying *keying, PressId id) {
    return id.index + 1 < keying->lanes[id.lane].count ? press_of(keying, id)[1].start
                                                       : MAX_RUN_STEPS;
}

// The two directions have no press counter.
static uint8_t fresh_count(Lane lane) {
    return lane >= LANE_JUMP;
}

// A key that was down from before has to be pressed, once it starts elsewhere.
static void reshape(Press *press, Lane lane, int32_t start, int32_t end) {
    if (start != press->start && press->count == 0) {
        press->count = fresh_count(lane);
    }
    press->brief &= end - start == 1;
    press->start = start;
    press->end = end;
}

static int32_t shifted_end(const Press *press, int32_t by) {
    return press->end == PRESS_ENDLESS ? PRESS_ENDLESS : press->end + by;
}

static void insert(Presses *presses, int32_t index, Press press) {
    LIST_RESERVE(*presses, presses->count + 1);
    memmove(presses->items + index + 1, presses->items + index,
            (size_t)(presses->count++ - index) * sizeof press);
    presses->items[index] = press;
}

int32_t keying_add(Keying *keying, Lane lane, Press press) {
    Presses *presses = &keying->lanes[lane];
    if (press.start < 0 || press.start >= MAX_RUN_STEPS ||
        presses_at(presses, press.start) != NO_PRESS) {
        return NO_PRESS;
    }
    const PressId id = {lane, presses_from(presses, press.start)};
    insert(presses, id.index,
           (Press){.start = press.start,
                   .end = press.start + 1,
                   .aim = lane_is_aimed(lane) ? angle_wrap(press.aim) : 0,
                   .weapon = lane == LANE_WEAPON ? press.weapon : WEAPON_NONE,
                   .count = fresh_count(lane),
                   .brief = lane == LANE_WEAPON});
    keying_set_end(keying, id, press.end);
    return id.index;
}

void keying_delete(Keying *keying, PressId id) {
    Press *press = press_of(keying, id);
    memmove(press, press + 1, (size_t)(--keying->lanes[id.lane].count - id.index) * sizeof *press);
}

bool press_can_be_cut(const Press *press, int32_t step) {
    return step >= press->start + 2 && step < MIN(press->end, MAX_RUN_STEPS);
}

void keying_cut(Keying *keying, PressId id, int32_t step) {
    Press *press = press_of(keying, id);
    if (!press_can_be_cut(press, step)) {
        return;
    }
    Press rest = *press;
    reshape(&rest, id.lane, step, press->end);
    press->end = step - 1;
    insert(&keying->lanes[id.lane], id.index + 1, rest);
}

void keying_move(Keying *keying, PressId id, int32_t start) {
    Press *press = press_of(keying, id);
    const int32_t length = press->end == PRESS_ENDLESS ? 1 : press->end - press->start;
    const int32_t to = MAX(MIN(start, latest(keying, id) - length), earliest(keying, id));
    reshape(press, id.lane, to, shifted_end(press, to - press->start));
}

// How many steps earlier a lane's edges from `step` on can be.
static int32_t slack_before(const Presses *presses, int32_t step) {
    const int32_t index = presses_from(presses, step);
    if (index == presses->count) {
        return step;
    }
    const Press *press = &presses->items[index];
    return press->start < step ? press->end - press->start - 1
                               : press->start - (index > 0 ? press[-1].end : 0);
}

void keying_move_with_later(Keying *keying, PressId id, int32_t start) {
    const int32_t from = press_of(keying, id)->start;
    int32_t by = MIN(start - from, MAX(MAX_RUN_STEPS - 1 - keying_last_step(keying), 0));
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        by = MAX(by, -slack_before(&keying->lanes[lane], from));
    }
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        Presses *presses = &keying->lanes[lane];
        for (int32_t i = presses_from(presses, from); i < presses->count; i++) {
            Press *press = &presses->items[i];
            reshape(press, lane, press->start + (press->start >= from ? by : 0),
                    shifted_end(press, by));
        }
    }
}

void keying_set_start(Keying *keying, PressId id, int32_t start) {
    Press *press = press_of(keying, id);
    if (id.lane != LANE_WEAPON) {
        const int32_t last = MIN(press->end, MAX_RUN_STEPS) - 1;
        reshape(press, id.lane, MAX(MIN(start, last), earliest(keying, id)), press->end);
    }
}

void keying_set_end(Keying *keying, PressId id, int32_t end) {
    Press *press = press_of(keying, id);
    if (id.lane != LANE_WEAPON) {
        reshape(press, id.lane, press->start, MAX(MIN(end, latest(keying, id)), press->start + 1));
    }
}

void keying_aim(Keying *keying, PressId id, Angle aim) {
    const int32_t start = press_of(keying, id)->start;
    for (Lane lane = LANE_HOOK; lane_is_aimed(id.lane) && lane <= LANE_FIRE; lane++) {
        const PressId other = {lane, presses_at(&keying->lanes[lane], start)};
        if (other.index != NO_PRESS && press_of(keying, other)->start == start) {
            press_of(keying, other)->aim = angle_wrap(aim);
        }
    }
}

void keying_set_weapon(Keying *keying, PressId id, Weapon weapon) {
    if (id.lane == LANE_WEAPON) {
        press_of(keying, id)->weapon = weapon;
    }
}
