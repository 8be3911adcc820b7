// /runs: every attempt at a race, by map.
#include "client/screens/page_stack.h"

#include "client/screens/file_menu.h"
#include "client/screens/quick_match.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"

#include <stdio.h>

#define MAP_ROW 60.0F
#define RUN_ROW 48.0F

// A personal best has a row in two of these.
typedef enum { SECTION_NONE, SECTION_BEST, SECTION_AUTHOR, SECTION_ALL } RunSection;

typedef struct {
    Scroll run_scroll;
    uint64_t raced_map;    // the hash of the match's
    uint64_t selected_map; // the one to show from the next frame on; 0 for no change
    FileMenu menu;
    RunId menu_run;
    RunSection menu_section;
} RunsPage;

static bool is_authors(const RaceMap *race_map, RunId id) {
    return race_map->author != NULL && run_ids_equal(race_map->author->id, id);
}

static AppAction *ask_about_run(const PageContext *context, AppActionKind kind,
                                const RunEntry *entry) {
    AppAction *action = page_add_action(context, kind);
    action->run.map_hash = entry->board.map_hash;
    action->run.id = entry->id;
    return action;
}

// --- The maps

// The author's run is not the player's, even if the library has a copy.
static int32_t count_runs(const RunLibrary *library, const RaceMap *race_map) {
    const RunMaps versions = run_library_versions(library, race_map->hash, race_map->name);
    int32_t count = 0;
    for (int32_t i = 0; i < versions.count; i++) {
        count += run_library_runs(library, versions.items[i].hash)->count;
    }
    free(versions.items);
    return count - (race_map->author != NULL &&
                    run_library_find(library, race_map->hash, race_map->author->id) != NULL);
}

static void paint_map_row(const PageContext *context, Rect row, const RaceMap *race_map,
                          bool shown) {
    const Ui *ui = context->ui;
    const ListedMap *map = map_list_find_version(context->maps, race_map->name, race_map->hash);
    Rect rest = rect_grow(row, -5);
    const Rect picture = cut_left(&rest, rest.height * 1.3F);
    if (map != NULL && map->picture != NULL) {
        painter_sprite(&ui->painter, map->picture, picture, (Rect){0.135F, 0, 0.73F, 1});
    } else {
        painter_panel(&ui->painter, picture, 4, COLOUR_WELL);
    }
    const int32_t count = count_runs(context->runs, race_map);
    char note[48];
    snprintf(note, sizeof note, "%d run%s", count, count != 1 ? "s" : "");
    ui_label(ui, (Rect){rest.x, rest.y + 3, rest.width, 24},
             map != NULL ? listed_map_title(map) : race_map->name,
             coloured(TEXT_BODY, shown ? COLOUR_OUTLINE : COLOUR_WHITE));
    ui_label(ui, (Rect){rest.x, rest.y + 27, rest.width, 20}, note,
             coloured(TEXT_NOTE, shown ? COLOUR_OUTLINE : COLOUR_MUTED));
}

static void run_map_list(const PageContext *context, Rect area) {
    RunsPage *page = context->state;
    const RaceMapList *list = context->race_maps;
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    for (int32_t i = 0; i < list->maps.count; i++) {
        const Rect row = cut_top(&rest, MAP_ROW);
        const bool shown = i == list->shown;
        if (ui_tile(context->ui, row, map_list_title(context->maps, list->maps.items[i].name),
                    shown ? COLOUR_GOLD : COLOUR_TILE)
                .activated) {
            page->selected_map = list->maps.items[i].hash;
            page->run_scroll.offset = 0;
            page->menu_section = SECTION_NONE;
        }
        if (shown) {
            ui_prefer_last(context->ui);
        }
        if (ui_is_visible(context->ui, row)) {
            paint_map_row(context, row, &list->maps.items[i], shown);
        }
    }
    ui_scroll_end(context->ui, rest);
}

// --- One run

