#include "client/view/player_view.h"

#include "client/controls/key_text.h"
#include "client/view/hud/demonstration_view.h"
#include "client/view/hud/hud.h"
#include "client/view/hud/hud_fade.h"
#include "client/view/hud/text_line.h"
#include "client/view/world/world_renderer.h"

#define LONGEST_FRAME 0.1 // seconds; after a stall, animations resume and do not skip
#define IDLE_FOV 1.35F    // sizes the sprites until the server has sent a field of view

struct PlayerView {
    PlayerViewSetup setup;
    Listener listener;
    CameraController camera_controller;
    TeeViews tee_views;
    GhostViews ghost_views;
    HookLine hook_line;
    SpotMarker spot_marker;
    DemonstrationView demonstration;
    WorldEffects effects;
    MessageLog messages;
    HitFeedback feedback;
    RaceFeedback race_feedback;
    MapRenderer *map_renderer; // NULL from a change of map until the next player_view_load
    const Map *loaded_map;     // the renderer's
    StageId stage;
    bool has_replay;
    Minimap minimap;
    bool has_used[DEVICE_COUNT];

    FrameContext frame;
    Seconds now;
    Camera camera;
    ModLayers mod_layers;
    DrawList hud_list;
    UiPainter painter; // appends to hud_list
    HudLayout layout;
    HudFade fade, split_bar_fade;
    bool in_match;
    bool shows_world;         // in this frame
    SeatContext seat_context; // while in a match
};

static void unload_map(PlayerView *view) {
    map_renderer_destroy(view->map_renderer);
    view->map_renderer = NULL;
    view->loaded_map = NULL;
    view->shows_world = false;
    demonstration_view_release(&view->demonstration);
    minimap_release(&view->minimap, view->setup.art.canvas);
}

static void on_map(void *context, const ModelEvent *model_event) {
    (void)model_event;
    PlayerView *view = context;
    // A demo announces its map in its first update, when it has already been loaded.
    if (view->loaded_map != view->setup.model->map) {
        unload_map(view);
    }
    view->camera_controller = camera_controller_make();
    view->spot_marker = (SpotMarker){0};
    world_effects_clear(&view->effects);
}

static void on_spot_saved(void *context, const ModelEvent *model_event) {
    PlayerView *view = context;
    spot_marker_add(&view->spot_marker, view->setup.model, &model_event->event);
}

static void on_seek(void *context, const ModelEvent *model_event) {
    (void)model_event;
    PlayerView *view = context;
    world_effects_clear(&view->effects);
    message_log_clear(&view->messages);
    hit_feedback_skip_banners(&view->feedback);
    view->race_feedback = (RaceFeedback){0};
}

PlayerView *player_view_create(const PlayerViewSetup *setup) {
    PlayerView *view = NEW(PlayerView);
    view->setup = *setup;
    view->listener = (Listener){.context = view};
    view->camera_controller = camera_controller_make();
    view->camera = (Camera){.viewport = {0, 0, 1, 1}, .fov = IDLE_FOV};
    view->painter = painter_make(&view->hud_list, view->setup.art.font, view->camera.viewport,
                                 setup->prefs->video.ui_scale);
    tee_views_init(&view->tee_views, setup->model, setup->bus, &view->listener,
                   setup->art.entity_art);
    world_effects_init(&view->effects, &view->tee_views, setup->seat, &view->listener);
    message_log_init(&view->messages, setup->model, setup->seat, &setup->prefs->muted,
                     setup->art.entity_art, setup->bus, &view->listener);
    hit_feedback_init(&view->feedback, setup->model, setup->seat, setup->bus, &view->listener);
    event_bus_subscribe_once_per_frame(setup->bus, &view->listener, SCOPE_GLOBAL, MODEL_EVENT_MAP,
                                       on_map);
    event_bus_subscribe(setup->bus, &view->listener, SCOPE_GLOBAL, MODEL_EVENT_SEEK, on_seek);
    event_bus_subscribe(setup->bus, &view->listener, SCOPE_ANY, EVENT_SPOT_SAVED, on_spot_saved);
    return view;
}

