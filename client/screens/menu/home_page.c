// /play: the first page.
#include "client/screens/page_stack.h"

#include "client/screens/preview_tee.h"
#include "client/screens/quick_match.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#include <stdio.h>

#define CONTENT_WIDTH 1280.0F // on a wider screen, the page keeps to the middle
#define COLUMN_WIDTH 320.0F
#define COLUMN_HEIGHT 460.0F
#define CARD_WIDTH 330.0F
#define SWING_SECONDS 3.4

// The letters bob up and down. Their thick outline is copies of them, shifted round a circle.
static void paint_title(const UiPainter *painter, Rect area, Seconds time) {
    enum { COPIES = 12 };
    static const char TITLE[] = "Hookline";
    TextStyle style = {.size = 80, .colour = COLOUR_OUTLINE};
    const float left = rect_centre(area).x - painter_measure(painter, TITLE, style) / 2;
    for (int32_t pass = 0; pass <= COPIES; pass++) {
        const Vec2 round = vec2_scale(vec2_from_angle(FULL_TURN * (float)pass / COPIES), 5);
        const Vec2 shift = pass < COPIES ? (Vec2){round.x, 1.3F * round.y + 2} : (Vec2){0};
        float x = left;
        for (int32_t i = 0; TITLE[i] != '\0'; i++) {
            const float y = rect_centre(area).y + 2.5F * (float)sin(2 * time - 0.7 * i);
            style.colour = pass < COPIES ? COLOUR_OUTLINE : i < 4 ? COLOUR_GOLD : COLOUR_WHITE;
            x += painter_text(painter, (const char[]){TITLE[i], '\0'},
                              vec2_add((Vec2){x, y}, shift), style);
        }
    }
}

// The player's own tee, swinging from above the screen.
static void paint_swinging_tee(const PageContext *context, Vec2 anchor, float reach,
                               const TeeSkin *skin) {
    const UiPainter *painter = &context->ui->painter;
    const float zoom = fminf(painter->area.height / 300, 2.4F);
    const float phase = FULL_TURN * (float)(fmod(context->now, SWING_SECONDS) / SWING_SECONDS);
    const float angle = HALF_TURN / 2 + 0.34F * sinf(phase);
    const TeeMotion motion = {.position = vec2_scale(vec2_from_angle(angle), reach / zoom),
                              .velocity = {-260 * cosf(phase), 0},
                              .aim = HALF_TURN + 0.25F * sinf(phase),
                              .weapon = WEAPON_GRENADE,
                              .hooking = true};
    PreviewTee *preview = context->state;
    preview_tee_move(preview, &motion, 0, context->now);
    preview_tee_paint(preview, painter, context->art, skin, anchor, zoom, true);
}

static void ask_for_tutorial(const PageContext *context) {
    context->prefs->tutorial_offered = true;
    ServerConfig *config = &page_add_action(context, APP_PLAY)->config;
    *config = config_default();
    text_copy(config->map, sizeof config->map, TUTORIAL_MAP);
}

#define PLAY_HEIGHT 66.0F
#define OPTIONS_WIDTH 84.0F
#define SUMMARY_HEIGHT 12.0F
#define LINK_HEIGHT 44.0F
#define GRID_HEIGHT 36.0F
enum { LINK_ROWS = 3, GRID_ROWS = 3 };

static float buttons_height(void) {
    return PLAY_HEIGHT + UI_GAP + SUMMARY_HEIGHT + LINK_ROWS * (UI_GAP + LINK_HEIGHT) +
           GRID_ROWS * (UI_GAP + GRID_HEIGHT);
}

