#include "client/screens/match/match_screen.h"

#include "client/screens/guest_menu.h"
#include "client/screens/match/bracket_opener.h"
#include "client/screens/match/bracket_page.h"
#include "client/screens/match/clip_toasts.h"
#include "client/screens/match/ending_overlay.h"
#include "client/screens/match/join_address.h"
#include "client/screens/match/session_watch.h"
#include "client/screens/match/stop_page.h"
#include "client/screens/match/tutorial_exits.h"
#include "client/screens/page_runner.h"
#include "client/screens/pages/common_pages.h"
#include "client/view/sound/sound_view.h"
#include "client/view/world/seat_context.h"
#include "shared/base/text.h"
#include "shared/sim/lobby.h"

// Each is defined in a file of this folder.
extern const Page PAUSE_MENU, TOURNAMENT_SETUP_PAGE, TOURNAMENT_CORRECTIONS_PAGE, LOBBY_PAGE,
    PLAYERS_PAGE, STANDINGS_PAGE, STAGES_PAGE, VOTE_PAGE, GHOSTS_PAGE, PRACTICE_PAGE,
    HOST_MATCH_PAGE, HOST_MAP_PAGE, HOST_ROTATION_PAGE, HOST_PLAYERS_PAGE, HOST_BANS_PAGE,
    HOST_LOG_PAGE, SERVER_PAGE;

const Page *const MATCH_PAGES[] = {&PAUSE_MENU,
                                   &LOBBY_PAGE,
                                   &PLAYERS_PAGE,
                                   &STANDINGS_PAGE,
                                   &STAGES_PAGE,
                                   &VOTE_PAGE,
                                   &GHOSTS_PAGE,
                                   &PRACTICE_PAGE,
                                   &HOST_MATCH_PAGE,
                                   &HOST_MAP_PAGE,
                                   &HOST_ROTATION_PAGE,
                                   &HOST_PLAYERS_PAGE,
                                   &HOST_BANS_PAGE,
                                   &HOST_LOG_PAGE,
                                   &STOP_PAGE,
                                   &QUIT_PAGE,
                                   &SERVER_PAGE,
                                   &BRACKET_PAGE,
                                   &TOURNAMENT_SETUP_PAGE,
                                   &TOURNAMENT_CORRECTIONS_PAGE,
                                   NULL};

struct MatchScreen {
    MatchScreenSetup setup;
    Session *session;
    LocalMatch *match;
    SoundView *sound_view;
    PageStack pages;                  // the first player's, and those that take the whole screen
    GuestMenu guest_menus[MAX_SEATS]; // by seat
    Party party;
    SDL_JoystickID last_pad; // that was pressed; NO_GAMEPAD after a key or a click
    SessionWatch watch;
    BracketOpener bracket_opener;
    EndingOverlay ending;
    JoinAddress join_address; // empty unless others can join the player's own server
    AppAction held_join;      // waits for the answer to STOP_PAGE
    bool holds_join;
    bool was_in_lobby;
    bool shows;                    // the session has been playing for all of this frame
    bool joined;                   // at some time
    char awaited_page[TITLE_SIZE]; // the server's, to ask for once joined
};

Screen match_screen_create(const MatchScreenSetup *setup) {
    MatchScreen *screen = NEW(MatchScreen);
    Session *session = screen->session = setup->match.session;
    screen->setup = *setup;
    if (setup->on_lan) {
        screen->join_address = join_address_of(setup->hosted_port);
    }
    screen->setup.match.join_address =
        screen->join_address.text[0] != '\0' ? screen->join_address.text : NULL;
    screen->match = local_match_create(&screen->setup.match);
    screen->sound_view = sound_view_create(session_model(session), session_bus(session),
                                           cue_sink_of_audio(setup->audio));
    screen->pages = (PageStack){.tables = {MATCH_PAGES, COMMON_PAGES}};
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        screen->guest_menus[seat].pages = screen->pages;
    }
    screen->last_pad = NO_GAMEPAD;
    screen->watch = (SessionWatch){session, setup->match.prefs, &screen->pages, setup->toasts,
                                   .online = setup->match.online};
    session_watch_begin(&screen->watch);
    return (Screen){&MATCH_SCREEN, screen};
}

