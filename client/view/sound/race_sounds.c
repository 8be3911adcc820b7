#include "client/view/sound/race_sounds.h"

#define DISARMED_SEMITONES (-7.0F)

static void add_split_sound(const Model *model, PlayerId id, SplitComparison comparison,
                            SoundSources *sources) {
    static const struct {
        Sound sound;
        float semitones;
    } SPLIT_SOUNDS[] = {
        [SPLIT_UNKNOWN] = {SOUND_WAYPOINT_AHEAD, -3}, [SPLIT_AHEAD] = {SOUND_WAYPOINT_AHEAD, 0},
        [SPLIT_BEHIND] = {SOUND_WAYPOINT_BEHIND, 0},  [SPLIT_GOLD] = {SOUND_WAYPOINT_AHEAD, 5},
        [SPLIT_BEST] = {SOUND_PERSONAL_BEST, 0},      [SPLIT_RECORD] = {SOUND_VICTORY, 0}};
    sound_sources_add(sources, (SoundSource){.sound = SPLIT_SOUNDS[comparison].sound,
                                             .stage = model->now->players[id].stage,
                                             .player = id,
                                             .semitones = SPLIT_SOUNDS[comparison].semitones});
}

void race_sounds_on_event(const Model *model, const ModelEvent *model_event,
                          SoundSources *sources) {
    const VisibleTee *tee = model_tee(model, model_event->scope);
    switch (model_event->name) {
    case MODEL_EVENT_SPLIT:
        add_split_sound(model, model_event->scope, model_event->comparison, sources);
        break;
    case EVENT_LAP_START:
        sound_sources_add_at_tee(sources, tee, SOUND_LAP_START, 0);
        break;
    case EVENT_FINISH:
        sound_sources_add_at_tee(sources, tee, SOUND_FINISH, 0);
        break;
    case EVENT_TELEPORT:
        sound_sources_add_at_tee(sources, tee, SOUND_TELEPORT, 0);
        break;
    case EVENT_SPRING:
        sound_sources_add_at_tee(sources, tee, SOUND_SPRING, 0);
        break;
    case EVENT_TOGGLE:
        sound_sources_add_at_tee(sources, tee, SOUND_TOGGLE, 0);
        break;
    case EVENT_DISARMED:
        sound_sources_add_at_tee(sources, tee, SOUND_PICKUP_WEAPON, DISARMED_SEMITONES);
        break;
    default:
        break;
    }
}
