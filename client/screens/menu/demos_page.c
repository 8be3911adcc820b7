// /demos: the recordings in the data folder.
#include "client/screens/menu/page.h"

#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

#define DEMO_ROW 56.0F

static const Seconds LONGEST_INPUT_WAIT = 0.5;

void demo_time_text(char *text, size_t size, Seconds time) {
    const int32_t seconds = (int32_t)(time + 1e-6);
    if (seconds >= 3600) {
        text_append(text, size, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    } else {
        text_append(text, size, "%d:%02d", seconds / 60, seconds % 60);
    }
}

static void draw_lines(const Ui *ui, Rect area, const char *upper, const char *lower, Align align) {
    ui_label(ui, (Rect){area.x, area.y + 7, area.width, 24}, upper, aligned(TEXT_BODY, align));
    ui_label(ui, (Rect){area.x, area.y + 30, area.width, 20}, lower, aligned(TEXT_NOTE, align));
}

static void draw_demo(Menu *menu, Rect area, ListedDemo *demo) {
    static const char *const ORIGINS[DEMO_CATEGORY_COUNT] = {"recorded by hand", "automatic",
                                                             "by your server"};
    const Ui *ui = &menu->ui;
    const DemoLabel *label = &demo->label;
    char upper[CHAT_SIZE] = "";
    char lower[CHAT_SIZE] = "";
    demo_list_request_label(&menu->demos, demo, menu->data_folder);
    if (demo->condition != DEMO_READABLE) {
        text_copy(upper, sizeof upper, demo->name);
        draw_lines(ui, area, upper,
                   demo->condition == DEMO_UNREADABLE ? "It cannot be read. Choose it to learn why."
                                                      : "",
                   ALIGN_LEFT);
        return;
    }
    demo_time_text(upper, sizeof upper, label->ticks * TICK_SECONDS);
    draw_lines(ui, cut_right(&area, 130), upper, ORIGINS[demo->category], ALIGN_RIGHT);
    const Mode *mode = mode_named(label->mode);
    snprintf(upper, sizeof upper, "%s on %s", mode != NULL ? mode->title : label->mode, label->map);
    snprintf(lower, sizeof lower, "%.16s  ·  %s", date_text(label->date).text, label->server);
    draw_lines(ui, area, upper, lower, ALIGN_LEFT);
}

// Keep takes the place of the cross, so that a double click deletes nothing.
static void run_question(Menu *menu, Rect row, ListedDemo *demo) {
    Ui *ui = &menu->ui;
    const bool keeps = ui_button(ui, rect_grow(cut_right(&row, 112), -6), "Keep", BUTTON_PLAIN);
    const bool deletes =
        ui_button(ui, rect_grow(cut_right(&row, 170), -6), "Delete for good", BUTTON_DANGER);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    draw_demo(menu, inset(row, 14), demo);
    if (deletes) {
        demo_list_delete(&menu->demos, demo, menu->data_folder);
    }
    if (deletes || keeps || ui_take_nav(ui, NAV_BACK)) {
        menu->jottings.doomed = NULL;
    }
}

static void run_row(Menu *menu, Rect row, ListedDemo *demo) {
    Ui *ui = &menu->ui;
    const Rect cross = cut_right(&row, 44);
    if (ui_tile(ui, row, COLOUR_TILE).activated) {
        menu->wish.kind = APP_WATCH;
        demo_list_path(menu->wish.demo, demo, menu->data_folder);
    }
    if (ui_icon_button(ui, cross, UI_ICON_CROSS, COLOUR_MUTED)) {
        menu->jottings.doomed = demo;
    }
    if (ui_is_visible(ui, row)) {
        draw_demo(menu, inset(row, 14), demo);
    }
}

static void draw_advice(const Menu *menu, Rect *rest) {
    const char *key = bindings_key_name(&menu->prefs->keys, ACTION_RECORD, 0);
    char advice[256];
    snprintf(advice, sizeof advice,
             "No demos yet. To record one, choose Record a demo in a match's menu%s%s.",
             key[0] != '\0' ? ", or press " : "", key_label(key_from_name(key)).text);
    cut_top(rest, 40);
    ui_paragraph(&menu->ui, rest, advice, aligned(TEXT_BODY, ALIGN_CENTRE));
}

void demos_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    Jottings *jottings = &menu->jottings;
    if (!jottings->has_listed) {
        jottings->has_listed = true;
        demo_list_scan(&menu->demos, menu->data_folder);
    }
    const bool was_scanning = menu->demos.scanning;
    if (demo_list_update(&menu->demos)) {
        jottings->doomed = NULL;
    }
    // The first row gets the focus, and keys that were pressed early wait for it.
    if (was_scanning &&
        (!menu->demos.scanning || menu->now - jottings->opened_at < LONGEST_INPUT_WAIT)) {
        ui_reset_focus(ui);
    }
    Rect foot = cut_bottom(&body, UI_ROW);
    Rect rest = ui_scroll_begin(ui, &jottings->scrolls[0], body);
    for (int32_t i = 0; i < menu->demos.count; i++) {
        ListedDemo *demo = &menu->demos.items[i];
        (jottings->doomed == demo ? run_question : run_row)(menu, cut_top(&rest, DEMO_ROW), demo);
    }
    if (menu->demos.count == 0 && !menu->demos.scanning) {
        draw_advice(menu, &rest);
    }
    ui_scroll_end(ui, rest);
    ui_switch(ui, cut_left(&foot, 290), "Record every match", &menu->prefs->record_demos);
    char folder[PATH_SIZE];
    demo_category_folder(folder, menu->data_folder, DEMOS_MANUAL);
    ui_label(ui, foot, menu->data_folder[0] != '\0' ? folder : "There is no folder to keep them in",
             aligned(TEXT_NOTE, ALIGN_RIGHT));
}
