// /settings/player: the name, and the skin editor.
#include "client/screens/menu/page.h"

#include "client/screens/default_profile.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"

#define PREVIEW_WIDTH 250.0F
#define SWATCH 30.0F

// It watches the pointer, when there is one to watch.
static void draw_preview(Menu *menu, Rect area) {
    const Ui *ui = &menu->ui;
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
                                             : 0.3F * (float)sin(menu->now),
                              .weapon = WEAPON_PISTOL,
                              .grounded = true};
    const TeeSkin skin = menu_skin(menu, &menu->prefs->profile, TEAM_NONE);
    const Camera camera =
        preview_tee_camera(menu->area, painter_to_pixel(painter, centre), zoom * painter->unit);
    preview_tee_move(&menu->jottings.preview, &motion, 0, menu->now);
    canvas_push_clip(menu->art.canvas, painter_to_pixels(painter, area));
    preview_tee_draw(&menu->jottings.preview, menu->art.entity_art, &camera, &skin);
    canvas_pop_clip(menu->art.canvas);
}

static void wear(Menu *menu, const SkinChoice *skin_choice) {
    menu->prefs->profile.skin_choice = *skin_choice;
    tee_animator_show_face(&menu->jottings.preview.animator, FACE_HAPPY, 0.8F);
}

static void run_parts(Menu *menu, Rect *rest) {
    static const char *const TITLES[PART_COUNT] = {"Body",  "Ears",  "Eyes", "Marking",
                                                   "Extra", "Hands", "Feet"};
    Jottings *jottings = &menu->jottings;
    GridLayout chips = {rest, 4, .height = 30};
    if (ui_toggle_button(&menu->ui, grid_next_cell(&chips), "Whole skin", !jottings->by_part)) {
        jottings->by_part = false;
        jottings->part = PART_BODY;
    }
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        if (ui_toggle_button(&menu->ui, grid_next_cell(&chips), TITLES[part],
                             jottings->by_part && jottings->part == part)) {
            jottings->by_part = true;
            jottings->part = part;
        }
    }
}

// Each tile shows what the tee would look like after a click on it.
static void run_skins(Menu *menu, Rect *rest) {
    Ui *ui = &menu->ui;
    const Jottings *jottings = &menu->jottings;
    const Profile worn = menu->prefs->profile;
    const TeeSkin now = menu_skin(menu, &worn, TEAM_NONE);
    GridLayout tiles = {rest, floor_to_int(rest->width / 86), .height = 76};
    for (int32_t i = 0; i < skin_count(menu->art.entity_art); i++) {
        Profile tried = worn;
        if (!jottings->by_part) {
            tried.skin_choice = (SkinChoice){0};
        }
        text_copy(jottings->by_part ? tried.skin_choice.parts[jottings->part]
                                    : tried.skin_choice.skin,
                  SKIN_SIZE, skin_name(menu->art.entity_art, i));
        const TeeSkin skin = menu_skin(menu, &tried, TEAM_NONE);
        const bool marked = jottings->by_part
                                ? skin.sources[jottings->part] == now.sources[jottings->part]
                                : skin.base == now.base;
        const Rect tile = grid_next_cell(&tiles);
        if (ui_tile(ui, tile, marked ? COLOUR_GOLD : COLOUR_TILE).activated) {
            wear(menu, &tried.skin_choice);
        }
        if (ui_is_visible(ui, tile)) {
            painter_portrait(&ui->painter, &skin, FACE_NORMAL,
                             (Vec2){rect_centre(tile).x, tile.y + 44}, 40);
        }
    }
}

// The first swatch is the skin's own colour.
static void run_tints(Menu *menu, Rect *rest) {
    static const uint32_t TINTS[] = {0,        0xFFFFFF, 0xB9B6C9, 0x57526E, 0x8F6140,
                                     0xE8B98A, 0xF2545B, 0xFF8A3D, 0xFFD23F, 0xB5E048,
                                     0x4FBF5F, 0x2E8B6B, 0x4FD8D0, 0x7CC6FF, 0x3F7FE8,
                                     0x4A4FB8, 0x9B6BF2, 0xD9A8FF, 0xFF8AC2, 0xC23B7A};
    Ui *ui = &menu->ui;
    SkinChoice skin_choice = menu->prefs->profile.skin_choice;
    uint32_t *tint = &skin_choice.colours[menu->jottings.part];
    GridLayout swatches = {rest, COUNT_OF(TINTS) / 2, .height = SWATCH};
    for (int32_t i = 0; i < COUNT_OF(TINTS); i++) {
        const uint32_t rgba = i > 0 ? TINTS[i] << 8 | 0xFFU : 0;
        const Rect swatch = grid_next_cell(&swatches);
        if (ui_tile(ui, swatch, i > 0 ? colour_rgb(TINTS[i]) : COLOUR_TILE).activated) {
            *tint = rgba;
            wear(menu, &skin_choice);
        }
        if (i == 0) {
            painter_ui_icon(&ui->painter, UI_ICON_CROSS, rect_centre(swatch), 14,
                            *tint == 0 ? COLOUR_GOLD : COLOUR_MUTED);
        } else if (*tint == rgba) {
            painter_ui_icon(&ui->painter, UI_ICON_TICK, rect_centre(swatch), 16, COLOUR_OUTLINE);
        }
    }
}

void player_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    Profile *profile = &menu->prefs->profile;
    settings_tabs(menu, &body);
    Rect left = cut_left(&body, PREVIEW_WIDTH);
    cut_left(&body, UI_GAP);
    ui_text_box(ui, cut_top(&left, UI_ROW),
                (TextBox){profile->name, sizeof profile->name, .hint = "Your name"});
    const Rect dice = cut_bottom(&left, 36);
    draw_preview(menu, left);
    if (ui_button(ui, column_of(dice, 0, 2), "Any name", BUTTON_PLAIN)) {
        default_profile_name(profile->name, clock_random_seed());
    }
    if (ui_button(ui, column_of(dice, 1, 2), "Any skin", BUTTON_PLAIN)) {
        const SkinChoice skin_choice =
            default_profile_skin(menu->art.entity_art, clock_random_seed());
        wear(menu, &skin_choice);
    }

    run_parts(menu, &body);
    Rect tints = cut_bottom(&body, 2 * SWATCH + UI_GAP);
    cut_top(&body, 0);
    cut_bottom(&body, 0);
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[0], body);
    run_skins(menu, &rest);
    ui_scroll_end(ui, rest);
    run_tints(menu, &tints);
}
