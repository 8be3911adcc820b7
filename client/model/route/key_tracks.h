// One player's input as a track for each key, holding presses with a start and an end. That is
// easier to edit than a log of changes.
#pragma once

#include "shared/replay/run/run.h"

enum {
    PRESS_ENDLESS = MAX_RUN_STEPS + 1, // the end of a press that is never released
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
    Angle aim;          // in its first step, on an aimed track
    Weapon weapon;      // on the weapon track, where presses last one step
    uint8_t count;      // what it adds to the press counter; 0 for a key that was down already
    bool brief;         // released within its only step
} Press;

typedef LIST(Press) Presses; // in order, and never overlapping

typedef struct {
    PlayerId player;
    Presses presses[TRACK_COUNT];
} KeyTracks;

static inline bool key_track_is_aimed(KeyTrack track) {
    return track == TRACK_HOOK || track == TRACK_FIRE;
}

// The player must be there at the run's start.
KeyTracks key_tracks_read(const Run *run, PlayerId player);
KeyTracks key_tracks_copy(const KeyTracks *tracks);
void key_tracks_release(KeyTracks *tracks);

bool key_tracks_equal(const KeyTracks *a, const KeyTracks *b);

// Replaces the player's keys in the run's input log. The aim between presses is read from that log,
// so it must still be the recorded one for this player.
void key_tracks_write(const KeyTracks *tracks, Run *run);

// The latest step at which a key goes down or up.
int32_t key_tracks_last_step(const KeyTracks *tracks);

// The index of the first press that ends after `step`; the count if there is none.
int32_t presses_from(const Presses *presses, int32_t step);

// The index of the one that is down in that step, or NO_PRESS.
int32_t presses_at(const Presses *presses, int32_t step);
