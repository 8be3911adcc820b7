// /runs: every attempt at a race, by map.
#include "client/screens/menu/page.h"

#include "client/view/world/seat_context.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"

#include <stdio.h>

#define COURSE_ROW 60.0F
#define RUN_ROW 48.0F

static int32_t count_chosen(const RunEntries *entries) {
    int32_t count = 0;
    for (int32_t i = 0; i < entries->count; i++) {
        count += entries->items[i].chosen;
    }
    return count;
}

bool runs_choose(Menu *menu, uint64_t map_hash, RunId id) {
    const bool fits = count_chosen(run_library_runs(menu->library, map_hash)) < MOST_GHOSTS;
    if (fits) {
        run_library_choose(menu->library, map_hash, id, true);
        menu->prefs->ghosts.chosen = true;
    }
    return fits;
}

static bool is_authors(const RaceMap *course, RunId id) {
    return course->author != NULL && run_ids_equal(course->author->id, id);
}

static void complain(Menu *menu, const char *text) {
    menu->ui.sound = UI_SOUND_ERROR;
    menu_tell(menu, text);
}

// --- The maps

static bool is_outdated(const RaceMapList *list, const RaceMap *course) {
    bool outdated = false;
    for (const RaceMap *other = list->maps.items; other < list->maps.items + list->maps.count;
         other++) {
        outdated |=
            other != course && other->author != NULL && text_equal(other->name, course->name);
    }
    return outdated;
}

static void draw_course(Menu *menu, Rect row, const RaceMap *course, bool shown) {
    const Ui *ui = &menu->ui;
    const ListedMap *map = map_list_find_version(menu_shelf(menu), course->name, course->hash);
    Rect rest = rect_grow(row, -5);
    const Rect picture = cut_left(&rest, rest.height * 1.3F);
    if (map != NULL && map->picture != NULL) {
        canvas_rect(menu->art.canvas, (FillStyle){.texture = map->picture},
                    painter_to_pixels(&ui->painter, picture), (Rect){0.135F, 0, 0.73F, 1},
                    COLOUR_WHITE);
    } else {
        painter_panel(&ui->painter, picture, 4, COLOUR_WELL);
    }
    const RunEntries *entries = run_library_runs(menu->library, course->hash);
    const int32_t count =
        entries->count - (course->author != NULL && run_library_find(menu->library, course->hash,
                                                                     course->author->id) != NULL);
    char note[48];
    snprintf(note, sizeof note, "%d run%s%s", count, count != 1 ? "s" : "",
             is_outdated(&menu->courses, course) ? ", old map" : "");
    ui_label(ui, (Rect){rest.x, rest.y + 3, rest.width, 24}, course->name,
             coloured(TEXT_BODY, shown ? COLOUR_OUTLINE : COLOUR_WHITE));
    ui_label(ui, (Rect){rest.x, rest.y + 27, rest.width, 20}, note,
             coloured(TEXT_NOTE, shown ? COLOUR_OUTLINE : COLOUR_MUTED));
}

static void run_courses(Menu *menu, Rect area) {
    RaceMapList *list = &menu->courses;
    Rect rest = ui_scroll_begin(&menu->ui, &menu->jottings.scrolls[0], area);
    for (int32_t i = 0; i < list->maps.count; i++) {
        const Rect row = cut_top(&rest, COURSE_ROW);
        const bool shown = i == list->shown;
        if (ui_tile(&menu->ui, row, shown ? COLOUR_GOLD : COLOUR_TILE).activated) {
            race_map_list_show(list, menu->library, list->maps.items[i].hash);
            menu->jottings.scrolls[1].offset = 0;
            menu->jottings.doomed_row = 0;
        }
        if (shown) {
            ui_prefer_last(&menu->ui);
        }
        if (ui_is_visible(&menu->ui, row)) {
            draw_course(menu, row, &list->maps.items[i], shown);
        }
    }
    ui_scroll_end(&menu->ui, rest);
}

// --- One run

static void draw_mark(const Ui *ui, Rect *rest, const char *text, Colour colour) {
    const TextStyle style = {12, COLOUR_OUTLINE, .align = ALIGN_CENTRE};
    const float width = painter_measure(&ui->painter, text, style) + 14;
    if (width <= rest->width) {
        const Rect mark = rect_around(rect_centre(cut_left(rest, width)), width, 17);
        painter_panel(&ui->painter, mark, 8, colour);
        ui_label(ui, mark, text, style);
    }
}