static void destroy(void *self) {
    MatchScreen *screen = self;
    session_watch_end(&screen->watch);
    ending_overlay_release(&screen->ending);
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        guest_menu_release(&screen->guest_menus[seat]);
    }
    sound_view_destroy(screen->sound_view);
    local_match_destroy(screen->match);
    free(screen);
}

void match_screen_open(MatchScreen *screen, const char *path) {
    if (page_table_find(MATCH_PAGES, path) == &SERVER_PAGE && !text_equal(path, SERVER_PAGE.path)) {
        text_copy(screen->awaited_page, sizeof screen->awaited_page,
                  path + strlen(SERVER_PAGE.path));
    } else {
        page_stack_open(&screen->pages, path);
        screen->bracket_opener.is_pinned = page_stack_top(&screen->pages) == &BRACKET_PAGE;
    }
}

bool match_screen_has_page(const MatchScreen *screen) {
    return screen->pages.count > 0;
}

const Camera *match_screen_camera(const MatchScreen *screen) {
    return screen->shows ? local_match_camera(screen->match) : NULL;
}

static bool is_playing(const MatchScreen *screen) {
    return session_model(screen->session)->state == CONNECTION_PLAYING;
}

// Whether the pages began with one that a player opens for themselves.
static bool is_own_menu(const PageStack *pages) {
    return pages->count > 0 && (pages->pages[0] == &PAUSE_MENU || pages->pages[0] == &LOBBY_PAGE);
}

// The first player's for seat 0, whichever tee they control.
static PageStack *pages_of(MatchScreen *screen, int32_t seat) {
    return seat == 0 ? &screen->pages : &screen->guest_menus[seat].pages;
}

static bool shows_settings(const PageStack *pages) {
    static const char SETTINGS[] = "/settings";
    return pages->count > 0 &&
           strncmp(page_stack_top(pages)->path, SETTINGS, strlen(SETTINGS)) == 0;
}

// In split screen the first player's menu stays in their view. The settings, and pages that the
// match opens by itself, are for everyone.
static bool page_takes_whole_screen(const MatchScreen *screen) {
    return screen->pages.count > 0 &&
           (local_match_player_count(screen->match) == 1 || !is_own_menu(&screen->pages) ||
            shows_settings(&screen->pages));
}

// `index` counts the local players.
static MatchInfo match_info_of(MatchScreen *screen, int32_t index) {
    const Model *model = session_model(screen->session);
    const int32_t seat = screen->match->players.items[index].seat;
    SeatContext seat_context;
    return (MatchInfo){
        .model = model,
        .seat = seat,
        .is_guest = index > 0,
        .racing =
            seat_context_get(model, seat, &seat_context) && seat_context_has_laps(&seat_context),
        .has_dummy = local_match_has_dummy(screen->match),
        .local_players = local_match_player_count(screen->match),
        .invited_ghosts = race_session_invited_count(local_match_race_session(screen->match)),
        .medals = race_session_medals(local_match_race_session(screen->match), seat),
        .address = screen->setup.address,
        .hosted_port = screen->setup.hosted_port,
        .on_lan = screen->setup.on_lan,
        .join_address = screen->setup.match.join_address,
    };
}

// A page that is for everyone acts for whoever pressed something last.
static MatchInfo match_info(MatchScreen *screen) {
    const LocalPlayers *players = &screen->match->players;
    const int32_t index = local_players_index_of_pad(players, screen->last_pad);
    const bool is_shared = screen->pages.count > 0 && !is_own_menu(&screen->pages);
    return match_info_of(screen, is_shared && !players->items[index].is_choosing ? index : 0);
}

static PageOwner page_owner(MatchScreen *screen, const MatchInfo *info) {
    return (PageOwner){&screen->pages, .match = info, .mods = screen->match->mods,
                       .party = &screen->party, .seat = info->seat};
}

