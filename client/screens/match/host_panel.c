#include "client/screens/match/host_panel.h"

#include "shared/base/text.h"

#include <stdio.h>

static const Seconds REFUSAL_TIME = 12;

static const struct {
    const char *label, *path;
    HostActionKind needs;
} TABS[] = {
    {"Match", "/match/host", HOST_ACTION_RESTART},
    {"Map", "/match/map", HOST_ACTION_MAP},
    {"Rotation", "/match/host/rotation", HOST_ACTION_ROTATION_ADD},
    {"Players", "/match/host/players", HOST_ACTION_MOVE},
    {"Bans", "/match/host/bans", HOST_ACTION_UNBAN},
    {"Log", "/match/host/log", HOST_ACTION_COMMAND},
};

HostAction *host_panel_send(const PageContext *context, HostActionKind kind) {
    HostAction *action = &page_add_action(context, APP_HOST_ACTION)->host_action;
    action->kind = kind;
    return action;
}

HostAction *host_panel_send_text(const PageContext *context, HostActionKind kind,
                                 const char *text) {
    HostAction *action = host_panel_send(context, kind);
    text_copy(action->text, sizeof action->text, text);
    return action;
}

// Returns whether the open page is one of those that show.
static bool run_tabs(const PageContext *context, Rect row) {
    bool is_allowed = false;
    int32_t column = 0;
    for (int32_t i = 0; i < COUNT_OF(TABS); i++) {
        if (!host_panel_allows(context, TABS[i].needs)) {
            continue;
        }
        const bool shown = text_equal(context->path, TABS[i].path);
        if (ui_toggle_button(context->ui, column_of(row, column++, COUNT_OF(TABS)), TABS[i].label,
                             shown)) {
            page_stack_replace(context->stack, TABS[i].path);
        }
        if (shown) {
            ui_prefer_last(context->ui);
        }
        is_allowed = is_allowed || shown;
    }
    return is_allowed;
}

// The answers to typed commands are in the log.
void host_panel_paint_refusal(const PageContext *context, Rect row) {
    const HostModel *host = host_panel_model(context);
    if (host->answer.refused && host->answer.action != HOST_ACTION_COMMAND &&
        context->now - host->answered_at <= fmin(context->open_for, REFUSAL_TIME)) {
        char text[CHAT_SIZE + 16];
        snprintf(text, sizeof text, "Refused: %s.", host->answer.text);
        ui_label(context->ui, row, text, coloured(TEXT_BODY, COLOUR_ALERT));
    }
}

bool host_panel_begin(const PageContext *context, Rect *body) {
    if (!run_tabs(context, cut_top(body, 36))) {
        page_stack_replace(context->stack, host_model_is_staff(host_panel_model(context))
                                               ? TABS[0].path
                                               : "/match");
        return false;
    }
    if (context->open_for == 0) {
        page_add_action(context, APP_ASK_HOST_LISTS);
    }
    cut_top(body, 0);
    host_panel_paint_refusal(context, cut_bottom(body, 20));
    return true;
}
