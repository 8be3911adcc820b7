#include "client/app/file_drop.h"

#include "client/screens/demo/demo_screen.h"
#include "client/screens/menu/menu_screen.h"
#include "client/view/entities/skin_id.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

enum { KIND_COUNT = DROPPED_COMPANION }; // of those that are installed

static const struct {
    const char *noun, *page;
} KINDS[KIND_COUNT] = {[DROPPED_MAP] = {"map", "Host"},
                       [DROPPED_SKIN] = {"skin", "Settings, Player"},
                       [DROPPED_RUN] = {"run", "Runs"},
                       [DROPPED_DEMO] = {"demo", "Demos"}};

static void run_job(void *file, void *context) {
    FileDrop *drop = context;
    dropped_file_install(file, drop->user_data, &drop->companions);
}

static void take_jobs(FileDrop *drop) {
    for (DroppedFile *file; drop->jobs > 0 && (file = worker_take(drop->worker)) != NULL;) {
        *LIST_ADD(drop->done) = file;
        drop->jobs--;
    }
}

static void forget_done(FileDrop *drop) {
    for (int32_t i = 0; i < drop->done.count; i++) {
        run_destroy(drop->done.items[i]->run);
        free(drop->done.items[i]);
    }
    drop->done.count = 0;
    path_list_release(&drop->companions);
}

void file_drop_release(FileDrop *drop) {
    if (drop->worker != NULL) {
        worker_cancel(drop->worker);
        take_jobs(drop);
        worker_destroy(drop->worker);
    }
    forget_done(drop);
    free(drop->done.items);
    path_list_release(&drop->waiting);
}

bool file_drop_take_event(FileDrop *drop, const SDL_Event *event) {
    if (event->type != SDL_DROPFILE && event->type != SDL_DROPTEXT) {
        return false;
    }
    if (event->type == SDL_DROPFILE) {
        dropped_path_expand(event->drop.file, &drop->waiting);
    }
    SDL_free(event->drop.file);
    return true;
}

static void post_waiting(FileDrop *drop, bool with_companions) {
    for (int32_t i = 0; i < MIN(drop->waiting.count, DROP_MAX_FILES); i++) {
        if (dropped_path_has_companions(drop->waiting.items[i]) == with_companions) {
            DroppedFile *file = NEW(DroppedFile);
            snprintf(file->source, sizeof file->source, "%s", drop->waiting.items[i]);
            drop->jobs++;
            worker_post(drop->worker, file);
        }
    }
}

static void start(FileDrop *drop, const UserData *user_data) {
    if (drop->worker == NULL) {
        drop->user_data = user_data;
        drop->worker = worker_create(drop->threaded ? "dropped files" : NULL, run_job, drop);
    }
    if (drop->waiting.count > DROP_MAX_FILES) {
        log_alert("only the first %d of the dropped files are taken", DROP_MAX_FILES);
    }
    post_waiting(drop, true);
    post_waiting(drop, false);
    path_list_release(&drop->waiting);
}

// --- What follows an installation

// The skin's index, or -1 if it is not listed.
static int32_t find_skin(const ScreenStack *stack, const DroppedFile *file) {
    char id[SKIN_NAME_SIZE];
    skin_id_from_file_name(id, path_file_name(file->installed.path));
    const EntityArt *art = stack->art.entity_art;
    const int32_t index = skin_find(art, id);
    return index >= 0 && skin_origin(art, index) == SKIN_FROM_PLAYER &&
                   text_equal(skin_id(art, index), id)
               ? index
               : -1;
}

// The lists must have been read again.
static bool add_to_list(ScreenStack *stack, DroppedFile *file) {
    Error *error = &file->error;
    if (file->kind == DROPPED_RUN) {
        const Run *run = file->run;
        run_library_open_map(stack->lists.runs, run->map_hash);
        file->installed.was_there =
            run_library_find(stack->lists.runs, run->map_hash, run->id) != NULL;
        return run_library_import(stack->lists.runs, run, path_file_name(file->source), error);
    }
    const bool is_listed =
        file->kind == DROPPED_MAP
            ? map_list_find_source(listings_maps(&stack->lists), file->installed.path) != NULL
            : file->kind != DROPPED_SKIN || find_skin(stack, file) >= 0;
    return is_listed || FAIL(error, "it is now %s, but is not listed: %s", file->installed.path,
                             file->kind == DROPPED_MAP
                                 ? "the list is full, or the map lies too many folders deep"
                                 : "see Settings, Problems");
}

