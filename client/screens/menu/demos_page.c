// /demos: the recordings in the data folder.
#include "client/screens/page_stack.h"

#include "client/controls/bindings.h"
#include "client/screens/file_menu.h"
#include "client/screens/time_text.h"
#include "client/storage/user_data.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_folder.h"

#include <stdio.h>

#define DEMO_ROW 56.0F

static const Seconds LONGEST_INPUT_WAIT = 0.5;

typedef struct {
    FileMenu menu;
    const ListedDemo *menu_demo;
    int32_t first_shown, shown_count; // the rows whose labels are to be read
    bool holds_focus;                 // so that keys that were pressed early wait for the first row
    Seconds open_for;
} DemosPage;

static void paint_lines(const Ui *ui, Rect area, const char *upper, const char *lower,
                        Align align) {
    ui_label(ui, (Rect){area.x, area.y + 7, area.width, 24}, upper, aligned(TEXT_BODY, align));
    ui_label(ui, (Rect){area.x, area.y + 30, area.width, 20}, lower, aligned(TEXT_NOTE, align));
}

// Whether a person has named it.
static bool has_own_title(const ListedDemo *demo) {
    return !demo_name_date(demo->name, &(DateText){""});
}

static FileTitle match_title(const PageContext *context, const DemoLabel *label) {
    FileTitle title = {""};
    text_append(title.text, sizeof title.text, "%s",
                mod_list_title(context->mod_list, label->mode));
    const Mode *mode = mode_recorded_as(label->mode);
    if (mode == NULL || !mode->tutorial) {
        text_append(title.text, sizeof title.text, " on %s",
                    map_list_title(context->maps, label->map));
    }
    return title;
}

static void paint_demo(const PageContext *context, Rect area, const ListedDemo *demo) {
    static const char *const ORIGINS[DEMO_CATEGORY_COUNT] = {"", "automatic", "by your server",
                                                             "clip"};
    const Ui *ui = context->ui;
    const DemoLabel *label = &demo->label;
    char upper[CHAT_SIZE] = "";
    char lower[CHAT_SIZE] = "";
    if (demo->condition != DEMO_READABLE) {
        text_copy(upper, sizeof upper, file_title_of(demo->name).text);
        paint_lines(
            ui, area, upper,
            demo->condition == DEMO_UNREADABLE ? "It cannot be read. Choose it to learn why." : "",
            ALIGN_LEFT);
        return;
    }
    demo_time_text(upper, sizeof upper, label->ticks * TICK_SECONDS);
    paint_lines(ui, cut_right(&area, 130), upper, ORIGINS[demo->category], ALIGN_RIGHT);
    const bool is_renamed = has_own_title(demo);
    snprintf(lower, sizeof lower, "%.16s  ·  %s", date_text(label->date).text,
             is_renamed ? match_title(context, label).text : label->server);
    paint_lines(ui, area,
                is_renamed ? file_title_of(demo->name).text : match_title(context, label).text,
                lower, ALIGN_LEFT);
}

// Its own, or else the match's with the date.
static FileTitle suggested_title(const PageContext *context, const ListedDemo *demo) {
    if (has_own_title(demo) || demo->condition != DEMO_READABLE) {
        return file_title_of(demo->name);
    }
    FileTitle title = match_title(context, &demo->label);
    text_append(title.text, sizeof title.text, ", %.10s", date_text(demo->label.date).text);
    return file_title_from_text(title.text);
}

static void run_menu(const PageContext *context, Rect *rest, const ListedDemo *demo) {
    DemosPage *page = context->state;
    const FileChoice choice = file_menu_run(context, &page->menu, rest, DEMO_SUFFIX);
    char path[PATH_SIZE];
    demo_list_path(path, demo, context->data_folder);
    if (choice == FILE_RENAME || choice == FILE_DELETE) {
        AppAction *action =
            page_add_action(context, choice == FILE_RENAME ? APP_RENAME_DEMO : APP_DELETE_DEMO);
        action->demo = *demo;
        action->title = page->menu.title;
    } else if (choice == FILE_EXPORT) {
        file_menu_export(context, path, suggested_title(context, demo));
    } else if (choice == FILE_SHOW) {
        file_menu_show(context, path, file_title_of(demo->name));
    }
}