static void paint_badge(const Ui *ui, Rect *rest, const char *text, Colour colour) {
    const TextStyle style = {12, COLOUR_OUTLINE, .align = ALIGN_CENTRE};
    const float width = painter_measure(&ui->painter, text, style) + 14;
    if (width <= rest->width) {
        const Rect badge = rect_around(rect_centre(cut_left(rest, width)), width, 17);
        painter_panel(&ui->painter, badge, 8, colour);
        ui_label(ui, badge, text, style);
    }
}

static void paint_run(const PageContext *context, Rect area, const RunEntry *entry) {
    const Ui *ui = context->ui;
    const bool is_best = race_map_list_is_best(context->race_maps, entry->id);
    Rect upper = {area.x, area.y + 4, area.width, 23};
    const Colour colour = is_best ? COLOUR_GOLD : entry->finished ? COLOUR_WHITE : COLOUR_MUTED;
    cut_left(&upper, 2 + ui_label(ui, upper, lap_time_text(entry->time_ns).text,
                                  (TextStyle){18, .colour = colour}));
    if (entry->board.map_hash != race_map_list_shown(context->race_maps)->hash) {
        paint_badge(ui, &upper, "old map", colour_rgb(0xE8C98A));
    }
    if (entry->edited) {
        paint_badge(ui, &upper, "edited", colour_rgb(0xD2A0FF));
    }
    if (!entry->finished) {
        paint_badge(ui, &upper, "unfinished", COLOUR_MUTED);
    }
    if (entry->board.runners > 1) {
        char team[24];
        snprintf(team, sizeof team, "team of %d", entry->board.runners);
        paint_badge(ui, &upper, team, colour_rgb(0x8FB4FF));
    }
    if (entry->board.tunings_hash != 0) {
        paint_badge(ui, &upper, "other tunings", colour_rgb(0xFFA552));
    }
    if (run_entry_has_title(entry)) {
        ui_label(ui, inset(upper, 4), run_entry_title(entry).text,
                 coloured(TEXT_BODY, COLOUR_MINT));
    }
    char note[CHAT_SIZE];
    snprintf(note, sizeof note, "%.16s  ·  %s", date_text(entry->date).text, entry->name);
    ui_label(ui, (Rect){area.x, area.y + 26, area.width, 18}, note,
             (TextStyle){13, .colour = COLOUR_MUTED});
}

static void run_menu(const PageContext *context, Rect *rest, const RunEntry *entry) {
    RunsPage *page = context->state;
    const FileChoice choice = file_menu_run(context, &page->menu, rest, RUN_SUFFIX);
    char path[PATH_SIZE];
    if (choice == FILE_NO_CHOICE) {
        return;
    }
    if (choice == FILE_DELETE) {
        ask_about_run(context, APP_DELETE_RUN, entry);
    } else if (!run_library_locate(context->runs, entry->board.map_hash, entry->id, path)) {
        context->ui->sound = UI_SOUND_ERROR;
        toasts_add(context->toasts, "That run has not been saved to a file");
    } else if (choice == FILE_RENAME) {
        ask_about_run(context, APP_RENAME_RUN, entry)->title = page->menu.title;
    } else if (choice == FILE_EXPORT) {
        file_menu_export(context, path, run_entry_title(entry));
    } else {
        // Nobody could find a file that is named by its id among the others.
        if (!run_entry_has_title(entry)) {
            ask_about_run(context, APP_RENAME_RUN, entry)->title = run_entry_title(entry);
        }
        file_menu_show(context, path, run_entry_title(entry));
    }
}

