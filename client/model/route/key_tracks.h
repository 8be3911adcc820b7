// One player's keystrokes as presses that have a start and an end, which is how people edit them.
#pragma once

#include "shared/replay/run/run.h"

enum {
    PRESS_ENDLESS = MAX_RUN_STEPS + 1, // the end of a press that is never let go
    NO_PRESS = -1,
};

typedef enum {
    TRACK_LEFT,
    TRACK_RIGHT,
    TRACK_JUMP,
    TRACK_HOOK,
    TRACK_FIRE,
    TRACK_WEAPON,
    TRACK_COUNT
} KeyTrack;

typedef struct {
    int32_t start, end; // it is down from step `start` to the one before `end`
    Angle aim;          // in its first step, on an aimed lane
    Weapon weapon;      // on the weapon lane, where presses last one step
    uint8_t count;      // what it adds to the press counter; 0 for a key that was down already
    bool brief;         // let go within its only step
} Press;

typedef LIST(Press) Presses; // in order, and never overlapping

typedef struct {
    PlayerId player;
    Presses presses[TRACK_COUNT];
} KeyTracks;

static inline bool key_track_is_aimed(KeyTrack lane) {
    return lane == TRACK_HOOK || lane == TRACK_FIRE;
}

// The player must be there at the run's start.
KeyTracks key_tracks_read(const Run *run, PlayerId player);
KeyTracks key_tracks_copy(const KeyTracks *tracks);
void key_tracks_release(KeyTracks *tracks);

bool key_tracks_equal(const KeyTracks *a, const KeyTracks *b);

// Puts the presses in place of the player's keys in the run's script, which also has the aim
// between presses, and so must not have been written to for this player before.
void key_tracks_write(const KeyTracks *tracks, Run *run);

// The latest step at which a key goes down or up.
int32_t key_tracks_last_step(const KeyTracks *tracks);

// The index of the first press that ends after `step`; the count if there is none.
int32_t presses_from(const Presses *presses, int32_t step);

// The index of the one that is down in that step, or NO_PRESS.
int32_t presses_at(const Presses *presses, int32_t step);
