#include "race/audit.h"

#include "base/text.h"

#include <string.h>

void foresight_note(Foresight *foresight, uint32_t step, PlayerId id, const Input *input,
                    const Events *events) {
    *LIST_ADD(foresight->inputs) = (LoggedInput){step, *input, events != NULL};
    if (events == NULL) {
        return;
    }
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->tee == id && (event->kind == EVENT_WAYPOINT || event->kind == EVENT_FINISH)) {
            *LIST_ADD(foresight->splits) = (LoggedSplit){
                step, event->kind == EVENT_FINISH ? FINISH_LINE : event->amount, event->lap_ns};
        }
    }
}

// By halves, so that it is seldom done.
void foresight_trim(Foresight *foresight, uint32_t step) {
    const int32_t half = foresight->inputs.count / 2;
    if (half == 0 || foresight->inputs.items[half].step > step) {
        return;
    }
    foresight->inputs.count -= half;
    memmove(foresight->inputs.items, foresight->inputs.items + half,
            (size_t)foresight->inputs.count * sizeof(LoggedInput));
    int32_t kept = 0;
    for (int32_t i = 0; i < foresight->splits.count; i++) {
        if (foresight->splits.items[i].step >= step) {
            foresight->splits.items[kept++] = foresight->splits.items[i];
        }
    }
    foresight->splits.count = kept;
}

void foresight_release(Foresight *foresight) {
    free(foresight->inputs.items);
    free(foresight->splits.items);
    *foresight = (Foresight){0};
}

// The moment in view matters only to hooks and shots.
static const char *difference(const Input *a, const Input *b) {
    const struct {
        bool same;
        const char *name;
    } parts[] = {{a->move == b->move, "left or right"},
                 {button_equal(a->jump, b->jump), "jump"},
                 {button_equal(a->hook, b->hook), "hook"},
                 {button_equal(a->fire, b->fire), "fire"},
                 {a->weapon == b->weapon && a->weapon_presses == b->weapon_presses, "the weapon"},
                 {a->aim == b->aim, "the aim"},
                 {a->lag == b->lag || !(a->hook.held || a->fire.held), "the moment in view"}};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        if (!parts[i].same) {
            return parts[i].name;
        }
    }
    return NULL;
}

static Audit audit_inputs(const Foresight *foresight, const Run *run) {
    Audit audit = {.made = true};
    Input applied = run_entrant(run, run->runner)->tee.input;
    int32_t stroke = 0;
    int32_t logged = 0;
    for (int32_t i = 0; i < run->steps && audit.step == 0; i++) {
        const uint32_t step = run->start.step + 1 + (uint32_t)i;
        for (; stroke < run->script.strokes.count && run->script.strokes.items[stroke].step <= i;
             stroke++) {
            const Stroke *made = &run->script.strokes.items[stroke];
            if (made->kind == STROKE_INPUT && made->player == run->runner) {
                applied = stroke_input(made);
            }
        }
        while (logged < foresight->inputs.count && foresight->inputs.items[logged].step < step) {
            logged++;
        }
        const bool known =
            logged < foresight->inputs.count && foresight->inputs.items[logged].step == step;
        const char *what = known ? difference(&foresight->inputs.items[logged].input, &applied)
                                 : "a step that was skipped here";
        if (what != NULL) {
            audit.step = i + 1;
            text_copy(audit.what, sizeof audit.what, what);
        }
    }
    return audit;
}

// NULL if it was not foreseen within the run.
static const LoggedSplit *find_split(const Foresight *foresight, const Run *run, int32_t waypoint) {
    for (int32_t i = 0; i < foresight->splits.count; i++) {
        const LoggedSplit *split = &foresight->splits.items[i];
        if (split->waypoint == waypoint && split->step > run->start.step &&
            split->step - run->start.step <= (uint32_t)run->steps) {
            return split;
        }
    }
    return NULL;
}

static int32_t step_of(const Run *run, int64_t time_ns) {
    const int64_t steps = (time_ns + run->start_ns) * STEPS_PER_SECOND / 1000000000;
    return (int32_t)MIN(steps + 1, MAX(run->steps, 1));
}

// After a slow frame the server's word may come first, and then there is no time to compare.
static bool was_overtaken(const Foresight *foresight, uint32_t step) {
    for (int32_t i = 0; i < foresight->inputs.count; i++) {
        if (foresight->inputs.items[i].step == step) {
            return !foresight->inputs.items[i].predicted;
        }
    }
    return false;
}

Audit audit_run(const Foresight *foresight, const Run *run) {
    Audit audit = audit_inputs(foresight, run);
    for (const Split *split = run->splits; split < run->splits + run->split_count; split++) {
        const LoggedSplit *foreseen = find_split(foresight, run, split->waypoint);
        const int32_t step = step_of(run, split->time_ns);
        const bool agrees = foreseen != NULL
                                ? foreseen->time_ns == split->time_ns
                                : was_overtaken(foresight, run->start.step + (uint32_t)step);
        if (agrees || (audit.step != 0 && audit.step <= step)) {
            continue;
        }
        audit = (Audit){true, step, "the time at "};
        if (split->waypoint == FINISH_LINE) {
            text_append(audit.what, sizeof audit.what, "the finish");
        } else {
            text_append(audit.what, sizeof audit.what, "waypoint %d", split->waypoint);
        }
    }
    return audit;
}
