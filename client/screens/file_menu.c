#include "client/screens/file_menu.h"
#include "client/screens/page_stack.h"
#include "shared/base/text.h"

#define MENU_ROW 44.0F

bool file_menu_accept_title(const PageContext *context, FileTitle *title, const char *extension) {
    FileTitle parsed;
    Error error;
    if (!file_title_parse(title->text, extension, &parsed, &error)) {
        context->ui->sound = UI_SOUND_ERROR;
        toasts_add_error(context->toasts, &error);
        return false;
    }
    *title = parsed;
    return true;
}

void file_menu_export(const PageContext *context, const char *path, FileTitle suggested) {
    AppAction *action = page_add_action(context, APP_CHOOSE_EXPORT);
    snprintf(action->text, PATH_SIZE, "%s", path);
    action->title = suggested;
    page_stack_open(context->stack, "/export");
}

void file_menu_show(const PageContext *context, const char *path, FileTitle title) {
    path_folder(path, page_add_action(context, APP_SHOW_FOLDER)->text);
    char text[sizeof(Toast)] = "";
    text_append(text, sizeof text, "Its file is called %s", title.text);
    toasts_add(context->toasts, text);
}

static void go_to(FileMenu *menu, FileMenuStep step) {
    menu->step = step;
    menu->takes_focus = true;
}

// For the control before it, once after each change of step.
static void offer_focus(Ui *ui, bool takes_focus) {
    if (takes_focus) {
        ui_focus_last(ui);
    }
}

bool file_menu_button(const PageContext *context, FileMenu *menu, Rect area, bool is_open) {
    Ui *ui = context->ui;
    const bool is_pressed =
        ui_is_visible(ui, area)
            ? ui_icon_button(ui, area, "more", UI_ICON_MORE, is_open ? COLOUR_GOLD : COLOUR_MUTED)
            : ui_widget(ui, area, "more").activated;
    if (is_open && menu->step == MENU_CLOSED && menu->takes_focus) {
        ui_focus_last(ui);
        menu->takes_focus = false;
    }
    if (is_pressed) {
        go_to(menu, is_open && menu->step != MENU_CLOSED ? MENU_CLOSED : MENU_CHOOSING);
    }
    return is_pressed && menu->step == MENU_CHOOSING;
}

static FileChoice run_choices(Ui *ui, FileMenu *menu, Rect row, bool takes_focus) {
    FileChoice choice = FILE_NO_CHOICE;
    if (ui_button(ui, column_of(row, 0, 4), "Rename", BUTTON_PLAIN)) {
        go_to(menu, MENU_RENAMING);
    }
    offer_focus(ui, takes_focus);
    if (ui_button(ui, column_of(row, 1, 4), "Export", BUTTON_PLAIN)) {
        choice = FILE_EXPORT;
    }
    if (ui_button(ui, column_of(row, 2, 4), "Show in folder", BUTTON_PLAIN)) {
        choice = FILE_SHOW;
    }
    if (ui_button(ui, column_of(row, 3, 4), "Delete", BUTTON_PLAIN)) {
        go_to(menu, MENU_DELETING);
    }
    return choice;
}

static FileChoice run_renaming(const PageContext *context, FileMenu *menu, Rect row,
                               const char *extension, bool takes_focus) {
    Ui *ui = context->ui;
    const Rect cancel = cut_right(&row, 96);
    const Rect save = cut_right(&row, 96);
    bool saves = ui_text_box(
        ui, row, (TextBox){menu->title.text, sizeof menu->title.text, .hint = "New name"});
    offer_focus(ui, takes_focus);
    saves |= ui_button(ui, save, "Save", BUTTON_MAIN);
    if (ui_button(ui, cancel, "Cancel", BUTTON_PLAIN)) {
        go_to(menu, MENU_CLOSED);
    }
    return saves && file_menu_accept_title(context, &menu->title, extension) ? FILE_RENAME
                                                                             : FILE_NO_CHOICE;
}

// Keep appears where Delete was, so that a double click deletes nothing.
static FileChoice run_deleting(Ui *ui, FileMenu *menu, Rect row, bool takes_focus) {
    const Rect keep = column_of(row, 3, 4);
    row.width -= keep.width + UI_GAP;
    const bool deletes = ui_button(ui, cut_right(&row, 166), "Delete for good", BUTTON_DANGER);
    if (ui_button(ui, keep, "Keep", BUTTON_PLAIN)) {
        go_to(menu, MENU_CLOSED);
    }
    offer_focus(ui, takes_focus);
    ui_label(ui, inset(row, 8), "It cannot be brought back.", TEXT_NOTE);
    return deletes ? FILE_DELETE : FILE_NO_CHOICE;
}

FileChoice file_menu_run(const PageContext *context, FileMenu *menu, Rect *rest,
                         const char *extension) {
    if (menu->step == MENU_CLOSED) {
        return FILE_NO_CHOICE;
    }
    Ui *ui = context->ui;
    const Rect plate = cut_top(rest, MENU_ROW);
    const Rect row = rect_grow(plate, -5);
    const bool takes_focus = menu->takes_focus;
    menu->takes_focus = false;
    if (takes_focus) {
        ui_scroll_to(ui, plate);
    }
    painter_panel(&ui->painter, plate, UI_RADIUS, COLOUR_WELL);
    const FileChoice choice = menu->step == MENU_CHOOSING ? run_choices(ui, menu, row, takes_focus)
                              : menu->step == MENU_RENAMING
                                  ? run_renaming(context, menu, row, extension, takes_focus)
                                  : run_deleting(ui, menu, row, takes_focus);
    if (choice != FILE_NO_CHOICE || (!ui->disabled && ui_take_nav(ui, NAV_BACK))) {
        go_to(menu, MENU_CLOSED);
    }
    return choice;
}
