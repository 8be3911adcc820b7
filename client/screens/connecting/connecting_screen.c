// /connecting: every wait on the way into a match, and whatever ends one.
#include "client/screens/menu/page.h"

#include "shared/base/text.h"

#include <stdio.h>

#define HOP_SECONDS 0.7

static void draw_top(Menu *menu, Rect *rest, const char *title, const char *detail, Face face) {
    const Ui *ui = &menu->ui;
    const TeeSkin skin = menu_skin(menu, &menu->prefs->profile, TEAM_NONE);
    const float hop = face == FACE_HAPPY
                          ? sinf((float)(fmod(menu->now, HOP_SECONDS) / HOP_SECONDS) * HALF_TURN)
                          : 0;
    const Vec2 at = rect_centre(cut_top(rest, 104));
    painter_panel(&ui->painter, rect_around((Vec2){at.x, at.y + 46}, 70 - 24 * hop, 10), 5,
                  COLOUR_WELL);
    painter_portrait(&ui->painter, &skin, face, (Vec2){at.x, at.y + 16 - 16 * hop}, 64);
    ui_label(ui, cut_top(rest, 36), title, (TextStyle){28, COLOUR_GOLD, .align = ALIGN_CENTRE});
    ui_paragraph(ui, rest, detail, (TextStyle){16, COLOUR_WHITE, .align = ALIGN_CENTRE});
}

static void run_way_out(Menu *menu, Rect area, const char *label) {
    const bool quits = menu->stay.from_flags;
    if (ui_button(&menu->ui, area, quits ? "Quit" : label, BUTTON_PLAIN) ||
        ui_take_nav(&menu->ui, NAV_BACK)) {
        menu->wish.kind = quits ? APP_QUIT : APP_LEAVE;
    }
}

static void draw_wait(Menu *menu, Rect rest, const Model *model) {
    char text[CHAT_SIZE];
    if (model->queue_place > 0) {
        snprintf(text, sizeof text, "You are number %d in the queue.", model->queue_place);
        draw_top(menu, &rest, "The server is full", text, FACE_HAPPY);
    } else if (model->loading.size > 0) {
        const Rect figures = cut_bottom(&rest, 20);
        ui_progress(&menu->ui, cut_bottom(&rest, 14),
                    (float)model->loading.received / (float)model->loading.size);
        snprintf(text, sizeof text, "%d of %d kB", model->loading.received / 1000,
                 (model->loading.size + 999) / 1000);
        ui_label(&menu->ui, figures, text, aligned(TEXT_NOTE, ALIGN_CENTRE));
        draw_top(menu, &rest, "Downloading the map", model->loading.map_name, FACE_HAPPY);
    } else if (model->state == CONNECTION_LOADING) {
        draw_top(menu, &rest, "Loading", model->loading.map_name, FACE_HAPPY);
    } else {
        draw_top(menu, &rest, "Connecting", menu->stay.request->address, FACE_HAPPY);
    }
}

// A try that fails before its welcome has no token of its own, and keeps the earlier one.
static JoinRequest *wish_to_retry(Menu *menu, const Model *model) {
    menu->wish = (AppAction){APP_JOIN, .request = *menu->stay.request};
    if (!secrets_equal(&model->resume, &(ResumeToken){0}, sizeof(ResumeToken))) {
        menu->wish.request.resume = model->resume;
    }
    return &menu->wish.request;
}

static void run_password(Menu *menu, Rect rest, Rect button, const Model *model) {
    char *password = menu->jottings.line;
    const bool entered = ui_text_box(&menu->ui, cut_bottom(&rest, UI_ROW),
                                     (TextBox){password, TITLE_SIZE, "Password", true});
    const bool tried = menu->stay.request->password[0] != '\0';
    draw_top(menu, &rest, tried ? "Wrong password" : "Password needed",
             "Ask the host for this game's password.", FACE_SURPRISED);
    if (ui_button(&menu->ui, button, "Join", BUTTON_MAIN) || entered) {
        JoinRequest *request = wish_to_retry(menu, model);
        text_copy(request->password, TITLE_SIZE, password);
        // The password is for the server that asked, even if its key could not be saved.
        if (model->server_trusted) {
            request->accepted_key = model->server_key;
        }
    }
}

static void run_parting(Menu *menu, Rect rest, Rect buttons, const Model *model) {
    Ui *ui = &menu->ui;
    const Rect onward = column_of(buttons, 1, 2);
    char reason[REASON_SIZE];
    text_copy(reason, sizeof reason, model->reason);
    reason[0] = (char)SDL_toupper(reason[0]);
    if (model->cause == DISCONNECT_PASSWORD) {
        run_password(menu, rest, onward, model);
    } else if (model->cause == DISCONNECT_UNKNOWN_KEY) {
        draw_top(menu, &rest, "Is this the same server?", reason, FACE_SURPRISED);
        if (ui_button(ui, onward, "Trust this key", BUTTON_DANGER)) {
            wish_to_retry(menu, model)->accepted_key = model->server_key;
        }
    } else {
        draw_top(menu, &rest, menu->joined ? "Disconnected" : "Could not join", reason, FACE_PAIN);
        if (menu->stay.host != NULL) {
            run_way_out(menu, buttons, "Back");
            return;
        }
        const bool lost = menu->joined && model->cause == DISCONNECT_LOST;
        if (ui_button(ui, onward, lost ? "Reconnect" : "Try again", BUTTON_MAIN)) {
            wish_to_retry(menu, model);
        }
    }
    run_way_out(menu, column_of(buttons, 0, 2), "Back");
    // Trust is never the answer that a stray Enter gives.
    if (model->cause == DISCONNECT_UNKNOWN_KEY) {
        ui_prefer_last(ui);
    }
}

void doorway_page(Menu *menu, Rect body) {
    const Model *model = session_model(menu->stay.session);
    const bool closed = model->state == CONNECTION_CLOSED;
    if (closed != menu->jottings.closed) {
        menu->jottings.closed = closed;
        ui_reset_focus(&menu->ui);
        menu->ui.sound = UI_SOUND_ERROR;
    }
    body = menu_sheet(menu, (Vec2){600, closed ? 364 : 348});
    const Rect buttons = cut_bottom(&body, 44);
    if (closed) {
        run_parting(menu, body, buttons, model);
    } else {
        draw_wait(menu, body, model);
        run_way_out(menu, rect_around(rect_centre(buttons), 200, buttons.height), "Cancel");
    }
}
