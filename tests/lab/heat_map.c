#include "tests/lab/heat_map.h"

#include "shared/base/file_write.h"
#include "shared/map/tiled/tiled_write_encode.h"

#include <math.h>

enum { TILE_PIXELS = 6 };

typedef enum { PANEL_TIME, PANEL_DEATHS, PANEL_COUNT } Panel;

// Deaths are few, so each tile shows those around it.
static double amount_at(const MapUsage *usage, Panel panel, int32_t column, int32_t row) {
    if (panel == PANEL_TIME) {
        return usage->tiles[map_cell(usage->map, column, row)].steps;
    }
    int32_t deaths = 0;
    for (int32_t i = 0; i < 9; i++) {
        deaths += usage->tiles[map_cell(usage->map, column + i % 3 - 1, row + i / 3 - 1)].deaths;
    }
    return deaths;
}

static double mean_amount(const MapUsage *usage, Panel panel) {
    const Map *map = usage->map;
    double sum = 0;
    int32_t open = 0;
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        if (tile_is_open((Tile)map->tiles[cell])) {
            sum += amount_at(usage, panel, cell % map->width, cell / map->width);
            open++;
        }
    }
    return fmax(sum, 1) / MAX(open, 1);
}

static uint8_t channel(double share) {
    return (uint8_t)(UINT8_MAX * fmin(fmax(share, 0), 1));
}

static DesignColour colour_at(const Map *map, int32_t cell, double share_of_mean) {
    const MarkSpan marks = marks_in_cell(&map->marks, cell);
    const double heat = 1.5 * sqrt(share_of_mean);
    return tile_is_wall((Tile)map->tiles[cell])         ? (DesignColour){70, 85, 105, 255}
           : map->tiles[cell] == TILE_DEATH             ? (DesignColour){0, 200, 255, 255}
           : mark_span_find(marks, MARK_SPRING) != NULL ? (DesignColour){0, 220, 90, 255}
           : mark_span_find(marks, MARK_PORTAL) != NULL
               ? (DesignColour){170, 90, 255, 255}
               : (DesignColour){channel(heat), channel(heat - 1), channel(heat - 2), 255};
}

static void paint_panel(const MapUsage *usage, Panel panel, DesignColour *pixels) {
    const Map *map = usage->map;
    const double mean = mean_amount(usage, panel);
    for (int32_t y = 0; y < map->height * TILE_PIXELS; y++) {
        for (int32_t x = 0; x < map->width * TILE_PIXELS; x++) {
            const int32_t column = x / TILE_PIXELS;
            const int32_t row = y / TILE_PIXELS;
            *pixels++ = colour_at(map, map_cell(map, column, row),
                                  amount_at(usage, panel, column, row) / mean);
        }
    }
}

bool heat_map_save(const MapUsage *usage, const char *path, Error *error) {
    const int32_t width = usage->map->width * TILE_PIXELS;
    const int32_t height = usage->map->height * TILE_PIXELS;
    const size_t area = (size_t)width * (size_t)height;
    DesignColour *pixels = NEW_ARRAY(DesignColour, PANEL_COUNT * area);
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        paint_panel(usage, panel, pixels + panel * area);
    }
    const Bytes png = encode_png(pixels, width, PANEL_COUNT * height);
    const bool saved = file_write(path, png.data, png.size, error);
    free(png.data);
    free(pixels);
    return saved;
}
