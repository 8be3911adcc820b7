// Every wait on the way into a match, and whatever ends one. It lies over a match that is not being
// played.
#pragma once

#include "client/model/world/model.h"
#include "client/screens/screen.h"

extern const ScreenType CONNECTING_SCREEN;

typedef struct {
    const Model *model;         // borrowed
    const JoinRequest *request; // likewise
    bool is_own_server;
    bool has_joined; // at some time in this session
    bool from_flags; // there is no page to go back to, so giving up quits
} ConnectingSetup;

Screen connecting_screen_create(ConnectingSetup setup);
