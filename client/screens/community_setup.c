#include "client/screens/community_setup.h"

#include "client/screens/page_stack.h"
#include "client/screens/request_status.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#include <stdio.h>

#define CARD_HEIGHT 236.0F
#define PORTRAIT_HEIGHT 96.0F
#define CONTENT_WIDTH 600.0F
#define BUTTON_WIDTH 190.0F
#define TEXT_ADVICE ((TextStyle){15, COLOUR_MUTED, .align = ALIGN_CENTRE})

void page_leave_community(const PageContext *context) {
    context->prefs->community.address[0] = '\0';
}

static SetupStep current_step(const PageContext *context, bool needs_account) {
    const CommunityModel *community = context->community;
    const char *address = context->prefs->community.address;
    if (address[0] == '\0') {
        return SETUP_ADDRESS;
    }
    // The model follows a new address a frame later.
    switch (text_equal(address, community->address) ? community->status : STATUS_CONNECTING) {
    case STATUS_UNREACHABLE:
        return SETUP_UNREACHABLE;
    case STATUS_UNTRUSTED:
        return SETUP_UNTRUSTED;
    case STATUS_ONLINE:
        return needs_account && !community->account.registered ? SETUP_NAME : SETUP_DONE;
    default:
        return SETUP_CONNECTING;
    }
}

static void paint_title(const PageContext *context, Rect *rest, const char *before,
                        const char *after) {
    char title[SERVER_ADDRESS_SIZE + 64];
    snprintf(title, sizeof title, "%s%s%s", before, context->prefs->community.address, after);
    ui_label(context->ui, cut_top(rest, 28), title,
             (TextStyle){21, COLOUR_WHITE, .align = ALIGN_CENTRE});
}

// A row for that many buttons, at the foot of the card.
static Rect cut_buttons(Rect *rest, int32_t count) {
    return rect_around(rect_centre(cut_bottom(rest, UI_ROW)), (float)count * BUTTON_WIDTH, UI_ROW);
}

static void run_address(const PageContext *context, CommunitySetupCard *card, Rect rest) {
    Ui *ui = context->ui;
    paint_title(context, &rest, "Play with friends over the internet", "");
    ui_paragraph(ui, &rest,
                 "A community is a small server through which friends find each other. One of you "
                 "runs hookline-community on a machine with a public address, and everyone types "
                 "that address here, once.",
                 TEXT_ADVICE);
    cut_top(&rest, 0);
    Rect row = cut_top(&rest, UI_ROW);
    const Rect button = cut_right(&row, 130);
    const bool entered = ui_text_box(
        ui, row, (TextBox){card->address, SERVER_ADDRESS_SIZE, .hint = "The community's address"});
    ui_prefer_last(ui);
    if (ui_button(ui, button, "Connect", BUTTON_MAIN) || entered) {
        char host[HOST_NAME_SIZE];
        uint16_t port = 0;
        text_trim(card->address);
        if (address_split(card->address, DEFAULT_COMMUNITY_PORT, host, &port,
                          &card->address_error)) {
            text_copy(context->prefs->community.address, SERVER_ADDRESS_SIZE, card->address);
            card->address_error.text[0] = '\0';
            card->was_typed = true;
        } else {
            ui->sound = UI_SOUND_ERROR;
        }
    }
    paint_reason(ui, &rest, card->address_error.text, coloured(TEXT_NOTE, COLOUR_ALERT));
}

// The address stays in the box, to be corrected or used again.
static void run_leave_button(const PageContext *context, CommunitySetupCard *card, Rect area,
                             const char *label) {
    if (ui_button(context->ui, area, label, BUTTON_PLAIN)) {
        text_copy(card->address, sizeof card->address, context->prefs->community.address);
        page_leave_community(context);
    }
}

static void run_connecting(const PageContext *context, CommunitySetupCard *card, Rect rest) {
    const Rect button = cut_buttons(&rest, 1);
    cut_top(&rest, 36);
    paint_title(context, &rest, "Connecting to ", "…");
    run_leave_button(context, card, button, card->was_typed ? "Cancel" : "Leave community");
    if (card->was_typed) {
        ui_prefer_last(context->ui);
    }
}

static void run_unreachable(const PageContext *context, CommunitySetupCard *card, Rect rest) {
    Ui *ui = context->ui;
    const Rect buttons = cut_buttons(&rest, 2);
    paint_title(context, &rest, "Not connected to ", "");
    paint_reason(ui, &rest, context->community->reason, coloured(TEXT_ADVICE, COLOUR_ALERT));
    ui_paragraph(ui, &rest,
                 "The game keeps trying. Check the address and your connection, or ask whoever "
                 "runs the community.",
                 TEXT_ADVICE);
    run_leave_button(context, card, column_of(buttons, 0, 2), "Change address");
    if (ui_button(ui, column_of(buttons, 1, 2), "Try now", BUTTON_MAIN)) {
        page_add_action(context, APP_RETRY_COMMUNITY);
    }
    ui_prefer_last(ui);
}

