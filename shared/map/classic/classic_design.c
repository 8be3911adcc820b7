#include "shared/map/classic/classic_design.h"

#include "shared/base/text.h"
#include "shared/map/map.h"

#include <string.h>

enum { VERSION = 0 }; // the first word of most items
enum { IMAGE_WIDTH = 1, IMAGE_HEIGHT, IMAGE_EXTERNAL, IMAGE_NAME, IMAGE_PIXELS };
enum { ENVELOPE_FIRST = 2, ENVELOPE_COUNT };
enum { POINT_TIME, POINT_CURVE, POINT_VALUES, POINT_WORDS = 6, BEZIER_POINT_WORDS = 22 };
enum { GROUP_OFFSET = 1, GROUP_PARALLAX = 3, GROUP_CLIPPED = 7, GROUP_CLIP, GROUP_CLIP_SIZE = 10 };
enum { LAYER_FLAGS = 2, LAYER_IS_DETAIL = 1 };
enum { TILES_TINT = 7, TILES_ENVELOPE = 11, TILES_IMAGE = 13 };
enum { QUADS_COUNT = 4, QUADS_BLOCK, QUADS_IMAGE };
enum { QUAD_PIVOT = 8, QUAD_COLOURS = 10, QUAD_TEXTURE = 26, QUAD_MOTION = 34, QUAD_FADE = 36 };
enum { QUAD_WORDS = 38 };

enum {
    SHEET_COLUMNS = 16,
    INSTALLED_SIDE = 256, // a placeholder: only the installed file knows its size
    MAX_NAME_BYTES = 1024,
    TEEWORLDS_IMAGE_VERSION = 2, // only 0.7 writes it
    BEZIER_VERSION = 3,
};

#define FIXED_ONE 1024.0F

typedef struct {
    ClassicFile *file;
    Design *design;
    int32_t white_sheet; // the image of tile layers that name none
} Reader;

static DesignPoint point_at(WordSpan words, int32_t at, float divisor) {
    return (DesignPoint){(float)word_span_get(words, at, 0) / divisor,
                         (float)word_span_get(words, at + 1, 0) / divisor};
}

static DesignColour colour_at(WordSpan words, int32_t at) {
    uint8_t channels[4];
    for (int32_t i = 0; i < COUNT_OF(channels); i++) {
        const int32_t value = word_span_get(words, at + i, 255);
        channels[i] = (uint8_t)CLAMP(value, 0, 255);
    }
    return (DesignColour){channels[0], channels[1], channels[2], channels[3]};
}

// The editors leave the numbers of deleted envelopes behind, and the games ignore them.
static EnvelopeUse envelope_at(const Design *design, WordSpan words, int32_t at) {
    const EnvelopeUse use = {word_span_get(words, at, DESIGN_NONE),
                             word_span_get(words, at + 1, 0)};
    return use.envelope >= 0 && use.envelope < design->envelopes.count ? use : NO_ENVELOPE;
}

static bool add_sheet(Design *design, DesignImage image, Error *error) {
    if (image.width >= SHEET_COLUMNS && image.height >= SHEET_COLUMNS) {
        image.columns = SHEET_COLUMNS;
        image.tile_width = image.width / SHEET_COLUMNS;
        image.tile_height = image.height / SHEET_COLUMNS;
    }
    return design_add_image(design, image, error);
}

static bool read_pixels(const ClassicFile *file, WordSpan item, DesignImage *image, Error *error) {
    image->kind = file->block_sizes.count > 0 ? DESIGN_IMAGE_DEFLATED : DESIGN_IMAGE_RGBA;
    image->width = word_span_get(item, IMAGE_WIDTH, 0);
    image->height = word_span_get(item, IMAGE_HEIGHT, 0);
    if (MIN(image->width, image->height) < 1 ||
        MAX(image->width, image->height) > DESIGN_MAX_IMAGE_SIDE) {
        return FAIL(error, "it is %d x %d pixels, but must be from 1 to %d each way", image->width,
                    image->height, DESIGN_MAX_IMAGE_SIDE);
    }
    const size_t size = (size_t)image->width * (size_t)image->height * sizeof(DesignColour);
    return classic_file_stored_block(file, word_span_get(item, IMAGE_PIXELS, -1), size,
                                     &image->bytes, error);
}

static bool read_image(Reader *reader, int32_t index, Error *error) {
    const WordSpan item = classic_file_item(reader->file, ITEM_IMAGE, index);
    Bytes name;
    if (!classic_file_block(reader->file, word_span_get(item, IMAGE_NAME, -1), MAX_NAME_BYTES,
                            &name, error)) {
        return FAIL_IN(error, "image %d", index);
    }
    const bool is_teeworlds = word_span_get(item, VERSION, 0) >= TEEWORLDS_IMAGE_VERSION;
    DesignImage image = {.kind = is_teeworlds ? DESIGN_IMAGE_TEEWORLDS : DESIGN_IMAGE_DDNET,
                         .width = INSTALLED_SIDE,
                         .height = INSTALLED_SIDE};
    text_copy(image.name, sizeof image.name, (const char *)name.data);
    free(name.data);
    const bool is_external = word_span_get(item, IMAGE_EXTERNAL, 0) != 0;
    return ((is_external || read_pixels(reader->file, item, &image, error)) &&
            add_sheet(reader->design, image, error)) ||
           FAIL_IN(error, "image %d \"%s\"", index, image.name);
}

