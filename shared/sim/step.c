#include "shared/sim/step.h"

#include "shared/sim/mode.h"

bool step_is_race(const StepContext *step, StageId stage) {
    return stage_mode(&step->old->stages[stage])->race;
}

bool step_has_ddnet_rules(const StepContext *step, StageId stage) {
    return step->map->settings.ddnet_rules != 0 && step_is_race(step, stage);
}

void step_emit(const StepContext *step, StageId stage, Event event) {
    events_add(step->events, step->old->step + 1, stage, event);
}

void tee_step_emit(const TeeStep *context, Event event) {
    event.tee = context->id;
    step_emit(context->step, context->player->stage, event);
}
