#include "client/screens/menu/split_screen_page.h"

#include "client/screens/quick_match.h"
#include "client/view/hud/hud_sprites.h"

#include <stdio.h>

#define MARGIN 14.0F
#define HEADER_HEIGHT 52.0F
#define CARD_RADIUS 18.0F
#define MOST_SIZE ((Vec2){1180, 820})

static Rect content_area(const UiPainter *painter) {
    const Rect room = rect_grow(painter->area, -MARGIN);
    return rect_around(rect_centre(room), fminf(room.width, MOST_SIZE.x),
                       fminf(room.height, MOST_SIZE.y));
}

static Rect card_area(const UiPainter *painter, int32_t seat) {
    Rect rest = content_area(painter);
    cut_top(&rest, HEADER_HEIGHT);
    const Rect top = cut_top(&rest, (rest.height - UI_GAP) / 2);
    return column_of(seat < 2 ? top : rest, seat % 2, 2);
}

Rect split_screen_page_card(const UiPainter *painter, int32_t seat) {
    return painter_to_pixels(painter, card_area(painter, seat));
}

void split_screen_page_read_pad(Party *party, const SDL_Event *event) {
    if (event->type != SDL_CONTROLLERBUTTONDOWN) {
        return;
    }
    const SDL_JoystickID pad = event->cbutton.which;
    const int32_t own_seat = party_seat_of_pad(party, pad);
    if (own_seat != NO_SEAT) {
        party->guests[own_seat].is_choosing |= event->cbutton.button == SDL_CONTROLLER_BUTTON_B;
    } else if (event->cbutton.button == SDL_CONTROLLER_BUTTON_BACK &&
               party->first_pad == NO_GAMEPAD) {
        party->first_pad = pad;
    } else if (party_is_join_press(event)) {
        for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
            if (!party->guests[seat].present) {
                party->guests[seat] = (Guest){.present = true, .is_choosing = true, .pad = pad};
                return;
            }
        }
    }
}

static void paint_player(const PageContext *context, Rect area, const Profile *profile,
                         const char *note, Colour note_colour) {
    const Ui *ui = context->ui;
    ui_label(ui, cut_bottom(&area, 20), note, (TextStyle){16, note_colour, .align = ALIGN_CENTRE});
    const bool fits =
        painter_measure(&ui->painter, profile->name, (TextStyle){.size = 26}) <= area.width;
    ui_label(ui, cut_bottom(&area, 30), profile->name,
             (TextStyle){fits ? 26 : 18, COLOUR_WHITE, .align = ALIGN_CENTRE});
    const TeeSkin skin = page_skin(context, profile, TEAM_NONE);
    const float size = fminf(area.height * 0.62F, 104);
    hud_portrait(&ui->painter, context->art, &skin, FACE_HAPPY,
                 (Vec2){rect_centre(area).x, rect_centre(area).y + size / 6}, size);
}

// Returns the inside of the card.
static Rect paint_card(const PageContext *context, int32_t seat, Colour colour) {
    const Ui *ui = context->ui;
    const Rect card = card_area(&ui->painter, seat);
    const Rect inside = rect_grow(card, -16);
    char title[16];
    snprintf(title, sizeof title, "Player %d", seat + 1);
    painter_panel(&ui->painter, card, CARD_RADIUS, colour);
    ui_label(ui, (Rect){inside.x, inside.y, inside.width, 24}, title,
             (TextStyle){.size = 18, .colour = COLOUR_GOLD});
    return inside;
}

static void run_first_card(const PageContext *context) {
    Rect inside = paint_card(context, 0, COLOUR_PAGE);
    Rect buttons = cut_right(&inside, inside.width * 0.46F);
    const bool has_pad = context->party->first_pad != NO_GAMEPAD;
    paint_player(context, inside, &context->prefs->profile, has_pad ? "Pad" : "Keyboard and mouse",
                 COLOUR_MUTED);
    const float height = fminf((buttons.height - 4 * UI_GAP) / 5, 54);
    buttons = rect_around(rect_centre(buttons), buttons.width, 5 * height + 4 * UI_GAP);
    if (ui_button(context->ui, cut_top(&buttons, height), "Play with bots", BUTTON_MAIN)) {
        quick_match_ask(context, (MatchOptions){0});
    }
    page_link(context, cut_top(&buttons, height), "Play options", "/play/options");
    page_link(context, cut_top(&buttons, height), "Host a game", "/host");
    page_link(context, cut_top(&buttons, height), "Join a game", "/join");
    page_link(context, cut_top(&buttons, height), "Name and skin", "/settings/player");
}

static void paint_guest_card(const PageContext *context, int32_t seat) {
    const Guest *guest = &context->party->guests[seat];
    if (!guest->present) {
        ui_label(context->ui, paint_card(context, seat, COLOUR_SHEET), "Press A on a pad to join",
                 (TextStyle){26, COLOUR_MUTED, .align = ALIGN_CENTRE});
    } else if (guest->is_choosing) {
        painter_panel(&context->ui->painter, card_area(&context->ui->painter, seat), CARD_RADIUS,
                      COLOUR_PAGE);
    } else {
        paint_player(context, paint_card(context, seat, COLOUR_PAGE), &guest->profile,
                     "Ready · B to change or leave", COLOUR_MINT);
    }
}

static void run_split_screen_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    body = content_area(&ui->painter);
    const Rect bar = cut_top(&body, HEADER_HEIGHT);
    painter_panel(&ui->painter, bar, CARD_RADIUS, COLOUR_PAGE);
    Rect header = rect_around(rect_centre(bar), bar.width - 16, UI_ROW);
    const Rect back = cut_left(&header, UI_ROW);
    header = inset(header, 8);
    cut_left(&header,
             ui_label(ui, header, "Split screen", (TextStyle){.size = 27, .colour = COLOUR_WHITE}));
    ui_label(ui, header,
             context->party->first_pad == NO_GAMEPAD
                 ? "Player 1 can use a pad too: press Back on it"
                 : "Player 1 starts the game",
             (TextStyle){16, COLOUR_MUTED, .align = ALIGN_RIGHT});
    run_first_card(context);
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        paint_guest_card(context, seat);
    }
    if (ui_icon_button(ui, back, "back", UI_ICON_LEFT, COLOUR_WHITE)) {
        page_stack_back(context->stack);
    }
}

const Page SPLIT_SCREEN_PAGE = {.path = "/split-screen",
                                .run = run_split_screen_page,
                                .load = quick_match_load,
                                .takes_no_text = true};
