// Which page shows, and the frame around it.
#include "client/screens/menu/page.h"

#include "client/view/world/tee_views.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

#define SCREEN_MARGIN 14.0F
#define SHEET_PADDING 20.0F

static const Seconds QUICK_JOIN = 1;

Menu *menu_create(const RenderAssets *art, Prefs *prefs, const char *data_folder,
                  RunLibrary *library) {
    Menu *menu = NEW(Menu);
    menu->art = *art;
    menu->prefs = prefs;
    menu->data_folder = data_folder;
    menu->library = library;
    menu->outside = (PageStack){{page_at("/play")}, 1};
    return menu;
}

void menu_destroy(Menu *menu) {
    if (menu != NULL) {
        lan_browser_release(&menu->browser);
        map_list_destroy(menu->maps);
        menu_background_release(&menu->background);
        demo_list_release(&menu->demos);
        free(menu->problems.items);
        race_map_list_release(&menu->courses);
        route_editor_destroy(menu->route_editor);
        ui_release(&menu->ui);
        free(menu);
    }
}

void menu_load_in_background(Menu *menu) {
    menu->demos.threaded = true;
}

// --- Going from page to page

static bool is_playing(const Menu *menu) {
    return menu->stay.session != NULL &&
           session_model(menu->stay.session)->state == CONNECTION_PLAYING;
}

static PageStack *trail_of(Menu *menu) {
    return menu->stay.session != NULL ? &menu->inside : &menu->outside;
}

static const Page *last_of(const PageStack *trail) {
    return trail->count > 0 ? trail->pages[trail->count - 1] : NULL;
}

static const Page *due_page(const Menu *menu) {
    if (menu->route_editor != NULL) {
        return &ROUTE_PAGE;
    }
    if (menu->viewer != NULL) {
        return &DEMO_BAR_PAGE;
    }
    if (menu->stay.session == NULL) {
        return menu->loading ? &LOADING_PAGE : last_of(&menu->outside);
    }
    return is_playing(menu) ? last_of(&menu->inside) : &DOORWAY_PAGE;
}

bool menu_is_open(const Menu *menu) {
    return due_page(menu) != NULL;
}

// A page that is already in the trail is gone back to, so the trail cannot go in circles.
void menu_open(Menu *menu, const char *path) {
    const Page *page = page_at(path);
    if (page->run == server_page && path[strlen(page->path)] != '\0') {
        text_copy(menu->awaited, sizeof menu->awaited, path + strlen(page->path));
        return;
    }
    PageStack *trail = trail_of(menu);
    int32_t at = 0;
    while (at < MIN(trail->count, MAX_TRAIL - 1) && trail->pages[at] != page) {
        at++;
    }
    trail->pages[at] = page;
    trail->count = at + 1;
}

void menu_replace(Menu *menu, const char *path) {
    PageStack *trail = trail_of(menu);
    trail->pages[trail->count - 1] = page_at(path);
}

void menu_back(Menu *menu) {
    PageStack *trail = trail_of(menu);
    if (trail->count > (trail == &menu->outside)) {
        trail->count--;
        menu->ui.sound = UI_SOUND_BACK;
    }
}

void menu_close(Menu *menu) {
    menu->inside.count = 0;
}

void menu_set_theatre(Menu *menu, DemoViewer *viewer) {
    menu->viewer = viewer;
    ui_input_clear(&menu->ui.input);
}

// Tabs share a sheet, and the focus stays on them.
static bool are_tabs(const Page *a, const Page *b) {
    return a != NULL && b != NULL && a->title != NULL && b->title != NULL &&
           text_equal(a->title, b->title);
}

static void turn_page(Menu *menu) {
    const Page *page = due_page(menu);
    char path[sizeof menu->path] = "";
    if (page != NULL) {
        snprintf(path, sizeof path, "%s%s", page->path,
                 page->run == server_page ? session_model(menu->stay.session)->page.name : "");
    }
    if (page == menu->shown && text_equal(path, menu->path)) {
        return;
    }
    if (!are_tabs(page, menu->shown)) {
        ui_reset_focus(&menu->ui);
    }
    if (page == NULL) {
        ui_input_clear(&menu->ui.input);
    }
    log_info(PAGE_LOG_PREFIX "%s", page != NULL ? path : "closed");
    menu->shown = page;
    memcpy(menu->path, path, sizeof path);
    menu->jottings = (Jottings){.opened_at = menu->now};
}

// --- For pages

void menu_link(Menu *menu, Rect area, const char *label, const char *path) {
    if (ui_button(&menu->ui, area, label, BUTTON_PLAIN)) {
        menu_open(menu, path);
    }
}

Rect menu_sheet(const Menu *menu, Vec2 size) {
    const UiPainter *painter = &menu->ui.painter;
    const Rect room = rect_grow(painter->area, -SCREEN_MARGIN);
    const Rect sheet =
        rect_around(rect_centre(room), fminf(size.x, room.width), fminf(size.y, room.height));
    painter_panel(painter, sheet, 22, COLOUR_PAGE);
    return rect_grow(sheet, -SHEET_PADDING);
}

MapList *menu_shelf(Menu *menu) {
    if (menu->maps == NULL) {
        menu->maps = map_list_create(menu->art.canvas, menu->data_folder);
    }
    return menu->maps;
}

TeeSkin menu_skin(const Menu *menu, const Profile *profile, Team team) {
    const TeeLook look = tee_look_from_profile(profile, menu->art.entity_art);
    return skin_resolve(menu->art.entity_art, &look, team);
}

void menu_tell(Menu *menu, const char *text) {
    toasts_add(&menu->toasts, text);
}

// --- A frame

