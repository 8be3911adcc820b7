// Draw commands, recorded during Input or Simulation and replayed during Rendering. So the code
// that lays out a page can act on what the player does, while drawing only reads. All is in pixels.
#pragma once

#include "client/platform/graphics/font.h"
#include "shared/base/memory.h"

// Draws what no other command can, such as a tee. `argument` is the list's own copy.
typedef void DrawCallback(Canvas *canvas, const void *argument);

typedef enum {
    DRAW_RECT,
    DRAW_LINE,
    DRAW_TEXT,
    DRAW_SPRITE,
    DRAW_POLYGON, // convex; its data is the vertices
    DRAW_PUSH_CLIP,
    DRAW_POP_CLIP,
    DRAW_PUSH_OPACITY,
    DRAW_POP_OPACITY,
    DRAW_CALLBACK,
} DrawKind;

typedef struct {
    DrawKind kind;
    union {
        struct {
            Rect area;
            float radius;
            Colour colour;
        } rect;
        struct {
            Vec2 from, to;
            float width;
            Colour colour;
        } line;
        struct {
            Font *font;
            Vec2 at;
            TextStyle style;
        } text;
        struct {
            SDL_Texture *texture;
            Rect area, uv;
        } sprite;
        struct {
            FillStyle fill_style;
            int32_t count;
        } polygon;
        Rect clip;
        float opacity;
        DrawCallback *callback;
    };
    int32_t data_at; // where the list keeps its text, vertices or callback's argument
} DrawCommand;

// A zeroed one is empty.
typedef struct {
    LIST(DrawCommand) commands;
    LIST(max_align_t) data;
} DrawList;

void draw_list_release(DrawList *list);
void draw_list_clear(DrawList *list);

// Copies `data`: the text with its NUL, the vertices, or the callback's argument. Whatever that
// points to, and any font or texture, must last until the list has been replayed.
void draw_list_add(DrawList *list, DrawCommand command, const void *data, size_t size);

void draw_list_replay(const DrawList *list, Canvas *canvas);
