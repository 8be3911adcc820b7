// /play/options: what Play starts.
#include "client/screens/page_stack.h"

#include "client/screens/map_grid.h"
#include "client/screens/mod_switch.h"
#include "client/screens/quick_match.h"

#define OPTIONS_WIDTH 340.0F

typedef struct {
    MatchOptions options;
    Scroll rule_scroll;
} PlayOptionsPage;

// Returns whether it is chosen.
static bool run_any_map_card(Ui *ui, Rect card, bool is_marked) {
    const WidgetState widget = ui_tile(ui, card, "Any map", is_marked ? COLOUR_GOLD : COLOUR_TILE);
    const Colour colour = is_marked ? COLOUR_OUTLINE : COLOUR_WHITE;
    Rect rest = rect_around(rect_centre(card), card.width - 24, 76);
    ui_label(ui, cut_top(&rest, 28), "Any map", (TextStyle){22, colour, .align = ALIGN_CENTRE});
    ui_paragraph(ui, &rest, "Another one for each match",
                 coloured(aligned(TEXT_NOTE, ALIGN_CENTRE), colour));
    return widget.activated;
}

static void run_maps(const PageContext *context, Rect area) {
    PlayOptionsPage *page = context->state;
    MatchPrefs *prefs = &context->prefs->play.match;
    const ListedMap *map = quick_match_map(context);
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    map_grid_note_limits(context, &rest);
    GridLayout cards = map_grid_layout(&rest);
    if (run_any_map_card(context->ui, grid_next_cell(&cards), map == NULL)) {
        prefs->map[0] = '\0';
    }
    match_options_run_maps(context, &cards, map, &page->options, prefs);
    ui_scroll_end(context->ui, rest);
}

static void run_rules(const PageContext *context, Rect area) {
    Ui *ui = context->ui;
    PlayOptionsPage *page = context->state;
    MatchPrefs *prefs = &context->prefs->play.match;
    Rect rest = ui_scroll_begin(ui, &page->rule_scroll, area);
    match_options_run_mode(context, cut_top(&rest, UI_ROW), &page->options, prefs);
    if (match_options_mode(context, prefs)->race) {
        match_options_note_free_play(ui, &rest, quick_match_map(context));
    } else {
        match_options_run_bots(ui, &rest, prefs);
        match_options_run_mutators(ui, &rest, prefs);
    }
    ui_scroll_end(ui, rest);
}

static void run_play_options(const PageContext *context, Rect body) {
    const PlayOptionsPage *page = context->state;
    Rect options = cut_right(&body, OPTIONS_WIDTH);
    const Rect play = cut_bottom(&options, 56);
    const Rect note = cut_bottom(&options, 18);
    cut_right(&body, UI_GAP);
    run_maps(context, body);
    run_rules(context, options);
    ui_label(context->ui, note, "Nobody can join from another computer.",
             aligned(TEXT_NOTE, ALIGN_CENTRE));
    if (ui_button(context->ui, play, "Play", BUTTON_MAIN)) {
        quick_match_ask(context, page->options);
    }
    ui_prefer_last(context->ui);
}

static void load_play_options(const PageLoad *load) {
    map_grid_load(load);
    mod_switch_load(load);
}

const Page PLAY_OPTIONS_PAGE = {.path = "/play/options",
                                .title = "Play options",
                                .size = {1040, 644},
                                .run = run_play_options,
                                .load = load_play_options,
                                .state_size = sizeof(PlayOptionsPage)};
