#include "client/view/map/signs.h"

#include "client/platform/graphics/shapes.h"

#include <stdio.h>
#include <string.h>

// In world units.
enum {
    OUTLINE = 2,
    FRAME = 5,
    PADDING = 12,
    RADIUS = 8,
    POST_WIDTH = 8,
    MAX_POST = 4 * TILE_SIZE,
    LARGEST_TEXT = 22,
    SMALLEST_TEXT = 8,
};

// Text is measured at one size, so that zooming never moves a line break.
#define MEASURED_SIZE 32.0F
#define LINE_PITCH 1.3F

#define WOOD colour_rgb(0x9A6238)
#define DARK_WOOD colour_rgb(0x6B4026)
#define PAPER colour_rgb(0xFBEFD0)
#define PAPER_SHADE colour_rgb(0xDFC79A)
#define TEXT_COLOUR colour_rgb(0x40291C)

typedef struct {
    Canvas *canvas;
    Font *font;
    const Camera *camera;
    float scale;
} SignContext;

// Copies as many words as fit into `ems`, and returns where the next line starts.
static const char *take_line(Font *font, const char *text, float ems, char line[DESIGN_SIGN_SIZE]) {
    const size_t paragraph = strcspn(text, "\n");
    snprintf(line, DESIGN_SIGN_SIZE, "%.*s", (int)paragraph, text);
    size_t length = font_fit(font, line, (TextStyle){.size = MEASURED_SIZE}, ems * MEASURED_SIZE);
    if (length == 0 || length >= paragraph) {
        return text + paragraph + (text[paragraph] == '\n');
    }
    size_t space = length;
    while (space > 0 && line[space] != ' ') {
        space--;
    }
    length = space > 0 ? space : length;
    line[length] = '\0';
    return text + length + strspn(text + length, " ");
}

static int32_t count_lines(Font *font, const char *text, float ems) {
    char line[DESIGN_SIGN_SIZE];
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        text = take_line(font, text, ems, line);
    }
    return count;
}

static void draw_text(const SignContext *context, const char *text, Rect area) {
    float size = LARGEST_TEXT;
    int32_t lines = count_lines(context->font, text, area.width / size);
    while (size > SMALLEST_TEXT && ((float)(lines - 1) * LINE_PITCH + 0.8F) * size > area.height) {
        size--;
        lines = count_lines(context->font, text, area.width / size);
    }
    const TextStyle style = {
        .size = size * context->scale, .colour = TEXT_COLOUR, .align = ALIGN_CENTRE};
    for (int32_t i = 0; i < lines; i++) {
        char line[DESIGN_SIGN_SIZE];
        text = take_line(context->font, text, area.width / size, line);
        const Vec2 down = {0, ((float)i - (float)(lines - 1) / 2) * LINE_PITCH * size};
        font_draw(context->font, line,
                  camera_world_to_pixel(context->camera, vec2_add(rect_centre(area), down)), style);
    }
}

static void draw_panel(const SignContext *context, Rect area, float radius, Colour colour) {
    const Vec2 corner = camera_world_to_pixel(context->camera, (Vec2){area.x, area.y});
    if (!rect_is_empty(area)) {
        shape_rounded_rect(
            context->canvas,
            (Rect){corner.x, corner.y, area.width * context->scale, area.height * context->scale},
            radius * context->scale, colour);
    }
}

// Down to the ground, if that is near.
static void draw_post(const SignContext *context, const Map *map, Vec2 top) {
    const int32_t column = floor_to_int(top.x / TILE_SIZE);
    const int32_t last = floor_to_int((top.y + MAX_POST) / TILE_SIZE);
    for (int32_t row = floor_to_int(top.y / TILE_SIZE); row <= last; row++) {
        if (tile_is_wall(map_tile(map, column, row))) {
            const Rect post = {top.x - POST_WIDTH / 2.0F, top.y, POST_WIDTH,
                               (float)(row * TILE_SIZE) - top.y};
            draw_panel(context, rect_grow(post, OUTLINE), OUTLINE, COLOUR_OUTLINE);
            draw_panel(context, post, 1, DARK_WOOD);
            return;
        }
    }
}

static void draw_board(const SignContext *context, Rect board) {
    const Rect frame = rect_grow(board, -OUTLINE);
    const Rect face = rect_grow(frame, -FRAME);
    draw_panel(context, board, RADIUS, COLOUR_OUTLINE);
    draw_panel(context, frame, RADIUS - OUTLINE, DARK_WOOD);
    draw_panel(context, (Rect){frame.x, frame.y, frame.width, frame.height - OUTLINE},
               RADIUS - OUTLINE, WOOD);
    draw_panel(context, face, OUTLINE, PAPER_SHADE);
    draw_panel(context, (Rect){face.x, face.y + OUTLINE, face.width, face.height - OUTLINE},
               OUTLINE, PAPER);
}

void signs_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera,
                SignFilter filter) {
    const SignContext context = {canvas, font, camera, camera_scaling_factor(camera)};
    const Rect view = rect_grow(camera_visible_world(camera), MAX_POST);
    for (int32_t i = 0; i < map->design.signs.count; i++) {
        const Sign *sign = &map->design.signs.items[i];
        const Rect board = {sign->box.x, sign->box.y, sign->box.width, sign->box.height};
        if (rect_is_empty(rect_overlap(board, view))) {
            continue;
        }
        const float foot = board.y + board.height - OUTLINE;
        draw_post(&context, map, (Vec2){board.x + 0.2F * board.width, foot});
        draw_post(&context, map, (Vec2){board.x + 0.8F * board.width, foot});
        draw_board(&context, board);
        char text[DESIGN_SIGN_SIZE];
        if (filter.apply != NULL) {
            filter.apply(filter.context, sign->text, text, sizeof text);
        }
        draw_text(&context, filter.apply != NULL ? text : sign->text, rect_grow(board, -PADDING));
    }
}
