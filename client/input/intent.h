// What a player wants, whichever device said so.
#pragma once

#include "session/session.h"

typedef enum {
    INTENT_NONE,
    // For the session:
    INTENT_CONTROL,      // `control`, `down`
    INTENT_RELEASE,      // let go of everything
    INTENT_WEAPON,       // `weapon`
    INTENT_CYCLE_WEAPON, // `direction`
    INTENT_SAY,          // `channel`, `text`
    // For the view and the window:
    INTENT_NEXT_CAMERA,
    INTENT_FULLSCREEN,
    INTENT_MENU,
} IntentKind;

typedef struct {
    IntentKind kind;
    Control control;
    bool down;
    Weapon weapon;
    int32_t direction;
    ChatChannel channel;
    const char *text; // good until the device that made the intent reads its next event
} Intent;

// Carries out an intent that is for the session, and ignores any other.
void intent_apply(const Intent *intent, Session *session, int32_t seat);
