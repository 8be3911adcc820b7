#include "client/screens/route_editor/track_style.h"

KeyTrackStyle track_style(KeyTrack track) {
    const KeyTrackStyle styles[TRACK_COUNT] = {
        [TRACK_LEFT] = {"Left", "L", colour_rgb(0x8FB4FF)},
        [TRACK_RIGHT] = {"Right", "R", colour_rgb(0x5FD8F0)},
        [TRACK_JUMP] = {"Jump", "J", colour_rgb(0x68DC96)},
        [TRACK_HOOK] = {"Hook", "H", colour_rgb(0xFFA552)},
        [TRACK_FIRE] = {"Fire", "F", colour_rgb(0xFF7A8A)},
        [TRACK_WEAPON] = {"Weapon", "W", colour_rgb(0xD2A0FF)},
    };
    return styles[track];
}
