// /import and /export: choosing a file or a folder outside the game's own.
#include "client/screens/page_stack.h"

#include "client/screens/file_menu.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"

#include <stdio.h>

#define PLACES_WIDTH 170.0F
#define ENTRY_ROW 38.0F

typedef struct {
    char next_folder[PATH_SIZE]; // to open in the next frame; empty for no change
    FileTitle title;             // of the copy
} BrowserPage;

static void go_to_folder(const PageContext *context, const char *path) {
    BrowserPage *page = context->state;
    snprintf(page->next_folder, PATH_SIZE, "%s", path);
    context->scroll->offset = 0;
}

static void run_place(const PageContext *context, Rect *rest, const char *name, const char *path) {
    if (path[0] != '\0' && ui_toggle_button(context->ui, cut_top(rest, UI_ROW), name,
                                            text_equal(path, context->file_browser->folder.path))) {
        go_to_folder(context, path);
    }
}

static void run_places(const PageContext *context, Rect rest) {
    static const char *const NAMES[USER_FOLDER_COUNT] = {
        [USER_HOME] = "Home",           [USER_DESKTOP] = "Desktop",
        [USER_DOCUMENTS] = "Documents", [USER_DOWNLOADS] = "Downloads",
        [USER_PICTURES] = "Pictures",   [USER_VIDEOS] = "Videos"};
    for (UserFolder place = 0; place < USER_FOLDER_COUNT; place++) {
        run_place(context, &rest, NAMES[place], context->file_browser->places[place]);
    }
    if (context->data_folder[0] != '\0') {
        char maps[PATH_SIZE];
        snprintf(maps, sizeof maps, "%s/maps", context->data_folder);
        run_place(context, &rest, "Your maps", maps);
    }
}

static void run_heading(const PageContext *context, Rect row) {
    const char *path = context->file_browser->folder.path;
    const bool is_top = text_equal(path, "/");
    if (!is_top && ui_icon_button(context->ui, cut_left(&row, UI_ROW), "parent folder", UI_ICON_UP,
                                  COLOUR_WHITE)) {
        char parent[PATH_SIZE];
        path_folder(path, parent);
        go_to_folder(context, parent);
    }
    ui_label(context->ui, inset(row, 4), is_top ? "This computer" : path_file_name(path),
             (TextStyle){20, .colour = COLOUR_GOLD});
}

static void paint_entry(const Ui *ui, Rect row, const BrowserEntry *entry) {
    Rect rest = inset(row, 12);
    painter_ui_icon(&ui->painter, entry->is_folder ? UI_ICON_FOLDER : UI_ICON_PLAY,
                    rect_centre(cut_left(&rest, 22)), 20,
                    entry->is_folder ? COLOUR_GOLD : COLOUR_MINT);
    if (!entry->is_folder) {
        char note[64];
        snprintf(note, sizeof note, "%s  ·  %.16s",
                 path_has_extension(entry->name, RUN_SUFFIX) ? "Run" : "Demo",
                 date_text(entry->saved).text);
        ui_label(ui, cut_right(&rest, 170), note, aligned(TEXT_NOTE, ALIGN_RIGHT));
    }
    ui_label(ui, rest, entry->is_folder ? entry->name : file_title_of(entry->name).text, TEXT_BODY);
}

static void choose_entry(const PageContext *context, const BrowserEntry *entry) {
    const char *folder = context->file_browser->folder.path;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", text_equal(folder, "/") ? "" : folder, entry->name);
    if (entry->is_folder) {
        go_to_folder(context, path);
    } else {
        memcpy(page_add_action(context, APP_IMPORT_FILE)->text, path, sizeof path);
        page_stack_back(context->stack);
    }
}

static void run_browser(const PageContext *context, Rect body, bool shows_files) {
    Ui *ui = context->ui;
    const FileBrowser *browser = context->file_browser;
    run_places(context, cut_left(&body, PLACES_WIDTH));
    cut_left(&body, 0);
    run_heading(context, cut_top(&body, UI_ROW));
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    int32_t shown = 0;
    for (int32_t i = 0; i < browser->folder.entries.count; i++) {
        const BrowserEntry *entry = &browser->folder.entries.items[i];
        if (!entry->is_folder && !shows_files) {
            continue;
        }
        shown++;
        const Rect row = cut_top(&rest, ENTRY_ROW);
        if (ui_tile(ui, row, entry->name, COLOUR_TILE).activated) {
            choose_entry(context, entry);
        }
        if (ui_is_visible(ui, row)) {
            paint_entry(ui, row, entry);
        }
    }
    if (browser->folder.left_out > 0) {
        char note[64];
        snprintf(note, sizeof note, "%d more are not listed.", browser->folder.left_out);
        ui_paragraph(ui, &rest, note, TEXT_NOTE);
    } else if (shown == 0 && !browser->is_reading) {
        ui_paragraph(ui, &rest,
                     shows_files ? "There are no demos, runs or folders here."
                                 : "There are no other folders here.",
                     TEXT_NOTE);
    }
    ui_scroll_end(ui, rest);
}

static void load_browser(const PageLoad *load) {
    BrowserPage *page = load->state;
    FileBrowser *browser = &load->lists->file_browser;
    if (load->is_opening) {
        page->title = browser->export_title;
        file_browser_refresh(browser);
    } else if (page->next_folder[0] != '\0') {
        file_browser_open(browser, page->next_folder);
        page->next_folder[0] = '\0';
    }
}

static void run_import_page(const PageContext *context, Rect body) {
    ui_label(context->ui, cut_bottom(&body, 20), "You can also drop files on the game's window.",
             aligned(TEXT_NOTE, ALIGN_RIGHT));
    run_browser(context, body, true);
}

static void run_export_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    BrowserPage *page = context->state;
    const char *source = context->file_browser->export_source;
    if (source[0] == '\0') {
        ui_paragraph(ui, &body, "First choose what to export, under Demos or Runs.", TEXT_BODY);
        return;
    }
    Rect foot = cut_bottom(&body, UI_ROW);
    run_browser(context, body, false);
    const Rect button = cut_right(&foot, 170);
    bool exports =
        ui_text_box(ui, foot, (TextBox){page->title.text, sizeof page->title.text, .hint = "Name"});
    exports |= ui_button(ui, button, "Export here", BUTTON_MAIN);
    ui_prefer_last(ui);
    if (exports && file_menu_accept_title(context, &page->title, path_extension(source))) {
        page_add_action(context, APP_EXPORT_FILE)->title = page->title;
        page_stack_back(context->stack);
    }
}

const Page IMPORT_PAGE = {.path = "/import",
                          .title = "Import a demo or a run",
                          .size = {860, 600},
                          .run = run_import_page,
                          .load = load_browser,
                          .state_size = sizeof(BrowserPage)};

const Page EXPORT_PAGE = {.path = "/export",
                          .title = "Export a copy",
                          .size = {860, 600},
                          .run = run_export_page,
                          .load = load_browser,
                          .state_size = sizeof(BrowserPage)};
