#include "view/view.h"

#include "view/arena.h"
#include "view/hud/field.h"
#include "view/hud/hud.h"

#define LONGEST_FRAME 0.1 // seconds; after a stall, animations resume and do not skip
#define IDLE_FOV 1.35F    // sizes the sprites until a server has sent one

struct View {
    ViewSetup setup;
    Listener listener;
    Viewpoint viewpoint;
    Cast cast;
    Haunt haunt;
    Sparks sparks;
    Journal journal;
    Senses senses;
    Scenery *scenery; // NULL from a change of map until the next view_prepare
    StageId stage;
    Minimap minimap;
    bool has_used[DEVICE_COUNT];

    Surroundings surroundings;
    Seconds now;
    Camera camera;
    Pen pen;
    Layout layout;
    bool in_match;
    Outlook outlook; // while in a match
};

static void on_map(void *context, const Notice *notice) {
    (void)notice;
    View *view = context;
    scenery_destroy(view->scenery);
    view->scenery = NULL;
    minimap_release(&view->minimap, view->setup.art.canvas);
    view->viewpoint = viewpoint_start();
    sparks_clear(&view->sparks);
}

static void on_seek(void *context, const Notice *notice) {
    (void)notice;
    View *view = context;
    sparks_clear(&view->sparks);
    journal_clear(&view->journal);
}

View *view_create(const ViewSetup *setup) {
    View *view = NEW(View);
    view->setup = *setup;
    view->listener = (Listener){.context = view};
    view->viewpoint = viewpoint_start();
    view->camera = (Camera){.viewport = {0, 0, 1, 1}, .fov = IDLE_FOV};
    view->pen = pen_for(&view->setup.art, view->camera.viewport, setup->prefs->video.ui_scale);
    cast_init(&view->cast, setup->model, setup->bus, &view->listener, setup->art.figures);
    sparks_init(&view->sparks, &view->cast, setup->seat, &view->listener);
    journal_init(&view->journal, setup->model, setup->seat, &setup->prefs->muted, setup->bus,
                 &view->listener);
    senses_init(&view->senses, setup->model, setup->seat, setup->bus, &view->listener);
    bus_subscribe_once_per_frame(setup->bus, &view->listener, SCOPE_GLOBAL, NOTICE_MAP, on_map);
    bus_subscribe(setup->bus, &view->listener, SCOPE_GLOBAL, NOTICE_SEEK, on_seek);
    return view;
}

void view_destroy(View *view) {
    if (view == NULL) {
        return;
    }
    bus_detach(view->setup.bus, &view->listener);
    scenery_destroy(view->scenery);
    minimap_release(&view->minimap, view->setup.art.canvas);
    sparks_release(&view->sparks);
    haunt_release(&view->haunt);
    free(view);
}

void view_set_seat(View *view, int32_t seat) {
    view->setup.seat = view->sparks.seat = view->journal.seat = view->senses.seat = seat;
}

void view_obey(View *view, Action action) {
    Outlook outlook;
    if (!outlook_take(view->setup.model, view->setup.seat, &outlook)) {
        return;
    }
    if (action == ACTION_CAMERA) {
        viewpoint_next_mode(&view->viewpoint, &outlook);
    } else if (action == ACTION_FIRE || action == ACTION_HOOK) {
        viewpoint_cycle(&view->viewpoint, &outlook, action == ACTION_FIRE ? 1 : -1);
    }
}

void view_move_camera(View *view, Vec2 way) {
    view->viewpoint.centre = vec2_add(view->viewpoint.centre, way);
}

static Vec2 pan_of(const Surroundings *surroundings) {
    if (!surroundings->live) {
        return (Vec2){0, 0};
    }
    return hands_pan(surroundings->hands,
                     rect_in_points(surroundings->viewport, surroundings->pixels_per_point));
}

