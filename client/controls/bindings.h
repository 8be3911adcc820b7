// The actions that a key, a mouse button or a pad can be bound to, and their default bindings.
#pragma once

#include "client/platform/input/keys.h"
#include "client/storage/prefs.h"

typedef enum { DEVICE_KEYBOARD_MOUSE, DEVICE_PAD, DEVICE_COUNT } Device;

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
    ACTION_WEAPON_WHEEL,
    ACTION_SCOREBOARD,
    ACTION_CHAT,
    ACTION_TEAM_CHAT,
    ACTION_WHISPER,
    ACTION_EMOTE,
    ACTION_QUICK_CHAT,
    ACTION_VOTE_YES,
    ACTION_VOTE_NO,
    ACTION_KILL,
    ACTION_RESTART,  // works only in a race, so that its key can be easy to reach
    ACTION_PRACTICE, // these too, up to the hook line
    ACTION_SAVE_SPOT,
    ACTION_RETURN_TO_SPOT,
    ACTION_RESCUE,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_ZOOM_RESET,
    ACTION_HOOK_LINE,
    ACTION_MEDAL_GHOST,
    ACTION_PAUSE,
    ACTION_CAMERA,
    ACTION_DUMMY_SWAP,
    ACTION_DUMMY_COPY,
    ACTION_DUMMY_HAMMER,
    ACTION_MINIMAP,
    ACTION_NETWORK,
    ACTION_RECORD,
    ACTION_CLIP,
    ACTION_SCREENSHOT,
    ACTION_CONSOLE,
    ACTION_HELP,
    ACTION_FULLSCREEN,
    ACTION_MENU,
    ACTION_COUNT
} Action;

// Keys are given by name, as in keys.h. NULL means unbound.
typedef struct {
    const char *name; // stored in the preferences, so it must not change
    const char *label;
    const char *keys[KEYS_PER_ACTION]; // the defaults for keyboard and mouse
    const char *pad[KEYS_PER_ACTION];
} ActionInfo;

const ActionInfo *action_info(Action action);

// The name of the key in `slot` (below KEYS_PER_ACTION): the player's choice, or else the default.
// Empty if unbound.
const char *bindings_key_name(const KeyBindings *choices, Action action, int32_t slot);

// The same for either kind of device.
const char *bindings_name(const Prefs *prefs, Device device, Action action, int32_t slot);

// Changes one slot. An empty name unbinds it.
void bindings_set(Prefs *prefs, Device device, Action action, int32_t slot, const char *name);

// False for what needs a keyboard, and for the menu, which stays on Start.
bool action_can_bind_to_pad(Action action);

// The action's keys in all slots.
KeyBinding bindings_for_action(const KeyBindings *choices, Action action);

// The default bindings of every action.
KeyBindings bindings_default(void);
