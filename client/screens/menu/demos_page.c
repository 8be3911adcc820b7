// /demos: the recordings in the data folder.
#include "client/screens/page_stack.h"

#include "client/controls/bindings.h"
#include "client/screens/time_text.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"

#include <stdio.h>

#define DEMO_ROW 56.0F

static const Seconds LONGEST_INPUT_WAIT = 0.5;

typedef struct {
    const ListedDemo *deleting;       // waits for confirmation
    int32_t first_shown, shown_count; // the rows whose labels are to be read
    bool holds_focus;                 // so that keys that were pressed early wait for the first row
    Seconds open_for;
} DemosPage;

static void paint_lines(const Ui *ui, Rect area, const char *upper, const char *lower,
                        Align align) {
    ui_label(ui, (Rect){area.x, area.y + 7, area.width, 24}, upper, aligned(TEXT_BODY, align));
    ui_label(ui, (Rect){area.x, area.y + 30, area.width, 20}, lower, aligned(TEXT_NOTE, align));
}

static void paint_demo(const PageContext *context, Rect area, const ListedDemo *demo) {
    static const char *const ORIGINS[DEMO_CATEGORY_COUNT] = {"recorded by hand", "automatic",
                                                             "by your server"};
    const Ui *ui = context->ui;
    const DemoLabel *label = &demo->label;
    char upper[CHAT_SIZE] = "";
    char lower[CHAT_SIZE] = "";
    if (demo->condition != DEMO_READABLE) {
        text_copy(upper, sizeof upper, demo->name);
        paint_lines(
            ui, area, upper,
            demo->condition == DEMO_UNREADABLE ? "It cannot be read. Choose it to learn why." : "",
            ALIGN_LEFT);
        return;
    }
    demo_time_text(upper, sizeof upper, label->ticks * TICK_SECONDS);
    paint_lines(ui, cut_right(&area, 130), upper, ORIGINS[demo->category], ALIGN_RIGHT);
    snprintf(upper, sizeof upper, "%s on %s", mod_list_title(context->mod_list, label->mode),
             label->map);
    snprintf(lower, sizeof lower, "%.16s  ·  %s", date_text(label->date).text, label->server);
    paint_lines(ui, area, upper, lower, ALIGN_LEFT);
}

// The Keep button appears where the delete button was, so that a double click deletes nothing.
static void run_delete_prompt(const PageContext *context, Rect row, const ListedDemo *demo) {
    Ui *ui = context->ui;
    DemosPage *page = context->state;
    const bool keeps = ui_button(ui, rect_grow(cut_right(&row, 112), -6), "Keep", BUTTON_PLAIN);
    const bool deletes =
        ui_button(ui, rect_grow(cut_right(&row, 170), -6), "Delete for good", BUTTON_DANGER);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    paint_demo(context, inset(row, 14), demo);
    if (deletes) {
        page_add_action(context, APP_DELETE_DEMO)->demo = *demo;
    }
    if (deletes || keeps || ui_take_nav(ui, NAV_BACK)) {
        page->deleting = NULL;
    }
}

static void run_row(const PageContext *context, Rect row, const ListedDemo *demo) {
    Ui *ui = context->ui;
    DemosPage *page = context->state;
    const Rect cross = cut_right(&row, 44);
    if (ui_tile(ui, row, demo->name, COLOUR_TILE).activated) {
        demo_list_path(page_add_action(context, APP_WATCH_DEMO)->text, demo, context->data_folder);
    }
    if (ui_icon_button(ui, cross, "delete", UI_ICON_CROSS, COLOUR_MUTED)) {
        page->deleting = demo;
    }
    if (ui_is_visible(ui, row)) {
        paint_demo(context, inset(row, 14), demo);
    }
}

static void paint_advice(const PageContext *context, Rect *rest) {
    const char *key = bindings_key_name(&context->prefs->keys, ACTION_RECORD, 0);
    char advice[256];
    snprintf(advice, sizeof advice,
             "No demos yet. To record one, choose Record a demo in a match's menu%s%s.",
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
        page->deleting = NULL;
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
        (page->deleting == demo ? run_delete_prompt : run_row)(context, row, demo);
    }
    if (context->demos->count == 0 && !context->demos->scanning) {
        paint_advice(context, &rest);
    }
    ui_scroll_end(ui, rest);
    ui_switch(ui, cut_left(&foot, 290), "Record every match", &context->prefs->record_demos);
    char folder[PATH_SIZE];
    demo_category_folder(folder, context->data_folder, DEMOS_MANUAL);
    ui_label(ui, foot,
             context->data_folder[0] != '\0' ? folder : "There is no folder to keep them in",
             aligned(TEXT_NOTE, ALIGN_RIGHT));
}

const Page DEMOS_PAGE = {.path = "/demos",
                         .title = "Demos",
                         .size = {860, 600},
                         .run = run_demos_page,
                         .load = load_demos,
                         .state_size = sizeof(DemosPage)};
