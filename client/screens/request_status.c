#include "client/screens/request_status.h"

#include "client/ui/plain_error.h"
#include "shared/base/text.h"

#include <string.h>

static const Seconds UNNOTICED_WAIT = 0.25;
static const Seconds SUCCESS_LIFE = 8;

void page_ask_community(const PageContext *context, CommunityMessage request) {
    page_add_action(context, APP_ASK_COMMUNITY)->community_request = request;
}

void page_change_contact(const PageContext *context, ContactAction action, NamedKey player) {
    page_ask_community(context,
                       (CommunityMessage){COMMUNITY_CHANGE_CONTACT, .change = {action, player}});
}

const PlayerRequest *page_request(const PageContext *context) {
    const PlayerRequest *request = &context->community->request;
    return request->progress.state != PROGRESS_NONE &&
                   context->now - request->made_at < context->open_for
               ? request
               : NULL;
}

bool page_request_is_done(const PageContext *context, CommunityMessageKind kind) {
    const PlayerRequest *request = page_request(context);
    return request != NULL && request->message.kind == kind &&
           request->progress.state == PROGRESS_DONE;
}

static void paint_sentence(const Ui *ui, Rect *rest, const char *text, TextStyle style) {
    Error sentence;
    text_copy(sentence.text, sizeof sentence.text, text);
    const size_t length = strlen(sentence.text);
    if (length > 0 && strchr(".?!", sentence.text[length - 1]) == NULL) {
        text_append(sentence.text, sizeof sentence.text, ".");
    }
    sentence.text[0] = (char)SDL_toupper(sentence.text[0]);
    ui_paragraph(ui, rest, sentence.text, style);
}

void paint_reason(const Ui *ui, Rect *rest, const char *reason, TextStyle style) {
    paint_sentence(ui, rest, plain_error(reason).text, style);
}

// Empty where the page shows the change itself.
static const char *success_text(const CommunityMessage *request) {
    switch (request->kind) {
    case COMMUNITY_RENAME:
        return "Your name is changed";
    case COMMUNITY_DELETE_ACCOUNT:
        return "Your account is deleted";
    case COMMUNITY_REVOKE_CODE:
        return "The code no longer works";
    case COMMUNITY_INVITE:
        return "Invitation sent";
    case COMMUNITY_CHANGE_CONTACT:
        return request->change.action == CONTACT_REQUEST ? "Friend request sent" : "";
    default:
        return "";
    }
}

void request_status(const PageContext *context, Rect row) {
    Ui *ui = context->ui;
    const PlayerRequest *request = page_request(context);
    if (request == NULL) {
        return;
    }
    if (request->progress.state == PROGRESS_FAILED) {
        row = inset(row, 2);
        // A community words its refusals for players, with their names in them.
        paint_sentence(ui, &row, request->progress.reason, coloured(TEXT_NOTE, COLOUR_ALERT));
    } else if (request->progress.state == PROGRESS_DONE) {
        const float opacity = opacity_at(context->now - request->made_at, SUCCESS_LIFE);
        ui_label(ui, inset(row, 2), success_text(&request->message),
                 coloured(TEXT_NOTE, colour_fade(COLOUR_MINT, opacity)));
    } else if (context->now - request->made_at > UNNOTICED_WAIT) {
        if (ui_toggle_button(ui, cut_right(&row, 100), "Cancel", false)) {
            page_add_action(context, APP_CANCEL_REQUEST);
        }
        ui_label(ui, inset(row, 2), "Waiting for the community…", TEXT_NOTE);
    }
}
