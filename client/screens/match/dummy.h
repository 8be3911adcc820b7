// A player's second tee, and the two handlers that can drive it while the player drives the other.
#pragma once

#include "client/screens/match/player_controller.h"

typedef enum { DUMMY_IDLE, DUMMY_COPYING, DUMMY_HAMMERING } DummyMode;

typedef struct {
    int32_t seat; // whichever of the two the player is not controlling; NO_SEAT without a dummy
    DummyMode mode;
    Seconds next_swing;
} Dummy;

// Starts a mode, or stops it if it is on. Either way the dummy lets go of its keys.
void dummy_toggle(Dummy *dummy, Session *session, DummyMode mode);

// Copying: it is given each of the player's gestures and aims.
void dummy_copy(const Dummy *dummy, Session *session, ActionEvent action_event);
void dummy_copy_aim(const Dummy *dummy, Session *session, Vec2 way);

// Hammering: once a frame it turns to the tee of `partner`, a seat, and swings at a steady beat.
void dummy_hammer(Dummy *dummy, Session *session, int32_t partner, Seconds now);

// For the HUD. Empty without a dummy.
const char *dummy_status(const Dummy *dummy);
