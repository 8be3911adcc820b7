// What a view remembers about each player of its stage: skin, animation and emote. An actor lasts
// as long as one user of a slot stays on the stage.
#pragma once

#include "figures/tee.h"
#include "view/outlook.h"

typedef struct Cast Cast;

typedef struct {
    bool present;
    PlayerId id;
    uint8_t generation;
    Cast *cast;
    Listener listener;
    TeeSkin skin;
    TeeAnimator animator;
    TeeCues cues; // of this frame
    bool alive;   // in this frame, and in view
    uint8_t life;
    bool leapt;      // in this frame, to where it did not travel
    Aura zone_brief; // of the zone that it is in
    int32_t emote;
    float emote_left; // seconds
} Actor;

struct Cast {
    const Model *model;
    Bus *bus;
    const Figures *figures;
    Listener listener;
    Actor actors[MAX_PLAYERS];
};

// With no skin chosen, the name picks one.
TeeLook look_of_profile(const Profile *profile, const Figures *figures);

// Everything is borrowed. The cast must stay put until `parent` is detached.
void cast_init(Cast *cast, const Model *model, Bus *bus, const Listener *parent,
               const Figures *figures);

// Once a frame: admits and dismisses actors, and animates those in view.
void cast_update(Cast *cast, const Outlook *outlook, float dt);

// NULL for NOBODY, and for a player who is not on the stage.
const Actor *cast_find(const Cast *cast, PlayerId id);

// NULL if the tee is on another stage, or its player has gone since the moment shown.
const Actor *cast_playing(const Cast *cast, const SeenTee *tee);
