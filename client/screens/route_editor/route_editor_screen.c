#include "client/screens/route_editor/route_editor_screen.h"

#include "client/screens/page_runner.h"
#include "shared/base/clock.h"

#include <stdio.h>

struct RouteEditorScreen {
    RouteEditor *editor;
    const Model *match;
    EditorResult asked; // in the last Input
    bool save_failed;   // in this frame's Events
    bool is_saved_to_leave;
    bool quits; // the window is to close, once the editor's question is answered
};

Screen route_editor_screen_create(const RenderAssets *art, const Run *run, Map *map,
                                  const Model *match) {
    RouteEditorScreen *screen = NEW(RouteEditorScreen);
    screen->editor = route_editor_create(art, run, map);
    screen->match = match;
    return (Screen){&ROUTE_EDITOR_SCREEN, screen};
}

static void destroy(void *self) {
    RouteEditorScreen *screen = self;
    route_editor_destroy(screen->editor);
    free(screen);
}

RouteEditor *route_editor_screen_editor(const RouteEditorScreen *screen) {
    return screen->editor;
}

static bool may_quit(void *self) {
    RouteEditorScreen *screen = self;
    if (screen->quits || !route_is_unsaved(route_editor_route(screen->editor))) {
        return true;
    }
    route_editor_ask(screen->editor);
    screen->quits = true;
    return false;
}

static void begin_save(RouteEditorScreen *screen, const EventsPipe *pipe) {
    Route *route = route_editor_route(screen->editor);
    Error error;
    Run *run = route_export(route, clock_date(), &error);
    if (run != NULL &&
        run_library_save(pipe->lists->runs, run, route_editor_map(screen->editor), &error)) {
        route_begin_save(route, (RouteSave){run->id, run->map_hash, screen->asked.leave});
    } else {
        screen->save_failed = true;
        toasts_add_error(pipe->toasts, &error);
    }
    run_destroy(run);
}

// A route is only called saved, and only left, once it is on the disk.
static void follow_save(RouteEditorScreen *screen, const EventsPipe *pipe) {
    Route *route = route_editor_route(screen->editor);
    RunLibrary *runs = pipe->lists->runs;
    run_library_update(runs);
    const RouteSave *save = route_pending_save(route);
    if (save == NULL || run_library_is_saving(runs, save->map_hash, save->id)) {
        return;
    }
    screen->save_failed = run_library_find(runs, save->map_hash, save->id) == NULL;
    route_end_save(route, !screen->save_failed);
    if (screen->save_failed) {
        return; // the library's alert says why
    }
    const bool chosen =
        listings_choose_ghost(pipe->lists, save->map_hash, save->id, &pipe->prefs->ghosts);
    toasts_add(pipe->toasts,
               chosen ? "Saved as a ghost, which will race with you" : "Saved under Runs");
    screen->is_saved_to_leave = save->then_leave && !route_is_unsaved(route);
}

static bool events(void *self, const EventsPipe *pipe, Error *error) {
    (void)error;
    RouteEditorScreen *screen = self;
    route_editor_load(screen->editor);
    screen->save_failed = false;
    if (screen->asked.save) {
        begin_save(screen, pipe);
    }
    follow_save(screen, pipe);
    screen->quits &= screen->is_saved_to_leave || route_editor_is_asking(screen->editor) ||
                     route_pending_save(route_editor_route(screen->editor)) != NULL;
    return true;
}

static void run_editor(const PageContext *context, Rect body) {
    (void)body;
    RouteEditorScreen *screen = context->screen;
    screen->editor->scene.plain_marks = context->prefs->access.plain_marks;
    screen->asked = route_editor_input(screen->editor, context->ui);
    if (screen->save_failed) {
        context->ui->sound = UI_SOUND_ERROR;
    }
    if (screen->is_saved_to_leave || (screen->asked.leave && !screen->asked.save)) {
        context->ui->sound = UI_SOUND_BACK;
        page_add_action(context, screen->quits ? APP_QUIT : APP_CLOSE_SCREEN);
    }
}

static void input(void *self, const InputPipe *pipe) {
    static const Page PAGE = {.path = "/route", .run = run_editor, .takes_no_text = true};
    ui_input_add_all(&pipe->ui->input, pipe->events);
    page_runner_run(pipe, &PAGE, (PageOwner){.screen = self});
}

// A match that goes on below keeps the sprites at its own scale.
static void update(void *self, const SimulationPipe *pipe) {
    RouteEditorScreen *screen = self;
    if (pipe->waits_for_art && screen->editor->scene.map_renderer != NULL) {
        map_renderer_wait(screen->editor->scene.map_renderer);
    }
    const float scale = route_editor_update(screen->editor, pipe->now);
    if (screen->match == NULL || screen->match->state != CONNECTION_PLAYING) {
        entity_art_update(pipe->art->entity_art, scale);
    }
}

// All of it is in the Ui's draw list, so it has no `draw`.
const ScreenType ROUTE_EDITOR_SCREEN = {
    events, input, destroy, update, .is_opaque = screen_is_always_opaque, .may_quit = may_quit};
