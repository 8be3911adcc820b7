// /settings/player: the name, and the skin editor.
#include "client/screens/pages/settings_tabs.h"

#include "client/screens/default_profile.h"
#include "client/screens/preview_tee.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"

#define PREVIEW_WIDTH 250.0F
#define SWATCH 30.0F

typedef struct {
    PreviewTee preview;
    bool by_part; // the tiles change one part, and not the whole skin
    SkinPart part;
} PlayerPage;

// It watches the pointer, when there is one to watch.
static void paint_preview(const PageContext *context, Rect area) {
    const Ui *ui = context->ui;
    const UiPainter *painter = &ui->painter;
    const float zoom = fminf(area.height / 90, 2.1F);
    const Vec2 centre = {rect_centre(area).x, area.y + area.height * 0.62F};
    const Rect ground = {area.x, centre.y + 15 * zoom, area.width,
                         rect_bottom(area) - centre.y - 15 * zoom};
    painter_panel(painter, area, UI_RADIUS, colour_rgb(0x8CCBF5));
    painter_panel(painter, ground, UI_RADIUS, colour_rgb(0x8F6140));
    painter_panel(painter, (Rect){ground.x, ground.y, ground.width, 14}, 0, colour_rgb(0x6CC04A));

    const bool watches = ui->input.device == DEVICE_MOUSE;
    const TeeMotion motion = {.aim = watches ? vec2_angle(vec2_sub(ui->pointer, centre))
                                             : 0.3F * (float)sin(context->now),
                              .weapon = WEAPON_PISTOL,
                              .grounded = true};
    const TeeSkin skin = page_skin(context, &context->prefs->profile, TEAM_NONE);
    PlayerPage *page = context->state;
    preview_tee_move(&page->preview, &motion, 0, context->now);
    painter_push_clip(painter, area);
    preview_tee_paint(&page->preview, painter, context->art, &skin, centre, zoom, false);
    painter_pop_clip(painter);
}

static void set_skin(const PageContext *context, const SkinChoice *skin_choice) {
    context->prefs->profile.skin_choice = *skin_choice;
    PlayerPage *page = context->state;
    tee_animator_show_face(&page->preview.animator, FACE_HAPPY, 0.8F);
}

static void run_parts(const PageContext *context, Rect *rest) {
    static const char *const TITLES[PART_COUNT] = {"Body",  "Ears",  "Eyes", "Marking",
                                                   "Extra", "Hands", "Feet"};
    PlayerPage *page = context->state;
    GridLayout chips = {rest, 4, .height = 30};
    if (ui_toggle_button(context->ui, grid_next_cell(&chips), "Whole skin", !page->by_part)) {
        page->by_part = false;
        page->part = PART_BODY;
    }
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        if (ui_toggle_button(context->ui, grid_next_cell(&chips), TITLES[part],
                             page->by_part && page->part == part)) {
            page->by_part = true;
            page->part = part;
        }
    }
}

// Each tile shows what the tee would look like after a click on it.
static void run_skins(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    const PlayerPage *page = context->state;
    const Profile worn = context->prefs->profile;
    const TeeSkin now = page_skin(context, &worn, TEAM_NONE);
    GridLayout tiles = {rest, floor_to_int(rest->width / 86), .height = 76};
    for (int32_t i = 0; i < skin_count(context->art); i++) {
        Profile tried = worn;
        if (!page->by_part) {
            tried.skin_choice = (SkinChoice){0};
        }
        text_copy(page->by_part ? tried.skin_choice.parts[page->part] : tried.skin_choice.skin,
                  SKIN_SIZE, skin_name(context->art, i));
        const TeeSkin skin = page_skin(context, &tried, TEAM_NONE);
        const bool marked = page->by_part ? skin.sources[page->part] == now.sources[page->part]
                                          : skin.base == now.base;
        const Rect tile = grid_next_cell(&tiles);
        if (ui_tile(ui, tile, skin_name(context->art, i), marked ? COLOUR_GOLD : COLOUR_TILE)
                .activated) {
            set_skin(context, &tried.skin_choice);
        }
        if (ui_is_visible(ui, tile)) {
            hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL,
                         (Vec2){rect_centre(tile).x, tile.y + 44}, 40);
        }
    }
}

// The first swatch is the skin's own colour.
static void run_tints(const PageContext *context, Rect *rest) {
    static const uint32_t TINTS[] = {0,        0xFFFFFF, 0xB9B6C9, 0x57526E, 0x8F6140,
                                     0xE8B98A, 0xF2545B, 0xFF8A3D, 0xFFD23F, 0xB5E048,
                                     0x4FBF5F, 0x2E8B6B, 0x4FD8D0, 0x7CC6FF, 0x3F7FE8,
                                     0x4A4FB8, 0x9B6BF2, 0xD9A8FF, 0xFF8AC2, 0xC23B7A};
    Ui *ui = context->ui;
    SkinChoice skin_choice = context->prefs->profile.skin_choice;
    const PlayerPage *page = context->state;
    uint32_t *tint = &skin_choice.colours[page->part];
    GridLayout swatches = {rest, COUNT_OF(TINTS) / 2, .height = SWATCH};
    for (int32_t i = 0; i < COUNT_OF(TINTS); i++) {
        const uint32_t rgba = i > 0 ? TINTS[i] << 8 | 0xFFU : 0;
        const Rect swatch = grid_next_cell(&swatches);
        if (ui_tile(ui, swatch, "tint", i > 0 ? colour_rgb(TINTS[i]) : COLOUR_TILE).activated) {
            *tint = rgba;
            set_skin(context, &skin_choice);
        }
        if (i == 0) {
            painter_ui_icon(&ui->painter, UI_ICON_CROSS, rect_centre(swatch), 14,
                            *tint == 0 ? COLOUR_GOLD : COLOUR_MUTED);
        } else if (*tint == rgba) {
            painter_ui_icon(&ui->painter, UI_ICON_TICK, rect_centre(swatch), 16, COLOUR_OUTLINE);
        }
    }
}

static void run_player_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    Profile *profile = &context->prefs->profile;
    settings_tabs(context, &body);
    Rect left = cut_left(&body, PREVIEW_WIDTH);
    cut_left(&body, UI_GAP);
    ui_text_box(ui, cut_top(&left, UI_ROW),
                (TextBox){profile->name, sizeof profile->name, .hint = "Your name"});
    const Rect random_buttons = cut_bottom(&left, 36);
    paint_preview(context, left);
    if (ui_button(ui, column_of(random_buttons, 0, 2), "Any name", BUTTON_PLAIN)) {
        default_profile_name(profile->name, clock_random_seed());
    }
    if (ui_button(ui, column_of(random_buttons, 1, 2), "Any skin", BUTTON_PLAIN)) {
        const SkinChoice skin_choice = default_profile_skin(context->art, clock_random_seed());
        set_skin(context, &skin_choice);
    }

    run_parts(context, &body);
    Rect tints = cut_bottom(&body, 2 * SWATCH + UI_GAP);
    cut_top(&body, 0);
    cut_bottom(&body, 0);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    run_skins(context, &rest);
    ui_scroll_end(ui, rest);
    run_tints(context, &tints);
}

const Page PLAYER_PAGE = {SETTINGS_TAB("player"), .run = run_player_page,
                          .state_size = sizeof(PlayerPage)};
