#include "client/screens/guest_page.h"

#include "client/screens/default_profile.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/clock.h"
#include "shared/base/name.h"
#include "shared/base/text.h"

#include <stdio.h>

#define NAME_TILE_HEIGHT 48.0F
#define SKIN_TILE_HEIGHT 54.0F
#define PREVIEW_WIDTH 150.0F

typedef enum { STEP_NAME, STEP_TYPING, STEP_SKIN } Step;

typedef struct {
    Step step;
    Profile profile;
    bool has_begun_step;
    bool is_name_refused; // the typed one is another player's
    bool has_first_letter;
    int32_t shown_skin;
} GuestPage;

static void go_to(const PageContext *context, Step step) {
    GuestPage *page = context->state;
    page->step = step;
    page->has_begun_step = false;
    *context->scroll = (Scroll){0};
    ui_reset_focus(context->ui);
}

// NULL for the page's own seat, and for one that has no name.
static const Profile *other_profile(const PageContext *context, int32_t seat) {
    const Guest *guest = &context->party->guests[seat];
    return seat == 0 ? &context->prefs->profile
           : seat != context->seat && guest->present && !guest->is_choosing ? &guest->profile
                                                                            : NULL;
}

static bool is_name_taken(const PageContext *context, const char *name) {
    bool is_taken = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const Profile *other = other_profile(context, seat);
        is_taken |= other != NULL && text_equal_ignoring_case(other->name, name);
    }
    return is_taken;
}

static bool is_skin_worn(const PageContext *context, const char *skin) {
    bool is_worn = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const Profile *other = other_profile(context, seat);
        is_worn |= other != NULL && text_equal(other->skin_choice.skin, skin);
    }
    return is_worn;
}

static Profile profile_of(const char *name, const char *skin) {
    Profile profile = {.name = ""};
    text_copy(profile.name, sizeof profile.name, name);
    text_copy(profile.skin_choice.skin, sizeof profile.skin_choice.skin, skin);
    return profile;
}

// A name that is remembered brings its skin. A new one is offered a skin that nobody here wears.
static void take_name(const PageContext *context, const char *name) {
    GuestPage *page = context->state;
    const SavedGuest *saved = saved_guests_find(&context->prefs->guests, name);
    const int32_t count = skin_shipped_count(context->art);
    int32_t skin = context->seat * count / MAX_SEATS;
    for (int32_t i = 0; i < MAX_SEATS && is_skin_worn(context, skin_id(context->art, skin)); i++) {
        skin = (skin + 1) % count;
    }
    page->profile = profile_of(name, saved != NULL ? saved->skin : skin_id(context->art, skin));
    page->shown_skin = page_skin(context, &page->profile, TEAM_NONE).base;
    go_to(context, STEP_SKIN);
}

// Cuts the title from the top of `body`, and what A and B do from its bottom.
static void paint_frame(const PageContext *context, Rect *body, const char *title,
                        const char *accept, const char *back) {
    const Ui *ui = context->ui;
    char player[16];
    snprintf(player, sizeof player, "Player %d", context->seat + 1);
    const Rect header = cut_top(body, 32);
    ui_label(ui, header, player, (TextStyle){.size = 21, .colour = COLOUR_GOLD});
    ui_label(ui, header, title, (TextStyle){26, COLOUR_WHITE, .align = ALIGN_CENTRE});
    const Rect footer = cut_bottom(body, 22);
    Vec2 at = {footer.x, rect_centre(footer).y};
    at.x += painter_key_hint(&ui->painter, "A", accept, at);
    painter_key_hint(&ui->painter, "B", back, at);
}

// Returns the one who was chosen, or NULL.
static const SavedGuest *run_saved_guests(const PageContext *context, Rect area) {
    Ui *ui = context->ui;
    const SavedGuests *guests = &context->prefs->guests;
    const SavedGuest *chosen = NULL;
    Rect rest = ui_scroll_begin(ui, context->scroll, area);
    GridLayout tiles = {&rest, 2, .height = NAME_TILE_HEIGHT};
    for (const SavedGuest *guest = guests->items; guest < guests->items + guests->count; guest++) {
        if (is_name_taken(context, guest->name)) {
            continue;
        }
        Rect tile = grid_next_cell(&tiles);
        chosen = ui_tile(ui, tile, guest->name, COLOUR_TILE).activated ? guest : chosen;
        const Profile profile = profile_of(guest->name, guest->skin);
        const TeeSkin skin = page_skin(context, &profile, TEAM_NONE);
        const Vec2 picture = rect_centre(cut_left(&tile, 56));
        hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL,
                     (Vec2){picture.x + 2, picture.y + 3}, 28);
        ui_label(ui, tile, guest->name, (TextStyle){.size = 20, .colour = COLOUR_WHITE});
    }
    if (tiles.count == 0) {
        ui_label(ui, area, "Your name and skin are remembered for next time.",
                 (TextStyle){18, COLOUR_MUTED, .align = ALIGN_CENTRE});
    }
    ui_scroll_end(ui, rest);
    return chosen;
}

