#include "server/mod_watch.h"

#include "server/net/notify.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"
#include "shared/mod/mod_folder.h"

typedef struct {
    LibraryMod entry; // `mod` is the new version, if there is one
    bool was_read;
    Error error;
} Check;

struct ModWatch {
    Worker *worker;
    bool busy;
    LIST(Check) checks; // the worker's, while busy
};

// A folder is read only when its stamp is the same in two polls, so not while it is being written.
static void run_checks(void *job, void *unused) {
    (void)unused;
    const ModWatch *watch = job;
    for (int32_t i = 0; i < watch->checks.count; i++) {
        Check *check = &watch->checks.items[i];
        LibraryMod *entry = &check->entry;
        const uint64_t stamp = mod_folder_stamp(entry->folder);
        check->was_read = stamp == entry->last_seen && stamp != entry->loaded;
        entry->last_seen = stamp;
        if (check->was_read) {
            entry->loaded = stamp;
            entry->mod = mod_load_folder(entry->folder, &check->error);
        }
    }
}

ModWatch *mod_watch_create(bool threaded) {
    ModWatch *watch = NEW(ModWatch);
    watch->worker = worker_create(threaded ? "mods" : NULL, run_checks, NULL);
    return watch;
}

static void clear_checks(ModWatch *watch) {
    while (watch->checks.count > 0) {
        mod_release(watch->checks.items[--watch->checks.count].entry.mod);
    }
}

void mod_watch_destroy(ModWatch *watch) {
    worker_finish(watch->worker);
    worker_take(watch->worker);
    worker_destroy(watch->worker);
    clear_checks(watch);
    free(watch->checks.items);
    free(watch);
}

// NULL if a command has replaced it since the check began.
static LibraryMod *entry_of(const ModLibrary *library, const Check *check) {
    for (int32_t i = 0; i < library->count; i++) {
        if (text_equal(library->items[i].folder, check->entry.folder) &&
            text_equal(library->items[i].given, check->entry.given)) {
            return &library->items[i];
        }
    }
    return NULL;
}

static void apply_check(Check *check, LiveConfig *live, const ClientTable *clients) {
    LibraryMod *entry = entry_of(&live->rotation->mods, check);
    if (entry == NULL) {
        return;
    }
    entry->loaded = check->entry.loaded;
    entry->last_seen = check->entry.last_seen;
    if (!check->was_read ||
        (check->entry.mod != NULL && mods_equal(check->entry.mod, entry->mod))) {
        return;
    }
    const bool is_played = ruleset_find_mod(&live->game->ruleset, entry->mod->manifest.name) >= 0;
    if (check->entry.mod != NULL &&
        live_config_put_mods(live, &(ModLibrary){&check->entry, 1, 1}, &check->error)) {
        log_info("reloaded the mod %s", check->entry.mod->manifest.name);
        return;
    }
    log_warning("keeping the old version of a mod: %s", check->error.text);
    if (is_played) {
        notify_all(clients, "A mod was saved with a fault, so its old version stays. %s",
                   error_without_folders(&check->error));
    }
}

void mod_watch_poll(ModWatch *watch, LiveConfig *live, const ClientTable *clients) {
    const ModLibrary *library = &live->rotation->mods;
    for (int32_t i = 0; !watch->busy && i < library->count; i++) {
        if (library->items[i].folder[0] != '\0') {
            Check *check = LIST_ADD(watch->checks);
            *check = (Check){.entry = library->items[i]};
            check->entry.mod = NULL;
        }
    }
    if (!watch->busy && watch->checks.count > 0) {
        watch->busy = true;
        worker_post(watch->worker, watch);
    }
    if (watch->busy && worker_take(watch->worker) != NULL) {
        watch->busy = false;
        for (int32_t i = 0; i < watch->checks.count; i++) {
            apply_check(&watch->checks.items[i], live, clients);
        }
        clear_checks(watch);
    }
}