void player_view_destroy(PlayerView *view) {
    if (view == NULL) {
        return;
    }
    event_bus_detach(view->setup.bus, &view->listener);
    unload_map(view);
    draw_list_release(&view->hud_list);
    mod_layers_release(&view->mod_layers);
    world_effects_release(&view->effects);
    ghost_views_release(&view->ghost_views);
    hook_line_release(&view->hook_line);
    free(view);
}

bool player_view_load(PlayerView *view, Error *error) {
    const Map *map = view->setup.model->map;
    if (view->map_renderer != NULL || map == NULL) {
        return true;
    }
    view->map_renderer = map_renderer_create(view->setup.art.canvas, map, NULL, error);
    view->loaded_map = map;
    return view->map_renderer != NULL;
}

void player_view_wait_for_map(PlayerView *view) {
    if (view->map_renderer != NULL) {
        map_renderer_wait(view->map_renderer);
    }
}

void player_view_set_seat(PlayerView *view, int32_t seat) {
    view->setup.seat = view->effects.seat = view->messages.seat = view->feedback.seat = seat;
}

void player_view_handle_action(PlayerView *view, Action action) {
    SeatContext seat_context;
    if (!seat_context_get(view->setup.model, view->setup.seat, &seat_context)) {
        return;
    }
    if (action == ACTION_CAMERA) {
        camera_controller_next_mode(&view->camera_controller, &seat_context);
    } else if (action == ACTION_FIRE || action == ACTION_HOOK) {
        camera_controller_cycle_target(&view->camera_controller, &seat_context,
                                       action == ACTION_FIRE ? 1 : -1);
    }
}

void player_view_move_camera(PlayerView *view, Vec2 offset) {
    view->camera_controller.centre = vec2_add(view->camera_controller.centre, offset);
}

void player_view_place_camera(PlayerView *view, Vec2 centre) {
    view->camera_controller.centre = centre;
}

static Vec2 pan_of(const FrameContext *frame) {
    if (!frame->has_control) {
        return (Vec2){0, 0};
    }
    return input_state_pan(frame->input, rect_in_points(frame->viewport, frame->pixels_per_point));
}

static void lay_out(PlayerView *view) {
    const FrameContext *frame = &view->frame;
    const Prefs *prefs = view->setup.prefs;
    const bool with_overlay =
        player_view_shows_scoreboard(view) || input_state_is_held(frame->input, ACTION_HELP);
    view->painter =
        painter_make(&view->hud_list, view->setup.art.font, frame->viewport, prefs->video.ui_scale);
    const bool has_ending = view->in_match && seat_context_has_ending(&view->seat_context);
    if (with_overlay || has_ending) {
        view->layout = hud_layout_with_overlay(view->painter.area);
        if (frame->has_split_bar) {
            view->layout.places[HUD_SCORE] = (Rect){0};
        }
    } else if (frame->has_split_bar) {
        view->layout = hud_layout_below_split_bar(view->painter.area, prefs);
    } else {
        view->layout = hud_layout_make(view->painter.area, prefs,
                                       view->in_match && view->seat_context.mode->race);
    }
    if (!with_overlay && view->in_match && view->seat_context.stage->phase == PHASE_LOBBY) {
        hud_layout_add_lobby(&view->layout, view->painter.area);
    }
    if (view->in_match && view->seat_context.rules_mod != NULL) {
        hud_layout_add_mod(&view->layout, prefs);
    }
    if (view->in_match && view->seat_context.mode->tutorial) {
        hud_layout_add_tutorial(&view->layout, view->painter.area);
    }
}

// The key hints show again the first time that each kind of device is used.
static void track_new_device(PlayerView *view) {
    const FrameContext *frame = &view->frame;
    bool *used = &view->has_used[frame->input->device];
    if (!*used && frame->has_control && frame->pad_prompt[0] == '\0') {
        *used = true;
        view->feedback.since_new_device = 0;
    }
}

