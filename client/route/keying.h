// One player's keystrokes as presses that have a start and an end, which is how people edit them.
#pragma once

#include "replay/run.h"

enum {
    PRESS_ENDLESS = MAX_RUN_STEPS + 1, // the end of a press that is never let go
    NO_PRESS = -1,
};

typedef enum {
    LANE_LEFT,
    LANE_RIGHT,
    LANE_JUMP,
    LANE_HOOK,
    LANE_FIRE,
    LANE_WEAPON,
    LANE_COUNT
} Lane;

typedef struct {
    int32_t start, end; // it is down from step `start` to the one before `end`
    Angle aim;          // in its first step, on an aimed lane
    Weapon weapon;      // on the weapon lane, where presses last one step
    uint8_t count;      // what it adds to the press counter; 0 for a key that was down already
    bool brief;         // let go within its only step
} Press;

typedef LIST(Press) Presses; // in order, and never overlapping

typedef struct {
    PlayerId player;
    Presses lanes[LANE_COUNT];
} Keying;

static inline bool lane_is_aimed(Lane lane) {
    return lane == LANE_HOOK || lane == LANE_FIRE;
}

// The player must be there at the run's start.
Keying keying_read(const Run *run, PlayerId player);
Keying keying_copy(const Keying *keying);
void keying_release(Keying *keying);

bool keyings_equal(const Keying *a, const Keying *b);

// Puts the presses in place of the player's keys in the run's script, which also has the aim
// between presses, and so must not have been written to for this player before.
void keying_write(const Keying *keying, Run *run);

// The latest step at which a key goes down or up.
int32_t keying_last_step(const Keying *keying);

// The index of the first press that ends after `step`; the count if there is none.
int32_t presses_from(const Presses *presses, int32_t step);

// The index of the one that is down in that step, or NO_PRESS.
int32_t presses_at(const Presses *presses, int32_t step);
