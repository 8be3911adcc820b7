#include "client/app/navigation.h"

#include "client/screens/connecting/connecting_screen.h"
#include "client/screens/connecting/loading_screen.h"
#include "client/screens/demo/demo_screen.h"
#include "client/screens/demo_export/export_screen.h"
#include "client/screens/match/bracket_page.h"
#include "client/screens/match/match_screen.h"
#include "client/screens/menu/menu_screen.h"
#include "client/screens/pages/common_pages.h"
#include "client/screens/route_editor/route_editor_screen.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <SDL_clipboard.h>
#include <stdio.h>

static MenuScreen *menu_of(const Navigation *navigation) {
    return screen_stack_find(navigation->stack, &MENU_SCREEN);
}

static const Model *model_of(const Navigation *navigation) {
    const Session *session = navigation->active.session;
    return session != NULL ? session_model(session) : NULL;
}

void navigation_return_to_menu(Navigation *navigation) {
    ScreenStack *stack = navigation->stack;
    if (navigation->active.session != NULL) {
        session_log_scores(&navigation->active.log);
    }
    if (screen_stack_top_is(stack, &DEMO_SCREEN)) {
        ui_input_clear(&stack->ui.input);
    }
    while (!screen_stack_top_is(stack, &MENU_SCREEN)) {
        screen_stack_pop(stack);
    }
    loader_close_session(navigation->loader, &navigation->active);
    loader_cancel(navigation->loader);
    menu_screen_set_in_match(menu_of(navigation), false);
}

void navigation_release(Navigation *navigation) {
    navigation_return_to_menu(navigation);
    loader_destroy(navigation->loader);
    community_client_destroy(navigation->community);
    file_manager_release(&navigation->file_manager);
}

void navigation_connect(Navigation *navigation) {
    ScreenStack *stack = navigation->stack;
    ActiveSession *active = &navigation->active;
    active_session_connect(active, navigation->user_data, stack->prefs);
    const MatchScreenSetup setup = {
        .match = {active->session, stack->art, stack->prefs, navigation->window,
                  navigation->local_players, stack->lists.runs,
                  cue_sink_of_audio(navigation->audio), &stack->lists.online,
                  .party = menu_screen_party(menu_of(navigation)),
                  .hosted_map = active->host != NULL ? active->hosted_map : NULL,
                  .data_folder = stack->lists.data_folder},
        .audio = navigation->audio,
        .toasts = &stack->toasts,
        .address = active->request.address,
        .hosted_port = active->host != NULL ? server_runner_port(active->host) : 0,
        .on_lan = active->on_lan,
    };
    screen_stack_push(stack, match_screen_create(&setup));
    menu_screen_set_in_match(menu_of(navigation), true);
    if (navigation->shows_bracket && navigation->from_flags) {
        navigation_open_path(navigation, BRACKET_PAGE.path);
    }
}

void navigation_show(Navigation *navigation, LoadResult *loaded) {
    ScreenStack *stack = navigation->stack;
    if (loaded->demo != NULL) {
        screen_stack_push(
            stack, demo_screen_create(loaded->demo, &stack->art, stack->prefs, navigation->audio));
    } else if (loaded->run != NULL) {
        screen_stack_push(stack, route_editor_screen_create(&stack->art, loaded->run, loaded->map,
                                                            model_of(navigation)));
        run_destroy(loaded->run);
    } else if (loaded->active.host != NULL) {
        navigation->active = loaded->active;
        navigation_connect(navigation);
    } else {
        log_alert("%s", loaded->error.text);
    }
}

static void choose_fallback_map(Listings *lists, const char *name, uint64_t hash,
                                LoadRequest *request) {
    const ListedMap *map = map_list_find_version(listings_maps(lists), name, hash);
    snprintf(request->fallback_map, PATH_SIZE, "%s", map != NULL ? map->source : "");
}

static void request_run(Listings *lists, const Run *run, LoadRequest *request) {
    *request = (LoadRequest){.action.kind = APP_EDIT_RUN};
    run_library_source_of_run(lists->runs, run, &request->run);
    choose_fallback_map(lists, run->map_name, run->map_hash, request);
}

static void load_with_screen(Navigation *navigation, const LoadRequest *request) {
    loader_start(navigation->loader, request);
    screen_stack_push(navigation->stack, (Screen){&LOADING_SCREEN, NULL});
}

void navigation_edit_run(Navigation *navigation, const Run *run) {
    LoadRequest request;
    request_run(&navigation->stack->lists, run, &request);
    load_with_screen(navigation, &request);
}

void navigation_edit_run_now(Navigation *navigation, Run *run) {
    LoadRequest request;
    request_run(&navigation->stack->lists, run, &request);
    run_destroy(run);
    LoadResult loaded = {0};
    load_request_run(&request, navigation->user_data, &loaded);
    navigation_show(navigation, &loaded);
}

static bool find_run(Listings *lists, LoadRequest *request, Error *error) {
    const uint64_t map_hash = request->action.run.map_hash;
    const RunId id = request->action.run.id;
    choose_fallback_map(lists, race_map_list_shown(&lists->race_maps)->name, map_hash, request);
    const Run *author = race_map_list_author_run(&lists->race_maps, id);
    if (author != NULL) {
        run_library_source_of_run(lists->runs, author, &request->run);
    }
    return author != NULL ||
           run_library_find_source(lists->runs, map_hash, id, &request->run, error);
}

