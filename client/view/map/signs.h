// A map's signs: wooden boards with their text wrapped to fit.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/font.h"
#include "shared/map/map.h"

// Rewrites a sign's text as it is drawn, to name the viewer's keys. A zeroed one changes nothing.
typedef struct {
    void (*apply)(const void *context, const char *text, char *out, size_t size);
    const void *context;
} SignFilter;

void signs_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera,
                SignFilter filter);
