#include "client/view/hud/race_feedback.h"

#include "client/view/hud/ability_list.h"
#include "shared/base/text.h"
#include "shared/sim/race.h"

#define SHOWN_SECONDS 3.0

static void follow_abilities(RaceFeedback *feedback, const VisibleTee *tee) {
    const AbilityList list = ability_list_of(tee);
    MarkKindSet abilities = 0;
    for (const Mark *mark = list.items; mark < list.items + list.count; mark++) {
        abilities |= (MarkKindSet)1 << mark->kind;
        if ((feedback->abilities >> mark->kind & 1) == 0) {
            feedback->gained = mark->kind;
            feedback->gained_left = SHOWN_SECONDS;
        }
    }
    feedback->abilities = abilities;
    if ((abilities >> feedback->gained & 1) == 0) {
        feedback->gained_left = 0;
    }
}

// Changes in quick succession add up. A new lap clears them.
static void follow_lap(RaceFeedback *feedback, const Lap *lap) {
    const bool is_new = !lap_is_timed(lap) || (lap->added == 0 && lap->clock < feedback->lap.clock);
    if (is_new) {
        feedback->added_left = 0;
    } else if (lap_is_timed(&feedback->lap) && lap->added != feedback->lap.added) {
        feedback->added =
            (feedback->added_left > 0 ? feedback->added : 0) + lap->added - feedback->lap.added;
        feedback->added_left = SHOWN_SECONDS;
    }
    feedback->lap = *lap;
}

void race_feedback_update(RaceFeedback *feedback, const VisibleTee *tee, Seconds passed) {
    if (tee == NULL || !feedback->has_tee || feedback->id != tee->id) {
        *feedback = (RaceFeedback){.has_tee = tee != NULL, .id = tee != NULL ? tee->id : NOBODY};
    }
    feedback->gained_left = MAX(feedback->gained_left - passed, 0);
    feedback->added_left = MAX(feedback->added_left - passed, 0);
    if (tee != NULL) {
        follow_abilities(feedback, tee);
        follow_lap(feedback, &tee->core.lap);
    }
}

TimeChangeText race_feedback_time_change(const RaceFeedback *feedback) {
    TimeChangeText change = {""};
    const int32_t seconds = (int_abs(feedback->added) + STEPS_PER_SECOND / 2) / STEPS_PER_SECOND;
    if (feedback->added_left > 0 && seconds > 0) {
        text_append(change.text, sizeof change.text, "%s%d:%02d", feedback->added > 0 ? "+" : "−",
                    seconds / 60, seconds % 60);
    }
    return change;
}