// Unused handles may hold anything.
static DesignPoint handle(float milliseconds, float fixed) {
    const float max = DESIGN_MAX_NUMBER;
    return (DesignPoint){CLAMP(milliseconds, -max, max), fixed / FIXED_ONE};
}

static EnvelopePoint read_point(WordSpan words) {
    const int32_t curve = word_span_get(words, POINT_CURVE, 0);
    EnvelopePoint point = {.time_ms = word_span_get(words, POINT_TIME, 0),
                           .curve = curve >= 0 && curve < CURVE_COUNT ? (EnvelopeCurve)curve
                                                                      : CURVE_LINEAR};
    for (int32_t i = 0; i < ENVELOPE_CHANNELS; i++) {
        // The value, and then x and y of each handle.
        float row[5];
        for (int32_t part = 0; part < COUNT_OF(row); part++) {
            row[part] = (float)word_span_get(words, POINT_VALUES + part * ENVELOPE_CHANNELS + i, 0);
        }
        point.values[i] = row[0] / FIXED_ONE;
        point.in[i] = handle(row[1], row[2]);
        point.out[i] = handle(row[3], row[4]);
    }
    return point;
}

static bool read_envelope(Reader *reader, WordSpan item, WordSpan points, int32_t stride,
                          Error *error) {
    const int32_t first = word_span_get(item, ENVELOPE_FIRST, 0);
    const int32_t count = word_span_get(item, ENVELOPE_COUNT, 0);
    const int32_t total = points.count / stride;
    if (first < 0 || count < 0 || count > DESIGN_MAX_ENVELOPE_POINTS || first > total - count) {
        return FAIL(error, "it claims %d points from point %d on, but the map has %d", count, first,
                    total);
    }
    const Envelope envelope = {NEW_ARRAY(EnvelopePoint, count + 1), count};
    for (int32_t i = 0; i < count; i++) {
        envelope.points[i] = read_point(word_span_slice(points, (first + i) * stride, stride));
    }
    return design_add_envelope(reader->design, envelope, error);
}

