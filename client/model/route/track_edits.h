// Edits to key tracks. Each is clamped so that presses never overlap.
#pragma once

#include "client/model/route/key_tracks.h"

typedef struct {
    KeyTrack track;
    int32_t index; // or NO_PRESS
} PressId;

// Returns its index, or NO_PRESS if the key is down at its start already.
int32_t key_tracks_add(KeyTracks *tracks, KeyTrack track, Press press);

void key_tracks_delete(KeyTracks *tracks, PressId id);

// Cutting releases the key in the step before `step`, and presses it again.
bool press_can_be_cut(const Press *press, int32_t step);
void key_tracks_cut(KeyTracks *tracks, PressId id, int32_t step);

// Moves the press to start at that step. It keeps its length and its aim.
void key_tracks_move(KeyTracks *tracks, PressId id, int32_t start);

// The same, and every later press and release, on any track, moves too.
void key_tracks_move_with_later(KeyTracks *tracks, PressId id, int32_t start);

void key_tracks_set_start(KeyTracks *tracks, PressId id, int32_t start);
void key_tracks_set_end(KeyTracks *tracks, PressId id, int32_t end);

// A step has one aim, so a hook and a shot that start together turn together.
void key_tracks_aim(KeyTracks *tracks, PressId id, Angle aim);

void key_tracks_set_weapon(KeyTracks *tracks, PressId id, Weapon weapon);
