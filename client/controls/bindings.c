#include "client/controls/bindings.h"

#include "shared/base/text.h"
#include "shared/sim/inventory.h"

// On a pad, jump, hook and fire use the shoulder buttons and triggers, so that the thumbs can stay
// on the sticks.
static const ActionInfo ACTIONS[ACTION_COUNT] = {
    [ACTION_LEFT] = {"left", "Run left", {"A", "Left"}, {"Pad -leftx"}},
    [ACTION_RIGHT] = {"right", "Run right", {"D", "Right"}, {"Pad +leftx"}},
    [ACTION_UP] = {"up", "Camera up", {"W", "Up"}, {"Pad -lefty"}},
    [ACTION_DOWN] = {"down", "Camera down", {"S", "Down"}, {"Pad +lefty"}},
    [ACTION_JUMP] = {"jump", "Jump", {"Space"}, {"Pad leftshoulder", "Pad a"}},
    [ACTION_FIRE] = {"fire", "Fire", {"Mouse 1"}, {"Pad +righttrigger"}},
    [ACTION_HOOK] = {"hook", "Hook", {"Mouse 3"}, {"Pad +lefttrigger"}},
    [ACTION_HAMMER] = {"hammer", "Hammer", {"1"}, {NULL}},
    [ACTION_PISTOL] = {"pistol", "Pistol", {"2"}, {NULL}},
    [ACTION_SHOTGUN] = {"shotgun", "Shotgun", {"3"}, {NULL}},
    [ACTION_GRENADE] = {"grenade", "Grenade", {"4"}, {NULL}},
    [ACTION_LASER] = {"laser", "Laser", {"5"}, {NULL}},
    [ACTION_PULLER] = {"puller", "Puller", {"6"}, {NULL}},
    [ACTION_NEXT_WEAPON] = {"next_weapon", "Next weapon", {"Wheel down"}, {NULL}},
    [ACTION_PREVIOUS_WEAPON] = {"previous_weapon", "Previous weapon", {"Wheel up"}, {NULL}},
    [ACTION_WEAPON_WHEEL] = {"weapon_wheel", "Weapon wheel", {NULL}, {"Pad rightshoulder"}},
    [ACTION_SCOREBOARD] = {"scoreboard", "Scoreboard", {"Tab"}, {"Pad back"}},
    [ACTION_CHAT] = {"chat", "Chat", {"T"}, {NULL}},
    [ACTION_TEAM_CHAT] = {"team_chat", "Team chat", {"Y"}, {NULL}},
    [ACTION_WHISPER] = {"whisper", "Whisper", {"U"}, {NULL}},
    [ACTION_EMOTE] = {"emote", "Emote wheel", {"E"}, {"Pad y"}},
    [ACTION_QUICK_CHAT] = {"quick_chat", "Quick chat", {NULL}, {"Pad x"}},
    [ACTION_VOTE_YES] = {"vote_yes", "Vote yes, or ready", {"F3"}, {"Pad dpup"}},
    [ACTION_VOTE_NO] = {"vote_no", "Vote no, or team", {"F4"}, {"Pad dpdown"}},
    [ACTION_KILL] = {"kill", "Start a new life", {"K"}, {"Pad dpleft"}},
    [ACTION_RESTART] = {"restart", "Restart a race", {"R"}, {NULL}},
    [ACTION_PRACTICE] = {"practice", "Practice on or off", {"N"}, {NULL}},
    [ACTION_SAVE_SPOT] = {"save_spot", "Save a spot", {"G", "F5"}, {NULL}},
    [ACTION_RETURN_TO_SPOT] = {"return_to_spot", "Return to the spot", {"Q", "F6"}, {NULL}},
    [ACTION_RESCUE] = {"rescue", "Rescue from freeze", {"Z"}, {NULL}},
    [ACTION_ZOOM_IN] = {"zoom_in", "Zoom in", {"=", "Keypad +"}, {NULL}},
    [ACTION_ZOOM_OUT] = {"zoom_out", "Zoom out", {"-", "Keypad -"}, {NULL}},
    [ACTION_ZOOM_RESET] = {"zoom_reset", "Reset the zoom", {"0"}, {NULL}},
    [ACTION_HOOK_LINE] = {"hook_line", "Hook line", {"H"}, {NULL}},
    [ACTION_MEDAL_GHOST] = {"medal_ghost", "Next medal's ghost", {"F"}, {NULL}},
    [ACTION_PAUSE] = {"pause", "Look around", {"P"}, {NULL}},
    [ACTION_CAMERA] = {"camera", "Spectator's camera", {"C"}, {"Pad b"}},
    [ACTION_DUMMY_SWAP] = {"dummy_swap", "Swap with dummy", {"X"}, {"Pad dpright"}},
    [ACTION_DUMMY_COPY] = {"dummy_copy", "Dummy copies", {"V"}, {"Pad leftstick"}},
    [ACTION_DUMMY_HAMMER] = {"dummy_hammer", "Dummy hammers", {"B"}, {"Pad rightstick"}},
    [ACTION_MINIMAP] = {"minimap", "Minimap", {"M"}, {NULL}},
    [ACTION_NETWORK] = {"network", "Network figures", {"F2"}, {NULL}},
    [ACTION_RECORD] = {"record", "Record a demo", {"F9"}, {NULL}},
    [ACTION_CLIP] = {"clip", "Save a clip", {"F10"}, {NULL}},
    [ACTION_SCREENSHOT] = {"screenshot", "Screenshot", {"F12"}, {NULL}},
    [ACTION_CONSOLE] = {"console", "Console", {"`"}, {NULL}},
    [ACTION_HELP] = {"help", "All keys", {"F1"}, {NULL}},
    [ACTION_FULLSCREEN] = {"fullscreen", "Full screen", {"F11"}, {NULL}},
    [ACTION_MENU] = {"menu", "Menu", {"Escape"}, {"Pad start"}},
};

