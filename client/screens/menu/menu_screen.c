#include "client/screens/menu/menu_screen.h"

#include "client/screens/menu/menu_background.h"
#include "client/screens/page_runner.h"
#include "client/screens/pages/common_pages.h"

// Each is defined in a file of this folder.
extern const Page HOME_PAGE, JOIN_PAGE, INTERNET_PAGE, HOST_PAGE, DEMOS_PAGE;

const Page *const MENU_PAGES[] = {&HOME_PAGE, &JOIN_PAGE,  &INTERNET_PAGE,
                                  &HOST_PAGE, &DEMOS_PAGE, NULL};

static const Seconds QUICK_JOIN = 1;

struct MenuScreen {
    PageStack pages;
    MenuBackground background;
    ModRunner *mods; // the player's own
    bool starts_in_match, in_match;
};

Screen menu_screen_create(const RenderAssets *art, CueSink mod_sounds, bool starts_in_match) {
    MenuScreen *menu = NEW(MenuScreen);
    menu->pages = (PageStack){{MENU_PAGES, COMMON_PAGES}, .min_depth = 1};
    page_stack_open(&menu->pages, "/play");
    menu->starts_in_match = starts_in_match;
    menu->mods = mod_runner_create(&(ModRunnerSetup){*art, .sounds = mod_sounds});
    return (Screen){&MENU_SCREEN, menu};
}

static void destroy(void *self) {
    MenuScreen *menu = self;
    mod_runner_destroy(menu->mods);
    menu_background_release(&menu->background);
    free(menu);
}

void menu_screen_open(MenuScreen *menu, const char *path) {
    page_stack_open(&menu->pages, path);
}

void menu_screen_set_in_match(MenuScreen *menu, bool in_match) {
    menu->in_match = in_match;
    menu->starts_in_match &= in_match;
}

static PageOwner page_owner(MenuScreen *menu) {
    return (PageOwner){&menu->pages, .mods = menu->mods};
}

static bool events(void *self, const EventsPipe *pipe, Error *error) {
    (void)error;
    MenuScreen *menu = self;
    const bool may_soon_be_hidden =
        menu->starts_in_match && pipe->now - pipe->pages->opened_at < QUICK_JOIN;
    if (pipe->is_visible && !may_soon_be_hidden) {
        menu_background_load(&menu->background, pipe->art, pipe->now);
        mod_runner_set_map(menu->mods, menu->background.map);
        mod_runner_load(menu->mods, &pipe->mods);
    }
    page_runner_load(pipe, page_stack_top(&menu->pages), page_owner(menu));
    pipe->lists->wants_lan |= !menu->in_match && pipe->prefs->friends.count > 0;
    return true;
}

static void input(void *self, const InputPipe *pipe) {
    MenuScreen *menu = self;
    ui_input_add_all(&pipe->ui->input, pipe->events);
    page_runner_run(pipe, page_stack_top(&menu->pages), page_owner(menu));
}

static void update(void *self, const SimulationPipe *pipe) {
    MenuScreen *menu = self;
    if (pipe->is_visible) {
        menu_background_update(&menu->background, pipe->art->entity_art, pipe->area, pipe->now);
    }
    for (int32_t i = 0; i < pipe->actions->count; i++) {
        if (pipe->actions->items[i].kind == APP_MOD_BUTTON && !menu->in_match) {
            mod_runner_press(menu->mods, &pipe->actions->items[i].mod_button);
        }
    }
    if (pipe->waits_for_art && pipe->is_visible) {
        mod_runner_wait(menu->mods);
    }
    const ModView view = {menu->background.camera, .layers = &menu->background.mod_layers};
    mod_runner_update(menu->mods, &view, pipe->is_visible, pipe->now);
}

static void draw(const void *self, const RenderPipe *pipe) {
    const MenuScreen *menu = self;
    menu_background_draw(&menu->background, pipe->canvas);
}

const ScreenType MENU_SCREEN = {events, input, destroy,
                                update, draw,  .is_opaque = screen_is_always_opaque};