static void start_loading(Navigation *navigation, const AppAction *action) {
    LoadRequest request = {.action = *action};
    Error error;
    if (action->kind == APP_EDIT_RUN && !find_run(&navigation->stack->lists, &request, &error)) {
        log_alert("%s", error.text);
        return;
    }
    load_with_screen(navigation, &request);
}

static void join(Navigation *navigation, JoinRequest request) {
    if (address_is_key(request.address) && key_is_zero(request.community_key)) {
        request.community_key = navigation->stack->lists.online.community->key;
        if (key_is_zero(request.community_key)) {
            toasts_add(&navigation->stack->toasts,
                       "That game is reached through a community. Connect to it under Friends");
            return;
        }
    }
    navigation->from_flags &= text_equal(request.address, navigation->active.request.address);
    navigation_return_to_menu(navigation);
    navigation->active.request = request;
    navigation_connect(navigation);
}

static void open_export(ScreenStack *stack, const ExportRequest *request) {
    screen_stack_push(
        stack, export_screen_create(request, &stack->art, stack->prefs, stack->lists.data_folder));
}

static void apply(Navigation *navigation, const AppAction *action) {
    switch (action->kind) {
    case APP_PLAY:
    case APP_HOST:
    case APP_WATCH_DEMO:
        navigation_return_to_menu(navigation);
        navigation->from_flags = false;
        start_loading(navigation, action);
        break;
    case APP_JOIN:
        join(navigation, action->request);
        break;
    case APP_LEAVE:
        navigation_return_to_menu(navigation);
        navigation->from_flags = false;
        break;
    case APP_EDIT_RUN:
        start_loading(navigation, action);
        break;
    case APP_EXPORT:
        open_export(navigation->stack, &action->export_request);
        break;
    case APP_CLOSE_SCREEN:
        loader_cancel(navigation->loader);
        screen_stack_pop(navigation->stack);
        break;
    case APP_SHOW_FOLDER:
        file_manager_show(&navigation->file_manager, action->text);
        break;
    case APP_COPY_TEXT:
        toasts_add(&navigation->stack->toasts,
                   SDL_SetClipboardText(action->text) == 0 ? "Copied" : "There is no clipboard");
        break;
    default:
        break;
    }
}

static void follow_connection(Navigation *navigation) {
    ScreenStack *stack = navigation->stack;
    const ActiveSession *active = &navigation->active;
    const Model *model = model_of(navigation);
    const bool is_playing = model != NULL && model->state == CONNECTION_PLAYING;
    if (is_playing && screen_stack_top_is(stack, &CONNECTING_SCREEN)) {
        screen_stack_pop(stack);
    } else if (!is_playing && screen_stack_top_is(stack, &MATCH_SCREEN)) {
        screen_stack_push(stack, connecting_screen_create((ConnectingSetup){
                                     model, &active->request, active->host != NULL,
                                     active->log.joined, navigation->from_flags}));
    }
}

static void remember_varied_map(Navigation *navigation) {
    const Model *model = model_of(navigation);
    PlayPrefs *prefs = &navigation->stack->prefs->play;
    if (navigation->active.varies_maps && model != NULL && model->state == CONNECTION_PLAYING) {
        text_copy(prefs->last_map, sizeof prefs->last_map, model->map->name);
    }
}

static void update_community(Navigation *navigation, Seconds now) {
    ScreenStack *stack = navigation->stack;
    for (int32_t i = 0; i < stack->actions.count; i++) {
        community_client_apply(navigation->community, &stack->actions.items[i], now);
    }
    stack->lists.online =
        community_client_update(navigation->community, &navigation->active, &stack->toasts, now);
}

void navigation_update(Navigation *navigation, Seconds now) {
    if (navigation->community != NULL) {
        update_community(navigation, now);
    }
    AppActions *actions = &navigation->stack->actions;
    for (int32_t i = 0; i < actions->count; i++) {
        apply(navigation, &actions->items[i]);
    }
    actions->count = 0;
    file_manager_update(&navigation->file_manager);
    LoadResult loaded;
    if (loader_update(navigation->loader, &loaded)) {
        screen_stack_pop(navigation->stack);
        navigation_show(navigation, &loaded);
    }
    follow_connection(navigation);
    remember_varied_map(navigation);
}

bool navigation_check_path(const char *path, bool in_match, Error *error) {
    if (page_table_find(in_match ? MATCH_PAGES : MENU_PAGES, path) != NULL ||
        page_table_find(COMMON_PAGES, path) != NULL) {
        return true;
    }
    if (page_table_find(in_match ? MENU_PAGES : MATCH_PAGES, path) != NULL) {
        return FAIL(error, "the page %s %s --play or --connect", path,
                    in_match ? "does not go with" : "needs");
    }
    error_set(error, "there is no page \"%s\"; the pages are:", path);
    const PageTable tables[] = {MENU_PAGES, COMMON_PAGES, MATCH_PAGES};
    for (int32_t i = 0; i < COUNT_OF(tables); i++) {
        for (PageTable page = tables[i]; *page != NULL; page++) {
            text_append(error->text, sizeof error->text, " %s%s", (*page)->path,
                        page_takes_name(*page) ? "NAME" : "");
        }
    }
    return false;
}

void navigation_open_path(Navigation *navigation, const char *path) {
    MatchScreen *match = screen_stack_find(navigation->stack, &MATCH_SCREEN);
    if (match != NULL) {
        navigation->shows_bracket |= text_equal(path, BRACKET_PAGE.path);
        match_screen_open(match, path);
    } else {
        menu_screen_open(menu_of(navigation), path);
    }
}