static void run_row(const PageContext *context, Rect row, const ListedDemo *demo) {
    Ui *ui = context->ui;
    DemosPage *page = context->state;
    const Rect more = cut_right(&row, 44);
    if (ui_tile(ui, row, demo->name, COLOUR_TILE).activated) {
        demo_list_path(page_add_action(context, APP_WATCH_DEMO)->text, demo, context->data_folder);
    }
    if (file_menu_button(context, &page->menu, more, page->menu_demo == demo)) {
        page->menu_demo = demo;
        page->menu.title = has_own_title(demo) ? file_title_of(demo->name) : (FileTitle){""};
    }
    if (ui_is_visible(ui, row)) {
        paint_demo(context, inset(row, 14), demo);
    }
}

static void paint_advice(const PageContext *context, Rect *rest) {
    const char *key = bindings_key_name(&context->prefs->keys, ACTION_CLIP, 0);
    char advice[256];
    snprintf(advice, sizeof advice,
             "No demos yet. To keep a match's last 30 seconds, choose Save a clip in its menu%s%s.",
             key[0] != '\0' ? ", or press " : "", key_label(key_from_name(key)).text);
    cut_top(rest, 40);
    ui_paragraph(context->ui, rest, advice, aligned(TEXT_BODY, ALIGN_CENTRE));
}

static void load_demos(const PageLoad *load) {
    DemosPage *page = load->state;
    DemoList *demos = &load->lists->demos;
    const char *data_folder = load->lists->data_folder;
    if (load->is_opening) {
        demo_list_scan(demos, data_folder);
    }
    const bool was_scanning = demos->scanning;
    if (demo_list_update(demos)) {
        page->menu = (FileMenu){0};
        page->menu_demo = NULL;
    }
    page->holds_focus = was_scanning && (!demos->scanning || page->open_for < LONGEST_INPUT_WAIT);
    for (int32_t i = page->first_shown;
         i < MIN(page->first_shown + page->shown_count, demos->count); i++) {
        demo_list_request_label(demos, &demos->items[i], data_folder);
    }
}

static void run_demos_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    DemosPage *page = context->state;
    page->open_for = context->open_for;
    if (page->holds_focus) {
        ui_reset_focus(ui);
    }
    Rect foot = cut_bottom(&body, UI_ROW);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    page->shown_count = 0;
    for (int32_t i = 0; i < context->demos->count; i++) {
        const ListedDemo *demo = &context->demos->items[i];
        const Rect row = cut_top(&rest, DEMO_ROW);
        if (ui_is_visible(ui, row) && page->shown_count++ == 0) {
            page->first_shown = i;
        }
        run_row(context, row, demo);
        if (page->menu_demo == demo) {
            run_menu(context, &rest, demo);
        }
    }
    if (context->demos->count == 0 && !context->demos->scanning) {
        paint_advice(context, &rest);
    }
    ui_scroll_end(ui, rest);
    ui_switch(ui, cut_left(&foot, 290), "Record every match", &context->prefs->record_demos);
    if (context->data_folder[0] == '\0') {
        ui_label(ui, foot, "There is no folder to keep them in", aligned(TEXT_NOTE, ALIGN_RIGHT));
        return;
    }
    const Rect open = cut_right(&foot, 150);
    const Rect screenshots = cut_right(&foot, 150);
    page_link(context, cut_right(&foot, 110), "Import", "/import");
    if (ui_button(ui, screenshots, "Screenshots", BUTTON_PLAIN)) {
        snprintf(page_add_action(context, APP_SHOW_FOLDER)->text, PATH_SIZE,
                 "%s/" SCREENSHOTS_FOLDER, context->data_folder);
    }
    if (ui_button(ui, open, "Open folder", BUTTON_PLAIN)) {
        demo_category_folder(page_add_action(context, APP_SHOW_FOLDER)->text, context->data_folder,
                             DEMOS_MANUAL);
    }
}

const Page DEMOS_PAGE = {.path = "/demos",
                         .title = "Demos",
                         .size = {860, 600},
                         .run = run_demos_page,
                         .load = load_demos,
                         .state_size = sizeof(DemosPage)};
