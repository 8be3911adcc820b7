// Who plays at this screen. It outlasts a match and a lost connection, so that nobody joins twice.
#pragma once

#include "client/platform/input/gamepads.h"
#include "shared/net/protocol/message.h"
#include "shared/net/snapshot/snapshot_frame.h"

// Any player but the first.
typedef struct {
    bool present;
    bool is_choosing;   // a name and a skin, and so not in the match yet
    SDL_JoystickID pad; // NO_GAMEPAD while it is unplugged
    Profile profile;    // without a name until they have chosen
} Guest;

typedef struct {
    SDL_JoystickID first_pad; // the first player's, or NO_GAMEPAD
    Guest guests[MAX_SEATS];  // by seat; seat 0 has none
    bool has_dummy;
} Party;

// The first player alone.
Party party_make(void);

int32_t party_guest_count(const Party *party);

// The seat of the guest who has that pad, or NO_SEAT.
int32_t party_seat_of_pad(const Party *party, SDL_JoystickID pad);

// Whether the event is a press of a button with which a guest joins.
bool party_is_join_press(const SDL_Event *event);
