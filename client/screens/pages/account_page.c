// /account: the player's name on the community, visibility, other computers, and leaving.
#include "client/screens/page_stack.h"

#include "client/screens/community_setup.h"
#include "client/screens/request_status.h"
#include "shared/base/text.h"

#include <stdio.h>

#define CONTROL_WIDTH 250.0F

typedef enum { CONFIRM_NOTHING, CONFIRM_SIGN_OUT, CONFIRM_DELETE } Confirmation;

typedef struct {
    CommunitySetupCard setup;
    char name[NAME_SIZE], account_name[NAME_SIZE]; // the first is reset when the second changes
    Confirmation confirming;
} AccountPage;

// Cuts a row, writes the note beside it, and returns the room for its control.
static Rect noted_row(const Ui *ui, Rect *rest, const char *note) {
    Rect row = cut_top(rest, UI_ROW);
    const Rect control = cut_left(&row, CONTROL_WIDTH);
    ui_label(ui, inset(row, 6), note, TEXT_NOTE);
    return control;
}

static void ask(const PageContext *context, Confirmation confirmation) {
    AccountPage *page = context->state;
    page->confirming = confirmation;
    ui_reset_focus(context->ui);
}

static void run_name(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    AccountPage *page = context->state;
    const AccountInfo *account = &context->community->account;
    if (!text_equal(page->account_name, account->name)) {
        text_copy(page->account_name, NAME_SIZE, account->name);
        text_copy(page->name, NAME_SIZE, account->name);
    }
    char heading[2 * CHAT_SIZE];
    snprintf(heading, sizeof heading, "On %s", context->community->address);
    ui_heading(ui, rest, heading);
    Rect row = cut_top(rest, UI_ROW);
    const bool entered = ui_text_box(ui, cut_left(&row, CONTROL_WIDTH),
                                     (TextBox){page->name, NAME_SIZE, .hint = "Your name"});
    if (ui_button(ui, cut_left(&row, 120), "Rename", BUTTON_PLAIN) || entered) {
        CommunityMessage request = {.kind = COMMUNITY_RENAME};
        text_copy(request.name, sizeof request.name, page->name);
        page_ask_community(context, request);
    }
    bool invisible = account->invisible;
    if (ui_switch(ui, noted_row(ui, rest, "Friends see you as offline"), "Invisible", &invisible)) {
        page_ask_community(context,
                           (CommunityMessage){COMMUNITY_SET_INVISIBLE, .invisible = invisible});
    }
}

static void paint_sync(const PageContext *context, Rect *rest) {
    const Progress *sync = &context->community->sync;
    char text[2 * REASON_SIZE];
    snprintf(text, sizeof text, "Settings are not synced: %s", sync->reason);
    Rect line = inset(cut_top(rest, sync->state == PROGRESS_FAILED ? 40 : 20), 2);
    if (sync->state == PROGRESS_FAILED) {
        paint_reason(context->ui, &line, text, coloured(TEXT_NOTE, COLOUR_ALERT));
    } else if (sync->state != PROGRESS_NONE) {
        ui_label(context->ui, line,
                 sync->state == PROGRESS_DONE
                     ? "Settings are synced, and the community cannot read them. Video, audio, "
                       "sensitivity and hosting stay here."
                     : "Syncing settings…",
                 coloured(TEXT_NOTE, sync->state == PROGRESS_DONE ? COLOUR_MINT : COLOUR_MUTED));
    }
}

static void run_other_computers(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    const bool has_code = context->community->account.has_code;
    ui_heading(ui, rest, "Other computers");
    page_link(context, noted_row(ui, rest, "Use this account on another computer"), "Sign-in code",
              "/account/code");
    if (has_code && ui_button(ui, noted_row(ui, rest, "Computers that have used it stay signed in"),
                              "Revoke the code", BUTTON_PLAIN)) {
        page_ask_community(context, (CommunityMessage){.kind = COMMUNITY_REVOKE_CODE});
    }
    if (!context->online->is_signed_in) {
        page_link(context, noted_row(ui, rest, "Use another account on this computer"),
                  "Sign in with a code", "/account/sign-in");
    }
    paint_sync(context, rest);
}