static void draw_run(const Menu *menu, Rect area, const RunEntry *entry) {
    const Ui *ui = &menu->ui;
    const bool is_best = race_map_list_is_best(&menu->courses, entry->id);
    Rect upper = {area.x, area.y + 4, area.width, 23};
    const Colour colour = is_best ? COLOUR_GOLD : entry->finished ? COLOUR_WHITE : COLOUR_MUTED;
    cut_left(&upper, 2 + ui_label(ui, upper, lap_time_text(entry->time_ns).text,
                                  (TextStyle){18, .colour = colour}));
    if (entry->edited) {
        draw_mark(ui, &upper, "edited", colour_rgb(0xD2A0FF));
    }
    if (!entry->finished) {
        draw_mark(ui, &upper, "unfinished", COLOUR_MUTED);
    }
    if (entry->board.runners > 1) {
        char team[24];
        snprintf(team, sizeof team, "team of %d", entry->board.runners);
        draw_mark(ui, &upper, team, colour_rgb(0x8FB4FF));
    }
    if (entry->board.tunings_hash != 0) {
        draw_mark(ui, &upper, "other tunings", colour_rgb(0xFFA552));
    }
    char note[CHAT_SIZE];
    snprintf(note, sizeof note, "%.16s  ·  %.8s  ·  %s", date_text(entry->date).text,
             run_id_text(entry->id).text, entry->name);
    ui_label(ui, (Rect){area.x, area.y + 26, area.width, 18}, note,
             (TextStyle){13, .colour = COLOUR_MUTED});
}

static void edit(Menu *menu, const RaceMap *course, RunId id) {
    Error error;
    Run *run = is_authors(course, id) ? run_copy(course->author)
                                      : run_library_load(menu->library, course->hash, id, &error);
    if (run != NULL) {
        menu_edit_route(menu, run);
    } else {
        complain(menu, error.text);
    }
    run_destroy(run);
}

// Only what is in the logbook can be chosen, so the author's run gets a copy there.
static void toggle_ghost(Menu *menu, const RaceMap *course, const RunEntry *entry) {
    Error error;
    if (entry->chosen) {
        run_library_choose(menu->library, course->hash, entry->id, false);
    } else if (is_authors(course, entry->id) &&
               !run_library_save(menu->library, course->author, NULL, &error)) {
        complain(menu, error.text);
    } else if (!runs_choose(menu, course->hash, entry->id)) {
        error_set(&error, "At most %d runs can be ghosts at once", MOST_GHOSTS);
        complain(menu, error.text);
    }
}

// Keep takes the place of the cross, so that a double click deletes nothing.
static void run_question(Menu *menu, Rect row, const RaceMap *course, const RunEntry *entry) {
    Ui *ui = &menu->ui;
    const bool keeps = ui_button(ui, rect_grow(cut_right(&row, 84), -4), "Keep", BUTTON_PLAIN);
    const bool deletes =
        ui_button(ui, rect_grow(cut_right(&row, 166), -4), "Delete for good", BUTTON_DANGER);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    draw_run(menu, inset(row, 14), entry);
    Error error;
    if (deletes && !run_library_delete(menu->library, course->hash, entry->id, &error)) {
        complain(menu, error.text);
    }
    if (deletes || keeps || ui_take_nav(ui, NAV_BACK)) {
        menu->jottings.doomed_row = 0;
    }
}

// It takes a copy of the entry, since its buttons change the logbook. A personal best has two rows,
// which `section` tells apart.
static void run_row(Menu *menu, Rect row, const RaceMap *course, RunEntry entry, int32_t section) {
    Ui *ui = &menu->ui;
    Jottings *jottings = &menu->jottings;
    if (jottings->doomed_row == section && run_ids_equal(jottings->doomed_run, entry.id)) {
        run_question(menu, row, course, &entry);
        return;
    }
    const Rect cross = cut_right(&row, 40);
    const Rect ghost = cut_right(&row, 72);
    const WidgetState widget = ui_tile(ui, row, COLOUR_TILE);
    if (ui_is_visible(ui, row)) {
        Rect inside = inset(row, 14);
        ui_label(ui, cut_right(&inside, 32), "Edit",
                 (TextStyle){
                     14, widget.hovered || ui_shows_focus(ui, widget) ? COLOUR_GOLD : COLOUR_MUTED,
                     .align = ALIGN_RIGHT});
        draw_run(menu, inside, &entry);
    }
    if (widget.activated) {
        edit(menu, course, entry.id);
    }
    if (ui_toggle_button(ui, ghost, "Ghost", entry.chosen)) {
        toggle_ghost(menu, course, &entry);
    }
    if (!is_authors(course, entry.id) &&
        (ui_is_visible(ui, cross) ? ui_icon_button(ui, cross, UI_ICON_CROSS, COLOUR_MUTED)
                                  : ui_widget(ui, cross).activated)) {
        jottings->doomed_row = section;
        jottings->doomed_run = entry.id;
    }
}

// --- The runs of one map

static RunEntry entry_of_author(RunLibrary *library, const Run *run) {
    const RunEntry *copy = run_library_find(library, run->map_hash, run->id);
    RunEntry entry = {run->id, run->date, run_leaderboard_key(run),
                      .finished = run_is_finished(run), .chosen = copy != NULL && copy->chosen};
    entry.time_ns = entry.finished ? run_time_ns(run) : 0;
    text_copy(entry.name, sizeof entry.name, run->profile.name);
    return entry;
}