static void animate(PlayerView *view, Seconds passed) {
    const FrameContext *frame = &view->frame;
    const SeatContext *seat_context = &view->seat_context;
    const bool has_replay = seat_context_has_replay(seat_context);
    const double speed = has_replay ? seat_context->model->ending.replay.speed
                         : pause_halts_play(&seat_context->model->now->pause) ? 0
                                                                              : 1;
    const float world_passed = (float)(passed * speed);
    if (view->stage != seat_context->stage_id || view->has_replay != has_replay) {
        view->has_replay = has_replay;
        view->stage = seat_context->stage_id;
        world_effects_clear(&view->effects);
    }
    camera_controller_update(&view->camera_controller, seat_context, pan_of(frame), (float)passed);
    view->camera =
        (Camera){frame->viewport, view->camera_controller.centre, view->camera_controller.fov};
    if (view->setup.prefs->access.screen_shake) {
        view->camera.centre =
            vec2_add(view->camera.centre, hit_feedback_shake(&view->feedback, view->now));
    }
    tee_views_update(&view->tee_views, seat_context, world_passed);
    const Racer *racer = race_session_racer(view->setup.race_session, view->setup.seat);
    ghost_views_update(&view->ghost_views, racer != NULL ? &racer->ghosts : NULL,
                       view->setup.art.entity_art, world_passed);
    hook_line_update(&view->hook_line, seat_context, view->setup.prefs->hook_line);
    spot_marker_update(&view->spot_marker, passed);
    demonstration_view_update(&view->demonstration, seat_context, view->setup.art.entity_art,
                              world_passed);
    world_effects_update(&view->effects, seat_context, world_passed);
    message_log_update(&view->messages, passed);
    hit_feedback_update(&view->feedback, passed);
    if (seat_context->mode->race) {
        race_feedback_update(&view->race_feedback,
                             model_tee(seat_context->model, view->camera_controller.target),
                             passed);
    }
    track_new_device(view);
}

static MarkDisplay mark_display_of(const PlayerView *view) {
    return mark_display_for(view->seat_context.mode, view->setup.prefs->access.plain_marks);
}

static void update_minimap(PlayerView *view) {
    const Rect minimap = painter_to_pixels(&view->painter, view->layout.places[HUD_MINIMAP]);
    if (hud_item_is_shown(view->setup.prefs, HUD_MINIMAP) && minimap.width > 0) {
        minimap_update(&view->minimap, view->setup.art.canvas, view->setup.model->map,
                       mark_display_of(view), (Vec2){minimap.width, minimap.height},
                       view->camera.centre);
    }
}

static const Racer *racer_for_hud(const PlayerView *view) {
    const PlayerViewSetup *setup = &view->setup;
    return setup->recorded_racer != NULL && seat_is_racing(setup->model, setup->seat)
               ? setup->recorded_racer
               : race_session_racer(setup->race_session, setup->seat);
}

static HudContext hud_context_of(PlayerView *view) {
    return (HudContext){.painter = &view->painter,
                        .entity_art = view->setup.art.entity_art,
                        .layout = &view->layout,
                        .seat_context = &view->seat_context,
                        .camera = &view->camera,
                        .camera_controller = &view->camera_controller,
                        .tee_views = &view->tee_views,
                        .messages = &view->messages,
                        .feedback = &view->feedback,
                        .race_feedback = &view->race_feedback,
                        .minimap = &view->minimap,
                        .racer = racer_for_hud(view),
                        .frame = &view->frame,
                        .time = view->now,
                        .fade = &view->fade,
                        .covered_views = &view->camera,
                        .covered_view_count = 1};
}

static void build_hud(PlayerView *view) {
    const HudContext hud = hud_context_of(view);
    demonstration_view_draw_keys(&view->demonstration, &hud);
    hud_draw(&hud);
}

void player_view_update(PlayerView *view, const FrameContext *frame, Seconds now) {
    const Seconds passed = fmin(now - view->now, LONGEST_FRAME);
    view->now = now;
    view->frame = *frame;
    view->in_match = seat_context_get(view->setup.model, view->setup.seat, &view->seat_context);
    view->shows_world = view->in_match && view->map_renderer != NULL;
    lay_out(view);
    draw_list_clear(&view->hud_list);
    mod_layers_clear(&view->mod_layers);
    if (view->in_match) {
        animate(view, passed);
    } else {
        view->camera = (Camera){.viewport = frame->viewport, .fov = IDLE_FOV};
        hud_draw_empty_viewport(&view->painter, view->setup.model->recorded ? "Nobody is here"
                                                : frame->is_choosing
                                                    ? ""
                                                    : "Waiting for a place in the match");
    }
    if (view->shows_world) {
        update_minimap(view);
        build_hud(view);
    }
}

