#include "client/screens/mod_list.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/mod/mod_folder.h"

#include <stdio.h>

typedef struct {
    const char *data_folder;
    const FoundMods *before; // the list does not change it during a scan
    FoundMods found;
} Scan;

static void release_found(FoundMods *found) {
    for (int32_t i = 0; i < found->mods.count; i++) {
        mod_release(found->mods.items[i].mod);
    }
    free(found->mods.items);
    free(found->failures.items);
}

static ListedMod *find_named(const FoundMods *found, const char *name) {
    for (int32_t i = 0; i < found->mods.count; i++) {
        if (text_equal_ignoring_case(found->mods.items[i].mod->manifest.name, name)) {
            return &found->mods.items[i];
        }
    }
    return NULL;
}

static Mod *load_unless_unchanged(const FoundMods *before, const ListedMod *entry, Error *error) {
    for (int32_t i = 0; i < before->mods.count; i++) {
        const ListedMod *old = &before->mods.items[i];
        if (old->stamp == entry->stamp && text_equal(old->folder, entry->folder)) {
            return mod_retain(old->mod);
        }
    }
    return mod_load_folder(entry->folder, error);
}

static bool read_folder(Scan *scan, const char *folder, Error *error) {
    if (scan->found.mods.count == MOD_LIST_MOST_MODS) {
        return FAIL(error, "the mod %s is left out: the list is full at %d", folder,
                    MOD_LIST_MOST_MODS);
    }
    ListedMod entry = {.stamp = mod_folder_stamp(folder)};
    snprintf(entry.folder, sizeof entry.folder, "%s", folder);
    entry.mod = load_unless_unchanged(scan->before, &entry, error);
    if (entry.mod == NULL) {
        return false;
    }
    const ListedMod *other = find_named(&scan->found, entry.mod->manifest.name);
    if (other != NULL) {
        mod_release(entry.mod);
        return FAIL(error, "the mod %s is left out: %s has the same name", folder, other->folder);
    }
    *LIST_ADD(scan->found.mods) = entry;
    return true;
}

static void add_folder(const char *folder, void *context) {
    Scan *scan = context;
    Error error;
    if (!read_folder(scan, folder, &error)) {
        *LIST_ADD(scan->found.failures) = error;
    }
}

// A shipped mod's folder has the mod's name.
static void add_shipped_folder(const char *folder, void *context) {
    Scan *scan = context;
    if (find_named(&scan->found, path_file_name(folder)) == NULL) {
        add_folder(folder, scan);
    }
    ListedMod *entry = find_named(&scan->found, path_file_name(folder));
    if (entry != NULL) {
        entry->shipped = true;
    }
}

static void run_scan(void *job, void *context) {
    (void)context;
    Scan *scan = job;
    mod_folders_visit(scan->data_folder, add_folder, scan);
    mod_folders_visit(NULL, add_shipped_folder, scan);
}

static void alert_of_new_failures(const FoundMods *found, const FoundMods *before) {
    for (int32_t i = 0; i < found->failures.count; i++) {
        const char *text = found->failures.items[i].text;
        bool is_known = false;
        for (int32_t old = 0; old < before->failures.count; old++) {
            is_known |= text_equal(before->failures.items[old].text, text);
        }
        if (!is_known) {
            log_alert("%s", text);
        }
    }
}

void mod_list_update(ModList *list) {
    Scan *scan = list->scanning ? worker_take(list->worker) : NULL;
    if (scan != NULL) {
        alert_of_new_failures(&scan->found, &list->found);
        release_found(&list->found);
        list->found = scan->found;
        list->scanning = false;
        free(scan);
    }
}

void mod_list_scan(ModList *list, const char *data_folder) {
    if (list->scanning) {
        return;
    }
    if (list->worker == NULL) {
        list->worker = worker_create(list->threaded ? "mod list" : NULL, run_scan, NULL);
    }
    Scan *scan = NEW(Scan);
    *scan = (Scan){data_folder, .before = &list->found};
    list->scanning = true;
    worker_post(list->worker, scan);
}

void mod_list_release(ModList *list) {
    if (list->worker != NULL) {
        worker_cancel(list->worker);
        mod_list_update(list);
        worker_destroy(list->worker);
    }
    release_found(&list->found);
}

const ListedMod *mod_list_at(const ModList *list, int32_t index) {
    return index < list->found.mods.count ? &list->found.mods.items[index] : NULL;
}

const ListedMod *mod_list_find(const ModList *list, const char *name) {
    return find_named(&list->found, name);
}

const char *mod_list_title(const ModList *list, const char *name) {
    const Mode *mode = mode_recorded_as(name);
    const ListedMod *listed = mod_list_find(list, name);
    return mode != NULL ? mode->title : listed != NULL ? listed->mod->manifest.title : name;
}

bool mod_list_is_from_flags(const ModList *list, const char *name) {
    bool found = false;
    for (int32_t i = 0; i < list->from_flags.own_count; i++) {
        found |= text_equal_ignoring_case(list->from_flags.own[i].mod->manifest.name, name);
    }
    return found;
}

ModChoices mod_list_choices(const ModList *list, const ModPrefs *prefs) {
    ModChoices choices = list->from_flags;
    choices.hides_downloaded = !prefs->draw_downloaded;
    for (int32_t i = 0; i < prefs->own.count && choices.own_count < MAX_MODS; i++) {
        const ListedMod *listed = mod_list_find(list, prefs->own.items[i]);
        if (listed != NULL && !listed_mod_has_rules(listed) &&
            !mod_list_is_from_flags(list, prefs->own.items[i])) {
            choices.own[choices.own_count++] =
                (ActiveMod){listed->mod, .settings = mod_manifest_defaults(&listed->mod->manifest)};
        }
    }
    return choices;
}
