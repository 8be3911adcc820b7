#include "client/model/race/prediction_audit.h"

#include "shared/base/text.h"

#include <string.h>

void prediction_log_add(PredictionLog *prediction_log, uint32_t step, PlayerId id,
                        const Input *input, const Events *events) {
    *LIST_ADD(prediction_log->inputs) = (LoggedInput){step, *input, events != NULL};
    if (events == NULL) {
        return;
    }
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->tee == id && (event->kind == EVENT_WAYPOINT || event->kind == EVENT_FINISH)) {
            *LIST_ADD(prediction_log->splits) = (LoggedSplit){
                step, event->kind == EVENT_FINISH ? FINISH_LINE : event->amount, event->lap_ns};
        }
    }
}

// It drops half at a time, so that the move is rare.
void prediction_log_trim(PredictionLog *prediction_log, uint32_t step) {
    const int32_t half = prediction_log->inputs.count / 2;
    if (half == 0 || prediction_log->inputs.items[half].step > step) {
        return;
    }
    prediction_log->inputs.count -= half;
    memmove(prediction_log->inputs.items, prediction_log->inputs.items + half,
            (size_t)prediction_log->inputs.count * sizeof(LoggedInput));
    int32_t kept = 0;
    for (int32_t i = 0; i < prediction_log->splits.count; i++) {
        if (prediction_log->splits.items[i].step >= step) {
            prediction_log->splits.items[kept++] = prediction_log->splits.items[i];
        }
    }
    prediction_log->splits.count = kept;
}

void prediction_log_release(PredictionLog *prediction_log) {
    free(prediction_log->inputs.items);
    free(prediction_log->splits.items);
    *prediction_log = (PredictionLog){0};
}

// The view's lag matters only to hooks and shots.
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

static PredictionAudit audit_inputs(const PredictionLog *prediction_log, const Run *run) {
    PredictionAudit audit = {.made = true};
    Input applied = run_find_player(run, run->runner)->tee.input;
    int32_t next_change = 0;
    int32_t logged = 0;
    for (int32_t i = 0; i < run->steps && audit.step == 0; i++) {
        const uint32_t step = run->start.step + 1 + (uint32_t)i;
        for (; next_change < run->input_log.changes.count &&
               run->input_log.changes.items[next_change].step <= i;
             next_change++) {
            const InputChange *change = &run->input_log.changes.items[next_change];
            if (change->kind == INPUT_CHANGE_CONTROLS && change->player == run->runner) {
                applied = input_change_to_input(change);
            }
        }
        while (logged < prediction_log->inputs.count &&
               prediction_log->inputs.items[logged].step < step) {
            logged++;
        }
        const bool known = logged < prediction_log->inputs.count &&
                           prediction_log->inputs.items[logged].step == step;
        const char *what = known ? difference(&prediction_log->inputs.items[logged].input, &applied)
                                 : "a step that was skipped here";
        if (what != NULL) {
            audit.step = i + 1;
            text_copy(audit.what, sizeof audit.what, what);
        }
    }
    return audit;
}

// NULL if it was not predicted within the run's steps.
static const LoggedSplit *find_split(const PredictionLog *prediction_log, const Run *run,
                                     int32_t waypoint) {
    for (int32_t i = 0; i < prediction_log->splits.count; i++) {
        const LoggedSplit *split = &prediction_log->splits.items[i];
        if (split->waypoint == waypoint && split->step > run->start.step &&
            split->step - run->start.step <= (uint32_t)run->steps) {
            return split;
        }
    }
    return NULL;
}

static int32_t step_of(const Run *run, int32_t split) {
    return (int32_t)CLAMP(run_split_moment(run, split) + 1, 1, MAX(run->steps, 1));
}

// After a slow frame the snapshot may arrive first, and then there is no predicted time.
static bool was_never_predicted(const PredictionLog *prediction_log, uint32_t step) {
    for (int32_t i = 0; i < prediction_log->inputs.count; i++) {
        if (prediction_log->inputs.items[i].step == step) {
            return !prediction_log->inputs.items[i].predicted;
        }
    }
    return false;
}

PredictionAudit prediction_audit_run(const PredictionLog *prediction_log, const Run *run) {
    PredictionAudit audit = audit_inputs(prediction_log, run);
    for (const Split *split = run->splits; split < run->splits + run->split_count; split++) {
        const LoggedSplit *predicted = find_split(prediction_log, run, split->waypoint);
        const int32_t step = step_of(run, (int32_t)(split - run->splits));
        const bool agrees =
            predicted != NULL
                ? predicted->time_ns == split->time_ns
                : was_never_predicted(prediction_log, run->start.step + (uint32_t)step);
        if (agrees || (audit.step != 0 && audit.step <= step)) {
            continue;
        }
        audit = (PredictionAudit){true, step, "the time at "};
        if (split->waypoint == FINISH_LINE) {
            text_append(audit.what, sizeof audit.what, "the finish");
        } else {
            text_append(audit.what, sizeof audit.what, "waypoint %d", split->waypoint);
        }
    }
    return audit;
}
