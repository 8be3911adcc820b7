// The particles and laser beams of one seat's stage.
#pragma once

#include "client/view/entities/particle_system.h"
#include "client/view/map/mark_uses.h"
#include "client/view/world/tee_views.h"

enum { MAX_BEAMS = 128 };

typedef struct {
    Weapon weapon;
    Vec2 from, to;
    float left; // from 1, just fired, to 0
} Beam;

typedef struct {
    const TeeViews *tee_views;
    int32_t seat;
    Listener listener;
    ParticleSystem *particles;
    Beam beams[MAX_BEAMS]; // a ring buffer
    int32_t next_beam;
    bool teleporting[MAX_PLAYERS];
    MarkUses mark_uses;
} WorldEffects;

// It uses the model, bus and art of `tee_views`, and must not move until `parent` is detached.
void world_effects_init(WorldEffects *effects, const TeeViews *tee_views, int32_t seat,
                        const Listener *parent);
void world_effects_release(WorldEffects *effects);

void world_effects_clear(WorldEffects *effects);

// Once a frame, after tee_views_update: advances particles and beams, and adds trails and dust.
void world_effects_update(WorldEffects *effects, const SeatContext *seat_context, float dt);

void world_effects_draw(const WorldEffects *effects, const EntityArt *entity_art,
                        const Camera *camera);
