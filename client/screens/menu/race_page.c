// /race: every course, with the player's best time and medals.
#include "client/screens/page_stack.h"

#include "client/controls/input_state.h"
#include "client/screens/map_grid.h"
#include "client/screens/quick_match.h"
#include "client/view/hud/hud_sprites.h"

#define LEAST_CARD_WIDTH 280.0F
#define RIM 4.0F
#define CAPTION_HEIGHT 150.0F

typedef struct {
    int64_t bests_ns[MAP_LIST_MOST_MAPS]; // by the maps' index, as run_library_best_time_ns
    int32_t known;                        // how many of those
    uint64_t revision;                    // of the run library, when they were found
    bool has_card;                        // the first has been shown
} RacePage;

static void paint_medals(const PageContext *context, Rect row, const Medals *medals, Medal held) {
    for (Medal medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
        Rect cell = column_of(row, (int32_t)medal - MEDAL_BRONZE, MEDAL_COUNT - MEDAL_BRONZE);
        const Colour colour = medal == held + 1 ? COLOUR_WHITE : COLOUR_MUTED;
        const TextStyle style = {13, colour, .align = ALIGN_CENTRE};
        const Vec2 middle = rect_centre(cell);
        hud_medal(&context->ui->painter, context->art, medal, medal <= held,
                  (Vec2){middle.x, cell.y + 22}, 44);
        cell = rect_around(middle, cell.width + UI_GAP, cell.height);
        ui_label(context->ui, (Rect){cell.x, cell.y + 46, cell.width, 16}, medal_title(medal),
                 style);
        ui_label(context->ui, (Rect){cell.x, cell.y + 62, cell.width, 16},
                 lap_time_text(medals->times_ns[medal]).text, style);
    }
}

static void paint_team_note(const PageContext *context, Rect picture, int32_t runners) {
    const Ui *ui = context->ui;
    const InputState input = input_state_make(
        ui->input.device == DEVICE_GAMEPAD ? DEVICE_PAD : DEVICE_KEYBOARD_MOUSE, context->prefs);
    const KeyName swap = input_state_key_label(&input, ACTION_DUMMY_SWAP);
    char title[48] = "";
    char how[CHAT_SIZE] = "";
    text_append(title, sizeof title, "Needs %d runners who help each other", runners);
    text_append(how, sizeof how,
                swap.text[0] != '\0' ? "Alone, you get a dummy: %s swaps"
                                     : "Alone, you get a dummy%s",
                swap.text);
    Rect band = {picture.x + 5, rect_bottom(picture) - 49, picture.width - 10, 44};
    painter_panel(&ui->painter, band, 8, COLOUR_SHEET);
    band = inset(band, 6);
    ui_label(ui, (Rect){band.x, band.y + 3, band.width, 20}, title,
             (TextStyle){14, COLOUR_GOLD, .align = ALIGN_CENTRE});
    ui_label(ui, (Rect){band.x, band.y + 22, band.width, 18}, how,
             (TextStyle){13, COLOUR_WHITE, .align = ALIGN_CENTRE});
}

static void paint_course(const PageContext *context, Rect card, const ListedMap *map,
                         int64_t best_ns) {
    const Ui *ui = context->ui;
    const Rect picture = {card.x + RIM, card.y + RIM, card.width - 2 * RIM,
                          card.height - RIM - CAPTION_HEIGHT};
    map_picture_paint(ui, picture, map);
    if (listed_map_runners(map) > 1) {
        paint_team_note(context, picture, listed_map_runners(map));
    }
    Rect rest =
        inset((Rect){card.x, rect_bottom(picture) + 6, card.width, CAPTION_HEIGHT - 14}, 14);
    ui_label(ui, cut_top(&rest, 26), listed_map_title(map),
             (TextStyle){.size = 22, .colour = COLOUR_WHITE});
    char best[48] = "Not finished yet";
    if (best_ns >= 0) {
        best[0] = '\0';
        text_append(best, sizeof best, "Your best: %s", lap_time_text(best_ns).text);
    }
    ui_label(ui, cut_top(&rest, 12), best,
             (TextStyle){16, .colour = best_ns >= 0 ? COLOUR_GOLD : COLOUR_MUTED});
    if (medals_exist(&map->medals)) {
        paint_medals(context, rest, &map->medals, medal_for_time(&map->medals, best_ns));
    } else {
        cut_top(&rest, 4);
        ui_paragraph(ui, &rest,
                     map->has_unusable_author_run
                         ? "No medals: the author's run is not a finished lap of this version of "
                           "the map, under the usual rules."
                         : "No medals: the map has no author's run beside it.",
                     TEXT_NOTE);
    }
}

static void run_courses(const PageContext *context, Rect area) {
    RacePage *page = context->state;
    Ui *ui = context->ui;
    Rect rest = ui_scroll_begin(ui, context->scroll, area);
    const int32_t columns = MAX(floor_to_int(rest.width / LEAST_CARD_WIDTH), 1);
    const float width = column_of(rest, 0, columns).width - 2 * RIM;
    GridLayout cards = {&rest, columns, .height = roundf(width * 9 / 16) + RIM + CAPTION_HEIGHT};
    for (int32_t i = 0; i < page->known; i++) {
        const ListedMap *map = map_list_at(context->maps, i);
        if (!map->modes.has_course) {
            continue;
        }
        const Rect card = grid_next_cell(&cards);
        if (ui_tile(ui, card, map->id, COLOUR_TILE).activated) {
            quick_match_ask_race(context, map);
        }
        // The page may open before any map has been read.
        if (!page->has_card) {
            ui_focus_last(ui);
            page->has_card = true;
        }
        if (ui_is_visible(ui, card)) {
            paint_course(context, card, map, page->bests_ns[i]);
        }
    }
    ui_scroll_end(ui, rest);
}

static void run_race_page(const PageContext *context, Rect body) {
    const RacePage *page = context->state;
    Rect footer = cut_bottom(&body, UI_ROW);
    run_courses(context, body);
    page_link(context, cut_right(&footer, 170), "Runs", "/runs");
    ui_label(context->ui, footer,
             map_list_at(context->maps, page->known) != NULL
                 ? "Looking for courses…"
                 : "Choose a course to race it. Every attempt is kept under Runs.",
             TEXT_NOTE);
}

static void load_race_page(const PageLoad *load) {
    RacePage *page = load->state;
    RunLibrary *runs = load->lists->runs;
    const MapList *maps = listings_maps(load->lists);
    if (load->is_opening) {
        map_list_reread_medals(load->lists->maps);
    }
    run_library_update(runs);
    if (page->revision != run_library_revision(runs)) {
        page->known = 0;
    }
    for (; page->known < map_list_read_count(maps); page->known++) {
        const ListedMap *map = map_list_at(maps, page->known);
        if (map->modes.has_course) {
            page->bests_ns[page->known] =
                run_library_best_time_ns(runs, map->hash, listed_map_runners(map));
        }
    }
    page->revision = run_library_revision(runs);
}

const Page RACE_PAGE = {.path = "/race",
                        .title = "Race",
                        .size = {1040, 540},
                        .run = run_race_page,
                        .load = load_race_page,
                        .state_size = sizeof(RacePage)};
