#include "client/screens/connecting/connecting_screen.h"

#include "client/screens/page_runner.h"
#include "client/ui/plain_error.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#include <stdio.h>

#define HOP_SECONDS 0.7

typedef struct {
    ConnectingSetup setup;
    char password[TITLE_SIZE];
    bool was_closed; // the connection, in the last frame
} ConnectingScreen;

static const ConnectingSetup *setup_of(const PageContext *context) {
    const ConnectingScreen *screen = context->screen;
    return &screen->setup;
}

static void paint_heading(const PageContext *context, Rect *rest, const char *title,
                          const char *detail, Face face) {
    const Ui *ui = context->ui;
    const TeeSkin skin = page_skin(context, &context->prefs->profile, TEAM_NONE);
    const float hop = face == FACE_HAPPY
                          ? sinf((float)(fmod(context->now, HOP_SECONDS) / HOP_SECONDS) * HALF_TURN)
                          : 0;
    const Vec2 at = rect_centre(cut_top(rest, 104));
    painter_panel(&ui->painter, rect_around((Vec2){at.x, at.y + 46}, 70 - 24 * hop, 10), 5,
                  COLOUR_WELL);
    hud_portrait(&ui->painter, context->art, &skin, face, (Vec2){at.x, at.y + 16 - 16 * hop}, 64);
    ui_label(ui, cut_top(rest, 36), title, (TextStyle){28, COLOUR_GOLD, .align = ALIGN_CENTRE});
    ui_paragraph(ui, rest, detail, (TextStyle){16, COLOUR_WHITE, .align = ALIGN_CENTRE});
}

static void run_give_up_button(const PageContext *context, Rect area, const char *label) {
    const bool quits = setup_of(context)->from_flags;
    if (ui_button(context->ui, area, quits ? "Quit" : label, BUTTON_PLAIN) ||
        ui_take_nav(context->ui, NAV_BACK)) {
        page_add_action(context, quits ? APP_QUIT : APP_LEAVE);
    }
}

static void paint_wait(const PageContext *context, Rect rest, const Model *model) {
    char text[CHAT_SIZE];
    if (model->queue_place > 0) {
        snprintf(text, sizeof text, "You are number %d in the queue.", model->queue_place);
        paint_heading(context, &rest, "The server is full", text, FACE_HAPPY);
    } else if (model->loading.size > 0) {
        const Rect figures = cut_bottom(&rest, 20);
        ui_progress(context->ui, cut_bottom(&rest, 14),
                    (float)model->loading.received / (float)model->loading.size);
        snprintf(text, sizeof text, "%d of %d kB", model->loading.received / 1000,
                 (model->loading.size + 999) / 1000);
        ui_label(context->ui, figures, text, aligned(TEXT_NOTE, ALIGN_CENTRE));
        const bool is_mod = model->loading.mod_name[0] != '\0';
        paint_heading(context, &rest, is_mod ? "Downloading a mod" : "Downloading the map",
                      is_mod ? mod_list_title(context->mod_list, model->loading.mod_name)
                             : model->loading.map_name,
                      FACE_HAPPY);
    } else if (model->state == CONNECTION_LOADING) {
        paint_heading(context, &rest, "Loading", model->loading.map_name, FACE_HAPPY);
    } else {
        const char *label = join_request_label(setup_of(context)->request);
        paint_heading(context, &rest, "Connecting",
                      address_is_key(label) ? "A game on the internet" : label, FACE_HAPPY);
    }
}

// A try that fails before its welcome has no token of its own, and keeps the earlier one.
static JoinRequest *ask_to_retry(const PageContext *context, const Model *model) {
    JoinRequest *request = &page_add_action(context, APP_JOIN)->request;
    *request = *setup_of(context)->request;
    if (!secrets_equal(&model->resume, &(ResumeToken){0}, sizeof(ResumeToken))) {
        request->resume = model->resume;
    }
    return request;
}

