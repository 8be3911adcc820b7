// The parts of the model that concern one seat: its player, tee, stage and mode.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"
#include "client/view/entities/entity_art.h"
#include "shared/sim/mode.h"

// Its pointers are into the model, and are valid until the session next changes.
typedef struct {
    const Model *model;
    const SeatModel *seat;
    PlayerId self;
    const Player *player;
    const VisibleTee *tee; // NULL without one
    StageId stage_id;
    const Stage *stage;
    const Mode *mode;
    const ModManifest *rules_mod; // NULL without one
} SeatContext;

// Returns false, and leaves `seat_context` unchanged, unless the seat is in a match.
bool seat_context_get(const Model *model, int32_t seat, SeatContext *seat_context);

// Likewise, but false too if the event is from another stage.
bool seat_context_get_for_event(const Model *model, int32_t seat, const Event *event,
                                SeatContext *seat_context);

// The race mode is one or the other, by whether the map has a course.
bool seat_context_has_laps(const SeatContext *seat_context);
bool seat_context_is_free_play(const SeatContext *seat_context);

// In a race, whether practice, zoom and the hook line are on offer.
bool seat_context_can_practise(const SeatContext *seat_context);

// Of the mod with rules, or else of the mode.
const char *seat_context_title(const SeatContext *seat_context);
const char *seat_context_goal(const SeatContext *seat_context);

// For TEAM_RED or TEAM_BLUE: whether the mod has renamed it, and its name either way.
bool seat_context_team_is_renamed(const SeatContext *seat_context, Team team);
const char *seat_context_team_name(const SeatContext *seat_context, const EntityArt *art,
                                   Team team);

// Whether teams' scores are shown as captures, and not as points.
bool seat_context_counts_captures(const SeatContext *seat_context);
int32_t seat_context_team_score(const SeatContext *seat_context, Team team);

// Appends who has won the round or the match, such as "Red wins" or "Zombies win".
void seat_context_describe_winner(const SeatContext *seat_context, const EntityArt *art, char *out,
                                  size_t size);

// Whether the seat's stage shows its ending, and within that the kill replay.
bool seat_context_has_ending(const SeatContext *seat_context);
bool seat_context_has_replay(const SeatContext *seat_context);

// While the results show, rounded up. It is 0 in a tournament, which calls its own matches.
int32_t seat_context_seconds_to_next_match(const SeatContext *seat_context);

// Whether the player is on this stage, and not as a spectator.
bool seat_context_is_contestant(const SeatContext *seat_context, PlayerId id);

// Whether the camera has left the seat's own tee.
bool seat_context_is_spectating(const SeatContext *seat_context);

// The time at which machines are drawn: that of the tee which the camera is on, so that what is
// seen to hit it does.
Moment seat_context_moment(const SeatContext *seat_context);

// Whether the player is on another race stage, and this one shows those.
bool seat_context_sees_on_other_stage(const SeatContext *seat_context, PlayerId id);

// Whether the player is spectating or paused, so that /play brings them back.
bool seat_context_can_rejoin(const SeatContext *seat_context);

// Whether the player is a spectator because a tournament has no game for them just now.
bool seat_context_waits_in_tournament(const SeatContext *seat_context);

// Then, the stage of the next of its games in turn; the player's own if there is no other.
StageId seat_context_next_tournament_stage(const SeatContext *seat_context);

// The team_name_colour of a player's team. `id` may be NOBODY.
Colour seat_context_name_colour(const SeatContext *seat_context, const EntityArt *art, PlayerId id);

// The weapon that a pickup gives here.
Weapon seat_context_pickup_weapon(const SeatContext *seat_context, const Spot *pickup);

Colour seat_context_flag_colour(const SeatContext *seat_context, const EntityArt *art,
                                int32_t index);

// Whether a flag of that team is carried or dropped.
bool seat_context_flag_is_away(const SeatContext *seat_context, Team team);

// Whether the player carries any flag, and then which.
bool seat_context_carried_flag(const SeatContext *seat_context, PlayerId id, int32_t *index);

// Whole seconds, rounded up.
static inline int32_t seconds_in(int32_t steps) {
    return (steps + STEPS_PER_SECOND - 1) / STEPS_PER_SECOND;
}

static inline Vec2 vec2_of(Vec2d place) {
    return (Vec2){(float)place.x, (float)place.y};
}

static inline Vec2 vec2_of_fixed(Vec position) {
    return vec2_of(vec2d_from_position(position));
}