// The pad that opens the page is the first player's, and all others are guests'.
static void run_split_screen_button(const PageContext *context, Rect area) {
    const UiInput *input = &context->ui->input;
    Party *party = context->party;
    const int32_t guests = party_guest_count(party);
    char label[48] = "Split screen";
    if (guests > 0) {
        text_append(label, sizeof label, " · %d players", guests + 1);
    }
    if (ui_button(context->ui, area, label, BUTTON_PLAIN)) {
        if (input->device != DEVICE_GAMEPAD) {
            party->first_pad = NO_GAMEPAD;
        } else if (party_seat_of_pad(party, input->pad) == NO_SEAT) {
            party->first_pad = input->pad;
        }
        page_stack_open(context->stack, "/split-screen");
    }
    ui_set_id(context->ui, "Split screen");
}

static void run_play_buttons(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    Rect row = cut_top(rest, PLAY_HEIGHT);
    const Rect options = cut_right(&row, OPTIONS_WIDTH);
    if (ui_button(ui, row, "Play", BUTTON_MAIN)) {
        quick_match_ask(context, (MatchOptions){0});
    }
    if (ui_toggle_button(ui, options, "Options", false)) {
        page_stack_open(context->stack, "/play/options");
    }
    char summary[CHAT_SIZE] = "";
    quick_match_describe(context, summary, sizeof summary);
    ui_label(ui, cut_top(rest, SUMMARY_HEIGHT), summary, aligned(TEXT_NOTE, ALIGN_CENTRE));
}

static void run_buttons(const PageContext *context, Rect rest) {
    Ui *ui = context->ui;
    run_play_buttons(context, &rest);
    page_link(context, cut_top(&rest, LINK_HEIGHT), "Race", "/race");
    const Rect online = cut_top(&rest, LINK_HEIGHT);
    page_link(context, column_of(online, 0, 2), "Join a game", "/join");
    page_link(context, column_of(online, 1, 2), "Host a game", "/host");
    run_split_screen_button(context, cut_top(&rest, LINK_HEIGHT));
    GridLayout grid = {&rest, 2, .height = GRID_HEIGHT};
    page_link(context, grid_next_cell(&grid), "Settings", "/settings");
    if (ui_button(ui, grid_next_cell(&grid), "Tutorial", BUTTON_PLAIN)) {
        ask_for_tutorial(context);
    }
    page_link(context, grid_next_cell(&grid), "Runs", "/runs");
    page_link(context, grid_next_cell(&grid), "Demos", "/demos");
    page_link(context, grid_next_cell(&grid), "Gallery", "/gallery");
    if (ui_button(ui, grid_next_cell(&grid), "Quit", BUTTON_PLAIN)) {
        page_add_action(context, APP_QUIT);
    }
}

typedef struct {
    const char *id, *path, *title, *note;
    Colour note_colour;
} LinkCard;

// Returns where its picture goes.
static Vec2 run_link_card(const PageContext *context, Rect area, const LinkCard *card) {
    Ui *ui = context->ui;
    if (ui_tile(ui, area, card->id, COLOUR_PAGE).activated) {
        page_stack_open(context->stack, card->path);
    }
    Rect rest = inset(area, 14);
    const Vec2 picture = rect_centre(cut_left(&rest, 48));
    painter_ui_icon(&ui->painter, UI_ICON_RIGHT, rect_centre(cut_right(&rest, 12)), 16,
                    COLOUR_MUTED);
    ui_label(ui, (Rect){rest.x, rest.y + 10, rest.width, 24}, card->title,
             (TextStyle){.size = 19, .colour = COLOUR_WHITE});
    ui_label(ui, (Rect){rest.x, rest.y + 34, rest.width, 20}, card->note,
             coloured(TEXT_NOTE, card->note_colour));
    return picture;
}

static void run_name_card(const PageContext *context, Rect area, const TeeSkin *skin) {
    const LinkCard card = {"name card", "/settings/player", context->prefs->profile.name,
                           "Change name and look", COLOUR_MUTED};
    hud_portrait(&context->ui->painter, context->art, skin, FACE_HAPPY,
                 run_link_card(context, area, &card), 34);
}

