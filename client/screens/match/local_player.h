// One person at the screen: their hands, their view, and the seat or two that they control.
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
    SDL_JoystickID pad; // may be NO_PAD
    PadState pad_state;
    bool has_control; // their devices are playing, and not typing or in a menu
    EmoteWheel wheel;
    Vec2 wheel_opened_at; // the pointer then
} LocalPlayer;

LocalPlayer local_player_make(Session *session, const PlayerViewSetup *setup, Device device);

// Lets go of every key, on the dummy too. The aim stays.
void local_player_release_keys(LocalPlayer *player);

// Does what concerns the player's own tees and view, and ignores any other gesture.
void local_player_handle_action(LocalPlayer *player, ActionEvent action_event,
                                float pixels_per_point);

// Call after each frame's events, while the player is live.
void local_player_aim(LocalPlayer *player, float pixels_per_point);

// Exchanges the seats of player and dummy, and nothing else.
void local_player_swap_with_dummy(LocalPlayer *player);
