#include "client/view/sound/kill_sounds.h"

enum { MOST_SEMITONES = 7 };

// Longer multi-kills and streaks are higher.
static SoundSource source_for(KillSummary kill) {
    if (kill.kind == KILL_OF_TEAMMATE) {
        return (SoundSource){.sound = SOUND_TEAM_KILL};
    }
    if (kill.multi_kill >= 3) {
        return (SoundSource){SOUND_TRIPLE_KILL,
                             .semitones = (float)MIN(2 * (kill.multi_kill - 3), MOST_SEMITONES)};
    }
    if (kill.multi_kill == 2 || kill.ended_streak > 0) {
        return (SoundSource){.sound =
                                 kill.multi_kill == 2 ? SOUND_DOUBLE_KILL : SOUND_STREAK_ENDED};
    }
    if (kill.streak > 0) {
        return (SoundSource){SOUND_STREAK,
                             .semitones = (float)MIN(kill.streak - LEAST_STREAK, MOST_SEMITONES)};
    }
    return (SoundSource){.sound = SOUND_KILL_CONFIRM};
}

void kill_sounds_on_event(KillTracker *tracker, const Model *model, const Event *event,
                          SoundSources *sources) {
    if (event->kind != EVENT_KILL) {
        return;
    }
    const KillSummary kill = kill_tracker_add(tracker, model, event);
    if ((kill.kind == KILL_OF_ENEMY || kill.kind == KILL_OF_TEAMMATE) &&
        model_seat_of(model, event->other) != NO_SEAT) {
        SoundSource source = source_for(kill);
        source.stage = event->stage;
        source.player = event->other;
        sound_sources_add(sources, source);
    }
}