static void run_runs(Menu *menu, Rect area, const RaceMap *course) {
    enum { SECTION_BEST = 1, SECTION_AUTHOR, SECTION_ALL };
    Ui *ui = &menu->ui;
    const RaceMapList *list = &menu->courses;
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[1], area);
    for (int32_t i = 0, shown = 0; i < list->bests.count; i++) {
        const RunEntry *best = run_library_find(menu->library, course->hash, list->bests.items[i]);
        if (best != NULL && shown++ == 0) {
            ui_heading(ui, &rest, "Personal best");
        }
        if (best != NULL) {
            run_row(menu, cut_top(&rest, RUN_ROW), course, *best, SECTION_BEST);
        }
    }
    if (course->author != NULL) {
        ui_heading(ui, &rest, "The author's run");
        run_row(menu, cut_top(&rest, RUN_ROW), course,
                entry_of_author(menu->library, course->author), SECTION_AUTHOR);
    }
    ui_heading(ui, &rest, "All attempts");
    const float top = rest.y;
    const RunEntries *entries = run_library_runs(menu->library, course->hash);
    for (int32_t i = 0; i < entries->count; i++) {
        if (!is_authors(course, entries->items[i].id)) {
            run_row(menu, cut_top(&rest, RUN_ROW), course, entries->items[i], SECTION_ALL);
        }
    }
    if (rest.y == top) {
        ui_paragraph(ui, &rest, "None yet. Race this map, and every attempt is kept here.",
                     TEXT_NOTE);
    }
    ui_scroll_end(ui, rest);
}

static void choose_newest(Menu *menu, const RaceMap *course, int32_t count) {
    const RunEntries *entries = run_library_runs(menu->library, course->hash);
    menu->prefs->ghosts.chosen |= count > 0;
    LIST(GhostChoice) choices = {0};
    for (int32_t i = 0; i < entries->count; i++) {
        const RunEntry *entry = &entries->items[i];
        const bool chosen = count > 0 && !entry->edited && !is_authors(course, entry->id);
        count -= chosen;
        *LIST_ADD(choices) = (GhostChoice){entry->id, chosen};
    }
    run_library_choose_many(menu->library, course->hash, choices.items, choices.count);
    free(choices.items);
}

static void wish_to_race(Menu *menu, const RaceMap *course) {
    const ListedMap *map = map_list_find_version(menu_shelf(menu), course->name, course->hash);
    if (map == NULL) {
        complain(menu, "That map came from a server: join it to race there again");
        return;
    }
    menu->wish = (AppAction){APP_PLAY, .config = config_default()};
    ServerConfig *config = &menu->wish.config;
    snprintf(config->map, sizeof config->map, "%s", map->source);
    config->mode = mode_named("race")->id;
}

static void run_foot(Menu *menu, Rect row, const RaceMap *course) {
    Ui *ui = &menu->ui;
    const Rect race = cut_right(&row, 170);
    char text[48];
    snprintf(text, sizeof text, "Last %d", MOST_GHOSTS);
    const Rect figure = cut_left(&row, 112);
    if (ui_button(ui, cut_left(&row, 104), text, BUTTON_PLAIN)) {
        choose_newest(menu, course, MOST_GHOSTS);
    }
    if (ui_button(ui, cut_left(&row, 76), "None", BUTTON_PLAIN)) {
        choose_newest(menu, course, 0);
    }
    snprintf(text, sizeof text, "Ghosts: %d",
             count_chosen(run_library_runs(menu->library, course->hash)));
    ui_label(ui, inset(figure, 2), text, TEXT_BODY);
    if (menu->stay.session == NULL) {
        if (ui_button(ui, race, "Race this map", BUTTON_MAIN)) {
            wish_to_race(menu, course);
        }
    } else if (course->hash == menu->jottings.raced_map) {
        if (ui_button(ui, race, "Resume", BUTTON_MAIN)) {
            menu_close(menu);
        }
    } else if (ui_button(ui, race, "Leave to race it", BUTTON_DANGER)) {
        wish_to_race(menu, course);
    }
}

bool menu_is_racing(const Menu *menu) {
    SeatContext seat_context;
    return menu->stay.session != NULL &&
           seat_context_get(session_model(menu->stay.session), local_match_seat(menu->stay.match),
                            &seat_context) &&
           seat_context.mode->race;
}

void runs_page(Menu *menu, Rect body) {
    Jottings *jottings = &menu->jottings;
    run_library_update(menu->library);
    if (!jottings->has_listed) {
        const Map *raced = menu_is_racing(menu) ? session_model(menu->stay.session)->map : NULL;
        jottings->has_listed = true;
        race_map_list_scan(&menu->courses, menu->library, raced);
        if (raced != NULL) {
            jottings->raced_map = map_hash(raced);
            race_map_list_show(&menu->courses, menu->library, jottings->raced_map);
        }
    }
    run_courses(menu, cut_left(&body, body.width > 900 ? 230 : 200));
    cut_left(&body, 0);
    const RaceMap *course = race_map_list_shown(&menu->courses, menu->library);
    if (course != NULL) {
        const Rect foot = cut_bottom(&body, UI_ROW);
        cut_bottom(&body, 0);
        run_runs(menu, body, course);
        run_foot(menu, foot, course);
    }
}