static void run_row(const PageContext *context, Rect *rest, const RaceMap *race_map, RunEntry entry,
                    RunSection section) {
    Ui *ui = context->ui;
    RunsPage *page = context->state;
    Rect row = cut_top(rest, RUN_ROW);
    const Rect more = cut_right(&row, 40);
    const Rect ghost = cut_right(&row, 72);
    const WidgetState widget = ui_tile(ui, row, "Edit", COLOUR_TILE);
    if (ui_is_visible(ui, row)) {
        Rect inside = inset(row, 14);
        ui_label(ui, cut_right(&inside, 32), "Edit",
                 (TextStyle){
                     14, widget.hovered || ui_shows_focus(ui, widget) ? COLOUR_GOLD : COLOUR_MUTED,
                     .align = ALIGN_RIGHT});
        paint_run(context, inside, &entry);
    }
    if (widget.activated) {
        ask_about_run(context, APP_EDIT_RUN, &entry);
    }
    if (ui_toggle_button(ui, ghost, "Ghost", entry.chosen)) {
        ask_about_run(context, entry.chosen ? APP_DROP_GHOST : APP_CHOOSE_GHOST, &entry);
    }
    bool has_menu = page->menu_section == section && run_ids_equal(page->menu_run, entry.id);
    if (!is_authors(race_map, entry.id) && file_menu_button(context, &page->menu, more, has_menu)) {
        has_menu = true;
        page->menu_section = section;
        page->menu_run = entry.id;
        page->menu.title = run_entry_has_title(&entry) ? run_entry_title(&entry) : (FileTitle){""};
    }
    if (has_menu) {
        run_menu(context, rest, &entry);
    }
}

// --- The runs of one map

static RunEntry entry_of_author(const RunLibrary *library, const Run *run) {
    const RunEntry *copy = run_library_find(library, run->map_hash, run->id);
    RunEntry entry = {run->id, run->date, run_leaderboard_key(run),
                      .finished = run_is_finished(run), .chosen = copy != NULL && copy->chosen};
    entry.time_ns = entry.finished ? run_time_ns(run) : 0;
    text_copy(entry.name, sizeof entry.name, run->profile.name);
    return entry;
}

static void run_bests(const PageContext *context, Rect *rest, const RaceMap *race_map,
                      uint64_t map_hash) {
    const RaceMapList *list = context->race_maps;
    for (int32_t i = 0, shown = 0; i < list->bests.count; i++) {
        const RunEntry *best = run_library_find(context->runs, map_hash, list->bests.items[i]);
        if (best != NULL && shown++ == 0) {
            ui_heading(context->ui, rest,
                       map_hash == race_map->hash ? "Personal best"
                                                  : "Personal best on an old version of the map");
        }
        if (best != NULL) {
            run_row(context, rest, race_map, *best, SECTION_BEST);
        }
    }
}

static void run_attempts(const PageContext *context, Rect *rest, const RaceMap *race_map,
                         uint64_t map_hash) {
    const RunEntries *entries = run_library_runs(context->runs, map_hash);
    for (int32_t i = 0; i < entries->count; i++) {
        if (!is_authors(race_map, entries->items[i].id)) {
            run_row(context, rest, race_map, entries->items[i], SECTION_ALL);
        }
    }
}

static void run_attempt_list(const PageContext *context, Rect area, const RaceMap *race_map) {
    RunsPage *page = context->state;
    Ui *ui = context->ui;
    const RunMaps *versions = &context->race_maps->versions;
    Rect rest = ui_scroll_begin(ui, &page->run_scroll, area);
    run_bests(context, &rest, race_map, race_map->hash);
    if (race_map->author != NULL) {
        ui_heading(ui, &rest, "The author's run");
        run_row(context, &rest, race_map, entry_of_author(context->runs, race_map->author),
                SECTION_AUTHOR);
    }
    ui_heading(ui, &rest,
               versions->count > 1 ? "Attempts on the current version of the map" : "All attempts");
    const float top = rest.y;
    run_attempts(context, &rest, race_map, race_map->hash);
    if (rest.y == top) {
        ui_paragraph(ui, &rest, "None yet. Race this map, and every attempt is kept here.",
                     TEXT_NOTE);
    }
    for (const RunMap *old = versions->items + 1; old < versions->items + versions->count; old++) {
        run_bests(context, &rest, race_map, old->hash);
        char heading[CHAT_SIZE];
        snprintf(heading, sizeof heading, "Attempts on an old version of the map, until %.10s",
                 date_text(old->date).text);
        ui_heading(ui, &rest, heading);
        run_attempts(context, &rest, race_map, old->hash);
    }
    ui_scroll_end(ui, rest);
}