static bool shows_ending(const MatchScreen *screen) {
    return screen->pages.count == 0 && ending_overlay_shows(screen->match);
}

static bool events(void *self, const EventsPipe *pipe, Error *error) {
    MatchScreen *screen = self;
    clip_toasts_update(session_clips(screen->session), pipe->toasts);
    screen->shows = is_playing(screen);
    // A covered match still lets go of its keys, and notices pads that come and go.
    if (!pipe->is_top) {
        local_match_input(screen->match, pipe->events->items, pipe->events->count, true);
    }
    if (!local_match_load(screen->match, &pipe->mods, error)) {
        return false;
    }
    const MatchInfo info = match_info(screen);
    if (shows_ending(screen)) {
        ending_overlay_load(&screen->ending, pipe, &info);
    }
    page_runner_load(pipe, page_stack_top(&screen->pages), page_owner(screen, &info));
    for (int32_t i = 1; i < local_match_player_count(screen->match); i++) {
        const MatchInfo guest = match_info_of(screen, i);
        guest_menu_load(&screen->guest_menus[guest.seat], pipe, page_owner(screen, &guest));
    }
    return true;
}

static void give_to_match(MatchScreen *screen, AppActions *actions, const SDL_Event *events,
                          int32_t count, bool covered) {
    const MatchRequests requests = local_match_input(screen->match, events, count, covered);
    screen->setup.match.prefs->video.fullscreen ^= requests.fullscreen;
    if (requests.clip) {
        app_actions_add(actions, APP_SAVE_CLIP);
    }
    if (requests.screenshot) {
        app_actions_add(actions, APP_SCREENSHOT);
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (seat == 0 ? requests.menu : requests.guest_menus[seat]) {
            page_stack_open(pages_of(screen, seat),
                            screen->was_in_lobby ? LOBBY_PAGE.path : PAUSE_MENU.path);
        }
    }
}

static void mark_open_menus(MatchScreen *screen) {
    LocalPlayers *players = &screen->match->players;
    InputRouter *router = &screen->match->router;
    router->guest_is_in_settings = false;
    for (int32_t i = 0; i < players->count; i++) {
        const PageStack *pages = pages_of(screen, i == 0 ? 0 : players->items[i].seat);
        players->items[i].in_menu = pages->count > 0;
        router->guest_is_in_settings |= i > 0 && shows_settings(pages);
    }
}

// In the first player's view, a page takes only their own devices.
static void give_to_page(MatchScreen *screen, const InputPipe *pipe, bool is_whole_screen) {
    for (int32_t i = 0; i < pipe->events->count; i++) {
        const SDL_Event *event = &pipe->events->items[i];
        const SDL_JoystickID pad = gamepad_of_event(event);
        if (is_whole_screen || pad == NO_GAMEPAD || pad == screen->match->players.items[0].pad) {
            ui_input_add(&pipe->ui->input, event);
        }
        if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_KEYDOWN ||
            event->type == SDL_MOUSEBUTTONDOWN) {
            screen->last_pad = pad;
        }
    }
}

static void run_pages(MatchScreen *screen, const InputPipe *pipe) {
    const LocalMatch *match = screen->match;
    const bool is_whole_screen = page_takes_whole_screen(screen);
    screen->party = local_players_party(&match->players);
    InputPipe first = *pipe;
    if (screen->pages.count > 0 && !is_whole_screen) {
        first.painter = painter_make(pipe->painter.list, pipe->painter.font,
                                     match->split.viewports[0], pipe->prefs->video.ui_scale);
    }
    const MatchInfo info = match_info(screen);
    if (shows_ending(screen)) {
        ending_overlay_run(&screen->ending, pipe, screen->match, &info);
    } else {
        page_runner_run(&first, page_stack_top(&screen->pages), page_owner(screen, &info));
    }
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        const int32_t index = local_players_index_of_seat(&match->players, seat);
        MatchInfo guest = match_info_of(screen, index);
        guest.seat = seat;
        // A guest who has just joined gets a view in this frame's update.
        const Rect view = match->split.viewports[index];
        if (!is_whole_screen && view.width > 0) {
            guest_menu_run(&screen->guest_menus[seat], pipe, view, page_owner(screen, &guest));
        }
    }
}

