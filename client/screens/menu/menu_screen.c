#include "client/screens/menu/menu_screen.h"

#include "client/screens/menu/menu_background.h"
#include "client/screens/page_runner.h"
#include "client/screens/pages/common_pages.h"

// Each is defined in a file of this folder.
extern const Page HOME_PAGE, JOIN_PAGE, HOST_PAGE, DEMOS_PAGE;

const Page *const MENU_PAGES[] = {&HOME_PAGE, &JOIN_PAGE, &HOST_PAGE, &DEMOS_PAGE, NULL};

static const Seconds QUICK_JOIN = 1;

struct MenuScreen {
    PageStack pages;
    MenuBackground background;
    bool starts_in_match, in_match;
};

Screen menu_screen_create(bool starts_in_match) {
    MenuScreen *menu = NEW(MenuScreen);
    menu->pages = (PageStack){{MENU_PAGES, COMMON_PAGES}, .min_depth = 1};
    page_stack_open(&menu->pages, "/play");
    menu->starts_in_match = starts_in_match;
    return (Screen){&MENU_SCREEN, menu};
}

static void destroy(void *self) {
    MenuScreen *menu = self;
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

static bool events(void *self, const EventsPipe *pipe, Error *error) {
    (void)error;
    MenuScreen *menu = self;
    page_runner_load(pipe, page_stack_top(&menu->pages), NULL);
    const bool may_soon_be_hidden =
        menu->starts_in_match && pipe->now - pipe->pages->opened_at < QUICK_JOIN;
    if (pipe->is_visible && !may_soon_be_hidden) {
        menu_background_load(&menu->background, pipe->art, pipe->now);
    }
    pipe->lists->wants_lan |= !menu->in_match && pipe->prefs->friends.count > 0;
    return true;
}

static void input(void *self, const InputPipe *pipe) {
    MenuScreen *menu = self;
    ui_input_add_all(&pipe->ui->input, pipe->events);
    page_runner_run(pipe, page_stack_top(&menu->pages), (PageOwner){.stack = &menu->pages});
}

static void update(void *self, const SimulationPipe *pipe) {
    MenuScreen *menu = self;
    if (pipe->is_visible) {
        menu_background_update(&menu->background, pipe->art->entity_art, pipe->area, pipe->now);
    }
}

static void draw(const void *self, const RenderPipe *pipe) {
    const MenuScreen *menu = self;
    menu_background_draw(&menu->background, pipe->canvas);
}

const ScreenType MENU_SCREEN = {events, input, destroy,
                                update, draw,  .is_opaque = screen_is_always_opaque};
