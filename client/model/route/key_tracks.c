#include "client/model/route/key_tracks.h"

#include <string.h>

// One track's state in an input, as a Button whatever kind of key it is.
static Button track_button(const Input *input, KeyTrack track) {
    switch (track) {
    case TRACK_LEFT:
        return (Button){input->move < 0, 0};
    case TRACK_RIGHT:
        return (Button){input->move > 0, 0};
    case TRACK_JUMP:
        return input->jump;
    case TRACK_HOOK:
        return input->hook;
    case TRACK_FIRE:
        return input->fire;
    default:
        return (Button){false, input->weapon_presses};
    }
}

static bool is_input_of(const InputChange *change, PlayerId player) {
    return change->kind == INPUT_CHANGE_CONTROLS && change->player == player;
}

// Reads one player's input from a log, step by step.
typedef struct {
    const InputLog *input_log;
    PlayerId player;
    int32_t next;
    Input input;
} Reader;

static Reader reader_of(const Run *run, PlayerId player) {
    return (Reader){&run->input_log, player, 0, run_find_player(run, player)->tee.input};
}

// Applies the player's changes up to `step`. All other changes are copied to `others`, unless NULL.
static void read_step(Reader *reader, int32_t step, InputLog *others) {
    const InputLog *input_log = reader->input_log;
    for (; reader->next < input_log->changes.count &&
           input_log->changes.items[reader->next].step <= step;
         reader->next++) {
        const InputChange *change = &input_log->changes.items[reader->next];
        if (is_input_of(change, reader->player)) {
            reader->input = input_change_to_input(change);
        } else if (others != NULL) {
            *LIST_ADD(others->changes) = *change;
        }
    }
}

static int32_t last_change_step(const InputLog *input_log) {
    return input_log->changes.count > 0
               ? input_log->changes.items[input_log->changes.count - 1].step
               : 0;
}

static void extend_track(Presses *presses, KeyTrack track, int32_t step, const Input *before,
                         const Input *input) {
    const Button button = track_button(input, track);
    const int32_t count =
        (button.presses - track_button(before, track).presses + PRESS_CYCLE) % PRESS_CYCLE;
    Press *last = presses->count > 0 ? &presses->items[presses->count - 1] : NULL;
    const bool was_down = last != NULL && last->end == PRESS_ENDLESS;
    if (was_down && (count > 0 || !button.held)) {
        last->end = step;
    }
    if (count > 0 || (button.held && !was_down)) {
        *LIST_ADD(*presses) = (Press){.start = step,
                                      .end = button.held ? PRESS_ENDLESS : step + 1,
                                      .aim = key_track_is_aimed(track) ? input->aim : 0,
                                      .weapon = track == TRACK_WEAPON ? input->weapon : WEAPON_NONE,
                                      .count = (uint8_t)count,
                                      .brief = !button.held};
    }
}

KeyTracks key_tracks_read(const Run *run, PlayerId player) {
    KeyTracks tracks = {.player = player};
    Reader reader = reader_of(run, player);
    for (int32_t step = 0; step <= last_change_step(&run->input_log); step++) {
        const Input before = reader.input;
        read_step(&reader, step, NULL);
        for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
            extend_track(&tracks.presses[track], track, step, &before, &reader.input);
        }
    }
    return tracks;
}

KeyTracks key_tracks_copy(const KeyTracks *tracks) {
    KeyTracks copy = {.player = tracks->player};
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        for (int32_t i = 0; i < tracks->presses[track].count; i++) {
            *LIST_ADD(copy.presses[track]) = tracks->presses[track].items[i];
        }
    }
    return copy;
}

void key_tracks_release(KeyTracks *tracks) {
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        free(tracks->presses[track].items);
    }
    memset(tracks->presses, 0, sizeof tracks->presses);
}

static bool presses_equal(const Presses *a, const Presses *b) {
    bool same = a->count == b->count;
    for (int32_t i = 0; same && i < a->count; i++) {
        const Press *x = &a->items[i];
        const Press *y = &b->items[i];
        same = x->start == y->start && x->end == y->end && x->aim == y->aim &&
               x->weapon == y->weapon && x->count == y->count && x->brief == y->brief;
    }
    return same;
}