static void lay_out(View *view) {
    const Surroundings *surroundings = &view->surroundings;
    const Prefs *prefs = view->setup.prefs;
    const bool with_sheet =
        view_shows_scoreboard(view) || hands_hold(surroundings->hands, ACTION_HELP);
    view->pen = pen_for(&view->setup.art, surroundings->viewport, prefs->video.ui_scale);
    view->layout = with_sheet ? layout_with_sheet(view->pen.area)
                              : layout_for(view->pen.area, &prefs->hud, view_shows_race(view));
}

// The key hints start over the first time that the player has each kind of device.
static void notice_device(View *view) {
    const Surroundings *surroundings = &view->surroundings;
    bool *used = &view->has_used[surroundings->hands->device];
    if (!*used && surroundings->live && surroundings->plea[0] == '\0') {
        *used = true;
        view->senses.since_ready = 0;
    }
}

void view_update(View *view, const Surroundings *surroundings, Seconds now) {
    const Seconds passed = fmin(now - view->now, LONGEST_FRAME);
    view->now = now;
    view->surroundings = *surroundings;
    view->in_match = outlook_take(view->setup.model, view->setup.seat, &view->outlook);
    lay_out(view);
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
    if (view->setup.prefs->access.screen_shake) {
        view->camera.centre = vec2_add(view->camera.centre, senses_shake(&view->senses, now));
    }
    cast_update(&view->cast, outlook, (float)passed);
    const Racer *racer = racing_racer(view->setup.racing, view->setup.seat);
    haunt_update(&view->haunt, racer != NULL ? &racer->troupe : NULL, view->setup.art.figures,
                 (float)passed);
    sparks_update(&view->sparks, outlook, (float)passed);
    journal_update(&view->journal, passed);
    senses_update(&view->senses, passed);
    notice_device(view);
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
    const Rect plan = pen_to_pixels(&view->pen, view->layout.places[SPOT_MINIMAP]);
    if (view->setup.prefs->minimap && plan.width > 0) {
        minimap_prepare(&view->minimap, view->setup.art.canvas, view->setup.model->map,
                        (Vec2){plan.width, plan.height}, view->camera.centre);
    }
    return true;
}

static void draw_match(const View *view) {
    arena_draw(&(Arena){.art = &view->setup.art,
                        .outlook = &view->outlook,
                        .camera = &view->camera,
                        .scenery = view->scenery,
                        .cast = &view->cast,
                        .haunt = &view->haunt,
                        .sparks = &view->sparks,
                        .access = view->setup.prefs->access,
                        .time = view->now});
    hud_draw(&(Hud){.pen = &view->pen,
                    .layout = &view->layout,
                    .outlook = &view->outlook,
                    .camera = &view->camera,
                    .viewpoint = &view->viewpoint,
                    .cast = &view->cast,
                    .journal = &view->journal,
                    .senses = &view->senses,
                    .minimap = &view->minimap,
                    .racer = racing_racer(view->setup.racing, view->setup.seat),
                    .surroundings = &view->surroundings,
                    .time = view->now});
}

void view_draw(const View *view) {
    const ViewSetup *setup = &view->setup;
    canvas_push_clip(setup->art.canvas, view->camera.viewport);
    if (view->in_match) {
        draw_match(view);
    } else {
        hud_draw_vacancy(&view->pen, view->setup.model->recorded
                                         ? "Nobody is here"
                                         : "Waiting for a place in the match");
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
    return view->in_match && view->surroundings.editor == NULL &&
           (view->outlook.stage->phase == PHASE_RESULTS ||
            hands_hold(view->surroundings.hands, ACTION_SCOREBOARD));
}

bool view_shows_race(const View *view) {
    return view->in_match && view->outlook.mode->race;
}

Journal *view_journal(View *view) {
    return &view->journal;
}

Pen view_pen(const View *view) {
    return view->pen;
}

Rect view_chat_field(const View *view) {
    return pen_to_pixels(&view->pen, field_box(view->layout.places[SPOT_CHAT]));
}
