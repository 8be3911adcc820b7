// A player's second tee. It can idle, copy the player's input, or hammer the player.
#pragma once

#include "client/screens/match/player_controller.h"

typedef enum { DUMMY_IDLE, DUMMY_COPYING, DUMMY_HAMMERING } DummyMode;

typedef struct {
    int32_t seat; // whichever of the two the player is not controlling; NO_SEAT without a dummy
    DummyMode mode;
    Seconds next_swing;
} Dummy;

// Starts a mode, or stops it if it is on. Either way the dummy's keys are released.
void dummy_toggle(Dummy *dummy, Session *session, DummyMode mode);

// In DUMMY_COPYING, these pass the player's actions and aim on to the dummy.
void dummy_copy(const Dummy *dummy, Session *session, ActionEvent action_event);
void dummy_copy_aim(const Dummy *dummy, Session *session, Vec2 direction);

// Once a frame. In DUMMY_HAMMERING, aims at the tee of seat `partner` and swings at a fixed rate.
void dummy_hammer(Dummy *dummy, Session *session, int32_t partner, Seconds now);

// For the HUD. Empty without a dummy.
const char *dummy_status(const Dummy *dummy);
