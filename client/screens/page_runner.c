#include "client/screens/page_runner.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdio.h>

void page_runner_release(PageRunner *runner) {
    for (int32_t i = 0; i < runner->states.count; i++) {
        free(runner->states.items[i].state);
    }
    free(runner->states.items);
}

void page_runner_reopen(PageRunner *runner) {
    runner->shown = NULL;
}

static void *open_state(PageRunner *runner, const Page *page) {
    for (int32_t i = 0; i < runner->states.count; i++) {
        if (runner->states.items[i].page == page) {
            return memset(runner->states.items[i].state, 0,
                          page->keeps_state ? 0 : page->state_size);
        }
    }
    void *state = memory_new(1, MAX(page->state_size, 1));
    *LIST_ADD(runner->states) = (PageState){page, state};
    return state;
}

// Tabs share a sheet, and the focus stays on them.
static bool are_tabs(const Page *a, const Page *b) {
    return a != NULL && b != NULL && a->title != NULL && b->title != NULL &&
           text_equal(a->title, b->title);
}

// Returns whether that is a change.
static bool show(PageRunner *runner, const Page *page, const char *name, Seconds now) {
    char path[sizeof runner->path] = "";
    if (page != NULL) {
        snprintf(path, sizeof path, "%s%s", page->path, name);
    }
    if (page == runner->shown && text_equal(path, runner->path)) {
        return false;
    }
    if (!are_tabs(page, runner->shown)) {
        ui_reset_focus(runner->ui);
    }
    if (page == NULL) {
        ui_input_clear(&runner->ui->input);
    }
    const char *logged = page != NULL ? path : "closed";
    if (runner->ui->player == 0) {
        log_info(PAGE_LOG_PREFIX "%s", logged);
    } else {
        log_info("menu of player %d: %s", runner->ui->player + 1, logged);
    }
    runner->shown = page;
    memcpy(runner->path, path, sizeof path);
    runner->state = page != NULL ? open_state(runner, page) : NULL;
    runner->scroll = (Scroll){0};
    runner->opened_at = now;
    return true;
}

void page_runner_load(const EventsPipe *pipe, const Page *page, PageOwner owner) {
    if (!pipe->is_top || page == NULL) {
        return;
    }
    const char *name = page_stack_top_name(owner.stack);
    const bool is_opening = show(pipe->pages, page, name, pipe->now);
    if (page->load != NULL) {
        page->load(&(PageLoad){pipe->pages->state, is_opening, pipe->lists, owner.match, name,
                               owner.mods, pipe->prefs});
    }
}

static void go_back(const PageContext *context) {
    if (page_stack_back(context->stack)) {
        context->ui->sound = UI_SOUND_BACK;
    }
}

// The way back comes after the page's own controls, so that it is not the first to get the focus.
static void run_in_sheet(const PageContext *context, const Page *page) {
    Ui *ui = context->ui;
    Rect body = page_sheet(context, page->size);
    Rect header = cut_top(&body, UI_ROW);
    const Rect back = cut_left(&header, UI_ROW);
    cut_top(&body, 0);
    ui_label(ui, inset(header, 6), page->title_of != NULL ? page->title_of(context) : page->title,
             (TextStyle){.size = 27, .colour = COLOUR_WHITE});
    page->run(context, body);
    if (ui_icon_button(ui, back, "back", UI_ICON_LEFT, COLOUR_WHITE)) {
        go_back(context);
    }
}

static void run_page(const PageContext *context, const Page *page) {
    Ui *ui = context->ui;
    if (page->size.x > 0) {
        run_in_sheet(context, page);
    } else {
        page->run(context, ui->painter.area);
    }
    ui_screen_keyboard(ui);
    if (context->stack == NULL) {
        return;
    }
    if (ui_take_nav(ui, NAV_BACK)) {
        go_back(context);
    } else if (context->match != NULL && ui_take_nav(ui, NAV_MENU)) {
        page_stack_close_all(context->stack);
    }
}

// Text input is on before a box has the focus, or the first letters of a quick typist would be
// lost. A page that closes leaves it to the match, which may have a line open.
static void follow_typing(PageRunner *runner, bool is_open, float pixels_per_point) {
    const Ui *ui = runner->ui;
    const bool wanted = is_open && !runner->shown->takes_no_text && !ui->wants_raw_keys;
    if (wanted && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!wanted && runner->takes_text && is_open) {
        SDL_StopTextInput();
    }
    runner->takes_text = wanted;
    if (wanted && ui->typing) {
        const Rect box = ui->typed_area;
        const float scale = 1 / pixels_per_point;
        SDL_SetTextInputRect(&(SDL_Rect){round_to_int(box.x * scale), round_to_int(box.y * scale),
                                         round_to_int(box.width * scale),
                                         round_to_int(box.height * scale)});
    }
}

void page_runner_run(const InputPipe *pipe, const Page *page, PageOwner owner) {
    PageRunner *runner = pipe->pages;
    const char *name = page_stack_top_name(owner.stack);
    show(runner, page, name, pipe->now);
    const Listings *lists = pipe->lists;
    const PageContext context = {
        .state = runner->state,
        .scroll = &runner->scroll,
        .path = runner->path,
        .name = name,
        .now = pipe->now,
        .open_for = pipe->now - runner->opened_at,
        .ui = pipe->ui,
        .prefs = pipe->prefs,
        .toasts = pipe->toasts,
        .actions = pipe->actions,
        .stack = owner.stack,
        .screen = owner.screen,
        .match = owner.match,
        .mods = owner.mods,
        .party = owner.party,
        .seat = owner.seat,
        .art = pipe->art->entity_art,
        .data_folder = lists->data_folder,
        .maps = lists->maps,
        .mod_list = &lists->mods,
        .demos = &lists->demos,
        .file_browser = &lists->file_browser,
        .runs = lists->runs,
        .race_maps = &lists->race_maps,
        .lan = &lists->lan,
        .community = lists->online.community,
        .online = &lists->online,
        .problems = pipe->problems,
    };
    ui_begin(pipe->ui, pipe->painter, pipe->pixels_per_point, pipe->now);
    if (page != NULL) {
        run_page(&context, page);
    }
    ui_end(pipe->ui);
    const bool is_open = page != NULL && (owner.stack == NULL || owner.stack->count > 0);
    if (pipe->ui->player == 0) {
        follow_typing(runner, is_open, pipe->pixels_per_point);
    }
}