bool player_view_build_split_bar(PlayerView *view, const UiPainter *painter, const Camera *cameras,
                                 int32_t camera_count) {
    if (!view->shows_world) {
        return false;
    }
    const HudLayout layout = hud_layout_split_bar(painter->area, view->setup.prefs);
    HudContext hud = hud_context_of(view);
    hud.painter = painter;
    hud.layout = &layout;
    hud.fade = &view->split_bar_fade;
    hud.covered_views = cameras;
    hud.covered_view_count = camera_count;
    hud.is_shared = true;
    hud_draw_split_bar(&hud);
    return true;
}

void player_view_lay_out_map(PlayerView *view) {
    if (view->shows_world) {
        const SeatContext *seat_context = &view->seat_context;
        map_renderer_set_marks(view->map_renderer, mark_display_of(view));
        map_renderer_set_mark_state(view->map_renderer,
                                    seat_context->model->now->switches[seat_context->stage_id],
                                    &view->effects.mark_uses);
        if (mod_layers_change_background(&view->mod_layers)) {
            map_renderer_separate_scenery(view->map_renderer);
        }
        map_renderer_update_under(view->map_renderer, &view->camera, view->now,
                                  view->mod_layers.covers, view->mod_layers.cover_count);
    }
}

static void name_keys(const void *input, const char *text, char *out, size_t size) {
    key_text_expand(input, text, out, size);
}

void player_view_draw(const PlayerView *view, Canvas *canvas) {
    canvas_push_clip(canvas, view->camera.viewport);
    if (view->shows_world) {
        world_renderer_draw(
            &(WorldRenderer){.art = &view->setup.art,
                             .seat_context = &view->seat_context,
                             .camera = &view->camera,
                             .map_renderer = view->map_renderer,
                             .tee_views = &view->tee_views,
                             .ghost_views = &view->ghost_views,
                             .hook_line = &view->hook_line,
                             .spot_marker = &view->spot_marker,
                             .effects = &view->effects,
                             .sign_filter = {name_keys, view->frame.input},
                             .under_terrain = &view->mod_layers.background,
                             .backdrop_tint = mod_layers_backdrop_tint(&view->mod_layers),
                             .access = view->setup.prefs->access,
                             .time = view->now});
        demonstration_view_draw(&view->demonstration, &view->setup.art, &view->camera);
        draw_list_replay(&view->mod_layers.foreground, canvas);
        draw_list_replay(&view->mod_layers.hud, canvas);
    }
    draw_list_replay(&view->hud_list, canvas);
    canvas_pop_clip(canvas);
}

bool player_view_for_mods(PlayerView *view, ModView *mod_view) {
    *mod_view = (ModView){view->camera, view->setup.seat, &view->tee_views, &view->mod_layers};
    return view->in_match;
}

const Camera *player_view_camera(const PlayerView *view) {
    return &view->camera;
}

SpectateTarget player_view_spectate_target(const PlayerView *view) {
    return camera_controller_spectate_target(&view->camera_controller);
}

bool player_view_shows_scoreboard(const PlayerView *view) {
    return view->in_match && ((view->seat_context.stage->phase == PHASE_RESULTS &&
                               !seat_context_has_ending(&view->seat_context)) ||
                              input_state_is_held(view->frame.input, ACTION_SCOREBOARD));
}

Rumble player_view_take_rumble(PlayerView *view) {
    const Rumble rumble = view->feedback.rumble;
    view->feedback.rumble = (Rumble){0};
    return rumble;
}

MessageLog *player_view_message_log(PlayerView *view) {
    return &view->messages;
}

UiPainter player_view_painter(const PlayerView *view) {
    return view->painter;
}

Rect player_view_chat_field(const PlayerView *view) {
    const float scale = hud_layout_scale(&view->layout, HUD_CHAT);
    const Rect box = text_line_box(rect_scale(view->layout.places[HUD_CHAT], 1 / scale));
    return painter_to_pixels(&view->painter, rect_scale(box, scale));
}
