// View state for each player on a stage: skin, animation and emote. A TeeView lasts until its
// player leaves the stage or the slot gets another player. A map may show other stages' players
// too.
#pragma once

#include "client/view/entities/tee_renderer.h"
#include "client/view/world/seat_context.h"

typedef struct TeeViews TeeViews;

typedef struct {
    bool present;
    bool is_on_other_stage; // it is only drawn, and faintly
    PlayerId id;
    uint8_t generation;
    TeeViews *tee_views;
    Listener listener;
    TeeSkin skin;
    uint32_t skin_revision; // when it was resolved
    TeeAnimator animator;
    GaitEvents gait; // of this frame
    bool alive;      // in this frame, and in view
    uint8_t life;
    float spawn_marker_age; // seconds since it spawned, not counting a countdown
    bool teleported;        // its position jumped in this frame
    Aura zone_brief_aura;   // of the zone that it is in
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
TeeLook tee_look_from_profile(const Profile *profile);

// Gives the profile the main colours of its skin, for the players who lack that skin.
void profile_set_fallback_colours(Profile *profile, const EntityArt *entity_art);

// Everything is borrowed. `tee_views` must not move until `parent` is detached.
void tee_views_init(TeeViews *tee_views, const Model *model, EventBus *bus, const Listener *parent,
                    const EntityArt *entity_art);

// Once a frame: adds and removes views as players come and go, and animates the visible tees.
void tee_views_update(TeeViews *tee_views, const SeatContext *seat_context, float dt);

// NULL for NOBODY, and for a player who is not on the stage.
const TeeView *tee_views_find(const TeeViews *tee_views, PlayerId id);

// NULL if the tee is on another stage, or its player has left since the interpolated time.
const TeeView *tee_views_find_tee(const TeeViews *tee_views, const VisibleTee *tee);

// The same two, but with the players of other stages that the map shows.
const TeeView *tee_views_find_drawn(const TeeViews *tee_views, PlayerId id);
const TeeView *tee_views_find_drawn_tee(const TeeViews *tee_views, const VisibleTee *tee);
