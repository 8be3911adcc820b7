#include "client/view/sound/turret_sounds.h"

#define THAWING_SEMITONES 5.0F

// All turrets fire in the same step, and less often than this. So the shots that are no older were
// fired together, and that step tells them from the next ones even when prediction is corrected.
enum { OLDEST_HEARD = STEPS_PER_SECOND / 4 };

void turret_sounds_update(TurretSounds *turret_sounds, const Model *model, SoundSources *sources) {
    const State *state = model_moment_of_seat(model, &model->seats[0]).state;
    const uint32_t heard_step = turret_sounds->heard_step;
    for (int32_t i = 0; i < state->turret_shot_count; i++) {
        const TurretShot *shot = &state->turret_shots[i];
        const uint32_t fired_step = state_game_step(state) + 1 - (uint32_t)shot->age;
        if (shot->age <= OLDEST_HEARD && fired_step != heard_step) {
            turret_sounds->heard_step = fired_step;
            sound_sources_add(sources,
                              (SoundSource){.sound = SOUND_TURRET_FIRE,
                                            .stage = shot->stage,
                                            .player = NOBODY,
                                            .attenuation = ATTENUATION_FROM_POINT,
                                            .position = vec2d_from_position(shot->origin),
                                            .semitones = shot->thaws ? THAWING_SEMITONES : 0});
        }
    }
}
