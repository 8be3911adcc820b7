#include "client/screens/match/tutorial_exits.h"

#include "client/screens/page_stack.h"
#include "client/screens/quick_match.h"
#include "shared/sim/lesson.h"

void tutorial_exits_run_buttons(const PageContext *context, Rect row,
                                const SeatContext *seat_context) {
    const bool may_skip = lesson_help(&seat_context->stage->lesson) >= HELP_SKIP;
    if (may_skip && ui_button(context->ui, column_of(row, 0, 2), "Skip this step", BUTTON_PLAIN)) {
        page_add_action(context, APP_GAME_COMMAND)->command =
            (GameCommand){.kind = GAME_COMMAND_SKIP};
        page_stack_close_all(context->stack);
    }
    if (!context->match->is_guest && ui_button(context->ui, may_skip ? column_of(row, 1, 2) : row,
                                               "Skip the tutorial", BUTTON_PLAIN)) {
        page_add_action(context, APP_PLAY)->config = quick_match_config(SKILL_EASY);
    }
}

void tutorial_exits_leave_when_over(const Model *model, int32_t seat, AppActions *actions) {
    SeatContext seat_context;
    if (seat_context_get(model, seat, &seat_context) &&
        tutorial_is_over(&seat_context.stage->lesson)) {
        app_actions_add(actions, APP_PLAY)->config = quick_match_config(SKILL_EASY);
    }
}