// Joining another server stops the player's own, so it waits for the same question as leaving.
static void ask_before_joining(MatchScreen *screen, AppActions *actions) {
    const MatchInfo info = match_info_of(screen, 0);
    if (screen->holds_join) {
        if (app_actions_take(actions, 0, APP_LEAVE, &(AppAction){0})) {
            *app_actions_add(actions, APP_JOIN) = screen->held_join;
        }
        screen->holds_join =
            screen->pages.count > 0 && page_stack_top(&screen->pages) == &STOP_PAGE;
    } else if (stop_page_people_affected(&info) > 0 &&
               app_actions_take(actions, 0, APP_JOIN, &screen->held_join)) {
        screen->holds_join = true;
        page_stack_open(&screen->pages, STOP_PAGE.path);
    }
}

static void input(void *self, const InputPipe *pipe) {
    MatchScreen *screen = self;
    const bool covered = page_takes_whole_screen(screen);
    mark_open_menus(screen);
    if (screen->pages.count > 0) {
        give_to_page(screen, pipe, covered);
    } else if (!shows_ending(screen)) {
        // What was typed behind the key that closed the last page is the match's.
        const SDL_Event *unread = NULL;
        const int32_t count = ui_input_take_unread(&pipe->ui->input, &unread);
        if (count > 0) {
            give_to_match(screen, pipe->actions, unread, count, false);
        }
    }
    give_to_match(screen, pipe->actions, pipe->events->items, pipe->events->count, covered);
    run_pages(screen, pipe);
    ask_before_joining(screen, pipe->actions);
    tutorial_exits_leave_when_over(session_model(screen->session), local_match_seat(screen->match),
                                   pipe->actions);
}

static void send_command(const MatchScreen *screen, const GameCommand *command) {
    session_send_command(screen->session, local_match_seat(screen->match), command);
}

static void apply(MatchScreen *screen, const AppAction *action) {
    LocalMatch *match = screen->match;
    switch (action->kind) {
    case APP_GAME_COMMAND:
        session_send_command(screen->session, action->seat, &action->command);
        break;
    case APP_HOST_ACTION:
        session_host_action(screen->session, &action->host_action);
        break;
    case APP_ASK_HOST_LISTS:
        session_ask_host_lists(screen->session);
        break;
    case APP_WHISPER:
        local_match_whisper_to(match, action->player);
        break;
    case APP_TOGGLE_DUMMY:
        local_match_set_dummy(match, !local_match_has_dummy(match));
        break;
    case APP_TOGGLE_RECORDING:
        session_toggle_recording(screen->session);
        break;
    case APP_SAVE_CLIP:
        clip_toasts_save(session_clips(screen->session), screen->setup.toasts);
        break;
    case APP_DROP_LAST_PLAYER:
        local_match_drop_last_player(match);
        break;
    case APP_SET_GUEST:
        local_players_set_profile(&match->players, action->seat, &action->profile);
        break;
    case APP_DROP_GUEST:
        local_players_drop(&match->players, action->seat);
        break;
    case APP_CHOOSE_MEDAL_GHOST:
        race_session_choose_medal_ghost(local_match_race_session(match), action->medal);
        break;
    case APP_DISMISS_GHOSTS:
        race_session_dismiss_invited(local_match_race_session(match));
        break;
    case APP_MOD_BUTTON:
        mod_runner_press(match->mods, &action->mod_button);
        break;
    default:
        break;
    }
}

