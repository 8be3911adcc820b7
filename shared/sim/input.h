// What a player does in one step. People, bots and recordings all act through this.
#pragma once

#include "shared/map/map.h"
#include "shared/sim/fixed.h"

enum {
    PRESS_CYCLE = 8,
    LAG_PER_STEP = 4,
    LAG_MAX = 255,
};

// Presses are counted, so that one survives being shorter than a step or arriving late.
typedef struct {
    bool held;
    uint8_t presses; // modulo PRESS_CYCLE
} Button;

typedef struct {
    int32_t move; // -1 left, 1 right
    Angle aim;
    Button jump, hook, fire;
    Weapon weapon;          // the last one asked for
    uint8_t weapon_presses; // changes with each request, modulo PRESS_CYCLE
    int32_t lag;            // how far behind this step the player saw the others, in quarter steps
} Input;

static inline bool button_equal(Button a, Button b) {
    return a.held == b.held && a.presses == b.presses;
}

// Whether the same movement keys and buttons are down, after the same presses.
static inline bool input_same_keys(const Input *a, const Input *b) {
    return a->move == b->move && button_equal(a->jump, b->jump) && button_equal(a->hook, b->hook) &&
           button_equal(a->fire, b->fire);
}

static inline void button_set(Button *button, bool held) {
    if (held && !button->held) {
        button->presses = (uint8_t)((button->presses + 1) % PRESS_CYCLE);
    }
    button->held = held;
}

static inline void input_request_weapon(Input *input, Weapon weapon) {
    input->weapon = weapon;
    input->weapon_presses = (uint8_t)((input->weapon_presses + 1) % PRESS_CYCLE);
}

// Releases all keys. The aim and the press counters stay.
static inline Input input_released(Input input) {
    input.move = 0;
    input.jump.held = input.hook.held = input.fire.held = false;
    return input;
}
