#include "view/view.h"

#include "view/arena.h"
#include "view/hud/doorway.h"
#include "view/hud/hud.h"

#define LONGEST_FRAME 0.1 // seconds; after a stall, animations resume and do not skip
#define IDLE_FOV 1.35F    // sizes the sprites until a server has sent one

struct View {
    ViewSetup setup;
    Listener listener;
    Viewpoint viewpoint;
    Cast cast;
    Sparks sparks;
    Journal journal;
    Senses senses;
    Scenery *scenery; // NULL from a change of map until the next view_prepare
    StageId stage;
    TeeSkin mascot;

    Surroundings surroundings;
    Seconds now;
    Camera camera;
    bool in_match;
    Outlook outlook; // while in a match
};

static void on_map(void *context, const Notice *notice) {
    (void)notice;
    View *view = context;
    scenery_destroy(view->scenery);
    view->scenery = NULL;
    view->viewpoint = viewpoint_start();
    sparks_clear(&view->sparks);
}

View *view_create(const ViewSetup *setup) {
    View *view = NEW(View);
    view->setup = *setup;
    view->listener = (Listener){.context = view};
    view->viewpoint = viewpoint_start();
    view->mascot = skin_resolve(setup->art.figures, &(TeeLook){0}, TEAM_NONE);
    cast_init(&view->cast, setup->model, setup->bus, &view->listener, setup->art.figures);
    sparks_init(&view->sparks, &view->cast, setup->seat, &view->listener);
    journal_init(&view->journal, setup->model, setup->seat, setup->bus, &view->listener);
    senses_init(&view->senses, setup->model, setup->seat, setup->bus, &view->listener);
    bus_subscribe_once_per_frame(setup->bus, &view->listener, SCOPE_GLOBAL, NOTICE_MAP, on_map);
    return view;
}

void view_destroy(View *view) {
    if (view == NULL) {
        return;
    }
    bus_detach(view->setup.bus, &view->listener);
    scenery_destroy(view->scenery);
    sparks_release(&view->sparks);
    free(view);
}

void view_obey(View *view, const Intent *intent) {
    Outlook outlook;
    if (!outlook_take(view->setup.model, view->setup.seat, &outlook)) {
        return;
    }
    const bool pressed = intent->kind == INTENT_CONTROL && intent->down;
    if (intent->kind == INTENT_NEXT_CAMERA) {
        viewpoint_next_mode(&view->viewpoint, &outlook);
    } else if (pressed && (intent->control == CONTROL_FIRE || intent->control == CONTROL_HOOK)) {
        viewpoint_cycle(&view->viewpoint, &outlook, intent->control == CONTROL_FIRE ? 1 : -1);
    }
}

static Vec2 pan_of(const Surroundings *surroundings) {
    const Rect pixels = surroundings->viewport;
    const float scale = 1 / surroundings->pixels_per_point;
    return desk_pan(surroundings->desk, (Rect){pixels.x * scale, pixels.y * scale,
                                               pixels.width * scale, pixels.height * scale});
}

void view_update(View *view, const Surroundings *surroundings, Seconds now) {
    const Seconds passed = fmin(now - view->now, LONGEST_FRAME);
    view->now = now;
    view->surroundings = *surroundings;
    view->in_match = outlook_take(view->setup.model, view->setup.seat, &view->outlook);
    if (!view->in_match) {
        view->camera = (Camera){.viewport = surroundings->viewport, .fov = IDLE_FOV};
        return;
    }
    const Outlook *outlook = &view->outlook;
    if (view->stage != outlook->stage_id) {
        view->stage = outlook->stage_id;
        sparks_clear(&view->sparks);
    }
    viewpoint_update(&view->viewpoint, outlook, pan_of(surroundings), (float)passed);
    view->camera = (Camera){surroundings->viewport, view->viewpoint.centre, view->viewpoint.fov};
    cast_update(&view->cast, outlook, (float)passed);
    sparks_update(&view->sparks, outlook, (float)passed);
    journal_update(&view->journal, passed);
    senses_update(&view->senses, passed);
}

bool view_prepare(View *view, Error *error) {
    if (!view->in_match) {
        return true;
    }
    if (view->scenery == NULL) {
        const Map *map = view->setup.model->map;
        view->scenery = scenery_create(view->setup.art.canvas, map, NULL, error);
        if (view->scenery == NULL) {
            return false;
        }
    }
    scenery_prepare(view->scenery, &view->camera, view->now);
    return true;
}

static void draw_match(const View *view, const Pen *pen) {
    const Surroundings *surroundings = &view->surroundings;
    arena_draw(&(Arena){.art = &view->setup.art,
                        .outlook = &view->outlook,
                        .camera = &view->camera,
                        .scenery = view->scenery,
                        .cast = &view->cast,
                        .sparks = &view->sparks,
                        .time = view->now});
    const Vec2 pointer = vec2_scale(surroundings->desk->pointer, surroundings->pixels_per_point);
    hud_draw(&(Hud){.pen = pen,
                    .outlook = &view->outlook,
                    .camera = &view->camera,
                    .viewpoint = &view->viewpoint,
                    .cast = &view->cast,
                    .journal = &view->journal,
                    .senses = &view->senses,
                    .desk = surroundings->desk,
                    .pointer = pen_from_pixel(pen, pointer),
                    .shows_scoreboard = view_shows_scoreboard(view),
                    .time = view->now});
}

void view_draw(const View *view) {
    const ViewSetup *setup = &view->setup;
    const Pen pen = pen_for(&setup->art, view->camera.viewport);
    canvas_push_clip(setup->art.canvas, view->camera.viewport);
    if (view->in_match) {
        draw_match(view, &pen);
    } else {
        doorway_draw(&pen, setup->model, setup->destination, &view->surroundings.desk->bindings,
                     &view->mascot, view->now);
    }
    canvas_pop_clip(setup->art.canvas);
}

const Camera *view_camera(const View *view) {
    return &view->camera;
}

Gaze view_gaze(const View *view) {
    return viewpoint_gaze(&view->viewpoint);
}

bool view_shows_scoreboard(const View *view) {
    return view->in_match && (view->outlook.stage->phase == PHASE_RESULTS ||
                              desk_holds(view->surroundings.desk, ACTION_SCOREBOARD));
}
