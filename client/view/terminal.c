#include "view/terminal.h"

#include "base/text.h"
#include "view/hud/field.h"

#define DROP_SECONDS 0.15F
#define LINE_PITCH 18.0F
#define PADDING 10.0F

enum { SCROLL_LINES = 5, MOST_ROWS = 6 }; // the rows of one line

static void write_line(Terminal *terminal, const char *text, bool typed) {
    TerminalLine *line = &terminal->lines[terminal->written++ % TERMINAL_LINES];
    text_copy(line->text, sizeof line->text, text);
    line->typed = typed;
    terminal->scrolled = 0;
}

static void on_chat(void *context, const Notice *notice) {
    if (notice->chat.channel == CHANNEL_CONSOLE) {
        write_line(context, notice->chat.text, false);
    }
}

void terminal_init(Terminal *terminal, Bus *bus) {
    *terminal = (Terminal){.listener = {.context = terminal}};
    write_line(terminal, "The server's console. Type help for its commands.", false);
    bus_subscribe(bus, &terminal->listener, SCOPE_GLOBAL, NOTICE_CHAT, on_chat);
}

static int32_t scroll_of(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        const SDL_Scancode key = event->key.keysym.scancode;
        return (key == SDL_SCANCODE_PAGEUP) - (key == SDL_SCANCODE_PAGEDOWN);
    }
    return event->type == SDL_MOUSEWHEEL ? CLAMP(event->wheel.y, -1, 1) : 0;
}

const char *terminal_read(Terminal *terminal, const SDL_Event *event, const Model *model) {
    const int32_t scrolled = terminal->scrolled + SCROLL_LINES * scroll_of(event);
    terminal->scrolled = CLAMP(scrolled, 0, MIN(terminal->written, TERMINAL_LINES) - 1);
    const char *line = composer_read(&terminal->composer, event, model);
    if (line != NULL) {
        write_line(terminal, line, true);
        composer_open(&terminal->composer, CHANNEL_CONSOLE);
    }
    return line;
}

void terminal_update(Terminal *terminal, float dt) {
    terminal->drop = saturate(terminal->drop + (terminal->composer.open ? dt : -dt) / DROP_SECONDS);
}

static Rect sheet_of(const Pen *pen, float drop) {
    const float height = pen->area.height / 2;
    return (Rect){0, height * (drop - 1), pen->area.width, height};
}

Rect terminal_field(const Pen *pen) {
    return field_box(rect_grow(sheet_of(pen, 1), -PADDING));
}

// Upward from `at`. Returns the height taken.
static float draw_line(const Pen *pen, const TerminalLine *line, Vec2 at, float width) {
    const TextStyle style = {14, line->typed ? COLOUR_GOLD : COLOUR_WHITE, .max_width = width};
    char rows[MOST_ROWS][CHAT_SIZE];
    int32_t count = 0;
    for (const char *rest = line->text; *rest != '\0' && count < MOST_ROWS; count++) {
        rest = pen_wrap(pen, rest, style, rows[count], sizeof rows[count]);
    }
    for (int32_t i = 0; i < count; i++) {
        pen_text(pen, rows[i], (Vec2){at.x, at.y - ((float)(count - i) - 0.5F) * LINE_PITCH},
                 style);
    }
    return (float)count * LINE_PITCH;
}

void terminal_draw(const Terminal *terminal, const Pen *pen, Seconds time) {
    if (terminal->drop == 0) {
        return;
    }
    const Rect sheet = sheet_of(pen, terminal->drop);
    const Rect box = field_box(rect_grow(sheet, -PADDING));
    canvas_push_clip(pen->art->canvas, pen_to_pixels(pen, pen->area));
    pen_panel(pen, sheet, 0, COLOUR_INK);
    field_draw(pen, box, ">", &terminal->composer.field, COLOUR_GOLD, time);
    Vec2 at = {box.x + 8, box.y - 4};
    const int32_t kept = MIN(terminal->written, TERMINAL_LINES);
    for (int32_t ago = terminal->scrolled; ago < kept && at.y > 0; ago++) {
        at.y -= draw_line(pen, &terminal->lines[(terminal->written - 1 - ago) % TERMINAL_LINES], at,
                          box.width - 16);
    }
    canvas_pop_clip(pen->art->canvas);
}
