#include "client/screens/preview_tee.h"

#include "client/view/entities/item_renderer.h"

static const Seconds LONGEST_STEP = 0.1;

void preview_tee_move(PreviewTee *preview, const TeeMotion *motion, uint32_t seed, Seconds now) {
    if (preview->moved_at == 0) {
        tee_animator_init(&preview->animator, seed);
    }
    tee_animator_update(&preview->animator, motion,
                        (float)fmin(now - preview->moved_at, LONGEST_STEP));
    preview->position = motion->position;
    preview->moved_at = now;
}

void preview_tee_draw(const PreviewTee *preview, const EntityArt *entity_art, const Camera *camera,
                      const TeeSkin *skin) {
    tee_draw_weapon(entity_art, camera, skin, &preview->animator);
    tee_draw(entity_art, camera, skin, &preview->animator);
}

typedef struct {
    PreviewTee preview;
    const EntityArt *art;
    TeeSkin skin;
    Camera camera;
    bool hangs;
} PreviewDrawing;

static void draw_preview(Canvas *canvas, const void *argument) {
    (void)canvas;
    const PreviewDrawing *drawing = argument;
    if (drawing->hangs) {
        hook_draw(drawing->art, &drawing->camera, drawing->preview.position, (Vec2){0});
    }
    preview_tee_draw(&drawing->preview, drawing->art, &drawing->camera, &drawing->skin);
}

void preview_tee_paint(const PreviewTee *preview, const UiPainter *painter, const EntityArt *art,
                       const TeeSkin *skin, Vec2 origin, float zoom, bool hangs) {
    const Rect viewport = painter_to_pixels(painter, painter->area);
    const float scale = zoom * painter->unit;
    const Vec2 offset = vec2_sub(rect_centre(viewport), painter_to_pixel(painter, origin));
    PreviewDrawing drawing = {*preview,
                              art,
                              *skin,
                              {.viewport = viewport, .centre = vec2_scale(offset, 1 / scale)},
                              hangs};
    drawing.camera.fov = scale / camera_window_scaling(&drawing.camera);
    painter_callback(painter, draw_preview, &drawing, sizeof drawing);
}