static void run_password(const PageContext *context, Rect rest, Rect button, const Model *model) {
    ConnectingScreen *screen = context->screen;
    char *password = screen->password;
    const bool entered = ui_text_box(context->ui, cut_bottom(&rest, UI_ROW),
                                     (TextBox){password, TITLE_SIZE, "Password", true});
    const bool tried = setup_of(context)->request->password[0] != '\0';
    paint_heading(context, &rest, tried ? "Wrong password" : "Password needed",
                  "Ask the host for this game's password.", FACE_SURPRISED);
    if (ui_button(context->ui, button, "Join", BUTTON_MAIN) || entered) {
        JoinRequest *request = ask_to_retry(context, model);
        text_copy(request->password, TITLE_SIZE, password);
        // The password is for the server that asked, even if its key could not be saved.
        if (model->server_trusted) {
            request->accepted_key = model->server_key;
        }
    }
}

static void run_disconnected(const PageContext *context, Rect rest, Rect buttons,
                             const Model *model) {
    Ui *ui = context->ui;
    const Rect onward = column_of(buttons, 1, 2);
    Error plain = plain_error(model->reason);
    char *reason = plain.text;
    reason[0] = (char)SDL_toupper(reason[0]);
    if (model->cause == DISCONNECT_PASSWORD) {
        run_password(context, rest, onward, model);
    } else if (model->cause == DISCONNECT_UNKNOWN_KEY) {
        paint_heading(context, &rest, "Is this the same server?", reason, FACE_SURPRISED);
        if (ui_button(ui, onward, "Trust this key", BUTTON_DANGER)) {
            ask_to_retry(context, model)->accepted_key = model->server_key;
        }
    } else {
        paint_heading(context, &rest,
                      setup_of(context)->has_joined ? "Disconnected" : "Could not join", reason,
                      FACE_PAIN);
        if (setup_of(context)->is_own_server) {
            run_give_up_button(context, buttons, "Back");
            return;
        }
        const bool lost = setup_of(context)->has_joined && model->cause == DISCONNECT_LOST;
        if (ui_button(ui, onward, lost ? "Reconnect" : "Try again", BUTTON_MAIN)) {
            ask_to_retry(context, model);
        }
    }
    run_give_up_button(context, column_of(buttons, 0, 2), "Back");
    // Back gets the focus, so that an accidental Enter does not trust the key.
    if (model->cause == DISCONNECT_UNKNOWN_KEY) {
        ui_prefer_last(ui);
    }
}

static void run_connecting_page(const PageContext *context, Rect body) {
    ConnectingScreen *screen = context->screen;
    const Model *model = screen->setup.model;
    const bool closed = model->state == CONNECTION_CLOSED;
    body = page_sheet(context, (Vec2){600, closed ? 364 : 348});
    const Rect buttons = cut_bottom(&body, 44);
    if (closed) {
        run_disconnected(context, body, buttons, model);
    } else {
        paint_wait(context, body, model);
        run_give_up_button(context, rect_around(rect_centre(buttons), 200, buttons.height),
                           "Cancel");
    }
}

static void input(void *self, const InputPipe *pipe) {
    static const Page PAGE = {.path = "/connecting", .run = run_connecting_page};
    ConnectingScreen *screen = self;
    const bool has_just_closed =
        !screen->was_closed && screen->setup.model->state == CONNECTION_CLOSED;
    // Before the widgets run, so that keys wait for the new ones: they may be a password.
    if (has_just_closed) {
        screen->was_closed = true;
        ui_reset_focus(pipe->ui);
    }
    ui_input_add_all(&pipe->ui->input, pipe->events);
    page_runner_run(pipe, &PAGE, (PageOwner){.screen = self});
    if (has_just_closed) {
        pipe->ui->sound = UI_SOUND_ERROR;
    }
}

const ScreenType CONNECTING_SCREEN = {.input = input, .destroy = free};

Screen connecting_screen_create(ConnectingSetup setup) {
    ConnectingScreen *screen = NEW(ConnectingScreen);
    screen->setup = setup;
    return (Screen){&CONNECTING_SCREEN, screen};
}
