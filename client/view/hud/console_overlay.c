#include "client/view/hud/console_overlay.h"

#include "client/view/hud/text_line.h"
#include "shared/base/text.h"

#define SLIDE_SECONDS 0.15F
#define LINE_PITCH 18.0F
#define PADDING 10.0F

enum { SCROLL_LINES = 5, MOST_ROWS = 6 }; // MOST_ROWS limits the wrapping of one line

static void write_line(ConsoleOverlay *console, const char *text, bool typed) {
    ConsoleLine *line = &console->lines[console->written++ % CONSOLE_LINES];
    text_copy(line->text, sizeof line->text, text);
    line->typed = typed;
    console->scrolled = 0;
}

static void on_chat(void *context, const ModelEvent *model_event) {
    if (model_event->chat.channel == CHANNEL_CONSOLE) {
        write_line(context, model_event->chat.text, false);
    }
}

void console_overlay_init(ConsoleOverlay *console, EventBus *bus) {
    *console = (ConsoleOverlay){.listener = {.context = console}};
    write_line(console, "The server's console. Type help for its commands.", false);
    event_bus_subscribe(bus, &console->listener, SCOPE_GLOBAL, MODEL_EVENT_CHAT, on_chat);
}

static int32_t scroll_of(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        const SDL_Scancode key = event->key.keysym.scancode;
        return (key == SDL_SCANCODE_PAGEUP) - (key == SDL_SCANCODE_PAGEDOWN);
    }
    return event->type == SDL_MOUSEWHEEL ? CLAMP(event->wheel.y, -1, 1) : 0;
}

const char *console_overlay_read(ConsoleOverlay *console, const SDL_Event *event,
                                 const Model *model) {
    const int32_t scrolled = console->scrolled + SCROLL_LINES * scroll_of(event);
    console->scrolled = CLAMP(scrolled, 0, MIN(console->written, CONSOLE_LINES) - 1);
    const char *line = chat_input_read(&console->input, event, model);
    if (line != NULL) {
        write_line(console, line, true);
        chat_input_open(&console->input, CHANNEL_CONSOLE);
    }
    return line;
}

void console_overlay_update(ConsoleOverlay *console, float dt) {
    console->slide = saturate(console->slide + (console->input.open ? dt : -dt) / SLIDE_SECONDS);
}

static Rect panel_area(const UiPainter *painter, float slide) {
    const float height = painter->area.height / 2;
    return (Rect){0, height * (slide - 1), painter->area.width, height};
}

Rect console_overlay_field(const UiPainter *painter) {
    return text_line_box(rect_grow(panel_area(painter, 1), -PADDING));
}

// Upward from `at`. Returns the height taken.
static float draw_line(const UiPainter *painter, const ConsoleLine *line, Vec2 at, float width) {
    const TextStyle style = {14, line->typed ? COLOUR_GOLD : COLOUR_WHITE, .max_width = width};
    char rows[MOST_ROWS][CHAT_SIZE];
    int32_t count = 0;
    for (const char *rest = line->text; *rest != '\0' && count < MOST_ROWS; count++) {
        rest = painter_wrap(painter, rest, style, rows[count], sizeof rows[count]);
    }
    for (int32_t i = 0; i < count; i++) {
        painter_text(painter, rows[i],
                     (Vec2){at.x, at.y - ((float)(count - i) - 0.5F) * LINE_PITCH}, style);
    }
    return (float)count * LINE_PITCH;
}

void console_overlay_draw(const ConsoleOverlay *console, const UiPainter *painter, Seconds time) {
    if (console->slide == 0) {
        return;
    }
    const Rect panel = panel_area(painter, console->slide);
    const Rect box = text_line_box(rect_grow(panel, -PADDING));
    painter_push_clip(painter, painter->area);
    painter_panel(painter, panel, 0, COLOUR_OUTLINE);
    text_line_draw(painter, box, ">", &console->input.field, COLOUR_GOLD, time);
    Vec2 at = {box.x + 8, box.y - 4};
    const int32_t kept = MIN(console->written, CONSOLE_LINES);
    for (int32_t ago = console->scrolled; ago < kept && at.y > 0; ago++) {
        at.y -= draw_line(painter, &console->lines[(console->written - 1 - ago) % CONSOLE_LINES],
                          at, box.width - 16);
    }
    painter_pop_clip(painter);
}
