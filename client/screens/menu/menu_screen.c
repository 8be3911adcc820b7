#include "client/screens/menu/menu_screen.h"

#include "client/screens/guest_menu.h"
#include "client/screens/menu/menu_background.h"
#include "client/screens/menu/split_screen_page.h"
#include "client/screens/page_runner.h"
#include "client/screens/pages/common_pages.h"

// Each is defined in a file of this folder.
extern const Page HOME_PAGE, PLAY_OPTIONS_PAGE, RACE_PAGE, JOIN_PAGE, INTERNET_PAGE, HOST_PAGE,
    DEMOS_PAGE;

const Page *const MENU_PAGES[] = {&HOME_PAGE,  &PLAY_OPTIONS_PAGE, &RACE_PAGE,
                                  &JOIN_PAGE,  &INTERNET_PAGE,     &HOST_PAGE,
                                  &DEMOS_PAGE, &SPLIT_SCREEN_PAGE, NULL};

static const Seconds QUICK_JOIN = 1;

struct MenuScreen {
    PageStack pages;
    Party party;
    GuestMenu guest_menus[MAX_SEATS]; // by seat
    MenuBackground background;
    ModRunner *mods; // the player's own
    bool starts_in_match, in_match;
};

Screen menu_screen_create(const RenderAssets *art, CueSink mod_sounds, bool starts_in_match) {
    MenuScreen *menu = NEW(MenuScreen);
    menu->pages = (PageStack){{MENU_PAGES, COMMON_PAGES}, .min_depth = 1};
    page_stack_open(&menu->pages, "/play");
    menu->party = party_make();
    menu->starts_in_match = starts_in_match;
    menu->mods = mod_runner_create(&(ModRunnerSetup){*art, .sounds = mod_sounds});
    return (Screen){&MENU_SCREEN, menu};
}

static void destroy(void *self) {
    MenuScreen *menu = self;
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        guest_menu_release(&menu->guest_menus[seat]);
    }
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

Party *menu_screen_party(MenuScreen *menu) {
    return &menu->party;
}

static PageOwner page_owner(MenuScreen *menu) {
    return (PageOwner){&menu->pages, .mods = menu->mods, .party = &menu->party};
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

// Between matches there is no place to keep, so a guest without a pad or a name leaves. A first
// player who is alone takes a pad anew in each match.
static void tidy_party(Party *party, bool is_gathering) {
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        Guest *guest = &party->guests[seat];
        const bool has_no_name = guest->is_choosing || guest->profile.name[0] == '\0';
        guest->present &= gamepad_is_connected(guest->pad) &&
                          (!has_no_name || (is_gathering && guest->is_choosing));
    }
    if (!gamepad_is_connected(party->first_pad) ||
        (!is_gathering && party_guest_count(party) == 0)) {
        party->first_pad = NO_GAMEPAD;
    }
    party->has_dummy = false;
}

static bool is_gathering(const MenuScreen *menu) {
    for (int32_t i = 0; i < menu->pages.count; i++) {
        if (menu->pages.pages[i] == &SPLIT_SCREEN_PAGE) {
            return true;
        }
    }
    return false;
}

static void input(void *self, const InputPipe *pipe) {
    MenuScreen *menu = self;
    tidy_party(&menu->party, is_gathering(menu));
    const bool shows_guests = page_stack_top(&menu->pages) == &SPLIT_SCREEN_PAGE;
    for (int32_t i = 0; i < pipe->events->count; i++) {
        const SDL_Event *event = &pipe->events->items[i];
        const SDL_JoystickID pad = gamepad_of_event(event);
        if (shows_guests && pad != NO_GAMEPAD && pad != menu->party.first_pad) {
            split_screen_page_read_pad(&menu->party, event);
        } else {
            ui_input_add(&pipe->ui->input, event);
        }
    }
    page_runner_run(pipe, page_stack_top(&menu->pages), page_owner(menu));
    for (int32_t seat = 1; seat < MAX_SEATS && shows_guests; seat++) {
        guest_menu_run(&menu->guest_menus[seat], pipe, split_screen_page_card(&pipe->painter, seat),
                       (PageOwner){.party = &menu->party, .seat = seat});
    }
}

static void apply(MenuScreen *menu, const AppAction *action) {
    Guest *guest = &menu->party.guests[action->seat];
    if (action->kind == APP_MOD_BUTTON) {
        mod_runner_press(menu->mods, &action->mod_button);
    } else if (action->kind == APP_SET_GUEST) {
        guest->profile = action->profile;
        guest->is_choosing = false;
    } else if (action->kind == APP_DROP_GUEST) {
        guest->present = false;
    }
}

static void update(void *self, const SimulationPipe *pipe) {
    MenuScreen *menu = self;
    if (pipe->is_visible) {
        menu_background_update(&menu->background, pipe->art->entity_art, pipe->area, pipe->now);
    }
    for (int32_t i = 0; i < pipe->actions->count && !menu->in_match; i++) {
        apply(menu, &pipe->actions->items[i]);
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
