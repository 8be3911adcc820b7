// /match/vote: a restart, a mode, a mod, a mutator or a map to put to the others.
#include "client/screens/page_stack.h"

#include "client/screens/map_grid.h"
#include "client/screens/mutator_buttons.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "shared/units/mutator_text.h"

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

// The server's mods, and its host's own options.
static void run_choices(const PageContext *context, GridLayout *buttons) {
    const Model *model = context->match->model;
    const VoteChoices *choices = &model->vote_choices;
    for (const VoteChoice *choice = choices->items; choice < choices->items + choices->count;
         choice++) {
        if (choice->kind == VOTE_KIND_MAP || choice->kind == VOTE_KIND_MUTATOR) {
            continue;
        }
        char label[CHAT_SIZE];
        snprintf(label, sizeof label, "%s%s", choice->title,
                 choice->kind != VOTE_KIND_MOD      ? ""
                 : server_runs(model, choice->name) ? " off"
                                                    : " on");
        if (ui_button(context->ui, grid_next_cell(buttons), label, BUTTON_PLAIN)) {
            call_vote(context, choice->kind, choice->name);
        }
    }
}

static void run_mutators(const PageContext *context, Rect *rest) {
    const VoteChoices *choices = &context->match->model->vote_choices;
    MutatorSet on = 0;
    for (int32_t i = 0; i < choices->count; i++) {
        Error ignored;
        if (choices->items[i].kind == VOTE_KIND_MUTATOR) {
            mutators_parse(choices->items[i].name, &on, &ignored);
        }
    }
    const int32_t pressed = mutator_buttons(context->ui, rest, on);
    if (pressed != NO_MUTATOR) {
        call_vote(context, VOTE_KIND_MUTATOR, mutator_at(pressed)->name);
    }
}

// The shipped ones have tiles instead.
static void run_hosts_maps(const PageContext *context, GridLayout *buttons) {
    const VoteChoices *choices = &context->match->model->vote_choices;
    for (const VoteChoice *choice = choices->items; choice < choices->items + choices->count;
         choice++) {
        const ListedMap *listed = map_list_find(context->maps, choice->name);
        if (choice->kind == VOTE_KIND_MAP && (listed == NULL || !listed->shipped) &&
            ui_button(context->ui, grid_next_cell(buttons), choice->title, BUTTON_PLAIN)) {
            call_vote(context, VOTE_KIND_MAP, choice->name);
        }
    }
}

static void run_vote_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    GridLayout buttons = {&rest, 4, .height = UI_ROW};
    if (ui_button(ui, grid_next_cell(&buttons), "Restart the match", BUTTON_MAIN)) {
        call_vote(context, VOTE_KIND_RESTART, "");
    }
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        if (ui_button(ui, grid_next_cell(&buttons), mode_at(i)->title, BUTTON_PLAIN)) {
            call_vote(context, VOTE_KIND_MODE, mode_at(i)->name);
        }
    }
    run_choices(context, &buttons);
    run_mutators(context, &rest);
    ui_heading(ui, &rest, "Another map");
    run_hosts_maps(context, &(GridLayout){&rest, 4, .height = UI_ROW});
    GridLayout cards = map_grid_layout(&rest);
    const ListedMap *map = map_grid_cards(context, &cards, context->match->model->map->name, true);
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
