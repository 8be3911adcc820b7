#include "client/ui/draw_list.h"

#include "client/platform/graphics/shapes.h"

#include <string.h>

enum { MAX_OPACITIES = 4 };

typedef struct {
    float items[MAX_OPACITIES]; // each is the product so far
    int32_t top;
} OpacityStack;

void draw_list_release(DrawList *list) {
    free(list->commands.items);
    free(list->data.items);
}

void draw_list_clear(DrawList *list) {
    list->commands.count = 0;
    list->data.count = 0;
}

void draw_list_add(DrawList *list, DrawCommand command, const void *data, size_t size) {
    command.data_at = list->data.count;
    if (size > 0) {
        const int32_t cells = (int32_t)((size + sizeof(max_align_t) - 1) / sizeof(max_align_t));
        LIST_RESERVE(list->data, list->data.count + cells);
        memcpy(&list->data.items[list->data.count], data, size);
        list->data.count += cells;
    }
    *LIST_ADD(list->commands) = command;
}

static void draw_polygon(Canvas *canvas, FillStyle fill_style, const Vertex *corners,
                         int32_t count) {
    for (int32_t i = 2; i < count; i++) {
        canvas_triangle(canvas, fill_style, corners[0], corners[i - 1], corners[i]);
    }
}

static void draw_command(const DrawCommand *command, const void *data, Canvas *canvas,
                         OpacityStack *opacities) {
    switch (command->kind) {
    case DRAW_RECT:
        shape_rounded_rect(canvas, command->rect.area, command->rect.radius, command->rect.colour);
        break;
    case DRAW_LINE:
        shape_line(canvas, command->line.from, command->line.to, command->line.width,
                   command->line.colour);
        break;
    case DRAW_TEXT:
        font_draw(command->text.font, data, command->text.at, command->text.style);
        break;
    case DRAW_SPRITE:
        canvas_rect(canvas, (FillStyle){.texture = command->sprite.texture}, command->sprite.area,
                    command->sprite.uv, COLOUR_WHITE);
        break;
    case DRAW_POLYGON:
        draw_polygon(canvas, command->polygon.fill_style, data, command->polygon.count);
        break;
    case DRAW_PUSH_CLIP:
        canvas_push_clip(canvas, command->clip);
        break;
    case DRAW_POP_CLIP:
        canvas_pop_clip(canvas);
        break;
    case DRAW_PUSH_OPACITY:
        assert(opacities->top + 1 < MAX_OPACITIES);
        opacities->items[opacities->top + 1] = opacities->items[opacities->top] * command->opacity;
        canvas_set_tint(canvas, colour_fade(COLOUR_WHITE, opacities->items[++opacities->top]));
        break;
    case DRAW_POP_OPACITY:
        assert(opacities->top > 0);
        canvas_set_tint(canvas, colour_fade(COLOUR_WHITE, opacities->items[--opacities->top]));
        break;
    case DRAW_CALLBACK:
        command->callback(canvas, data);
        break;
    }
}

void draw_list_replay(const DrawList *list, Canvas *canvas) {
    OpacityStack opacities = {.items = {1}};
    for (int32_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        draw_command(command, list->data.items + command->data_at, canvas, &opacities);
    }
}
