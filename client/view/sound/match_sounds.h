// Sounds heard all over a stage: flags, the countdown, the start, match point and the result.
#pragma once

#include "client/model/world/match_point_model.h"
#include "client/view/sound/spatial_audio.h"
#include "shared/sim/event.h"

// A seat's match as it was in the last frame.
typedef struct {
    bool known;
    StageId stage;
    Phase phase;
    int32_t seconds_left;
    int32_t lessons_passed; // of the tutorial
    MatchPoint match_point;
} MatchSoundState;

// A zeroed one is ready.
typedef struct {
    MatchSoundState seats[MAX_SEATS];
} MatchSounds;

// Takes flag events, and ignores any other.
void match_sounds_on_event(const Model *model, const Event *event, SoundSources *sources);

// Once a frame. Joining a match that is under way makes no sound.
void match_sounds_update(MatchSounds *match_sounds, const Model *model, SoundSources *sources);