static void run_name_step(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    GuestPage *page = context->state;
    const bool is_new = context->party->guests[context->seat].is_choosing;
    paint_frame(context, &body, page->is_name_refused ? "That name is taken" : "Who are you?",
                "Choose", is_new ? "Leave" : "Back");
    const Rect buttons = cut_bottom(&body, 48);
    const SavedGuest *saved = run_saved_guests(context, body);
    const bool types = ui_button(ui, column_of(buttons, 0, 2), "Type a name", BUTTON_MAIN);
    const bool takes_any = ui_button(ui, column_of(buttons, 1, 2), "Any name", BUTTON_PLAIN);
    if (saved != NULL) {
        take_name(context, saved->name);
    } else if (takes_any) {
        char name[NAME_SIZE];
        default_profile_name(name, clock_random_seed());
        take_name(context, name);
    } else if (types) {
        go_to(context, STEP_TYPING);
        page->profile.name[0] = '\0';
        page->has_first_letter = false;
        ui->keyboard = (ScreenKeyboard){page->profile.name, NAME_SIZE, .capitals = true};
    } else if (is_new && ui_take_nav(ui, NAV_BACK)) {
        page_add_action(context, APP_DROP_GUEST);
    }
}

// The page runner shows the keyboard, until the guest closes it.
static void run_typing_step(const PageContext *context) {
    GuestPage *page = context->state;
    ScreenKeyboard *keyboard = &context->ui->keyboard;
    char *name = page->profile.name;
    if (keyboard->text != NULL) {
        keyboard->capitals &= page->has_first_letter || name[0] == '\0';
        page->has_first_letter = name[0] != '\0';
        return;
    }
    text_trim(name);
    page->is_name_refused = !name_is_blank(name) && is_name_taken(context, name);
    if (name_is_blank(name) || page->is_name_refused) {
        go_to(context, STEP_NAME);
    } else {
        take_name(context, name);
    }
}

// Returns whether the skin that shows was chosen.
static bool run_skins(const PageContext *context, Rect area) {
    Ui *ui = context->ui;
    GuestPage *page = context->state;
    const int32_t first = page_skin(context, &page->profile, TEAM_NONE).base;
    bool is_chosen = false;
    Rect rest = ui_scroll_begin(ui, context->scroll, area);
    GridLayout tiles = {&rest, 6, .height = SKIN_TILE_HEIGHT};
    for (int32_t i = 0; i < skin_count(context->art); i++) {
        const Rect tile = grid_next_cell(&tiles);
        const char *id = skin_id(context->art, i);
        const WidgetState widget =
            ui_tile(ui, tile, id, i == page->shown_skin ? COLOUR_GOLD : COLOUR_LILAC);
        if (i == first) {
            ui_prefer_last(ui);
        }
        if (i == first && !page->has_begun_step) {
            ui_scroll_to(ui, tile);
        }
        page->shown_skin = widget.focused ? i : page->shown_skin;
        is_chosen |= widget.activated;
        if (ui_is_visible(ui, tile)) {
            const Profile tried = profile_of("", id);
            const TeeSkin skin = page_skin(context, &tried, TEAM_NONE);
            hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL,
                         (Vec2){rect_centre(tile).x, rect_centre(tile).y + 4}, 32);
        }
    }
    ui_scroll_end(ui, rest);
    page->has_begun_step = true;
    return is_chosen;
}

static void run_skin_step(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    GuestPage *page = context->state;
    SavedGuests *guests = &context->prefs->guests;
    paint_frame(context, &body, "Choose a skin", "Ready", "Back");
    Rect preview = cut_left(&body, PREVIEW_WIDTH);
    const bool is_ready = run_skins(context, body);
    const Profile profile = profile_of(page->profile.name, skin_id(context->art, page->shown_skin));
    const bool forgets = saved_guests_find(guests, profile.name) != NULL &&
                         ui_button(ui, cut_bottom(&preview, 36), "Forget me", BUTTON_PLAIN);
    const TeeSkin skin = page_skin(context, &profile, TEAM_NONE);
    painter_panel(&ui->painter, preview, UI_RADIUS, COLOUR_WELL);
    ui_label(ui, inset(cut_bottom(&preview, 44), 6), profile.name,
             (TextStyle){19, COLOUR_WHITE, .align = ALIGN_CENTRE});
    hud_portrait(&ui->painter, context->art, &skin, FACE_HAPPY,
                 (Vec2){rect_centre(preview).x, rect_centre(preview).y + 16}, 80);
    if (forgets) {
        saved_guests_remove(guests, profile.name);
    }
    if (is_ready && !is_name_taken(context, profile.name)) {
        saved_guests_add(guests, profile.name, profile.skin_choice.skin);
        page_add_action(context, APP_SET_GUEST)->profile = profile;
        page_stack_close_all(context->stack);
    } else if (is_ready || forgets || ui_take_nav(ui, NAV_BACK)) {
        page->is_name_refused = is_ready;
        go_to(context, STEP_NAME);
    }
}

static void run_guest_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const GuestPage *page = context->state;
    const Rect sheet =
        rect_around(rect_centre(body), fminf(body.width, 640), fminf(body.height, 400));
    painter_panel(&ui->painter, sheet, 18, COLOUR_PAGE);
    if (page->step == STEP_TYPING) {
        run_typing_step(context);
        return;
    }
    // A guest who joined with Start can go on with it.
    ui->input.nav = ui->input.nav == NAV_MENU ? NAV_ACCEPT : ui->input.nav;
    if (page->step == STEP_NAME) {
        run_name_step(context, rect_grow(sheet, -16));
    } else {
        run_skin_step(context, rect_grow(sheet, -16));
    }
}

const Page GUEST_PAGE = {.path = "/guest", .run = run_guest_page, .state_size = sizeof(GuestPage)};

void guest_page_open(PageStack *stack) {
    if (page_stack_top(stack) != &GUEST_PAGE && stack->count < MAX_OPEN_PAGES) {
        stack->names[stack->count][0] = '\0';
        stack->pages[stack->count++] = &GUEST_PAGE;
    }
}