// The player knows where the file is, so the toast has only its name.
static void report_refusal(const DroppedFile *file) {
    const char *cause = file->error.text;
    const size_t length = strlen(file->source);
    if (strncmp(cause, file->source, length) == 0 && strncmp(cause + length, ": ", 2) == 0) {
        cause += length + 2;
    }
    log_alert("cannot use %s: %s", path_file_name(file->source), cause);
}

static void choose_map(ScreenStack *stack, const DroppedFile *file) {
    HostPrefs *host = &stack->prefs->host;
    const ListedMap *map = map_list_find_source(stack->lists.maps, file->installed.path);
    text_copy(host->match.map, sizeof host->match.map, map->id);
    const Mode *current = mode_named(host->match.mode);
    const Mode *suited = mode_for_picked_map(file->modes, current);
    if (suited != current) {
        text_copy(host->match.mode, sizeof host->match.mode, suited->name);
        host->score_limit = 0;
    }
}

static void wear_skin(ScreenStack *stack, const DroppedFile *file) {
    SkinChoice *choice = &stack->prefs->profile.skin_choice;
    *choice = (SkinChoice){0};
    text_copy(choice->skin, sizeof choice->skin,
              skin_id(stack->art.entity_art, find_skin(stack, file)));
}

static bool becomes_ghost(Navigation *navigation, const Run *run) {
    const Session *session = navigation->active.session;
    const Map *map = session != NULL ? session_model(session)->map : NULL;
    ScreenStack *stack = navigation->stack;
    return map != NULL &&
           (map_hash(map) == run->map_hash || text_equal(map->name, run->map_name)) &&
           listings_choose_ghost(&stack->lists, run->map_hash, run->id, &stack->prefs->ghosts);
}

// Returns how the toast ends, or NULL to say where the file is listed.
static const char *open_file(Navigation *navigation, DroppedFile *file) {
    ScreenStack *stack = navigation->stack;
    const bool is_in_menu = screen_stack_top_is(stack, &MENU_SCREEN);
    // Any other screen is a match, an edit, or the wait for one. So may an action be.
    const bool may_leave =
        (is_in_menu || screen_stack_top_is(stack, &DEMO_SCREEN)) && stack->actions.count == 0;
    if (file->kind == DROPPED_SKIN) {
        wear_skin(stack, file);
        if (is_in_menu) {
            navigation_open_path(navigation, "/settings/player");
        }
        return "You are wearing it";
    }
    if (!may_leave) {
        return file->kind == DROPPED_RUN && becomes_ghost(navigation, file->run)
                   ? "It is a ghost in this race"
                   : NULL;
    }
    if (file->kind == DROPPED_DEMO) {
        navigation_open_path(navigation, "/demos");
        snprintf(app_actions_add(&stack->actions, APP_WATCH_DEMO)->text, PATH_SIZE, "%s",
                 file->installed.path);
        return NULL;
    }
    navigation_return_to_menu(navigation);
    if (file->kind == DROPPED_RUN) {
        navigation_open_path(navigation, "/runs");
        navigation_edit_run(navigation, file->run);
        return NULL;
    }
    choose_map(stack, file);
    navigation_open_path(navigation, "/host");
    return "Press Start to play it";
}

// That of a map's folder, if the number went there.
static void installed_name(const DroppedFile *file, const UserData *user_data, char *name,
                           size_t size) {
    const char *path = file->kind == DROPPED_RUN ? file->source : file->installed.path;
    const bool shows_folder = file->kind == DROPPED_MAP && file->installed.is_renamed;
    text_copy(name, size, shows_folder ? path + strlen(user_data->maps) + 1 : path_file_name(path));
}