bool key_tracks_equal(const KeyTracks *a, const KeyTracks *b) {
    bool same = a->player == b->player;
    for (KeyTrack track = 0; same && track < TRACK_COUNT; track++) {
        same = presses_equal(&a->presses[track], &b->presses[track]);
    }
    return same;
}

int32_t key_tracks_last_step(const KeyTracks *tracks) {
    int32_t step = 0;
    for (const Presses *track = tracks->presses; track < tracks->presses + TRACK_COUNT; track++) {
        if (track->count > 0) {
            const Press *last = &track->items[track->count - 1];
            step = MAX(step, last->end == PRESS_ENDLESS ? last->start : last->end);
        }
    }
    return step;
}

int32_t presses_from(const Presses *presses, int32_t step) {
    int32_t low = 0;
    for (int32_t high = presses->count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (presses->items[middle].end > step) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

int32_t presses_at(const Presses *presses, int32_t step) {
    const int32_t index = presses_from(presses, step);
    return index < presses->count && presses->items[index].start <= step ? index : NO_PRESS;
}

// --- Writing an input log

typedef struct {
    Input input;
    bool fire_is_reaimed; // the current fire press's aim differs from the recorded one
} Writer;

static const Press *press_in(const KeyTracks *tracks, KeyTrack track, int32_t step) {
    const int32_t index = presses_at(&tracks->presses[track], step);
    return index != NO_PRESS ? &tracks->presses[track].items[index] : NULL;
}

static uint8_t counted(uint8_t presses, const Press *press, int32_t step) {
    return (uint8_t)(press != NULL && press->start == step ? (presses + press->count) % PRESS_CYCLE
                                                           : presses);
}

static Button pressed(Button button, const Press *press, int32_t step) {
    return (Button){press != NULL && !press->brief, counted(button.presses, press, step)};
}

// A weapon may fire at any time during a press, so a new aim lasts for all of it. A hook is fired
// at once.
static void write_step(Writer *writer, const KeyTracks *tracks, int32_t step,
                       const Input *recorded) {
    const Press *hook = press_in(tracks, TRACK_HOOK, step);
    const Press *fire = press_in(tracks, TRACK_FIRE, step);
    const Press *choice = press_in(tracks, TRACK_WEAPON, step);
    Input *input = &writer->input;
    input->move = (press_in(tracks, TRACK_RIGHT, step) != NULL) -
                  (press_in(tracks, TRACK_LEFT, step) != NULL);
    input->jump = pressed(input->jump, press_in(tracks, TRACK_JUMP, step), step);
    input->hook = pressed(input->hook, hook, step);
    input->fire = pressed(input->fire, fire, step);
    input->weapon = choice != NULL ? choice->weapon : input->weapon;
    input->weapon_presses = counted(input->weapon_presses, choice, step);
    input->lag = recorded->lag;
    if (fire != NULL && fire->start == step) {
        writer->fire_is_reaimed = fire->aim != recorded->aim;
    }
    input->aim = hook != NULL && hook->start == step && hook->count > 0 ? hook->aim
                 : fire != NULL && writer->fire_is_reaimed              ? fire->aim
                                                                        : recorded->aim;
}

void key_tracks_write(const KeyTracks *tracks, Run *run) {
    InputLog input_log = {.arrivals = run->input_log.arrivals};
    Reader reader = reader_of(run, tracks->player);
    Writer writer = {.input = reader.input};
    int64_t written = input_change_from_input(0, tracks->player, &writer.input).value;
    // One more step, in which the aim returns to the recorded one.
    const int32_t last = MAX(last_change_step(&run->input_log), key_tracks_last_step(tracks) + 1);
    for (int32_t step = 0; step <= MIN(last, MAX_RUN_STEPS); step++) {
        read_step(&reader, step, &input_log);
        write_step(&writer, tracks, step, &reader.input);
        const InputChange change = input_change_from_input(step, tracks->player, &writer.input);
        if (change.value != written) {
            *LIST_ADD(input_log.changes) = change;
            written = change.value;
        }
    }
    free(run->input_log.changes.items);
    run->input_log = input_log;
}
