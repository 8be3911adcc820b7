#include "client/screens/match/pause_button.h"

#include "client/screens/page_stack.h"
#include "shared/sim/pause.h"

// A pause by the menu ends with the menu, so the button still offers one that lasts.
void pause_button(const PageContext *context, Rect area) {
    const Model *model = context->match->model;
    const bool resumes = pause_is_held(&model->now->pause);
    const HostActionKind action = resumes ? HOST_ACTION_RESUME_MATCH : HOST_ACTION_PAUSE_MATCH;
    const bool is_staff = model->host.settings.allowed[action];
    const char *pause_label =
        pause_is_on(&model->now->pause) ? "Keep it paused" : "Pause the match";
    const char *label = is_staff ? (resumes ? "Resume the match" : pause_label)
                                 : (resumes ? "Vote to resume" : "Vote to pause");
    if (!ui_button(context->ui, area, label, resumes ? BUTTON_MAIN : BUTTON_PLAIN)) {
        return;
    }
    if (is_staff) {
        page_add_action(context, APP_HOST_ACTION)->host_action.kind = action;
    } else {
        page_add_action(context, APP_GAME_COMMAND)->command =
            game_command_vote(resumes ? VOTE_KIND_RESUME : VOTE_KIND_PAUSE, "");
    }
    if (resumes || !is_staff) {
        page_stack_close_all(context->stack);
    }
}
