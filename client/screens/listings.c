#include "client/screens/listings.h"
#include "shared/base/text.h"

void listings_release(Listings *lists) {
    lan_browser_release(&lists->lan);
    map_list_destroy(lists->maps);
    mod_list_release(&lists->mods);
    demo_list_release(&lists->demos);
    file_browser_release(&lists->file_browser);
    race_map_list_release(&lists->race_maps);
}

const MapList *listings_maps(Listings *lists) {
    if (lists->maps == NULL) {
        lists->maps = map_list_create(lists->canvas, lists->data_folder);
    }
    return lists->maps;
}

static void report_export(const Installed *copy, Toasts *toasts) {
    char folder[PATH_SIZE];
    path_folder(copy->path, folder);
    char text[sizeof(Toast)] = "";
    text_append(text, sizeof text, copy->was_there ? "%s is in %s already" : "Exported %s to %s",
                file_title_of(copy->path).text, path_file_name(folder));
    toasts_add(toasts, text);
}

void listings_update(Listings *lists, const KnownPlayers *friends, Toasts *toasts) {
    lan_browser_update(&lists->lan, lists->wants_lan, friends, toasts);
    lists->wants_lan = false;
    for (Installed copy; file_browser_update(&lists->file_browser, &copy);) {
        report_export(&copy, toasts);
    }
    if (lists->maps != NULL) {
        map_list_update(lists->maps);
    }
}

int32_t runs_count_ghosts(const RunLibrary *runs, const RunMaps *versions) {
    int32_t count = 0;
    for (const RunMap *version = versions->items; version < versions->items + versions->count;
         version++) {
        const RunEntries *entries = run_library_runs(runs, version->hash);
        for (int32_t i = 0; i < entries->count; i++) {
            count += entries->items[i].chosen;
        }
    }
    return count;
}

bool listings_choose_ghost(Listings *lists, uint64_t map_hash, RunId id, GhostPrefs *ghosts) {
    const RunEntry *entry = run_library_find(lists->runs, map_hash, id);
    const RunMaps versions =
        run_library_versions(lists->runs, map_hash, entry != NULL ? entry->map_name : "");
    const bool fits = runs_count_ghosts(lists->runs, &versions) < MOST_GHOSTS;
    free(versions.items);
    if (fits) {
        run_library_choose(lists->runs, map_hash, id, true);
        ghosts->chosen = true;
    }
    return fits;
}

// Only a run in the library can be chosen, so the author's gets a copy there.
static bool choose_ghost(Listings *lists, uint64_t map_hash, RunId id, GhostPrefs *ghosts,
                         Error *error) {
    const Run *author = race_map_list_author_run(&lists->race_maps, id);
    return (author == NULL || run_library_save(lists->runs, author, NULL, error)) &&
           (listings_choose_ghost(lists, map_hash, id, ghosts) ||
            FAIL(error, "At most %d runs can be ghosts at once", MOST_GHOSTS));
}

// Returns how many more are wanted.
static int32_t choose_newest_ghosts(Listings *lists, uint64_t map_hash, int32_t count) {
    const RunEntries *entries = run_library_runs(lists->runs, map_hash);
    LIST(GhostChoice) choices = {0};
    for (int32_t i = 0; i < entries->count; i++) {
        const RunEntry *entry = &entries->items[i];
        const bool chosen = count > 0 && !entry->edited &&
                            race_map_list_author_run(&lists->race_maps, entry->id) == NULL;
        count -= chosen;
        *LIST_ADD(choices) = (GhostChoice){entry->id, chosen};
    }
    run_library_choose_many(lists->runs, map_hash, choices.items, choices.count);
    free(choices.items);
    return count;
}

bool listings_apply(Listings *lists, const AppAction *action, GhostPrefs *ghosts, Error *error) {
    switch (action->kind) {
    case APP_DELETE_DEMO:
        demo_list_delete(&lists->demos, &action->demo, lists->data_folder);
        return true;
    case APP_DELETE_RUN:
        return run_library_delete(lists->runs, action->run.map_hash, action->run.id, error);
    case APP_RENAME_DEMO:
        demo_list_rename(&lists->demos, &action->demo, &action->title, lists->data_folder);
        return true;
    case APP_RENAME_RUN:
        return run_library_rename(lists->runs, action->run.map_hash, action->run.id, &action->title,
                                  error);
    case APP_CHOOSE_EXPORT:
        memcpy(lists->file_browser.export_source, action->text, PATH_SIZE);
        lists->file_browser.export_title = action->title;
        return true;
    case APP_EXPORT_FILE:
        file_browser_export(&lists->file_browser, &action->title);
        return true;
    case APP_CHOOSE_GHOST:
        return choose_ghost(lists, action->run.map_hash, action->run.id, ghosts, error);
    case APP_DROP_GHOST:
        run_library_choose(lists->runs, action->run.map_hash, action->run.id, false);
        return true;
    case APP_CHOOSE_NEW_GHOSTS:
        ghosts->chosen |= action->run.count > 0;
        for (int32_t i = 0, count = action->run.count; i < lists->race_maps.versions.count; i++) {
            count = choose_newest_ghosts(lists, lists->race_maps.versions.items[i].hash, count);
        }
        return true;
    default:
        return true;
    }
}
