// /mod: the mods that are running. /mod/MOD/PAGE: a page that one of them has added.
#include "client/screens/page_stack.h"

#include "client/screens/pages/page_items.h"
#include "shared/base/text.h"

#include <stdio.h>

#define MOD_PATH "/mod/"

static void run_links(const PageContext *context, Rect *rest, const ClientPart *part) {
    GridLayout links = {rest, 3, .height = UI_ROW};
    for (int32_t i = 0; i < part->pages.count; i++) {
        const ModPage *page = &part->pages.added[i];
        char path[PAGE_NAME_SIZE];
        snprintf(path, sizeof path, MOD_PATH "%s/%s", part->mod.mod->manifest.name, page->name);
        page_link(context, grid_next_cell(&links), page->title, path);
    }
}

// `part` is NULL unless the mod has a client part that is on.
static void run_mod(const PageContext *context, Rect *rest, const ModManifest *manifest,
                    const char *status, const ClientPart *part) {
    const Ui *ui = context->ui;
    Rect row = cut_top(rest, UI_ROW);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    row = inset(row, 14);
    ui_label(ui, cut_right(&row, 300), status, aligned(TEXT_NOTE, ALIGN_RIGHT));
    ui_label(ui, row, manifest->title, coloured(TEXT_BODY, COLOUR_GOLD));
    if (manifest->description[0] != '\0') {
        ui_paragraph(ui, rest, manifest->description, TEXT_NOTE);
    }
    if (part != NULL) {
        run_links(context, rest, part);
    }
}

static void run_server_mod(const PageContext *context, Rect *rest, const MatchMod *entry) {
    const Mod *mod = entry->active.mod;
    const ClientPart *found = mod_runner_find(context->mods, mod->manifest.name);
    const ClientPart *part = found != NULL && found->slot != OWN_MOD ? found : NULL;
    const char *status = entry->is_off || (mod->client != NULL && part == NULL)
                             ? "The server's, switched off"
                         : entry->active.has_rules ? "The server's, with rules"
                                                   : "The server's";
    run_mod(context, rest, &mod->manifest, status, part);
}

static void run_mod_list_page(const PageContext *context, Rect body) {
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    const int32_t server_count = context->match != NULL ? context->match->model->mod_count : 0;
    for (int32_t slot = 0; slot < server_count; slot++) {
        run_server_mod(context, &rest, &context->match->model->mods[slot]);
    }
    const ClientPart *part = NULL;
    for (int32_t i = 0; (part = mod_runner_part(context->mods, i)) != NULL; i++) {
        if (part->slot == OWN_MOD) {
            run_mod(context, &rest, &part->mod.mod->manifest, "Yours", part);
        }
    }
    if (server_count == 0 && mod_runner_part(context->mods, 0) == NULL) {
        ui_paragraph(context->ui, &rest, "No mod is running.", TEXT_BODY);
    }
    ui_scroll_end(context->ui, rest);
}

typedef struct {
    char mod[PAGE_NAME_SIZE];
    const char *page; // empty for the first
} ModPath;

static ModPath split_path(const char *name) {
    const size_t length = strcspn(name, "/");
    ModPath path = {.page = name + length + (name[length] == '/')};
    text_copy(path.mod, length + 1, name);
    return path;
}

static void build_mod_page(const PageLoad *load) {
    const ModPath path = split_path(load->name);
    mod_runner_build_page(load->mods, path.mod, path.page);
}

// NULL, like the part, if no mod that is on has it.
static const ModPage *find_page(const PageContext *context, const ClientPart **part) {
    const ModPath path = split_path(context->name);
    *part = mod_runner_find(context->mods, path.mod);
    const int32_t number = *part != NULL ? mod_pages_find(&(*part)->pages, path.page) : NO_MOD_PAGE;
    return number != NO_MOD_PAGE ? &(*part)->pages.added[number] : NULL;
}

static const char *title_of_mod_page(const PageContext *context) {
    const ClientPart *part = NULL;
    const ModPage *page = find_page(context, &part);
    return page != NULL ? page->title : "No such page";
}

static void run_mod_page(const PageContext *context, Rect body) {
    const ClientPart *part = NULL;
    if (find_page(context, &part) == NULL) {
        ui_paragraph(context->ui, &body,
                     part != NULL ? "That mod has no page of this name."
                                  : "That mod is not running, or it has been switched off.",
                     TEXT_BODY);
        return;
    }
    page_items_run_for_mod(context, body,
                           (ModPageItems){&part->mod.mod->manifest, part->slot,
                                          part->pages.items.items, part->pages.items.count});
}

const Page MOD_LIST_PAGE = {
    .path = "/mod", .title = "Running mods", .size = {760, 460}, .run = run_mod_list_page};

const Page MOD_PAGE = {.path = MOD_PATH,
                       .title_of = title_of_mod_page,
                       .size = {760, 460},
                       .run = run_mod_page,
                       .load = build_mod_page};
