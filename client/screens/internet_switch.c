#include "client/screens/internet_switch.h"

#include "client/screens/page_stack.h"
#include "client/screens/request_status.h"

#include <stdio.h>

static void paint_status(const PageContext *context, Rect *rest) {
    const Ui *ui = context->ui;
    const int32_t audience = context->prefs->host.internet;
    const Progress *listing = &context->online->listing;
    if (audience == INTERNET_NOBODY) {
        ui_paragraph(ui, rest, "The game is not listed on your community.", TEXT_NOTE);
    } else if (listing->state == PROGRESS_FAILED) {
        char text[2 * REASON_SIZE];
        snprintf(text, sizeof text, "Not listed, still trying: %s", listing->reason);
        paint_reason(ui, rest, text, coloured(TEXT_NOTE, COLOUR_ALERT));
    } else if (listing->state == PROGRESS_WAITING) {
        ui_paragraph(ui, rest, "Getting listed…", TEXT_NOTE);
    } else if (listing->state == PROGRESS_DONE) {
        ui_paragraph(ui, rest,
                     audience == INTERNET_EVERYONE ? "Listed. Anyone on your community can join."
                     : context->community->account.invisible
                         ? "Listed. You are invisible, so invite your friends."
                         : "Listed. Your friends can press Join.",
                     coloured(TEXT_NOTE, COLOUR_MINT));
    } else if (context->community->status != STATUS_ONLINE) {
        ui_paragraph(ui, rest,
                     "The game is listed once your community can be reached. See Friends.",
                     coloured(TEXT_NOTE, COLOUR_ALERT));
    } else {
        ui_paragraph(ui, rest,
                     audience == INTERNET_FRIENDS
                         ? "Your friends can join, with no port to forward."
                         : "Anyone on your community can join. Strangers never learn your address.",
                     TEXT_NOTE);
    }
}

void internet_switch(const PageContext *context, Rect *rest) {
    static const char *const LABELS[] = {[INTERNET_NOBODY] = "Nobody",
                                         [INTERNET_FRIENDS] = "Friends",
                                         [INTERNET_EVERYONE] = "Everyone"};
    Ui *ui = context->ui;
    const CommunityModel *community = context->community;
    ui_heading(ui, rest, "Who can join over the internet");
    const Rect row = cut_top(rest, 36);
    if (community->status == STATUS_NO_COMMUNITY ||
        (community->status == STATUS_ONLINE && !community->account.registered)) {
        page_link(context, row,
                  community->status == STATUS_ONLINE ? "Choose a name" : "Choose a community",
                  "/friends");
        ui_paragraph(ui, rest, "Until then, the game is for your own network.", TEXT_NOTE);
        return;
    }
    int32_t *audience = &context->prefs->host.internet;
    for (int32_t i = 0; i < COUNT_OF(LABELS); i++) {
        if (ui_toggle_button(ui, column_of(row, i, COUNT_OF(LABELS)), LABELS[i], *audience == i)) {
            *audience = i;
        }
    }
    paint_status(context, rest);
}
