// /match/vote: a restart, a mode, a mod or a map to put to the others.
#include "client/screens/page_stack.h"

#include "client/screens/map_grid.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

static void call_vote(const PageContext *context, VoteKind kind, const char *name) {
    page_add_action(context, APP_GAME_COMMAND)->command = game_command_vote(kind, name);
    page_stack_close_all(context->stack);
}

static bool server_runs(const Model *model, const char *name) {
    bool found = false;
    for (int32_t slot = 0; slot < model->mod_count; slot++) {
        found |= text_equal_ignoring_case(model->mods[slot].active.mod->manifest.name, name);
    }
    return found;
}

static void run_mod_switch(const PageContext *context, Rect area, const ModManifest *manifest) {
    char label[TITLE_SIZE];
    snprintf(label, sizeof label, "%s %s", manifest->title,
             server_runs(context->match->model, manifest->name) ? "off" : "on");
    if (ui_button(context->ui, area, label, BUTTON_PLAIN)) {
        call_vote(context, VOTE_KIND_MOD, manifest->name);
    }
}

// Every server has the shipped mods. Of its others, only those that it runs are known.
static void run_mods(const PageContext *context, GridLayout *buttons) {
    const ModList *list = context->mod_list;
    const ListedMod *listed = NULL;
    for (int32_t i = 0; (listed = mod_list_at(list, i)) != NULL; i++) {
        const ModManifest *manifest = &listed->mod->manifest;
        if (listed->shipped && !listed_mod_has_rules(listed)) {
            run_mod_switch(context, grid_next_cell(buttons), manifest);
        } else if (listed->shipped &&
                   ui_button(context->ui, grid_next_cell(buttons), manifest->title, BUTTON_PLAIN)) {
            call_vote(context, VOTE_KIND_MODE, manifest->name);
        }
    }
    const Model *model = context->match->model;
    for (const MatchMod *mod = model->mods; mod < model->mods + model->mod_count; mod++) {
        listed = mod_list_find(list, mod->active.mod->manifest.name);
        if (!mod->active.has_rules && (listed == NULL || !listed->shipped)) {
            run_mod_switch(context, grid_next_cell(buttons), &mod->active.mod->manifest);
        }
    }
}

static void run_vote_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    GridLayout buttons = {&rest, 3, .height = UI_ROW};
    if (ui_button(ui, grid_next_cell(&buttons), "Restart the match", BUTTON_MAIN)) {
        call_vote(context, VOTE_KIND_RESTART, "");
    }
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        if (ui_button(ui, grid_next_cell(&buttons), mode_at(i)->title, BUTTON_PLAIN)) {
            call_vote(context, VOTE_KIND_MODE, mode_at(i)->name);
        }
    }
    run_mods(context, &buttons);
    ui_heading(ui, &rest, "Another map");
    const ListedMap *map = map_grid(context, &rest, context->match->model->map->name, true);
    if (map != NULL) {
        call_vote(context, VOTE_KIND_MAP, map->name);
    }
    ui_scroll_end(ui, rest);
}

const Page VOTE_PAGE = {.path = "/match/vote",
                        .title = "Call a vote",
                        .size = {860, 600},
                        .run = run_vote_page,
                        .load = map_grid_load};