_Static_assert(ACTION_NEXT_WEAPON - ACTION_HAMMER == WEAPON_SLOTS, "give each weapon an action");

const ActionInfo *action_info(Action action) {
    return &ACTIONS[action];
}

KeyBindings bindings_default(void) {
    _Static_assert((int)ACTION_COUNT <= (int)MAX_KEY_BINDINGS, "raise MAX_KEY_CHOICES");
    KeyBindings choices = {0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const KeyBinding choice = bindings_for_action(&choices, action);
        key_bindings_set(&choices, &choice);
    }
    return choices;
}

KeyBinding bindings_for_action(const KeyBindings *choices, Action action) {
    KeyBinding choice = {0};
    text_copy(choice.action, sizeof choice.action, ACTIONS[action].name);
    for (int32_t i = 0; i < KEYS_PER_ACTION; i++) {
        text_copy(choice.keys[i], sizeof choice.keys[i], bindings_key_name(choices, action, i));
    }
    return choice;
}

// These are newer than some preferences, so a default key that the player has already given to
// another action is left to that one.
static bool gives_way(const KeyBindings *choices, Action action, const char *key) {
    const bool is_newer = (action >= ACTION_PRACTICE && action <= ACTION_HOOK_LINE) ||
                          action == ACTION_MEDAL_GHOST || action == ACTION_CLIP ||
                          action == ACTION_SCREENSHOT;
    for (int32_t i = 0; is_newer && i < choices->count; i++) {
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (text_equal_ignoring_case(choices->items[i].keys[slot], key)) {
                return true;
            }
        }
    }
    return false;
}

static const char *chosen_name(const KeyBindings *choices, Action action, int32_t slot,
                               const char *usual) {
    const KeyBinding *choice = key_bindings_find(choices, ACTIONS[action].name);
    if (choice != NULL) {
        return choice->keys[slot];
    }
    return usual == NULL || gives_way(choices, action, usual) ? "" : usual;
}

const char *bindings_key_name(const KeyBindings *choices, Action action, int32_t slot) {
    return chosen_name(choices, action, slot, ACTIONS[action].keys[slot]);
}

const char *bindings_name(const Prefs *prefs, Device device, Action action, int32_t slot) {
    return device == DEVICE_PAD
               ? chosen_name(&prefs->pad_buttons, action, slot, ACTIONS[action].pad[slot])
               : bindings_key_name(&prefs->keys, action, slot);
}

void bindings_set(Prefs *prefs, Device device, Action action, int32_t slot, const char *name) {
    KeyBinding choice = {0};
    text_copy(choice.action, sizeof choice.action, ACTIONS[action].name);
    for (int32_t i = 0; i < KEYS_PER_ACTION; i++) {
        text_copy(choice.keys[i], sizeof choice.keys[i],
                  i == slot ? name : bindings_name(prefs, device, action, i));
    }
    key_bindings_set(device == DEVICE_PAD ? &prefs->pad_buttons : &prefs->keys, &choice);
}

bool action_can_bind_to_pad(Action action) {
    return action != ACTION_CHAT && action != ACTION_TEAM_CHAT && action != ACTION_WHISPER &&
           action != ACTION_CONSOLE && action != ACTION_MENU;
}