static void on_joined(MatchScreen *screen) {
    screen->joined = true;
    if (screen->setup.hosted_port == 0) {
        saved_servers_add_recent(&screen->setup.match.prefs->recent, screen->setup.address,
                                 session_model(screen->session)->server_name);
    }
    // A projector's player should not be drawn into the tournament.
    if (screen->bracket_opener.is_pinned) {
        session_send_command(screen->session, local_match_seat(screen->match),
                             &(GameCommand){.kind = GAME_COMMAND_SPECTATE});
    }
    if (screen->awaited_page[0] != '\0') {
        const GameCommand command = game_command_with(GAME_COMMAND_PAGE, screen->awaited_page);
        send_command(screen, &command);
    }
}

// A shared screen stays in play, and each player can open the page in their own view.
static void follow_lobby(MatchScreen *screen) {
    SeatContext seat_context;
    if (!seat_context_get(session_model(screen->session), local_match_seat(screen->match),
                          &seat_context)) {
        return;
    }
    const bool is_in_lobby = lobby_has_player(seat_context.model->now, seat_context.self);
    if (is_in_lobby && !screen->was_in_lobby && screen->pages.count == 0 &&
        local_match_player_count(screen->match) == 1) {
        page_stack_open(&screen->pages, LOBBY_PAGE.path);
    }
    for (int32_t seat = 0; seat < MAX_SEATS && !is_in_lobby && screen->was_in_lobby; seat++) {
        PageStack *pages = pages_of(screen, seat);
        if (pages->count > 0 && pages->pages[0] == &LOBBY_PAGE) {
            page_stack_close_all(pages);
        }
    }
    screen->was_in_lobby = is_in_lobby;
}

// Pages that open by themselves do not count.
static bool is_menu_open(MatchScreen *screen) {
    bool is_open = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PageStack *pages = pages_of(screen, seat);
        is_open |= pages->count > 0 && pages->pages[0] == &PAUSE_MENU &&
                   !page_stack_top(pages)->keeps_match_running;
    }
    return is_open;
}

static void play_sounds(const MatchScreen *screen, Seconds now) {
    Vec2 positions[MAX_SEATS];
    ListenerPositions listeners = {.count = local_match_listeners(screen->match, positions)};
    for (int32_t i = 0; i < listeners.count; i++) {
        listeners.items[i] = (Vec2d){(double)positions[i].x, (double)positions[i].y};
    }
    sound_view_update(screen->sound_view, &listeners, now);
}

// The app has updated the session already, so that its inputs leave as early as they can.
static void update(void *self, const SimulationPipe *pipe) {
    MatchScreen *screen = self;
    for (int32_t i = 0; i < pipe->actions->count; i++) {
        apply(screen, &pipe->actions->items[i]);
    }
    screen->shows &= is_playing(screen);
    if (is_playing(screen)) {
        if (!screen->joined) {
            on_joined(screen);
        }
        session_watch_update(&screen->watch);
        bracket_opener_update(&screen->bracket_opener, session_model(screen->session),
                              &screen->pages, pipe->now);
        follow_lobby(screen);
        session_set_menu_open(screen->session, is_menu_open(screen));
    }
    if (pipe->waits_for_art) {
        local_match_wait_for_map(screen->match);
    }
    local_match_update(screen->match, pipe->area, pipe->pixels_per_point, pipe->now);
    play_sounds(screen, pipe->now);
}

static bool is_opaque(const void *self) {
    const MatchScreen *screen = self;
    return screen->shows;
}

static void draw(const void *self, const RenderPipe *pipe) {
    const MatchScreen *screen = self;
    if (screen->shows) {
        local_match_draw(screen->match, pipe->canvas);
    }
}

// Closing the window while the question shows answers it.
static bool may_quit(void *self) {
    MatchScreen *screen = self;
    const MatchInfo info = match_info(screen);
    if (stop_page_people_affected(&info) == 0 || page_stack_top(&screen->pages) == &QUIT_PAGE) {
        return true;
    }
    page_stack_open(&screen->pages, QUIT_PAGE.path);
    return false;
}

const ScreenType MATCH_SCREEN = {
    events, input, destroy, update, draw, .is_opaque = is_opaque, .may_quit = may_quit};