static bool read_envelopes(Reader *reader, Error *error) {
    const ClassicFile *file = reader->file;
    const int32_t count = file->types[ITEM_ENVELOPE].count;
    const WordSpan points = file->types[ITEM_POINTS].count > 0
                                ? classic_file_item(file, ITEM_POINTS, 0)
                                : (WordSpan){0};
    int32_t stride = POINT_WORDS;
    for (int32_t i = 0; i < count; i++) {
        if (word_span_get(classic_file_item(file, ITEM_ENVELOPE, i), VERSION, 0) >=
            BEZIER_VERSION) {
            stride = BEZIER_POINT_WORDS;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (!read_envelope(reader, classic_file_item(file, ITEM_ENVELOPE, i), points, stride,
                           error)) {
            return FAIL_IN(error, "envelope %d", i);
        }
    }
    return true;
}

static bool read_image_index(const Reader *reader, WordSpan item, int32_t at, int32_t *image,
                             Error *error) {
    const int32_t count = reader->file->types[ITEM_IMAGE].count;
    *image = word_span_get(item, at, DESIGN_NONE);
    return (*image >= DESIGN_NONE && *image < count) ||
           FAIL(error, "it names image %d, but the map has %d", *image, count);
}

static bool need_white_sheet(Reader *reader, Error *error) {
    if (reader->white_sheet != DESIGN_NONE) {
        return true;
    }
    const size_t size = sizeof(DesignColour[SHEET_COLUMNS][SHEET_COLUMNS]);
    const DesignImage image = {.kind = DESIGN_IMAGE_RGBA,
                               .name = "white",
                               .bytes = {memset(memory_new(size + 1, 1), 255, size), size},
                               .width = SHEET_COLUMNS,
                               .height = SHEET_COLUMNS};
    reader->white_sheet = reader->design->images.count;
    return add_sheet(reader->design, image, error);
}

typedef struct {
    CellRuns *cells;
    uint8_t image;
} CellWriter;

static void write_cells(TileRun run, void *context) {
    const CellWriter *writer = context;
    const DesignCell cell = {run.tile, writer->image, classic_cell_flags(run.flags)};
    cell_runs_append(writer->cells, run.first, run.count, cell);
}

static bool read_tiles(Reader *reader, const ClassicLayer *source, DesignLayer *layer,
                       Error *error) {
    DesignTiles *tiles = &layer->tiles;
    *tiles = (DesignTiles){.cell_size = {TILE_SIZE, TILE_SIZE}, .repeats_edges = true};
    layer->tint = colour_at(source->item, TILES_TINT);
    layer->tint_envelope = envelope_at(reader->design, source->item, TILES_ENVELOPE);
    int32_t image = 0;
    if (!read_image_index(reader, source->item, TILES_IMAGE, &image, error) ||
        (image == DESIGN_NONE && !need_white_sheet(reader, error)) ||
        !design_make_cells(reader->design, tiles, source->width, source->height, error)) {
        return false;
    }
    CellWriter writer = {&tiles->cells,
                         (uint8_t)(image == DESIGN_NONE ? reader->white_sheet : image)};
    if (!classic_layer_visit(reader->file, source, write_cells, &writer, error)) {
        free(tiles->cells.items);
        return false;
    }
    return true;
}

static DesignQuad read_quad(const Design *design, WordSpan words, int32_t image) {
    DesignQuad quad = {.image = image,
                       .pivot = point_at(words, QUAD_PIVOT, FIXED_ONE),
                       .position = envelope_at(design, words, QUAD_MOTION),
                       .colour = envelope_at(design, words, QUAD_FADE)};
    for (int32_t i = 0; i < COUNT_OF(quad.corners); i++) {
        quad.corners[i] = point_at(words, 2 * i, FIXED_ONE);
        quad.colours[i] = colour_at(words, QUAD_COLOURS + 4 * i);
        quad.texture[i] = point_at(words, QUAD_TEXTURE + 2 * i, FIXED_ONE);
    }
    return quad;
}

static bool read_quads(Reader *reader, WordSpan item, DesignQuads *quads, Error *error) {
    const int32_t count = word_span_get(item, QUADS_COUNT, 0);
    if (count < 0 || count > DESIGN_MAX_QUADS) {
        return FAIL(error, "it claims %d quads, and the limit is %d", count, DESIGN_MAX_QUADS);
    }
    if (count == 0) {
        return true;
    }
    const size_t size = (size_t)count * sizeof(int32_t[QUAD_WORDS]);
    int32_t image = 0;
    Bytes block;
    if (!read_image_index(reader, item, QUADS_IMAGE, &image, error) ||
        !classic_file_block(reader->file, word_span_get(item, QUADS_BLOCK, -1), size, &block,
                            error)) {
        return false;
    }
    if (block.size == size) {
        const WordSpan words = {block.data, count * QUAD_WORDS};
        *quads = (DesignQuads){NEW_ARRAY(DesignQuad, count), count};
        for (int32_t i = 0; i < count; i++) {
            quads->items[i] = read_quad(reader->design,
                                        word_span_slice(words, i * QUAD_WORDS, QUAD_WORDS), image);
        }
    }
    free(block.data);
    return block.size == size || FAIL(error, "%zu bytes are not %d quads", block.size, count);
}

// A group's offset moves the view, and so moves its layers the other way.
static void apply_group(DesignLayer *layer, WordSpan group) {
    const DesignPoint corner = point_at(group, GROUP_CLIP, 1);
    const DesignPoint size = point_at(group, GROUP_CLIP_SIZE, 1);
    layer->offset = point_at(group, GROUP_OFFSET, -1);
    layer->parallax = point_at(group, GROUP_PARALLAX, 100);
    layer->is_clipped = word_span_get(group, GROUP_CLIPPED, 0) != 0;
    if (layer->is_clipped) {
        layer->clip = (DesignBox){corner.x, corner.y, size.x, size.y};
    }
}

static bool read_layer(Reader *reader, const ClassicLayer *source, bool in_front, Error *error) {
    const bool is_quads = source->role == ROLE_QUADS;
    DesignLayer layer = design_layer(is_quads ? LAYER_QUADS : LAYER_TILES, source->name);
    layer.in_front = in_front;
    layer.is_detail = (word_span_get(source->item, LAYER_FLAGS, 0) & LAYER_IS_DETAIL) != 0;
    if (!source->is_in_game_group) {
        apply_group(&layer, source->group);
    }
    return (is_quads ? read_quads(reader, source->item, &layer.quads, error)
                     : read_tiles(reader, source, &layer, error)) &&
           design_add_layer(reader->design, layer, error);
}

bool classic_design_read(ClassicFile *file, const ClassicLayers *layers, Design *design,
                         Error *error) {
    Reader reader = {file, design, DESIGN_NONE};
    for (int32_t i = 0; i < file->types[ITEM_IMAGE].count; i++) {
        if (!read_image(&reader, i, error)) {
            return false;
        }
    }
    if (!read_envelopes(&reader, error)) {
        return false;
    }
    bool in_front = false;
    for (int32_t i = 0; i < layers->count; i++) {
        const ClassicLayer *layer = &layers->items[i];
        const bool is_drawn = layer->role == ROLE_DECORATION || layer->role == ROLE_QUADS;
        in_front = in_front || layer->role == ROLE_GAME;
        if (is_drawn && !read_layer(&reader, layer, in_front, error)) {
            return classic_layer_fail(layer, error);
        }
        // Without tile layers nothing would show where the walls are.
        design->uses_theme = design->uses_theme && layer->role != ROLE_DECORATION;
    }
    return true;
}