static void describe(const DroppedFile *file, const UserData *user_data, char *text, size_t size) {
    char name[MAP_ID_SIZE];
    installed_name(file, user_data, name, sizeof name);
    const char *noun = KINDS[file->kind].noun;
    if (file->installed.was_there) {
        snprintf(text, size, "You already have the %s %s", noun, name);
    } else if (file->installed.is_renamed) {
        snprintf(text, size, "Added the %s as %s, since a different one has its name", noun, name);
    } else {
        snprintf(text, size, "Added the %s %s", noun, name);
    }
}

static void finish_single(Navigation *navigation, DroppedFile *file) {
    char text[sizeof(Toast)];
    describe(file, navigation->user_data, text, sizeof text);
    const char *ending = open_file(navigation, file);
    if (ending != NULL) {
        text_append(text, sizeof text, ". %s", ending);
    } else {
        text_append(text, sizeof text, ". It is under %s", KINDS[file->kind].page);
    }
    toasts_add(&navigation->stack->toasts, text);
}

static void finish_several(const FileDrop *drop, Navigation *navigation) {
    int32_t added[KIND_COUNT] = {0};
    int32_t known = 0;
    int32_t renamed = 0;
    char text[sizeof(Toast)] = "";
    for (int32_t i = 0; i < drop->done.count; i++) {
        const DroppedFile *file = drop->done.items[i];
        if (file->kind < (DroppedKind)KIND_COUNT) {
            added[file->kind] += !file->installed.was_there;
            known += file->installed.was_there;
            renamed += file->installed.is_renamed && !file->installed.was_there;
            describe(file, navigation->user_data, text, sizeof text);
            log_info("%s", text);
        }
    }
    text[0] = '\0';
    for (int32_t kind = 0; kind < KIND_COUNT; kind++) {
        if (added[kind] > 0) {
            text_append(text, sizeof text, "Added %d %s%s under %s. ", added[kind],
                        KINDS[kind].noun, added[kind] > 1 ? "s" : "", KINDS[kind].page);
        }
    }
    if (renamed > 0) {
        text_append(text, sizeof text, "%d got a number, since a different file has the name. ",
                    renamed);
    }
    if (known > 0) {
        text_append(text, sizeof text, "You already had %d of the files. ", known);
    }
    text[strlen(text) - strlen(". ")] = '\0';
    toasts_add(&navigation->stack->toasts, text);
}

static void finish(FileDrop *drop, Navigation *navigation) {
    ScreenStack *stack = navigation->stack;
    entity_art_add_skins(stack->art.entity_art, navigation->user_data->skins);
    if (stack->lists.maps != NULL) {
        map_list_add_new(stack->lists.maps, stack->lists.data_folder);
    }
    int32_t accepted = 0;
    DroppedFile *last = NULL;
    for (int32_t i = 0; i < drop->done.count; i++) {
        DroppedFile *file = drop->done.items[i];
        if (file->kind < (DroppedKind)KIND_COUNT && !add_to_list(stack, file)) {
            file->kind = DROPPED_REFUSED;
        }
        if (file->kind == DROPPED_REFUSED) {
            report_refusal(file);
        } else if (file->kind != DROPPED_COMPANION) {
            accepted++;
            last = file;
        }
    }
    if (accepted == 1) {
        finish_single(navigation, last);
    } else if (accepted > 1) {
        finish_several(drop, navigation);
    }
    // The page that shows reads its list when it opens.
    if (accepted > 0 && screen_stack_top_is(stack, &MENU_SCREEN)) {
        page_runner_reopen(&stack->pages);
    }
    forget_done(drop);
}

void file_drop_update(FileDrop *drop, Navigation *navigation) {
    for (AppAction action;
         app_actions_take(&navigation->stack->actions, 0, APP_IMPORT_FILE, &action);) {
        dropped_path_expand(action.text, &drop->waiting);
    }
    if (drop->jobs == 0 && drop->waiting.count > 0) {
        start(drop, navigation->user_data);
    }
    take_jobs(drop);
    if (drop->jobs == 0 && drop->done.count > 0) {
        finish(drop, navigation);
    }
}
