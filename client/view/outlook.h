// The model as it concerns one seat: who they are, and which match they are in.
#pragma once

#include "graphics/colour.h"
#include "session/bus.h"
#include "session/model.h"
#include "sim/mode.h"

// Its pointers lead into the model, and hold until the session next changes.
typedef struct {
    const Model *model;
    const SeatModel *seat;
    PlayerId self;
    const Player *player;
    const SeenTee *tee; // NULL without one
    StageId stage_id;
    const Stage *stage;
    const Mode *mode;
} Outlook;

// False, leaving `outlook` alone, unless the seat is in a match.
bool outlook_take(const Model *model, int32_t seat, Outlook *outlook);

// Likewise, but false too if the event is from another stage.
bool outlook_take_for(const Model *model, int32_t seat, const Event *event, Outlook *outlook);

// Whether the player is on this stage, and not as a spectator.
bool outlook_is_contestant(const Outlook *outlook, PlayerId id);

// Whether the camera has left the seat's own tee.
bool outlook_is_watching(const Outlook *outlook);

// Whether the player is out of the fight by choice or by idling, so that /play brings them back.
bool outlook_may_return(const Outlook *outlook);

// For a player's name: their team's colour, pale enough to read on a dark panel. `id` may be
// NOBODY.
Colour outlook_name_colour(const Outlook *outlook, PlayerId id);

// The weapon that a pickup gives here.
Weapon outlook_weapon_of(const Outlook *outlook, const Spot *pickup);

Colour outlook_flag_colour(const Outlook *outlook, int32_t index);

// Whether the player carries any flag, and then which.
bool outlook_flag_of(const Outlook *outlook, PlayerId id, int32_t *index);

static inline Vec2 vec2_of(Place place) {
    return (Vec2){(float)place.x, (float)place.y};
}

static inline Vec2 vec2_of_fixed(Vec position) {
    return vec2_of(place_of(position));
}
