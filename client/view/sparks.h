// What lingers in the air of one seat's stage: particles and beams.
#pragma once

#include "figures/particles.h"
#include "view/cast.h"

enum { MAX_BEAMS = 128 };

typedef struct {
    Weapon weapon;
    Vec2 from, to;
    float left; // from 1, just fired, to 0
} Beam;

typedef struct {
    const Cast *cast;
    int32_t seat;
    Listener listener;
    Particles *particles;
    Beam beams[MAX_BEAMS]; // a ring
    int32_t next_beam;
    bool teleporting[MAX_PLAYERS];
} Sparks;

// It shares the cast's model, bus and figures, and must stay put until `parent` is detached.
void sparks_init(Sparks *sparks, const Cast *cast, int32_t seat, const Listener *parent);
void sparks_release(Sparks *sparks);

void sparks_clear(Sparks *sparks);

// Once a frame, after the cast: ages everything, and adds trails and dust.
void sparks_update(Sparks *sparks, const Outlook *outlook, float dt);

void sparks_draw(const Sparks *sparks, Figures *figures, const Camera *camera);
