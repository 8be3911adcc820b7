// What a view remembers about each player of its stage: skin, animation and emote. An actor lasts
// as long as one user of a slot stays on the stage.
#pragma once

#include "client/view/entities/tee_renderer.h"
#include "client/view/world/seat_context.h"

typedef struct TeeViews TeeViews;

typedef struct {
    bool present;
    PlayerId id;
    uint8_t generation;
    TeeViews *tee_views;
    Listener listener;
    TeeSkin skin;
    TeeAnimator animator;
    GaitEvents gait; // of this frame
    bool alive;      // in this frame, and in view
    uint8_t life;
    bool teleported;      // in this frame, to where it did not travel
    Aura zone_brief_aura; // of the zone that it is in
    int32_t emote;
    float emote_left; // seconds
} TeeView;

struct TeeViews {
    const Model *model;
    EventBus *bus;
    const EntityArt *entity_art;
    Listener listener;
    TeeView items[MAX_PLAYERS];
};

// With no skin chosen, the name picks one.
TeeLook tee_look_from_profile(const Profile *profile, const EntityArt *entity_art);

// Everything is borrowed. The cast must stay put until `parent` is detached.
void tee_views_init(TeeViews *tee_views, const Model *model, EventBus *bus, const Listener *parent,
                    const EntityArt *entity_art);

// Once a frame: admits and dismisses actors, and animates those in view.
void tee_views_update(TeeViews *tee_views, const SeatContext *seat_context, float dt);

// NULL for NOBODY, and for a player who is not on the stage.
const TeeView *tee_views_find(const TeeViews *tee_views, PlayerId id);

// NULL if the tee is on another stage, or its player has gone since the moment shown.
const TeeView *tee_views_find_tee(const TeeViews *tee_views, const VisibleTee *tee);