// What most needs the player's attention. Returns its colour.
static Colour describe_friends(const CommunityModel *community, char note[CHAT_SIZE]) {
    static const char *const STATUSES[] = {[STATUS_NO_COMMUNITY] = "Play over the internet",
                                           [STATUS_CONNECTING] = "Connecting…",
                                           [STATUS_UNREACHABLE] = "Not connected",
                                           [STATUS_UNTRUSTED] = "The community's key has changed",
                                           [STATUS_ONLINE] = "Choose your name"};
    if (community->status != STATUS_ONLINE || !community->account.registered) {
        text_copy(note, CHAT_SIZE, STATUSES[community->status]);
        return community->status == STATUS_UNTRUSTED ? COLOUR_ALERT : COLOUR_MUTED;
    }
    int32_t requests = 0;
    int32_t online = 0;
    for (int32_t i = 0; i < community->contacts.count; i++) {
        requests += community->contacts.items[i].relation == RELATION_REQUEST_RECEIVED;
        online += community->contacts.items[i].presence.state != PRESENCE_OFFLINE;
    }
    if (community->invitation_count > 0) {
        snprintf(note, CHAT_SIZE, "%s invites you", community->invitations[0].invitation.from.name);
    } else if (requests > 0) {
        snprintf(note, CHAT_SIZE, "%d friend request%s", requests, requests > 1 ? "s" : "");
    } else {
        snprintf(note, CHAT_SIZE, "%d online", online);
        return online > 0 ? COLOUR_MINT : COLOUR_MUTED;
    }
    return COLOUR_GOLD;
}

static void run_friends_card(const PageContext *context, Rect area) {
    char note[CHAT_SIZE];
    const LinkCard card = {"Friends", "/friends", "Friends", note,
                           describe_friends(context->community, note)};
    hud_icon(&context->ui->painter, context->art, ICON_HEART, run_link_card(context, area, &card),
             40, COLOUR_WHITE);
}

static void run_tutorial_offer(const PageContext *context, Rect card) {
    Ui *ui = context->ui;
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_PAGE);
    Rect rest = rect_grow(card, -14);
    const Rect answers = cut_bottom(&rest, 38);
    ui_label(ui, rest, "New here? Learn it all in four minutes.",
             (TextStyle){.size = 16, .colour = COLOUR_WHITE});
    if (ui_button(ui, column_of(answers, 0, 2), "Show me", BUTTON_MAIN)) {
        ask_for_tutorial(context);
    }
    if (ui_button(ui, column_of(answers, 1, 2), "No thanks", BUTTON_PLAIN)) {
        context->prefs->tutorial_offered = true;
    }
}

static void run_home_page(const PageContext *context, Rect body) {
    const UiPainter *painter = &context->ui->painter;
    const float width = fminf(body.width, CONTENT_WIDTH);
    const Rect content = rect_around(rect_centre(body), width * 0.86F, COLUMN_HEIGHT);
    const TeeSkin skin = page_skin(context, &context->prefs->profile, TEAM_NONE);
    Rect cards = {rect_right(content) - CARD_WIDTH, 0, CARD_WIDTH, body.height - 20};
    paint_swinging_tee(context, (Vec2){rect_centre(cards).x - 0.06F * width, -70},
                       70 + 0.4F * body.height, &skin);

    Rect column = {content.x, content.y, COLUMN_WIDTH, COLUMN_HEIGHT};
    paint_title(painter, cut_top(&column, 84), context->now);
    column = (Rect){column.x, column.y + 16, column.width, column.height - 16};
    painter_panel(painter,
                  rect_grow((Rect){column.x, column.y, column.width, buttons_height()}, 14), 24,
                  COLOUR_PAGE);
    run_buttons(context, column);

    run_name_card(context, cut_bottom(&cards, 64), &skin);
    run_friends_card(context, cut_bottom(&cards, 64));
    if (!context->prefs->tutorial_offered) {
        run_tutorial_offer(context, cut_bottom(&cards, 98));
    }
}

const Page HOME_PAGE = {.path = "/play",
                        .run = run_home_page,
                        .load = quick_match_load,
                        .state_size = sizeof(PreviewTee)};
