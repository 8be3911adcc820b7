// /settings/player: the name, and the skin editor.
#include "client/screens/pages/settings_tabs.h"

#include "client/screens/default_profile.h"
#include "client/screens/pages/skin_grid.h"
#include "client/screens/preview_tee.h"
#include "client/ui/colour_swatches.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"

#define PREVIEW_WIDTH 250.0F

typedef struct {
    PreviewTee preview;
    SkinGrid grid;
} PlayerPage;

// The skin's whole name, and how it looks on each team.
static void paint_caption(const PageContext *context, const TeeSkin *skin, Rect area) {
    Rect rest = rect_grow(area, -UI_GAP);
    ui_label(context->ui, cut_top(&rest, 22), skin_title(context->art, skin->base),
             aligned(coloured(TEXT_BODY, COLOUR_OUTLINE), ALIGN_CENTRE));
    const Rect row = cut_bottom(&rest, 44);
    for (int32_t i = 0; i < 2; i++) {
        const TeeSkin on_team =
            page_skin(context, &context->prefs->profile, i == 0 ? TEAM_RED : TEAM_BLUE);
        hud_portrait(&context->ui->painter, context->art, &on_team, FACE_NORMAL,
                     rect_centre(column_of(row, i + 1, 4)), 30);
    }
}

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
    paint_caption(context, &skin, area);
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
    if (ui_toggle_button(context->ui, grid_next_cell(&chips), "Whole skin", !page->grid.by_part)) {
        page->grid.by_part = false;
        page->grid.part = PART_BODY;
    }
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        if (ui_toggle_button(context->ui, grid_next_cell(&chips), TITLES[part],
                             page->grid.by_part && page->grid.part == part)) {
            page->grid.by_part = true;
            page->grid.part = part;
        }
    }
}

static void run_tints(const PageContext *context, Rect area) {
    SkinChoice skin_choice = context->prefs->profile.skin_choice;
    const PlayerPage *page = context->state;
    if (colour_swatches(context->ui, area, "tint", &skin_choice.colours[page->grid.part])) {
        set_skin(context, &skin_choice);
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
    SkinGrid *grid = &((PlayerPage *)context->state)->grid;
    ui_text_box(ui, cut_top(&body, 32),
                (TextBox){grid->search, sizeof grid->search, .hint = "Search skins"});
    const Rect tints = cut_bottom(&body, COLOUR_SWATCHES_HEIGHT);
    cut_top(&body, 0);
    cut_bottom(&body, 0);
    SkinChoice chosen;
    if (skin_grid_run(grid, context, body, &chosen)) {
        set_skin(context, &chosen);
    }
    run_tints(context, tints);
}

const Page PLAYER_PAGE = {SETTINGS_TAB("player"), .run = run_player_page,
                          .state_size = sizeof(PlayerPage)};
