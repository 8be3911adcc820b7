// One person at the screen: their hands, their view, and the seat or two that they control.
#pragma once

#include "input/pads.h"
#include "match/dummy.h"
#include "view/view.h"

typedef enum { NEED_NOTHING, NEED_FIRST_PAD, NEED_LOST_PAD } Need;

typedef struct {
    Session *session;
    View *view; // owned
    int32_t seat;
    Dummy dummy;
    Hands hands;
    SDL_JoystickID pad; // may be NO_PAD
    Need need;
    bool live; // their devices are playing, and not typing or in a menu
    EmoteWheel wheel;
    Vec2 wheel_opened_at; // the pointer then
} LocalPlayer;

LocalPlayer local_start(Session *session, const ViewSetup *setup, Device device);

// Lets go of every key, on the dummy too. The aim stays.
void local_release(LocalPlayer *player);

// Does what concerns the player's own tees and view, and ignores any other gesture.
void local_obey(LocalPlayer *player, Gesture gesture, float pixels_per_point);

// Call after each frame's events, while the player is live.
void local_aim(LocalPlayer *player, float pixels_per_point);

// Exchanges the seats of player and dummy, and nothing else.
void local_swap(LocalPlayer *player);