static void run_leaving(const PageContext *context, Rect *rest, bool has_account) {
    Ui *ui = context->ui;
    if (has_account || context->online->is_signed_in) {
        ui_heading(ui, rest, "Leaving");
    }
    if (context->online->is_signed_in &&
        ui_button(ui, noted_row(ui, rest, "This computer gets its own key and settings back"),
                  "Sign out", BUTTON_PLAIN)) {
        ask(context, CONFIRM_SIGN_OUT);
    }
    if (!has_account) {
        return;
    }
    if (ui_button(ui, noted_row(ui, rest, "Your account stays, for when you come back"),
                  "Leave community", BUTTON_PLAIN)) {
        page_leave_community(context);
        page_stack_back(context->stack);
    }
    if (ui_button(ui, noted_row(ui, rest, "Your name and friends there are gone for good"),
                  "Delete account", BUTTON_DANGER)) {
        ask(context, CONFIRM_DELETE);
    }
}

static void paint_sign_out_warnings(const PageContext *context, Rect *rest, TextStyle style) {
    const Ui *ui = context->ui;
    ui_paragraph(ui, rest,
                 "The account's key is removed from this computer. To come back you need a sign-in "
                 "code that still works, or another computer that has the account.",
                 style);
    if (context->match != NULL) {
        ui_paragraph(ui, rest, "Leave the match first.", coloured(style, COLOUR_ALERT));
    } else if (context->community->sync.state != PROGRESS_DONE) {
        ui_paragraph(ui, rest, "Settings that you changed here since the last sync will be lost.",
                     coloured(style, COLOUR_ALERT));
    }
}

static void run_confirmation(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const AccountPage *page = context->state;
    const bool deletes = page->confirming == CONFIRM_DELETE;
    const TextStyle advice = {16, COLOUR_MUTED, .align = ALIGN_CENTRE};
    Rect rest = rect_around(rect_centre(body), 560, 220);
    painter_panel(&ui->painter, rect_grow(rest, 24), UI_RADIUS, COLOUR_WELL);
    const Rect buttons = cut_bottom(&rest, 44);
    ui_label(ui, cut_top(&rest, 34), deletes ? "Delete your account?" : "Sign out?",
             (TextStyle){24, COLOUR_WHITE, .align = ALIGN_CENTRE});
    if (deletes) {
        ui_paragraph(ui, &rest,
                     "The community forgets your name, friends, sign-in code and synced settings, "
                     "and anyone may take the name. Your key, settings and records on this "
                     "computer stay.",
                     advice);
    } else {
        paint_sign_out_warnings(context, &rest, advice);
    }
    if (ui_button(ui, column_of(buttons, 0, 2), "Cancel", BUTTON_PLAIN) ||
        ui_take_nav(ui, NAV_BACK)) {
        ask(context, CONFIRM_NOTHING);
    } else if (deletes &&
               ui_button(ui, column_of(buttons, 1, 2), "Delete for good", BUTTON_DANGER)) {
        page_ask_community(context, (CommunityMessage){.kind = COMMUNITY_DELETE_ACCOUNT});
        ask(context, CONFIRM_NOTHING);
    } else if (!deletes && context->match == NULL &&
               ui_button(ui, column_of(buttons, 1, 2), "Sign out", BUTTON_DANGER)) {
        page_add_action(context, APP_SIGN_OUT);
        page_stack_back(context->stack);
    }
}

static void run_account_page(const PageContext *context, Rect body) {
    AccountPage *page = context->state;
    if (page->confirming != CONFIRM_NOTHING) {
        run_confirmation(context, body);
        return;
    }
    page->setup.leaves_room = context->online->is_signed_in;
    const bool has_account = community_setup(context, &page->setup, &body, true);
    const Rect status = has_account ? cut_bottom(&body, 30) : body;
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    if (has_account) {
        run_name(context, &rest);
        run_other_computers(context, &rest);
    }
    run_leaving(context, &rest, has_account);
    ui_scroll_end(context->ui, rest);
    if (has_account) {
        request_status(context, status);
    }
}

const Page ACCOUNT_PAGE = {.path = "/account",
                           .title = "Account",
                           .size = {860, 600},
                           .run = run_account_page,
                           .state_size = sizeof(AccountPage)};
