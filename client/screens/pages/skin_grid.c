#include "client/screens/pages/skin_grid.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#define TILE_WIDTH 86.0F // at least
#define TILE_HEIGHT 84.0F
#define HEADING_HEIGHT 20.0F
// Rows this far out of sight are still laid out, so that the keys can move the focus to them.
#define LAYOUT_MARGIN (4 * TILE_HEIGHT)

static const char *const HEADINGS[SKIN_ORIGIN_COUNT] = {[SKIN_SHIPPED] = "Hookline",
                                                        [SKIN_FROM_PLAYER] = "Yours",
                                                        [SKIN_FROM_DDNET] = "DDNet",
                                                        [SKIN_FROM_TEEWORLDS] = "Teeworlds"};

typedef struct {
    const SkinGrid *grid;
    const PageContext *context;
    Rect window;
    int32_t worn; // the skin whose tile is marked
    bool reveals; // scrolls to that tile
    SkinChoice *chosen;
    bool has_chosen;
} GridRun;

// So that "blue_kitty" finds "Blue kitty".
static void fold_for_search(char folded[PATH_SIZE], const char *text) {
    char title[PATH_SIZE];
    text_copy(title, sizeof title, text);
    text_make_title(title);
    text_fold_case(folded, PATH_SIZE, title);
}

static bool contains(const char *text, const char *folded_part) {
    char folded[PATH_SIZE];
    fold_for_search(folded, text);
    return strstr(folded, folded_part) != NULL;
}

static void find_matches(SkinGrid *grid, const EntityArt *art) {
    char wanted[PATH_SIZE];
    fold_for_search(wanted, grid->search);
    text_trim(wanted);
    int32_t total = 0;
    for (SkinOrigin origin = 0; origin < SKIN_ORIGIN_COUNT; origin++) {
        const bool names_group = text_equal_ignoring_case(HEADINGS[origin], wanted);
        grid->counts[origin] = 0;
        for (int32_t i = 0; i < skin_count(art); i++) {
            if (skin_origin(art, i) == origin &&
                (names_group || contains(skin_title(art, i), wanted))) {
                grid->matches[total++] = (int16_t)i;
                grid->counts[origin]++;
            }
        }
    }
    memcpy(grid->searched, grid->search, sizeof grid->searched);
    grid->revision = skin_revision(art);
}

// A tile shows its own skin, untinted, since the player's tee with one part changed would look much
// the same on all of them. The tile that is pointed at shows what a click on it would give.
static void run_tile(GridRun *run, int32_t index, Rect tile) {
    const PageContext *context = run->context;
    Ui *ui = context->ui;
    Profile tried = context->prefs->profile;
    SkinChoice *choice = &tried.skin_choice;
    if (!run->grid->by_part) {
        *choice = (SkinChoice){0};
    }
    text_copy(run->grid->by_part ? choice->parts[run->grid->part] : choice->skin, SKIN_SIZE,
              skin_id(context->art, index));
    const bool is_worn = index == run->worn;
    const WidgetState widget =
        ui_tile(ui, tile, skin_id(context->art, index), is_worn ? COLOUR_GOLD : COLOUR_LILAC);
    if (widget.activated) {
        *run->chosen = *choice;
        run->has_chosen = true;
    }
    if (ui_is_visible(ui, tile)) {
        if (!widget.hovered && !ui_shows_focus(ui, widget)) {
            *choice = (SkinChoice){0};
            text_copy(choice->skin, SKIN_SIZE, skin_id(context->art, index));
        }
        const TeeSkin skin = page_skin(context, &tried, TEAM_NONE);
        hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL,
                     (Vec2){rect_centre(tile).x, tile.y + 39}, 40);
        ui_label(ui, (Rect){tile.x + 3, rect_bottom(tile) - 20, tile.width - 6, 18},
                 skin_title(context->art, index),
                 (TextStyle){12, is_worn ? COLOUR_OUTLINE : COLOUR_WHITE, .align = ALIGN_CENTRE});
    }
}

static void run_group(GridRun *run, const int16_t *skins, int32_t count, Rect *rest) {
    const Rect window = run->window;
    // The columns do not change when the scroll bar comes or goes.
    GridLayout tiles = {rest, MAX(floor_to_int(window.width / TILE_WIDTH), 1),
                        .height = TILE_HEIGHT};
    for (int32_t i = 0; i < count; i++) {
        const Rect tile = grid_next_cell(&tiles);
        if (run->reveals && skins[i] == run->worn) {
            ui_scroll_to(run->context->ui, tile);
        }
        if (tile.y > window.y - LAYOUT_MARGIN && tile.y < rect_bottom(window) + LAYOUT_MARGIN) {
            run_tile(run, skins[i], tile);
        }
    }
}

bool skin_grid_run(SkinGrid *grid, const PageContext *context, Rect area, SkinChoice *chosen) {
    Ui *ui = context->ui;
    const bool has_typed = !text_equal(grid->search, grid->searched);
    if (has_typed || grid->revision != skin_revision(context->art)) {
        find_matches(grid, context->art);
    }
    if (has_typed) {
        context->scroll->offset = 0;
    }
    const TeeSkin skin = page_skin(context, &context->prefs->profile, TEAM_NONE);
    GridRun run = {grid,
                   context,
                   area,
                   grid->by_part ? skin.sources[grid->part] : skin.base,
                   .reveals = grid->revealed != 1 + skin.base,
                   .chosen = chosen};
    grid->revealed = 1 + skin.base;

    Rect rest = ui_scroll_begin(ui, context->scroll, area);
    const int16_t *skins = grid->matches;
    for (SkinOrigin origin = 0; origin < SKIN_ORIGIN_COUNT; origin++) {
        if (grid->counts[origin] > 0) {
            ui_label(ui, cut_top(&rest, HEADING_HEIGHT), HEADINGS[origin], TEXT_NOTE);
            run_group(&run, skins, grid->counts[origin], &rest);
            skins += grid->counts[origin];
        }
    }
    if (skins == grid->matches) {
        ui_paragraph(ui, &rest, "No skin has that in its name.", TEXT_NOTE);
    }
    ui_paragraph(ui, &rest, "To add a Teeworlds or DDNet skin, drop its file on this window.",
                 TEXT_NOTE);
    ui_scroll_end(ui, rest);
    if (run.has_chosen) {
        grid->revealed = 1 + skin_find(context->art, chosen->skin);
    }
    return run.has_chosen;
}
