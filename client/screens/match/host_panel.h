// What the tabs of the host panel share. The panel is the same for the player's own server and for
// staff on another: it shows the model's `host`, and sends HostActions.
#pragma once

#include "client/screens/page_stack.h"

#define HOST_PANEL_TITLE "Host panel"
#define HOST_PANEL_SIZE                                                                            \
    { 1040, 660 }

// Cuts the tabs from the top of `body`, and the line for refusals from its bottom. False if the
// player's role does not allow this tab, which is then left.
bool host_panel_begin(const PageContext *context, Rect *body);

// Why the server has just refused an action, if it has.
void host_panel_paint_refusal(const PageContext *context, Rect row);

static inline const HostModel *host_panel_model(const PageContext *context) {
    return &context->match->model->host;
}

static inline bool host_panel_allows(const PageContext *context, HostActionKind kind) {
    return host_panel_model(context)->settings.allowed[kind];
}

// Returns the action, for the caller to fill in.
HostAction *host_panel_send(const PageContext *context, HostActionKind kind);
HostAction *host_panel_send_text(const PageContext *context, HostActionKind kind, const char *text);