static void ask_to_race(const PageContext *context, const RaceMap *race_map) {
    const ListedMap *map = map_list_find_version(context->maps, race_map->name, race_map->hash);
    if (map == NULL) {
        context->ui->sound = UI_SOUND_ERROR;
        toasts_add(context->toasts, "That map came from a server: join it to race there again");
        return;
    }
    quick_match_ask_race(context, map);
}

static void ask_for_newest(const PageContext *context, int32_t count) {
    page_add_action(context, APP_CHOOSE_NEW_GHOSTS)->run.count = count;
}

static void run_footer(const PageContext *context, Rect row, const RaceMap *race_map) {
    Ui *ui = context->ui;
    const Rect race = cut_right(&row, 170);
    char text[48];
    snprintf(text, sizeof text, "Last %d", MOST_GHOSTS);
    const Rect figure = cut_left(&row, 112);
    if (ui_button(ui, cut_left(&row, 104), text, BUTTON_PLAIN)) {
        ask_for_newest(context, MOST_GHOSTS);
    }
    if (ui_button(ui, cut_left(&row, 76), "None", BUTTON_PLAIN)) {
        ask_for_newest(context, 0);
    }
    snprintf(text, sizeof text, "Ghosts: %d",
             runs_count_ghosts(context->runs, &context->race_maps->versions));
    ui_label(ui, inset(figure, 2), text, TEXT_BODY);
    const RunsPage *page = context->state;
    if (context->match == NULL) {
        if (ui_button(ui, race, "Race this map", BUTTON_MAIN)) {
            ask_to_race(context, race_map);
        }
    } else if (race_map->hash == page->raced_map) {
        if (ui_button(ui, race, "Resume", BUTTON_MAIN)) {
            page_stack_close_all(context->stack);
        }
    } else if (ui_button(ui, race, "Leave to race it", BUTTON_DANGER)) {
        ask_to_race(context, race_map);
    }
}

static void load_runs(const PageLoad *load) {
    RunsPage *page = load->state;
    Listings *lists = load->lists;
    listings_maps(lists);
    run_library_update(lists->runs);
    if (load->is_opening) {
        const Map *raced =
            load->match != NULL && load->match->racing ? load->match->model->map : NULL;
        race_map_list_scan(&lists->race_maps, lists->runs, lists->maps, raced);
        page->selected_map = page->raced_map = raced != NULL ? map_hash(raced) : 0;
    }
    if (page->selected_map != 0) {
        race_map_list_show(&lists->race_maps, lists->runs, page->selected_map);
        page->selected_map = 0;
    }
    race_map_list_update(&lists->race_maps, lists->runs, lists->maps);
}

static void run_runs_page(const PageContext *context, Rect body) {
    Rect maps = cut_left(&body, body.width > 900 ? 230 : 200);
    const Rect import = cut_bottom(&maps, UI_ROW);
    run_map_list(context, maps);
    page_link(context, import, "Import", "/import");
    cut_left(&body, 0);
    const RaceMap *race_map = race_map_list_shown(context->race_maps);
    if (race_map != NULL) {
        const Rect foot = cut_bottom(&body, UI_ROW);
        cut_bottom(&body, 0);
        run_attempt_list(context, body, race_map);
        run_footer(context, foot, race_map);
    }
}

const Page RUNS_PAGE = {.path = "/runs",
                        .title = "Runs",
                        .size = {1040, 640},
                        .run = run_runs_page,
                        .load = load_runs,
                        .state_size = sizeof(RunsPage)};
