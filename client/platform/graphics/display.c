#include "client/platform/graphics/display.h"

#include "client/platform/graphics/image_source.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <SDL.h>

enum { MIN_WINDOW_WIDTH = 320, MIN_WINDOW_HEIGHT = 180, MAX_SAMPLES = 16 };

struct Display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Canvas *canvas;
    int32_t multisampling;
};

static bool open_window(Display *display, const DisplayOptions *options, int32_t samples) {
    const uint32_t flags = (uint32_t)SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                           (options->hidden ? SDL_WINDOW_HIDDEN : 0) |
                           (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    // SDL would ask for a depth buffer, which nothing here uses.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    display->window =
        SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         options->width, options->height, flags);
    if (display->window == NULL) {
        return false;
    }
    SDL_SetWindowMinimumSize(display->window, MIN(MIN_WINDOW_WIDTH, options->width),
                             MIN(MIN_WINDOW_HEIGHT, options->height));
    display->renderer =
        SDL_CreateRenderer(display->window, -1,
                           (options->software ? (uint32_t)SDL_RENDERER_SOFTWARE : 0) |
                               (options->vsync ? (uint32_t)SDL_RENDERER_PRESENTVSYNC : 0));
    return display->renderer != NULL;
}

static void close_window(Display *display) {
    if (display->renderer != NULL) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window != NULL) {
        SDL_DestroyWindow(display->window);
    }
    *display = (Display){0};
}

// A driver refuses by failing, or by leaving SDL to fall back on its software renderer.
static bool open_best_window(Display *display, const DisplayOptions *options) {
    for (int32_t samples = options->software ? 0 : MIN(options->multisampling, MAX_SAMPLES);
         samples > 1; samples /= 2) {
        int granted = 0;
        if (open_window(display, options, samples) &&
            !text_equal(display_renderer_name(display), "software") &&
            SDL_GL_GetAttribute(SDL_GL_MULTISAMPLESAMPLES, &granted) == 0 && granted > 1) {
            display->multisampling = granted;
            return true;
        }
        log_alert("the graphics driver refuses %d× multisampling", samples);
        close_window(display);
    }
    return open_window(display, options, 0);
}

static void clear(Display *display) {
    SDL_SetRenderDrawColor(display->renderer, 0, 0, 0, 255);
    SDL_RenderClear(display->renderer);
}

// Finding no screen, SDL falls back on a driver that shows nothing.
static bool has_screen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *chosen = SDL_getenv("SDL_VIDEODRIVER");
    return (chosen != NULL && chosen[0] != '\0') ||
           !(text_equal(driver, "offscreen") || text_equal(driver, "dummy"));
}

Display *display_create(const DisplayOptions *options, Error *error) {
    // Naming a renderer in the environment would otherwise turn batching off.
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        error_set(error, "cannot open the display: %s", SDL_GetError());
        return NULL;
    }
    Display *display = NEW(Display);
    if (!options->hidden && !has_screen()) {
        error_set(error,
                  "cannot open the display: neither DISPLAY nor WAYLAND_DISPLAY leads to one");
        display_destroy(display);
        return NULL;
    }
    if (!open_best_window(display, options)) {
        error_set(error, "cannot open a window: %s", SDL_GetError());
        display_destroy(display);
        return NULL;
    }
    display->canvas = canvas_create(display->renderer);
    clear(display);
    return display;
}

void display_destroy(Display *display) {
    if (display == NULL) {
        return;
    }
    canvas_destroy(display->canvas);
    close_window(display);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(display);
}

Canvas *display_canvas(Display *display) {
    return display->canvas;
}

SDL_Window *display_window(Display *display) {
    return display->window;
}

Rect display_area(const Display *display) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(display->renderer, &width, &height);
    return (Rect){0, 0, (float)MAX(width, 1), (float)MAX(height, 1)};
}

float display_pixels_per_point(const Display *display) {
    int points = 0;
    SDL_GetWindowSize(display->window, &points, NULL);
    return display_area(display).width / (float)MAX(points, 1);
}

int32_t display_refresh_rate(const Display *display) {
    SDL_DisplayMode mode;
    const int screen = SDL_GetWindowDisplayIndex(display->window);
    return SDL_GetCurrentDisplayMode(screen, &mode) == 0 ? mode.refresh_rate : 0;
}

int32_t display_multisampling(const Display *display) {
    return display->multisampling;
}

const char *display_renderer_name(const Display *display) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(display->renderer, &info) == 0 ? info.name : "unknown";
}

void display_set_vsync(Display *display, bool vsync) {
    if (SDL_RenderSetVSync(display->renderer, vsync) != 0) {
        log_alert("cannot change vsync: %s", SDL_GetError());
    }
}

void display_set_fullscreen(Display *display, bool fullscreen) {
    if (SDL_SetWindowFullscreen(display->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) !=
        0) {
        log_alert("cannot change full screen: %s", SDL_GetError());
    }
}

void display_handle_event(Display *display, const SDL_Event *event) {
    if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET) {
        canvas_lose_textures(display->canvas);
    }
}

bool display_capture(Display *display, Image *image, Error *error) {
    const Rect area = display_area(display);
    *image = image_create((int32_t)area.width, (int32_t)area.height);
    if (!canvas_read_pixels(display->canvas, image, error)) {
        image_release(image);
        return false;
    }
    for (int32_t i = 0; i < image->width * image->height; i++) {
        image->pixels[i].alpha = 255;
    }
    return true;
}

bool display_screenshot(Display *display, const char *path, Error *error) {
    Image image;
    const bool done = display_capture(display, &image, error) && image_save(&image, path, error);
    image_release(&image);
    return done;
}

void display_present(Display *display) {
    canvas_flush(display->canvas);
    SDL_RenderPresent(display->renderer);
    clear(display);
}
