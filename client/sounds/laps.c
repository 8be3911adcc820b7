#include "sounds/laps.h"

static void hear_pace(const Model *model, PlayerId id, Pace pace, Noises *noises) {
    static const struct {
        Sound sound;
        float semitones;
    } PACES[] = {
        [PACE_UNKNOWN] = {SOUND_WAYPOINT_AHEAD, -3}, [PACE_AHEAD] = {SOUND_WAYPOINT_AHEAD, 0},
        [PACE_BEHIND] = {SOUND_WAYPOINT_BEHIND, 0},  [PACE_GOLD] = {SOUND_WAYPOINT_AHEAD, 5},
        [PACE_BEST] = {SOUND_PERSONAL_BEST, 0},      [PACE_RECORD] = {SOUND_VICTORY, 0}};
    noises_add(noises, (Noise){.sound = PACES[pace].sound,
                               .stage = model->now->players[id].stage,
                               .source = id,
                               .semitones = PACES[pace].semitones});
}

void laps_hear(const Model *model, const Notice *notice, Noises *noises) {
    const SeenTee *tee = model_tee(model, notice->scope);
    switch (notice->name) {
    case NOTICE_PACE:
        hear_pace(model, notice->scope, notice->pace, noises);
        break;
    case EVENT_LAP_START:
        noises_add_at_tee(noises, tee, SOUND_LAP_START, 0);
        break;
    case EVENT_FINISH:
        noises_add_at_tee(noises, tee, SOUND_FINISH, 0);
        break;
    case EVENT_TELEPORT:
        noises_add_at_tee(noises, tee, SOUND_TELEPORT, 0);
        break;
    case EVENT_TOGGLE:
        noises_add_at_tee(noises, tee, SOUND_TOGGLE, 0);
        break;
    default:
        break;
    }
}
