// One player at this screen: their input state, their view, their seat and their dummy.
#pragma once

#include "client/platform/input/gamepads.h"
#include "client/screens/match/dummy.h"
#include "client/view/player_view.h"

typedef enum { PAD_OK, PAD_UNASSIGNED, PAD_LOST } PadState;

typedef struct {
    Session *session;
    PlayerView *view; // owned
    int32_t seat;
    Dummy dummy;
    InputState input;
    SDL_JoystickID pad; // may be NO_GAMEPAD
    PadState pad_state;
    Profile profile;  // a guest's; without a name until they have chosen
    bool is_choosing; // a name and a skin, and so not in the match yet
    bool in_menu;     // which gets their events, while the others play on
    bool has_control; // false while typing, in a menu or without window focus
    Wheel wheel;
    Vec2 wheel_opened_at; // where the pointer was
} LocalPlayer;

LocalPlayer local_player_make(Session *session, const PlayerViewSetup *setup, Device device);

// The dummy's too. The aim is kept.
void local_player_release_keys(LocalPlayer *player);

// Handles actions for the player's own tees and view, and ignores the others.
void local_player_handle_action(LocalPlayer *player, ActionEvent action_event,
                                float pixels_per_point);

// Call after each frame's events, while the player has control.
void local_player_aim(LocalPlayer *player, float pixels_per_point);

// Exchanges the seats of player and dummy, and nothing else.
void local_player_swap_with_dummy(LocalPlayer *player);