void menu_input(Menu *menu, const SDL_Event *events, int32_t count) {
    for (int32_t i = 0; i < count && menu_is_open(menu); i++) {
        const bool of_mouse = events[i].type >= SDL_MOUSEMOTION && events[i].type <= SDL_MOUSEWHEEL;
        if (menu->viewer == NULL || of_mouse) {
            ui_input_add(&menu->ui.input, &events[i]);
        }
    }
}

int32_t menu_take_unread(Menu *menu, const SDL_Event **events) {
    UiInput *gestures = &menu->ui.input;
    const int32_t count = menu_is_open(menu) ? 0 : gestures->queue.count - gestures->taken;
    *events = count > 0 ? gestures->queue.items + gestures->taken : NULL;
    gestures->queue.count -= count;
    return count;
}

// A match that starts at once should not wait for a map that nobody will see.
static bool is_passing_through(const Menu *menu) {
    return menu->stay.from_flags && menu->now - menu->jottings.opened_at < QUICK_JOIN;
}

static bool shows_vista(const Menu *menu) {
    return !is_playing(menu) && menu->viewer == NULL && menu->route_editor == NULL;
}

static void prepare_route_editor(Menu *menu) {
    const UiPainter painter =
        painter_for_viewport(&menu->art, menu->area, menu->prefs->video.ui_scale);
    const float scale = route_editor_prepare(menu->route_editor, &painter, menu->now);
    if (!is_playing(menu)) {
        entity_art_update(menu->art.entity_art, scale);
    }
}

void menu_prepare(Menu *menu, Rect area, float pixels_per_point, Seconds now) {
    menu->area = area;
    menu->pixels_per_point = pixels_per_point;
    menu->now = now;
    turn_page(menu);
    problems_collect(menu);
    if (menu->route_editor != NULL) {
        prepare_route_editor(menu);
    }
    if (is_playing(menu)) {
        stay_update(menu);
    } else if (shows_vista(menu)) {
        if (!is_passing_through(menu)) {
            menu_background_load(&menu->background, &menu->art, now);
        }
        menu_background_prepare(&menu->background, &menu->art, area, now);
    }
    const bool watches = menu->stay.session == NULL &&
                         (menu->shown->run == join_page || menu->prefs->friends.count > 0);
    lan_browser_update(&menu->browser, watches, &menu->prefs->friends, &menu->toasts);
    if (menu->maps != NULL) {
        map_list_prepare(menu->maps);
    }
}

// The way back comes after the page's own controls, so that it is not the first to get the focus.
static void run_in_sheet(Menu *menu, const Page *page) {
    Ui *ui = &menu->ui;
    Rect body = menu_sheet(menu, page->size);
    Rect header = cut_top(&body, UI_ROW);
    const Rect back = cut_left(&header, UI_ROW);
    cut_top(&body, 0);
    const float path_width = ui_label(ui, (Rect){rect_right(header) - 200, header.y, 200, UI_ROW},
                                      menu->path, aligned(TEXT_NOTE, ALIGN_RIGHT));
    cut_right(&header, path_width);
    ui_label(ui, inset(header, 6),
             page->title != NULL ? page->title : session_model(menu->stay.session)->page.title,
             (TextStyle){.size = 27, .colour = COLOUR_WHITE});
    page->run(menu, body);
    if (ui_icon_button(ui, back, UI_ICON_LEFT, COLOUR_WHITE)) {
        menu_back(menu);
    }
}

static void run_page(Menu *menu, const Page *page) {
    Ui *ui = &menu->ui;
    controls_listen(menu);
    if (page->size.x > 0) {
        run_in_sheet(menu, page);
    } else {
        page->run(menu, ui->painter.area);
    }
    ui_screen_keyboard(ui);
    if (menu->viewer == NULL && ui_take_nav(ui, NAV_BACK)) {
        menu_back(menu);
    } else if (is_playing(menu) && ui_take_nav(ui, NAV_MENU)) {
        menu_close(menu);
    }
}

// Text input is on before a box has the focus, or the first letters of a quick typist would be
// lost. It is off while a key is being bound, which an input method would swallow. A menu that
// closes leaves it to the match, which may have a line open.
static void follow_typing(Menu *menu) {
    const bool wanted = menu_is_open(menu) && !menu->jottings.awaits_key && menu->viewer == NULL &&
                        menu->route_editor == NULL;
    if (wanted && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!wanted && menu->takes_text && menu_is_open(menu)) {
        SDL_StopTextInput();
    }
    menu->takes_text = wanted;
    if (wanted && menu->ui.typing) {
        const Rect box = menu->ui.typed_area;
        const float scale = 1 / menu->pixels_per_point;
        SDL_SetTextInputRect(&(SDL_Rect){round_to_int(box.x * scale), round_to_int(box.y * scale),
                                         round_to_int(box.width * scale),
                                         round_to_int(box.height * scale)});
    }
}

const AppAction *menu_run(Menu *menu) {
    Ui *ui = &menu->ui;
    menu->wish.kind = APP_NONE;
    if (shows_vista(menu)) {
        menu_background_draw(&menu->background, &menu->art);
    }
    ui_begin(ui, painter_for_viewport(&menu->art, menu->area, menu->prefs->video.ui_scale),
             menu->pixels_per_point, menu->now);
    if (menu->shown != NULL) {
        run_page(menu, menu->shown);
    }
    ui_end(ui);
    follow_typing(menu);
    problems_draw_warning(menu);
    toasts_draw(&menu->toasts, &ui->painter, menu->shown != NULL, menu->now);
    return &menu->wish;
}

UiSound menu_feel(const Menu *menu) {
    return menu->ui.sound;
}
