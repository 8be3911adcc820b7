#include "client/screens/mod_switch.h"

#include <stdio.h>

// A mod that has been removed has no row, and must not use up a place.
static void drop_unlisted(const ModList *list, ModNames *names) {
    for (int32_t i = names->count - 1; i >= 0; i--) {
        const ListedMod *listed = mod_list_find(list, names->items[i]);
        if (listed == NULL || listed_mod_has_rules(listed)) {
            mod_names_set(names, names->items[i], false);
        }
    }
}

void mod_switch(const PageContext *context, Rect row, const ListedMod *listed, ModNames *names,
                int32_t most) {
    const ModManifest *manifest = &listed->mod->manifest;
    bool is_on = mod_names_have(names, manifest->name);
    if (!ui_switch(context->ui, row, manifest->title, &is_on)) {
        return;
    }
    if (is_on && names->count >= most) {
        drop_unlisted(context->mod_list, names);
    }
    if (is_on && names->count >= most) {
        char text[64];
        snprintf(text, sizeof text, "At most %d of these can be on at once", most);
        toasts_add(context->toasts, text);
        context->ui->sound = UI_SOUND_ERROR;
    } else {
        mod_names_set(names, manifest->name, is_on);
    }
}

void mod_switch_load(const PageLoad *load) {
    if (load->is_opening) {
        mod_list_scan(&load->lists->mods, load->lists->data_folder);
    }
}
