// /play: the first page.
#include "client/screens/menu/page.h"

#include "client/view/entities/item_renderer.h"
#include "shared/base/text.h"

#define STAGE_WIDTH 1280.0F // on a wider screen, the page keeps to the middle
#define COLUMN_WIDTH 320.0F
#define COLUMN_HEIGHT 460.0F
#define CARD_WIDTH 330.0F
#define SWING_SECONDS 3.4

// Each letter rides a wave, in a thick outline that is stamped round it.
static void draw_title(const UiPainter *painter, Rect area, Seconds time) {
    enum { STAMPS = 12 };
    static const char TITLE[] = "Hookline";
    TextStyle style = {.size = 80, .colour = COLOUR_OUTLINE};
    const float left = rect_centre(area).x - painter_measure(painter, TITLE, style) / 2;
    for (int32_t pass = 0; pass <= STAMPS; pass++) {
        const Vec2 round = vec2_scale(vec2_from_angle(FULL_TURN * (float)pass / STAMPS), 5);
        const Vec2 shift = pass < STAMPS ? (Vec2){round.x, 1.3F * round.y + 2} : (Vec2){0};
        float x = left;
        for (int32_t i = 0; TITLE[i] != '\0'; i++) {
            const float y = rect_centre(area).y + 2.5F * (float)sin(2 * time - 0.7 * i);
            style.colour = pass < STAMPS ? COLOUR_OUTLINE : i < 4 ? COLOUR_GOLD : COLOUR_WHITE;
            x += painter_text(painter, (const char[]){TITLE[i], '\0'},
                              vec2_add((Vec2){x, y}, shift), style);
        }
    }
}

// The player's own tee, swinging from above the screen.
static void draw_hero(Menu *menu, Vec2 anchor, float reach, const TeeSkin *skin) {
    const UiPainter *painter = &menu->ui.painter;
    const float zoom = fminf(painter->area.height / 300, 2.4F);
    const float phase = FULL_TURN * (float)(fmod(menu->now, SWING_SECONDS) / SWING_SECONDS);
    const float angle = HALF_TURN / 2 + 0.34F * sinf(phase);
    const TeeMotion motion = {.position = vec2_scale(vec2_from_angle(angle), reach / zoom),
                              .velocity = {-260 * cosf(phase), 0},
                              .aim = HALF_TURN + 0.25F * sinf(phase),
                              .weapon = WEAPON_GRENADE,
                              .hooking = true};
    const Camera camera =
        preview_tee_camera(menu->area, painter_to_pixel(painter, anchor), zoom * painter->unit);
    PreviewTee *preview = &menu->jottings.preview;
    preview_tee_move(preview, &motion, 0, menu->now);
    hook_draw(menu->art.entity_art, &camera, motion.position, (Vec2){0});
    preview_tee_draw(preview, menu->art.entity_art, &camera, skin);
}

static void wish_to_play(Menu *menu) {
    menu->wish = (AppAction){APP_PLAY, .config = config_default()};
    menu->wish.config.bots = QUICK_MATCH_PLAYERS;
}

static void wish_for_tutorial(Menu *menu) {
    menu->prefs->tutorial_offered = true;
    menu->wish = (AppAction){APP_PLAY, .config = config_default()};
    ServerConfig *config = &menu->wish.config;
    text_copy(config->map, sizeof config->map, TUTORIAL_MAP);
    Error error;
    config_change(config, "time-limit", "0", &error);
}

static void run_buttons(Menu *menu, Rect rest) {
    Ui *ui = &menu->ui;
    if (ui_button(ui, cut_top(&rest, 76), "Play", BUTTON_MAIN)) {
        wish_to_play(menu);
    }
    menu_link(menu, cut_top(&rest, 52), "Join a game", "/join");
    menu_link(menu, cut_top(&rest, 52), "Host a game", "/host");
    GridLayout grid = {&rest, 2, .height = 42};
    menu_link(menu, grid_next_cell(&grid), "Settings", "/settings");
    if (ui_button(ui, grid_next_cell(&grid), "Tutorial", BUTTON_PLAIN)) {
        wish_for_tutorial(menu);
    }
    menu_link(menu, grid_next_cell(&grid), "Runs", "/runs");
    menu_link(menu, grid_next_cell(&grid), "Demos", "/demos");
    menu_link(menu, grid_next_cell(&grid), "Gallery", "/gallery");
    if (ui_button(ui, grid_next_cell(&grid), "Quit", BUTTON_PLAIN)) {
        menu->wish.kind = APP_QUIT;
    }
}

static void run_name_card(Menu *menu, Rect card, const TeeSkin *skin) {
    Ui *ui = &menu->ui;
    if (ui_tile(ui, card, COLOUR_PAGE).activated) {
        menu_open(menu, "/settings/player");
    }
    Rect rest = inset(card, 14);
    painter_portrait(&ui->painter, skin, FACE_HAPPY, rect_centre(cut_left(&rest, 48)), 34);
    painter_ui_icon(&ui->painter, UI_ICON_RIGHT, rect_centre(cut_right(&rest, 12)), 16,
                    COLOUR_MUTED);
    ui_label(ui, (Rect){rest.x, rest.y + 10, rest.width, 24}, menu->prefs->profile.name,
             (TextStyle){.size = 19, .colour = COLOUR_WHITE});
    ui_label(ui, (Rect){rest.x, rest.y + 34, rest.width, 20}, "Change name and look", TEXT_NOTE);
}

static void run_offer(Menu *menu, Rect card) {
    Ui *ui = &menu->ui;
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_PAGE);
    Rect rest = rect_grow(card, -14);
    const Rect answers = cut_bottom(&rest, 38);
    ui_label(ui, rest, "New here? Learn to swing in a minute.",
             (TextStyle){.size = 16, .colour = COLOUR_WHITE});
    if (ui_button(ui, column_of(answers, 0, 2), "Show me", BUTTON_MAIN)) {
        wish_for_tutorial(menu);
    }
    if (ui_button(ui, column_of(answers, 1, 2), "No thanks", BUTTON_PLAIN)) {
        menu->prefs->tutorial_offered = true;
    }
}

void home_page(Menu *menu, Rect body) {
    const UiPainter *painter = &menu->ui.painter;
    const float width = fminf(body.width, STAGE_WIDTH);
    const Rect stage = rect_around(rect_centre(body), width * 0.86F, COLUMN_HEIGHT);
    const TeeSkin skin = menu_skin(menu, &menu->prefs->profile, TEAM_NONE);
    Rect cards = {rect_right(stage) - CARD_WIDTH, 0, CARD_WIDTH, body.height - 20};
    draw_hero(menu, (Vec2){rect_centre(cards).x - 0.06F * width, -70}, 70 + 0.4F * body.height,
              &skin);

    Rect column = {stage.x, stage.y, COLUMN_WIDTH, COLUMN_HEIGHT};
    draw_title(painter, cut_top(&column, 84), menu->now);
    column = (Rect){column.x, column.y + 16, column.width, column.height - 16};
    painter_panel(painter, (Rect){column.x - 14, column.y - 14, column.width + 28, 374}, 24,
                  COLOUR_PAGE);
    run_buttons(menu, column);

    run_name_card(menu, cut_bottom(&cards, 64), &skin);
    if (!menu->prefs->tutorial_offered) {
        run_offer(menu, cut_bottom(&cards, 98));
    }
}
