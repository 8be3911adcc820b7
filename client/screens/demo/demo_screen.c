#include "client/screens/demo/demo_screen.h"

#include "client/screens/demo/demo_bar.h"
#include "client/screens/demo/demo_export_page.h"
#include "client/screens/page_runner.h"
#include "shared/base/log.h"

struct DemoScreen {
    DemoPlayer *player;
    DemoViewer *viewer;
};

Screen demo_screen_create(Demo *demo, const RenderAssets *art, Prefs *prefs, Audio *audio) {
    const DemoLabel *label = demo_label(demo);
    log_info("showing a demo of %s on %s, %.1f seconds long%s", label->mode, label->map,
             label->ticks * TICK_SECONDS, demo_is_truncated(demo) ? " and cut short" : "");
    DemoScreen *screen = NEW(DemoScreen);
    screen->player = demo_player_create(demo);
    screen->viewer = demo_viewer_create(screen->player, art, prefs, cue_sink_of_audio(audio));
    return (Screen){&DEMO_SCREEN, screen};
}

static void destroy(void *self) {
    DemoScreen *screen = self;
    demo_viewer_destroy(screen->viewer);
    demo_player_destroy(screen->player);
    free(screen);
}

DemoViewer *demo_screen_viewer(const DemoScreen *screen) {
    return screen->viewer;
}

static bool events(void *self, const EventsPipe *pipe, Error *error) {
    DemoScreen *screen = self;
    return !pipe->is_visible || demo_viewer_load(screen->viewer, &pipe->mods, error);
}

static void input(void *self, const InputPipe *pipe) {
    DemoScreen *screen = self;
    const DeviceEvents *events = pipe->events;
    const PageOwner owner = {.screen = screen->viewer};
    if (demo_viewer_shows_export(screen->viewer)) {
        ui_input_add_all(&pipe->ui->input, events);
        page_runner_run(pipe, &DEMO_EXPORT_PAGE, owner);
        return;
    }
    // Keys that wait for the page before this one are not for the bar.
    if (pipe->pages->shown != &DEMO_BAR_PAGE) {
        ui_input_clear(&pipe->ui->input);
    }
    for (const SDL_Event *event = events->items; event < events->items + events->count; event++) {
        if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL) {
            ui_input_add(&pipe->ui->input, event);
        }
    }
    if (demo_viewer_input(screen->viewer, events->items, events->count)) {
        app_actions_add(pipe->actions, APP_LEAVE);
    }
    page_runner_run(pipe, &DEMO_BAR_PAGE, owner);
}

static void update(void *self, const SimulationPipe *pipe) {
    DemoScreen *screen = self;
    if (!pipe->is_visible) {
        return;
    }
    if (pipe->waits_for_art) {
        demo_viewer_wait_for_map(screen->viewer);
    }
    demo_viewer_update(screen->viewer, pipe->area, pipe->pixels_per_point, pipe->now);
}

static void draw(const void *self, const RenderPipe *pipe) {
    const DemoScreen *screen = self;
    demo_viewer_draw(screen->viewer, pipe->canvas);
}

const ScreenType DEMO_SCREEN = {events, input, destroy,
                                update, draw,  .is_opaque = screen_is_always_opaque};
