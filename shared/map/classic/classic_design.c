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
    EXTERNAL_SIDE = 256, // a placeholder: only the image's file knows its size
    MAX_NAME_BYTES = 1024,
    TEEWORLDS_IMAGE_VERSION = 2, // only 0.7 writes it
    BEZIER_VERSION = 3,
};

#define FIXED_ONE 1024.0F

// In place of an index among the design's images.
enum { IMAGE_UNREAD = -2, IMAGE_UNUSABLE = -3 };

typedef struct {
    ClassicFile *file;
    Design *design;
    int32_t *images;     // for each of the file's, its index in the design
    int32_t white_sheet; // the image of tile layers that name none
    // What is read counts against these even if it is then left out, which bounds the time.
    int32_t room_for_quads;
    int64_t room_for_cells;
    bool has_tiles, has_lost_tiles;
    Error ignored;
} Reader;

static float clamp_number(float number) {
    const float max = DESIGN_MAX_NUMBER;
    return CLAMP(number, -max, max);
}

static DesignPoint point_at(WordSpan words, int32_t at, float divisor) {
    return (DesignPoint){clamp_number((float)word_span_get(words, at, 0) / divisor),
                         clamp_number((float)word_span_get(words, at + 1, 0) / divisor)};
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

static int32_t add_sheet(Reader *reader, DesignImage image) {
    image.columns = SHEET_COLUMNS;
    return design_add_image(reader->design, image, &reader->ignored)
               ? reader->design->images.count - 1
               : IMAGE_UNUSABLE;
}

static bool read_pixels(Reader *reader, WordSpan item, DesignImage *image) {
    image->kind = reader->file->block_sizes.count > 0 ? DESIGN_IMAGE_DEFLATED : DESIGN_IMAGE_RGBA;
    image->width = word_span_get(item, IMAGE_WIDTH, 0);
    image->height = word_span_get(item, IMAGE_HEIGHT, 0);
    return MIN(image->width, image->height) >= 1 &&
           MAX(image->width, image->height) <= DESIGN_MAX_IMAGE_SIDE &&
           classic_file_stored_block(reader->file, word_span_get(item, IMAGE_PIXELS, -1),
                                     (size_t)image->width * (size_t)image->height *
                                         sizeof(DesignColour),
                                     &image->bytes, &reader->ignored);
}

static int32_t read_image(Reader *reader, int32_t index) {
    const WordSpan item = classic_file_item(reader->file, ITEM_IMAGE, index);
    const bool is_teeworlds = word_span_get(item, VERSION, 0) >= TEEWORLDS_IMAGE_VERSION;
    DesignImage image = {.kind = is_teeworlds ? DESIGN_IMAGE_TEEWORLDS : DESIGN_IMAGE_DDNET,
                         .width = EXTERNAL_SIDE,
                         .height = EXTERNAL_SIDE};
    Bytes name;
    if (classic_file_block(reader->file, word_span_get(item, IMAGE_NAME, -1), MAX_NAME_BYTES, &name,
                           &reader->ignored)) {
        text_copy(image.name, sizeof image.name, (const char *)name.data);
        free(name.data);
    }
    const bool is_external = word_span_get(item, IMAGE_EXTERNAL, 0) != 0;
    return is_external || read_pixels(reader, item, &image) ? add_sheet(reader, image)
                                                            : IMAGE_UNUSABLE;
}

// An image is read when a layer first names it, so unused ones are never sent. The games draw a
// layer whose image number is out of range as if it named none.
static int32_t image_at(Reader *reader, WordSpan item, int32_t at) {
    const int32_t index = word_span_get(item, at, DESIGN_NONE);
    if (index < 0 || index >= reader->file->types[ITEM_IMAGE].count) {
        return DESIGN_NONE;
    }
    if (reader->images[index] == IMAGE_UNREAD) {
        reader->images[index] = read_image(reader, index);
    }
    return reader->images[index];
}

static int32_t white_sheet(Reader *reader) {
    if (reader->white_sheet == IMAGE_UNREAD) {
        const size_t size = sizeof(DesignColour[SHEET_COLUMNS][SHEET_COLUMNS]);
        reader->white_sheet = add_sheet(
            reader, (DesignImage){.kind = DESIGN_IMAGE_RGBA,
                                  .name = "white",
                                  .bytes = {memset(memory_new(size + 1, 1), 255, size), size},
                                  .width = SHEET_COLUMNS,
                                  .height = SHEET_COLUMNS});
    }
    return reader->white_sheet;
}

// Unused handles may hold anything.
static DesignPoint handle(float milliseconds, float fixed) {
    return (DesignPoint){clamp_number(milliseconds), fixed / FIXED_ONE};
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

// It keeps those of its points that the map has.
static bool read_envelope(Reader *reader, WordSpan item, WordSpan points, int32_t stride) {
    const int32_t total = points.count / stride;
    const int32_t first = CLAMP(word_span_get(item, ENVELOPE_FIRST, 0), 0, total);
    const int32_t count = CLAMP(word_span_get(item, ENVELOPE_COUNT, 0), 0,
                                MIN(total - first, DESIGN_MAX_ENVELOPE_POINTS));
    const Envelope envelope = {NEW_ARRAY(EnvelopePoint, count + 1), count};
    for (int32_t i = 0; i < count; i++) {
        envelope.points[i] = read_point(word_span_slice(points, (first + i) * stride, stride));
    }
    return design_add_envelope(reader->design, envelope, &reader->ignored);
}

// What the envelopes past the limits would animate stands still.
static void read_envelopes(Reader *reader) {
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
        if (!read_envelope(reader, classic_file_item(file, ITEM_ENVELOPE, i), points, stride)) {
            return;
        }
    }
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

static void read_tiles(Reader *reader, const ClassicLayer *source, DesignLayer layer) {
    if (MIN(source->width, source->height) < 1 ||
        classic_layer_has_too_few_cells(reader->file, source)) {
        return;
    }
    DesignTiles *tiles = &layer.tiles;
    *tiles = (DesignTiles){.cell_size = {TILE_SIZE, TILE_SIZE}, .repeats_edges = true};
    layer.tint = colour_at(source->item, TILES_TINT);
    layer.tint_envelope = envelope_at(reader->design, source->item, TILES_ENVELOPE);
    const int32_t named = image_at(reader, source->item, TILES_IMAGE);
    const int32_t image = named == DESIGN_NONE ? white_sheet(reader) : named;
    CellWriter writer = {&tiles->cells, (uint8_t)image};
    const int64_t area = (int64_t)source->width * source->height;
    const bool has_room = area <= reader->room_for_cells;
    reader->room_for_cells -= has_room ? area : 0;
    const bool is_read =
        has_room &&
        design_make_cells(reader->design, tiles, source->width, source->height, &reader->ignored) &&
        classic_layer_visit(reader->file, source, write_cells, &writer, &reader->ignored);
    if (is_read && tiles->cells.count == 0) {
        return;
    }
    if (!is_read || image == IMAGE_UNUSABLE) {
        free(tiles->cells.items);
        reader->has_lost_tiles = true;
    } else if (design_add_layer(reader->design, layer, &reader->ignored)) {
        reader->has_tiles = true;
    } else {
        reader->has_lost_tiles = true;
    }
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

// It keeps those of its quads that its block holds.
static void read_quads(Reader *reader, WordSpan item, DesignLayer layer) {
    const size_t quad_bytes = sizeof(int32_t[QUAD_WORDS]);
    const int32_t claimed = MIN(word_span_get(item, QUADS_COUNT, 0), reader->room_for_quads);
    const int32_t image = claimed > 0 ? image_at(reader, item, QUADS_IMAGE) : IMAGE_UNUSABLE;
    Bytes block;
    if (image == IMAGE_UNUSABLE ||
        !classic_file_block(reader->file, word_span_get(item, QUADS_BLOCK, -1),
                            (size_t)claimed * quad_bytes, &block, &reader->ignored)) {
        return;
    }
    const int32_t count = (int32_t)(block.size / quad_bytes);
    const WordSpan words = {block.data, count * QUAD_WORDS};
    layer.quads = (DesignQuads){NEW_ARRAY(DesignQuad, count), count};
    for (int32_t i = 0; i < count; i++) {
        layer.quads.items[i] =
            read_quad(reader->design, word_span_slice(words, i * QUAD_WORDS, QUAD_WORDS), image);
    }
    free(block.data);
    reader->room_for_quads -= count;
    design_add_layer(reader->design, layer, &reader->ignored);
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

static void read_layer(Reader *reader, const ClassicLayer *source, bool in_front) {
    const bool is_quads = source->role == ROLE_QUADS;
    DesignLayer layer = design_layer(is_quads ? LAYER_QUADS : LAYER_TILES, source->name);
    layer.in_front = in_front;
    layer.is_detail = (word_span_get(source->item, LAYER_FLAGS, 0) & LAYER_IS_DETAIL) != 0;
    if (!source->is_in_game_group) {
        apply_group(&layer, source->group);
    }
    if (reader->design->layers.count == DESIGN_MAX_LAYERS) {
        reader->has_lost_tiles = reader->has_lost_tiles || !is_quads;
    } else if (is_quads) {
        read_quads(reader, source->item, layer);
    } else {
        read_tiles(reader, source, layer);
    }
}

void classic_design_read(ClassicFile *file, const ClassicLayers *layers, Design *design) {
    const int32_t image_count = file->types[ITEM_IMAGE].count;
    Reader reader = {file,
                     design,
                     NEW_ARRAY(int32_t, image_count),
                     IMAGE_UNREAD,
                     .room_for_quads = DESIGN_MAX_QUADS,
                     .room_for_cells = DESIGN_MAX_CELLS};
    for (int32_t i = 0; i < image_count; i++) {
        reader.images[i] = IMAGE_UNREAD;
    }
    read_envelopes(&reader);
    bool in_front = false;
    for (int32_t i = 0; i < layers->count; i++) {
        const ClassicLayer *layer = &layers->items[i];
        in_front = in_front || layer->role == ROLE_GAME;
        if (layer->role == ROLE_DECORATION || layer->role == ROLE_QUADS) {
            read_layer(&reader, layer, in_front);
        }
    }
    // Otherwise nothing might show where the walls are.
    design->uses_theme = !reader.has_tiles || reader.has_lost_tiles;
    free(reader.images);
}
