// All that a key, a mouse button or a pad can be bound to.
#pragma once

#include "client/platform/input/keys.h"
#include "client/storage/prefs.h"

typedef enum {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_UP, // up and down only move a free camera
    ACTION_DOWN,
    ACTION_JUMP,
    ACTION_FIRE,
    ACTION_HOOK,
    ACTION_HAMMER, // the weapons are in the order of their slots
    ACTION_PISTOL,
    ACTION_SHOTGUN,
    ACTION_GRENADE,
    ACTION_LASER,
    ACTION_PULLER,
    ACTION_NEXT_WEAPON,
    ACTION_PREVIOUS_WEAPON,
    ACTION_SCOREBOARD,
    ACTION_CHAT,
    ACTION_TEAM_CHAT,
    ACTION_WHISPER,
    ACTION_EMOTE,
    ACTION_VOTE_YES,
    ACTION_VOTE_NO,
    ACTION_KILL,
    ACTION_RESTART, // only in a race, so that it can be near the hand
    ACTION_PAUSE,
    ACTION_CAMERA,
    ACTION_DUMMY_SWAP,
    ACTION_DUMMY_COPY,
    ACTION_DUMMY_HAMMER,
    ACTION_MINIMAP,
    ACTION_NETWORK,
    ACTION_RECORD,
    ACTION_CONSOLE,
    ACTION_HELP,
    ACTION_FULLSCREEN,
    ACTION_MENU,
    ACTION_COUNT
} Action;

// Keys are given by their names, as in keys.h, and are NULL where there is none.
typedef struct {
    const char *name; // stored in the preferences, so it stays
    const char *label;
    const char *keys[KEYS_PER_ACTION]; // the defaults for keyboard and mouse
    const char *pad[KEYS_PER_ACTION];
} ActionInfo;

const ActionInfo *action_info(Action action);

// The name of the player's choice for a slot below KEYS_PER_ACTION, or else of the default; empty
// for none.
const char *bindings_key_name(const KeyBindings *choices, Action action, int32_t slot);

// All of its keys.
KeyBinding bindings_for_action(const KeyBindings *choices, Action action);

// With every action listed.
KeyBindings bindings_default(void);
