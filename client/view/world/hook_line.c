#include "client/view/world/hook_line.h"

#include "client/platform/graphics/shapes.h"
#include "shared/sim/terrain.h"

#define DASH_PITCH 22.0F

enum { MAX_DASHES = 200 };

// As it is drawn, which is also what lag compensation judges a hook against.
static Tee tee_as_drawn(const Map *map, const VisibleTee *visible) {
    Tee tee = visible->core;
    const Vec position = vec_from_units(visible->position.x, visible->position.y);
    tee.position = terrain_fits(map, TEE_SHAPE, position) ? position : tee.position;
    tee.input.aim = angle_from_direction(cos(visible->aim), sin(visible->aim));
    return tee;
}

void hook_line_update(HookLine *line, const SeatContext *seat_context, bool is_wanted) {
    const Model *model = seat_context->model;
    const VisibleTee *own = seat_context->tee;
    line->preview.count = 0;
    if (!is_wanted || !seat_context_can_practise(seat_context) || own == NULL ||
        own->core.state != TEE_ALIVE || own->core.frozen > 0 ||
        seat_context_is_spectating(seat_context)) {
        return;
    }
    line->scene = line->scene != NULL ? line->scene : NEW(HookPreviewScene);
    hook_preview_begin(line->scene, model->now, seat_context->stage_id);
    for (int32_t i = 0; i < model->tees.count; i++) {
        const VisibleTee *visible = &model->tees.items[i];
        if (visible->player.stage == seat_context->stage_id) {
            const Tee tee = tee_as_drawn(model->map, visible);
            hook_preview_add_tee(line->scene, visible->id, &visible->player, &tee);
        }
    }
    line->preview = hook_preview(line->scene, model->map, model->rules, own->id);
    if (line->preview.target == HOOK_TARGET_TEE) {
        line->hooked_tee = vec2_of(model_tee(model, line->preview.tee)->position);
    }
}

void hook_line_release(HookLine *line) {
    free(line->scene);
}

static void draw_segment(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour,
                         float dash_pitch) {
    if (dash_pitch == 0) {
        shape_line(canvas, from, to, width, colour);
        return;
    }
    const Vec2 way = vec2_sub(to, from);
    const int32_t count = CLAMP(round_to_int(vec2_length(way) / dash_pitch), 1, MAX_DASHES);
    for (int32_t i = 0; i < count; i++) {
        shape_line(canvas, vec2_add_scaled(from, way, ((float)i + 0.55F) / (float)count),
                   vec2_add_scaled(from, way, (float)(i + 1) / (float)count), width, colour);
    }
}

// Each target has a shape as well as a colour, for players who cannot tell the colours apart.
static void draw_layer(const HookLine *line, Canvas *canvas, const Camera *camera, float width,
                       Colour colour) {
    const HookPreview *preview = &line->preview;
    const float scale = camera_scaling_factor(camera);
    const bool hits_tee = preview->target == HOOK_TARGET_TEE;
    Vec2 end = {0, 0};
    for (int32_t i = 0; i < preview->count; i++) {
        const StepMove segment = preview->segments[i];
        end = camera_world_to_pixel(camera, hits_tee && i == preview->count - 1
                                                ? line->hooked_tee
                                                : vec2_of_fixed(segment.to));
        draw_segment(canvas, camera_world_to_pixel(camera, vec2_of_fixed(segment.from)), end, width,
                     colour, preview->target == HOOK_TARGET_NOTHING ? DASH_PITCH * scale : 0);
    }
    const float size = fmaxf(7 * scale, 4);
    if (preview->target == HOOK_TARGET_ROCK) {
        shape_circle(canvas, end, 0.7F * size + width / 2, colour);
    } else if (preview->target == HOOK_TARGET_UNHOOKABLE) {
        for (int32_t side = -1; side <= 1; side += 2) {
            const Vec2 arm = {size, (float)side * size};
            shape_line(canvas, vec2_sub(end, arm), vec2_add(end, arm), width + 1, colour);
        }
    } else if (hits_tee) {
        shape_arc(canvas, end, 34 * scale, width + 1, 0, FULL_TURN, colour);
    }
}

void hook_line_draw(const HookLine *line, Canvas *canvas, const Camera *camera) {
    static const uint32_t COLOURS[] = {[HOOK_TARGET_NOTHING] = 0xFFFFFF,
                                       [HOOK_TARGET_ROCK] = 0x5CF08C,
                                       [HOOK_TARGET_UNHOOKABLE] = 0xFF5A6E,
                                       [HOOK_TARGET_TEE] = 0xFFD23F};
    if (line->preview.count > 0) {
        const float width = fmaxf(2 * camera_scaling_factor(camera), 1.5F);
        draw_layer(line, canvas, camera, width + 2, colour_fade(COLOUR_OUTLINE, 0.6F));
        draw_layer(line, canvas, camera, width, colour_rgb(COLOURS[line->preview.target]));
    }
}
