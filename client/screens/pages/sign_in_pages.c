// /account/code shows a sign-in code, and /account/sign-in takes one on another computer.
#include "client/screens/page_stack.h"

#include "client/screens/community_setup.h"
#include "client/screens/request_status.h"
#include "shared/base/text.h"

#define TEXT_ADVICE ((TextStyle){.size = 16, .colour = COLOUR_MUTED})

typedef struct {
    CommunitySetupCard setup;
    char code[TITLE_SIZE]; // as typed
} SignInPage;

// The code is kept nowhere, so each visit has to make a new one.
static void run_code_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const CommunityModel *community = context->community;
    SignInPage *page = context->state;
    if (!community_setup(context, &page->setup, &body, true)) {
        return;
    }
    const bool shows =
        page_request_is_done(context, COMMUNITY_STORE_CODE) && community->account.has_code;
    const char *code = community->request.code.text;
    ui_paragraph(ui, &body,
                 "On the other computer, open Friends, connect to this community, and choose Sign "
                 "in with a code. The code also brings your account back if you lose this "
                 "computer, so write it down: it is shown only once.",
                 TEXT_ADVICE);
    const Rect plate = cut_top(&body, 72);
    painter_panel(&ui->painter, plate, UI_RADIUS, COLOUR_WELL);
    ui_label(
        ui, plate,
        shows                         ? code
        : community->account.has_code ? "You have a code. A new one takes its place."
                                      : "You have no code.",
        (TextStyle){shows ? 26 : 16, shows ? COLOUR_GOLD : COLOUR_MUTED, .align = ALIGN_CENTRE});
    ui_paragraph(ui, &body, "Anyone who sees the code can take your account for good.",
                 coloured(TEXT_ADVICE, COLOUR_ALERT));
    const Rect buttons = cut_bottom(&body, 44);
    if (ui_button(ui, column_of(buttons, 0, 2), shows ? "Copy" : "Show a new code", BUTTON_MAIN)) {
        if (shows) {
            text_copy(page_add_action(context, APP_COPY_TEXT)->text, PATH_SIZE, code);
        } else {
            page_ask_community(context, (CommunityMessage){.kind = COMMUNITY_STORE_CODE});
        }
    }
    if (community->account.has_code &&
        ui_button(ui, column_of(buttons, 1, 2), "Revoke the code", BUTTON_PLAIN)) {
        page_ask_community(context, (CommunityMessage){.kind = COMMUNITY_REVOKE_CODE});
    }
    request_status(context, cut_bottom(&body, 36));
}

static void run_sign_in_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    SignInPage *page = context->state;
    if (context->online->is_signed_in && page->code[0] != '\0') {
        page_stack_back(context->stack);
        return;
    }
    if (context->online->is_signed_in || context->match != NULL) {
        ui_paragraph(ui, &body,
                     context->match != NULL
                         ? "Leave the match first: signing in changes the key that you play under."
                         : "This computer is signed in already. Sign out under Account first.",
                     TEXT_ADVICE);
        return;
    }
    if (!community_setup(context, &page->setup, &body, false)) {
        return;
    }
    ui_paragraph(ui, &body,
                 "On the computer that has your account, open Friends, Account, Sign-in code. Then "
                 "type the code here.",
                 TEXT_ADVICE);
    Rect row = cut_top(&body, UI_ROW);
    const Rect button = cut_right(&row, 130);
    const bool entered =
        ui_text_box(ui, row, (TextBox){page->code, sizeof page->code, .hint = "The sign-in code"});
    if (ui_button(ui, button, "Sign in", BUTTON_MAIN) || entered) {
        text_copy(page_add_action(context, APP_SIGN_IN)->text, PATH_SIZE, page->code);
    }
    request_status(context, cut_top(&body, 40));
    ui_paragraph(ui, &body,
                 "You will play under the account's key, and its settings are merged with those "
                 "here. This computer's own key and settings are kept, and signing out brings them "
                 "back.",
                 TEXT_ADVICE);
}

const Page SIGN_IN_CODE_PAGE = {.path = "/account/code",
                                .title = "Sign-in code",
                                .size = {720, 400},
                                .run = run_code_page,
                                .state_size = sizeof(SignInPage)};

const Page SIGN_IN_PAGE = {.path = "/account/sign-in",
                           .title = "Sign in",
                           .size = {720, 340},
                           .run = run_sign_in_page,
                           .state_size = sizeof(SignInPage)};
