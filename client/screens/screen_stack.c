#include "client/screens/screen_stack.h"

void screen_stack_init(ScreenStack *stack, const RenderAssets *art, Prefs *prefs, Listings lists) {
    *stack = (ScreenStack){.art = *art, .prefs = prefs, .lists = lists};
    static const CommunityModel NO_COMMUNITY = {0};
    stack->lists.online.community = &NO_COMMUNITY;
    stack->pages.ui = &stack->ui;
    mod_list_scan(&stack->lists.mods, lists.data_folder);
}

void screen_stack_release(ScreenStack *stack) {
    while (stack->screens.count > 0) {
        screen_stack_pop(stack);
    }
    free(stack->screens.items);
    listings_release(&stack->lists);
    page_runner_release(&stack->pages);
    ui_release(&stack->ui);
    problems_release(&stack->problems);
    draw_list_release(&stack->ui_list);
    free(stack->actions.items);
}

void screen_stack_push(ScreenStack *stack, Screen screen) {
    *LIST_ADD(stack->screens) = screen;
    page_runner_reopen(&stack->pages);
}

void screen_stack_pop(ScreenStack *stack) {
    const Screen screen = stack->screens.items[--stack->screens.count];
    screen.type->destroy(screen.self);
}

static const Screen *top_of(const ScreenStack *stack) {
    return &stack->screens.items[stack->screens.count - 1];
}

bool screen_stack_top_is(const ScreenStack *stack, const ScreenType *type) {
    return top_of(stack)->type == type;
}

void *screen_stack_find(const ScreenStack *stack, const ScreenType *type) {
    for (int32_t i = 0; i < stack->screens.count; i++) {
        if (stack->screens.items[i].type == type) {
            return stack->screens.items[i].self;
        }
    }
    return NULL;
}

static bool is_opaque(const Screen *screen) {
    return screen->type->is_opaque != NULL && screen->type->is_opaque(screen->self);
}

bool screen_stack_events(ScreenStack *stack, const DeviceEvents *events, Seconds now,
                         Error *error) {
    render_assets_follow_prefs(&stack->art, stack->prefs);
    mod_list_update(&stack->lists.mods);
    EventsPipe pipe = {
        &stack->art,    &stack->lists,
        &stack->pages,  stack->prefs,
        &stack->toasts, events,
        .is_top = true, .is_visible = true,
        .now = now,     .mods = mod_list_choices(&stack->lists.mods, &stack->prefs->mods)};
    for (int32_t i = stack->screens.count - 1; i >= 0; i--) {
        const Screen *screen = &stack->screens.items[i];
        if (screen->type->events != NULL && !screen->type->events(screen->self, &pipe, error)) {
            return false;
        }
        pipe.is_top = false;
        pipe.is_visible &= !is_opaque(screen);
    }
    listings_update(&stack->lists, &stack->prefs->friends, &stack->toasts);
    problems_collect(&stack->problems, &stack->toasts);
    return true;
}

// Any screen may object, from the top down. One that has agreed closes, to show the question of the
// one below it.
static void ask_to_quit(ScreenStack *stack, bool top_has_agreed) {
    for (int32_t i = stack->screens.count - (top_has_agreed ? 2 : 1); i >= 0; i--) {
        const Screen *screen = &stack->screens.items[i];
        if (screen->type->may_quit == NULL) {
            continue;
        }
        if (!screen->type->may_quit(screen->self)) {
            if (top_has_agreed) {
                app_actions_add(&stack->actions, APP_CLOSE_SCREEN);
            }
            return;
        }
        top_has_agreed = screen == top_of(stack);
    }
    app_actions_add(&stack->actions, APP_QUIT);
}

void screen_stack_input(ScreenStack *stack, const DeviceEvents *events, Rect area,
                        float pixels_per_point, Seconds now) {
    stack->actions.count = 0;
    draw_list_clear(&stack->ui_list);
    const Screen *top = top_of(stack);
    for (int32_t i = 0; i < events->count; i++) {
        if (events->items[i].type == SDL_QUIT) {
            ask_to_quit(stack, false);
        }
    }
    const InputPipe pipe = {
        .events = events,
        .ui = &stack->ui,
        .pages = &stack->pages,
        .painter =
            painter_make(&stack->ui_list, stack->art.font, area, stack->prefs->video.ui_scale),
        .pixels_per_point = pixels_per_point,
        .art = &stack->art,
        .lists = &stack->lists,
        .problems = &stack->problems,
        .prefs = stack->prefs,
        .toasts = &stack->toasts,
        .actions = &stack->actions,
        .now = now,
    };
    const int32_t first_action = stack->actions.count;
    top->type->input(top->self, &pipe);
    if (app_actions_take(&stack->actions, first_action, APP_QUIT, &(AppAction){0})) {
        ask_to_quit(stack, true);
    }
    problems_paint_warning(&stack->problems, &stack->ui);
    toasts_update(&stack->toasts, now);
    if (!stack->hides_toasts) {
        toasts_paint(&stack->toasts, &pipe.painter, stack->pages.shown != NULL, now);
    }
}

void screen_stack_apply_actions(ScreenStack *stack) {
    for (int32_t i = 0; i < stack->actions.count; i++) {
        Error error;
        if (!listings_apply(&stack->lists, &stack->actions.items[i], &stack->prefs->ghosts,
                            &error)) {
            stack->ui.sound = UI_SOUND_ERROR;
            toasts_add_error(&stack->toasts, &error);
        }
    }
}

void screen_stack_update(ScreenStack *stack, Rect area, float pixels_per_point, bool waits_for_art,
                         Seconds now) {
    font_update(stack->art.font);
    SimulationPipe pipe = {&stack->actions, &stack->art, area, pixels_per_point, true,
                           waits_for_art,   now};
    for (int32_t i = stack->screens.count - 1; i >= 0; i--) {
        const Screen *screen = &stack->screens.items[i];
        if (screen->type->update != NULL) {
            screen->type->update(screen->self, &pipe);
        }
        pipe.is_visible &= !is_opaque(screen);
    }
}

void screen_stack_draw(const ScreenStack *stack, Canvas *canvas) {
    const Screen *screen = top_of(stack);
    while (screen > stack->screens.items && !is_opaque(screen)) {
        screen--;
    }
    for (; screen <= top_of(stack); screen++) {
        if (screen->type->draw != NULL) {
            screen->type->draw(screen->self, &(RenderPipe){canvas});
        }
    }
    draw_list_replay(&stack->ui_list, canvas);
}