static void run_untrusted(const PageContext *context, CommunitySetupCard *card, Rect rest) {
    Ui *ui = context->ui;
    const Rect buttons = cut_buttons(&rest, 2);
    paint_title(context, &rest, "Is this still ", "?");
    paint_reason(ui, &rest, context->community->reason, coloured(TEXT_ADVICE, COLOUR_ALERT));
    ui_paragraph(ui, &rest, "Trust the new key only if whoever runs the community confirms it.",
                 TEXT_ADVICE);
    run_leave_button(context, card, column_of(buttons, 0, 2), "Leave community");
    ui_prefer_last(ui); // so that an accidental Enter does not trust the key
    if (ui_button(ui, column_of(buttons, 1, 2), "Trust this key", BUTTON_DANGER)) {
        page_add_action(context, APP_TRUST_COMMUNITY)->key = context->community->untrusted_key;
    }
}

static void run_name(const PageContext *context, CommunitySetupCard *card, Rect rest) {
    Ui *ui = context->ui;
    const Rect others = cut_buttons(&rest, 2);
    paint_title(context, &rest, "Choose your name on ", "");
    ui_paragraph(ui, &rest, "Friends add you by it. There is no password.", TEXT_ADVICE);
    Rect row = cut_top(&rest, UI_ROW);
    const Rect button = cut_right(&row, 170);
    const bool entered =
        ui_text_box(ui, row, (TextBox){card->name, NAME_SIZE, .hint = "Your name"});
    ui_prefer_last(ui);
    if (ui_button(ui, button, "Create account", BUTTON_MAIN) || entered) {
        CommunityMessage request = {.kind = COMMUNITY_REGISTER};
        text_copy(request.name, sizeof request.name, card->name);
        page_ask_community(context, request);
    }
    request_status(context, (Rect){rest.x, rest.y - 2, rest.width, 36});
    run_leave_button(context, card, column_of(others, 0, 2), "Leave community");
    page_link(context, column_of(others, 1, 2), "Sign in with a code", "/account/sign-in");
}

static void paint_portrait(const PageContext *context, SetupStep step, Rect area) {
    const TeeSkin skin = page_skin(context, &context->prefs->profile, TEAM_NONE);
    const Face face = step == SETUP_UNREACHABLE ? FACE_PAIN
                      : step == SETUP_UNTRUSTED ? FACE_SURPRISED
                                                : FACE_HAPPY;
    hud_portrait(&context->ui->painter, context->art, &skin, face, rect_centre(area), 64);
}

bool community_setup(const PageContext *context, CommunitySetupCard *card, Rect *body,
                     bool needs_account) {
    static void (*const STEPS[SETUP_DONE])(const PageContext *, CommunitySetupCard *, Rect) = {
        [SETUP_ADDRESS] = run_address,
        [SETUP_CONNECTING] = run_connecting,
        [SETUP_UNREACHABLE] = run_unreachable,
        [SETUP_UNTRUSTED] = run_untrusted,
        [SETUP_NAME] = run_name,
    };
    Ui *ui = context->ui;
    const SetupStep step = current_step(context, needs_account);
    if (step != card->step) {
        // A key that was meant for the last step's controls must not reach this one's.
        if (card->step != SETUP_NOT_SHOWN) {
            ui_reset_focus(ui);
            ui->input.nav = NAV_NONE;
        }
        card->step = step;
        text_copy(card->name, sizeof card->name, context->prefs->profile.name);
    }
    if (step == SETUP_DONE) {
        return true;
    }
    const Rect panel = cut_top(body, card->leaves_room ? CARD_HEIGHT : body->height);
    painter_panel(&ui->painter, panel, UI_RADIUS, COLOUR_WELL);
    const bool has_portrait = panel.height > CARD_HEIGHT + PORTRAIT_HEIGHT;
    Rect content = rect_around(rect_centre(panel), CONTENT_WIDTH,
                               CARD_HEIGHT - 32 + (has_portrait ? PORTRAIT_HEIGHT : 0));
    if (has_portrait) {
        paint_portrait(context, step, cut_top(&content, PORTRAIT_HEIGHT - UI_GAP));
    }
    STEPS[step](context, card, content);
    return false;
}
