#include "client/view/sound/match_sounds.h"

#define SUDDEN_DEATH_SEMITONES (-5.0F)

static void announce(SoundSources *sources, StageId stage, Sound sound, float semitones) {
    sound_sources_add(
        sources,
        (SoundSource){.sound = sound, .stage = stage, .player = NOBODY, .semitones = semitones});
}

// Whether any local player on the stage is of that team, or is that player. It is true if all of
// them are spectators. `team` may be TEAM_NONE, and `player` NOBODY.
static bool is_ours(const Model *model, StageId stage, Team team, PlayerId player) {
    bool playing = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId id = model->seats[seat].player;
        const Player *local = id != NOBODY ? &model->now->players[id] : NULL;
        if (local == NULL || local->stage != stage || local->team == TEAM_SPECTATORS) {
            continue;
        }
        if (id == player || teams_are_allied(local->team, team)) {
            return true;
        }
        playing = true;
    }
    return !playing;
}

// The flag's team is more reliable than the carrier's, who may have dropped it by changing team.
static Team acting_team(const Model *model, const Event *event) {
    const Team owner = model->map->flags.items[event->amount].team;
    if (event->kind == EVENT_FLAG_RETURNED) {
        return owner;
    }
    if (owner != TEAM_NONE) {
        return owner == TEAM_RED ? TEAM_BLUE : TEAM_RED;
    }
    return event->tee != NOBODY ? model->now->players[event->tee].team : TEAM_NONE;
}

void match_sounds_on_event(const Model *model, const Event *event, SoundSources *sources) {
    static const struct {
        EventKind kind;
        Sound ours, theirs;
    } FLAG_SOUNDS[] = {
        {EVENT_FLAG_TAKEN, SOUND_WE_TOOK_FLAG, SOUND_THEY_TOOK_FLAG},
        {EVENT_FLAG_DROPPED, SOUND_WE_DROPPED_FLAG, SOUND_THEY_DROPPED_FLAG},
        {EVENT_FLAG_RETURNED, SOUND_OUR_FLAG_RETURNED, SOUND_THEIR_FLAG_RETURNED},
        {EVENT_FLAG_CAPTURED, SOUND_WE_CAPTURED, SOUND_THEY_CAPTURED},
    };
    for (int32_t i = 0; i < COUNT_OF(FLAG_SOUNDS); i++) {
        if (event->kind == FLAG_SOUNDS[i].kind) {
            const bool ours = is_ours(model, event->stage, acting_team(model, event), NOBODY);
            announce(sources, event->stage, ours ? FLAG_SOUNDS[i].ours : FLAG_SOUNDS[i].theirs, 0);
        }
    }
}

static void announce_phase(const Model *model, StageId id, SoundSources *sources) {
    const Stage *stage = &model->now->stages[id];
    if (phase_is_in_play(stage->phase)) {
        announce(sources, id, SOUND_START,
                 stage->phase == PHASE_SUDDEN_DEATH ? SUDDEN_DEATH_SEMITONES : 0);
    } else if (stage->phase == PHASE_ROUND_OVER || stage->phase == PHASE_RESULTS) {
        const bool won = is_ours(model, id, stage->winning_team, stage->winner);
        announce(sources, id, won ? SOUND_VICTORY : SOUND_DEFEAT, 0);
    }
}

static MatchSoundState match_of(const Model *model, PlayerId player) {
    if (player == NOBODY) {
        return (MatchSoundState){0};
    }
    const StageId id = model->now->players[player].stage;
    const Stage *stage = &model->now->stages[id];
    // The countdown after a pause sounds like that before a match.
    const Pause *pause = &model->now->pause;
    const bool resumes = pause->state == PAUSE_RESUMING;
    const int32_t seconds =
        ((resumes ? pause->timer : stage->timer) + STEPS_PER_SECOND - 1) / STEPS_PER_SECOND;
    return (MatchSoundState){true,
                             id,
                             resumes ? PHASE_COUNTDOWN : stage->phase,
                             MAX(seconds, 1),
                             (int32_t)stage->lesson.id + (stage->lesson.done_for > 0),
                             match_point_for(model, player)};
}

// It is ours if any local player's is.
static void announce_match_point(const MatchSounds *now, const MatchSounds *before,
                                 SoundSources *sources) {
    const MatchSoundState *announced = NULL;
    bool is_local = false;
    for (int32_t seat = 0; seat < MAX_SEATS && !is_local; seat++) {
        const MatchSoundState *match = &now->seats[seat];
        const MatchSoundState *last = &before->seats[seat];
        if (last->known && match->stage == last->stage &&
            match_point_is_new(match->match_point, last->match_point)) {
            announced = match;
            is_local = match->match_point.is_ours && !last->match_point.is_ours;
        }
    }
    if (announced != NULL) {
        announce(sources, announced->stage,
                 is_local ? SOUND_MATCH_POINT_OURS : SOUND_MATCH_POINT_THEIRS, 0);
    }
}

void match_sounds_update(MatchSounds *match_sounds, const Model *model, SoundSources *sources) {
    const MatchSounds before = *match_sounds;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const MatchSoundState last = before.seats[seat];
        const MatchSoundState match = match_of(model, model->seats[seat].player);
        match_sounds->seats[seat] = match;
        const bool same_match = match.known && last.known && match.stage == last.stage;
        const bool same_phase = same_match && match.phase == last.phase;
        if (match.phase == PHASE_COUNTDOWN &&
            (!same_phase || match.seconds_left != last.seconds_left)) {
            announce(sources, match.stage, SOUND_COUNTDOWN, 0);
        } else if (same_match && !same_phase) {
            announce_phase(model, match.stage, sources);
        } else if (same_match && match.lessons_passed > last.lessons_passed) {
            announce(sources, match.stage,
                     match.lessons_passed == LESSON_COUNT ? SOUND_VICTORY : SOUND_WAYPOINT_AHEAD,
                     0);
        }
    }
    announce_match_point(match_sounds, &before, sources);
}
