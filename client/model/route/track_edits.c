#include "client/model/route/track_edits.h"

#include <string.h>

static Press *press_of(const KeyTracks *tracks, PressId id) {
    assert(id.index >= 0 && id.index < tracks->presses[id.track].count);
    return &tracks->presses[id.track].items[id.index];
}

static int32_t earliest(const KeyTracks *tracks, PressId id) {
    return id.index > 0 ? press_of(tracks, id)[-1].end : 0;
}

static int32_t latest(const KeyTracks *tracks, PressId id) {
    return id.index + 1 < tracks->presses[id.track].count ? press_of(tracks, id)[1].start
                                                          : MAX_RUN_STEPS;
}

// The two directions have no press counter.
static uint8_t count_of_new_press(KeyTrack track) {
    return track >= TRACK_JUMP;
}

// A key that was down before the run needs a real press once its start moves.
static void reshape(Press *press, KeyTrack track, int32_t start, int32_t end) {
    if (start != press->start && press->count == 0) {
        press->count = count_of_new_press(track);
    }
    press->brief &= end - start == 1;
    press->start = start;
    press->end = end;
}

static int32_t shifted_end(const Press *press, int32_t by) {
    return press->end == PRESS_ENDLESS ? PRESS_ENDLESS : press->end + by;
}

static void insert(Presses *presses, int32_t index, Press press) {
    LIST_RESERVE(*presses, presses->count + 1);
    memmove(presses->items + index + 1, presses->items + index,
            (size_t)(presses->count++ - index) * sizeof press);
    presses->items[index] = press;
}

int32_t key_tracks_add(KeyTracks *tracks, KeyTrack track, Press press) {
    Presses *presses = &tracks->presses[track];
    if (press.start < 0 || press.start >= MAX_RUN_STEPS ||
        presses_at(presses, press.start) != NO_PRESS) {
        return NO_PRESS;
    }
    const PressId id = {track, presses_from(presses, press.start)};
    insert(presses, id.index,
           (Press){.start = press.start,
                   .end = press.start + 1,
                   .aim = key_track_is_aimed(track) ? angle_wrap(press.aim) : 0,
                   .weapon = track == TRACK_WEAPON ? press.weapon : WEAPON_NONE,
                   .count = count_of_new_press(track),
                   .brief = track == TRACK_WEAPON});
    key_tracks_set_end(tracks, id, press.end);
    return id.index;
}

void key_tracks_delete(KeyTracks *tracks, PressId id) {
    Press *press = press_of(tracks, id);
    memmove(press, press + 1,
            (size_t)(--tracks->presses[id.track].count - id.index) * sizeof *press);
}

bool press_can_be_cut(const Press *press, int32_t step) {
    return step >= press->start + 2 && step < MIN(press->end, MAX_RUN_STEPS);
}

void key_tracks_cut(KeyTracks *tracks, PressId id, int32_t step) {
    Press *press = press_of(tracks, id);
    if (!press_can_be_cut(press, step)) {
        return;
    }
    Press rest = *press;
    reshape(&rest, id.track, step, press->end);
    press->end = step - 1;
    insert(&tracks->presses[id.track], id.index + 1, rest);
}

void key_tracks_move(KeyTracks *tracks, PressId id, int32_t start) {
    Press *press = press_of(tracks, id);
    const int32_t length = press->end == PRESS_ENDLESS ? 1 : press->end - press->start;
    const int32_t to = MAX(MIN(start, latest(tracks, id) - length), earliest(tracks, id));
    reshape(press, id.track, to, shifted_end(press, to - press->start));
}

// How many steps earlier a track's presses and releases from `step` on can move.
static int32_t room_before(const Presses *presses, int32_t step) {
    const int32_t index = presses_from(presses, step);
    if (index == presses->count) {
        return step;
    }
    const Press *press = &presses->items[index];
    return press->start < step ? press->end - press->start - 1
                               : press->start - (index > 0 ? press[-1].end : 0);
}

void key_tracks_move_with_later(KeyTracks *tracks, PressId id, int32_t start) {
    const int32_t from = press_of(tracks, id)->start;
    int32_t by = MIN(start - from, MAX(MAX_RUN_STEPS - 1 - key_tracks_last_step(tracks), 0));
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        by = MAX(by, -room_before(&tracks->presses[track], from));
    }
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        Presses *presses = &tracks->presses[track];
        for (int32_t i = presses_from(presses, from); i < presses->count; i++) {
            Press *press = &presses->items[i];
            reshape(press, track, press->start + (press->start >= from ? by : 0),
                    shifted_end(press, by));
        }
    }
}

void key_tracks_set_start(KeyTracks *tracks, PressId id, int32_t start) {
    Press *press = press_of(tracks, id);
    if (id.track != TRACK_WEAPON) {
        const int32_t last = MIN(press->end, MAX_RUN_STEPS) - 1;
        reshape(press, id.track, MAX(MIN(start, last), earliest(tracks, id)), press->end);
    }
}

void key_tracks_set_end(KeyTracks *tracks, PressId id, int32_t end) {
    Press *press = press_of(tracks, id);
    if (id.track != TRACK_WEAPON) {
        reshape(press, id.track, press->start, MAX(MIN(end, latest(tracks, id)), press->start + 1));
    }
}

void key_tracks_aim(KeyTracks *tracks, PressId id, Angle aim) {
    const int32_t start = press_of(tracks, id)->start;
    for (KeyTrack track = TRACK_HOOK; key_track_is_aimed(id.track) && track <= TRACK_FIRE;
         track++) {
        const PressId other = {track, presses_at(&tracks->presses[track], start)};
        if (other.index != NO_PRESS && press_of(tracks, other)->start == start) {
            press_of(tracks, other)->aim = angle_wrap(aim);
        }
    }
}

void key_tracks_set_weapon(KeyTracks *tracks, PressId id, Weapon weapon) {
    if (id.track == TRACK_WEAPON) {
        press_of(tracks, id)->weapon = weapon;
    }
}
