// What one seat has just felt: hits given and taken, an empty weapon, a new phase, a silent server.
#pragma once

#include "view/outlook.h"

enum { MAX_WOUNDS = 4 };

typedef struct {
    Seconds age;
    float angle; // toward the attacker
} Wound;

// The times are how long ago.
typedef struct {
    const Model *model;
    int32_t seat;
    Listener listener;
    Seconds since_hit, since_kill, since_empty, since_snapshot, since_joining, since_phase;
    Seconds since_ready;      // since the player last took up a new kind of device
    float tremor;             // how far the ground shakes, in world units
    Wound wounds[MAX_WOUNDS]; // a ring
    int32_t next_wound;
    int64_t snapshots;
} Senses;

// It must stay put until `parent` is detached.
void senses_init(Senses *senses, const Model *model, int32_t seat, Bus *bus,
                 const Listener *parent);

// Once a frame, while in a match.
void senses_update(Senses *senses, Seconds passed);

// How far the tremor has moved the camera at that time.
Vec2 senses_shake(const Senses *senses, Seconds time);
