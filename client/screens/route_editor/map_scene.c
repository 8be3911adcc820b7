#include "client/screens/route_editor/map_scene.h"

#include "client/platform/graphics/shapes.h"
#include "client/screens/route_editor/route_overlay.h"
#include "client/ui/widgets.h"
#include "shared/base/log.h"

void map_scene_load(MapScene *scene, const RenderAssets *art, const Map *map, const Run *run) {
    Error error;
    scene->art = *art;
    scene->map_renderer = map != NULL ? map_renderer_create(art->canvas, map, NULL, &error) : NULL;
    if (map != NULL && scene->map_renderer == NULL) {
        log_alert("the route has no map behind it: %s", error.text);
    }
    entity_layer_init(&scene->entities, art->entity_art, run);
}

void map_scene_release(MapScene *scene) {
    map_renderer_destroy(scene->map_renderer);
    draw_list_release(&scene->paths);
    draw_list_release(&scene->handles);
}

void map_scene_update(MapScene *scene, const MapPane *pane, const EditorView *view, Seconds now) {
    scene->camera = pane->camera;
    if (scene->map_renderer != NULL) {
        const RunPlayer *replay = scene->entities.replay;
        if (replay != NULL) {
            map_renderer_set_mark_state(
                scene->map_renderer,
                world_state(&replay->world)->switches[replay->run->start.stage_id], NULL);
        }
        map_renderer_set_marks(scene->map_renderer, (MarkDisplay){.is_plain = scene->plain_marks});
        map_renderer_update(scene->map_renderer, &scene->camera, now);
    }
    UiPainter painter = pane->painter;
    painter.list = &scene->paths;
    draw_list_clear(painter.list);
    route_overlay_paint_paths(&painter, pane, view);
    painter.list = &scene->handles;
    draw_list_clear(painter.list);
    route_overlay_paint_handles(&painter, pane, view);
}

static void draw_scene(Canvas *canvas, const void *argument) {
    const MapScene *scene = *(const MapScene *const *)argument;
    canvas_push_clip(canvas, scene->camera.viewport);
    if (scene->map_renderer != NULL) {
        map_renderer_draw_background(scene->map_renderer);
        map_renderer_draw_terrain(scene->map_renderer);
        map_renderer_draw_foreground(scene->map_renderer);
    } else {
        shape_rect(canvas, scene->camera.viewport, COLOUR_TILE);
    }
    draw_list_replay(&scene->paths, canvas);
    entity_layer_draw(&scene->entities, &scene->art, &scene->camera);
    draw_list_replay(&scene->handles, canvas);
    canvas_pop_clip(canvas);
}

void map_scene_paint(const MapScene *scene, const UiPainter *painter) {
    painter_callback(painter, draw_scene, (const void *)&scene, sizeof(const MapScene *));
}
