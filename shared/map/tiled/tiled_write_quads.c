#include "shared/map/tiled/tiled_write_quads.h"

#include "shared/map/tiled/tiled_write_images.h"

#include <math.h>
#include <string.h>

enum {
    MAX_COPIES = 64,    // of a repeating image, in one quad
    MAX_GRADIENTS = 32, // each is a file
    MAX_LAYERS = DESIGN_MAX_LAYERS / 2,
    MAX_OBJECTS = 1 << 16, // the reader takes 100,000, race marks included
};

// How far from a rectangle a quad may be, as a fraction of its size. Map makers drag corners by
// hand.
#define TOLERANCE 0.1F

// Where the image lies: its top left corner, and its top and left edges.
typedef struct {
    DesignPoint origin, right, down;
    int32_t columns, rows; // copies
} Frame;

static DesignPoint step(DesignPoint from, DesignPoint by, float times) {
    return (DesignPoint){from.x + by.x * times, from.y + by.y * times};
}

static float length(DesignPoint edge) {
    return hypotf(edge.x, edge.y);
}

static bool is_parallelogram(const DesignPoint corners[4]) {
    const DesignPoint top = step(corners[1], corners[0], -1);
    const DesignPoint bottom = step(corners[3], corners[2], -1);
    return length(step(top, bottom, -1)) <= TOLERANCE * length(top);
}

// Makes `edge` span one copy of an image that runs from `from` to `to` along it, and counts them.
static int32_t fit_copies(DesignPoint *origin, DesignPoint *edge, float from, float to) {
    const float span = fabsf(to - from);
    if (span < 1 - TOLERANCE || span > MAX_COPIES) {
        return 0;
    }
    const float first = roundf(fminf(from, to));
    *edge = step((DesignPoint){0}, *edge, 1 / (to - from));
    *origin = step(*origin, *edge, first - from);
    return (int32_t)roundf(span);
}

static bool find_frame(const DesignQuad *quad, Frame *frame) {
    const DesignPoint *corners = quad->corners;
    const DesignPoint *uv = quad->texture;
    *frame = (Frame){corners[0], step(corners[1], corners[0], -1), step(corners[2], corners[0], -1),
                     1, 1};
    const float skew = frame->right.x * frame->down.x + frame->right.y * frame->down.y;
    if (!is_parallelogram(corners) ||
        fabsf(skew) >= TOLERANCE * length(frame->right) * length(frame->down)) {
        return false;
    }
    if (quad->image == DESIGN_NONE) {
        return true;
    }
    frame->columns = fit_copies(&frame->origin, &frame->right, uv[0].x, uv[1].x);
    frame->rows = fit_copies(&frame->origin, &frame->down, uv[0].y, uv[2].y);
    const int32_t copies = frame->columns * frame->rows;
    return is_parallelogram(uv) && copies > 0 && copies <= MAX_COPIES;
}

// A tile object is turned about its bottom left corner.
static void write_copies(TiledWriter *writer, cJSON *objects, Frame frame, uint32_t gid) {
    if (frame.right.x * frame.down.y < frame.right.y * frame.down.x) {
        frame.origin = step(frame.origin, frame.right, (float)frame.columns);
        frame.right = step((DesignPoint){0}, frame.right, -1);
        gid |= WRITTEN_FLIP_X;
    }
    const double degrees = atan2((double)frame.right.y, (double)frame.right.x) * 180 / acos(-1);
    for (int32_t row = 1; row <= frame.rows; row++) {
        for (int32_t column = 0; column < frame.columns; column++) {
            const DesignPoint foot =
                step(step(frame.origin, frame.right, (float)column), frame.down, (float)row);
            const DesignBox box = {foot.x, foot.y, length(frame.right), length(frame.down)};
            cJSON_AddNumberToObject(tiled_write_object(writer, objects, box, degrees), "gid", gid);
        }
    }
}

static DesignColour mean_colour(const DesignColour c[4]) {
    return (DesignColour){(uint8_t)((c[0].red + c[1].red + c[2].red + c[3].red) / 4),
                          (uint8_t)((c[0].green + c[1].green + c[2].green + c[3].green) / 4),
                          (uint8_t)((c[0].blue + c[1].blue + c[2].blue + c[3].blue) / 4),
                          (uint8_t)((c[0].alpha + c[1].alpha + c[2].alpha + c[3].alpha) / 4)};
}

// Leaves `gid` 0 if there is no image for the quad.
static bool find_gid(TiledWriter *writer, const DesignQuad *quad, uint32_t *gid, Error *error) {
    if (quad->image != DESIGN_NONE) {
        return tiled_write_image(writer, quad->image, TILESET_WHOLE_IMAGE, gid, error);
    }
    return ++writer->gradients > MAX_GRADIENTS ||
           tiled_write_gradient(writer, quad->colours, gid, error);
}

// Tiled tints layers but not objects, so each change of colour starts a layer.
bool tiled_write_quads(TiledWriter *writer, const DesignLayer *layer, Error *error) {
    DesignLayer style = *layer;
    cJSON *objects = NULL;
    for (int32_t i = 0; i < layer->quads.count; i++) {
        const DesignQuad *quad = &layer->quads.items[i];
        const bool has_room =
            writer->layer_count < MAX_LAYERS && writer->object_count < MAX_OBJECTS - MAX_COPIES;
        Frame frame = {0};
        uint32_t gid = 0;
        if (has_room && find_frame(quad, &frame) && !find_gid(writer, quad, &gid, error)) {
            return false;
        }
        if (gid == 0) {
            writer->quads_left_out++;
            continue;
        }
        const DesignColour tint = tiled_write_tint(
            &writer->map->design,
            quad->image != DESIGN_NONE ? mean_colour(quad->colours) : DESIGN_WHITE, quad->colour);
        if (objects == NULL || memcmp(&tint, &style.tint, sizeof tint) != 0) {
            style.tint = tint;
            cJSON *json = tiled_write_layer(writer, "objectgroup", &style);
            cJSON_AddStringToObject(json, "draworder", "index");
            objects = cJSON_AddArrayToObject(json, "objects");
        }
        write_copies(writer, objects, frame, gid);
    }
    return true;
}
