// What a map looks like: plain data that every map format is read into and the client draws.
// Lengths are in world units unless they say pixels, and y points down.
#pragma once

#include "shared/base/file.h"
#include "shared/base/memory.h"
#include "shared/map/aura_list.h"
#include "shared/map/design_cells.h"

#include <stdatomic.h>

enum {
    DESIGN_MAX_LAYERS = 4096,
    DESIGN_MAX_LAYER_SIDE = 1 << 17, // in cells
    DESIGN_MAX_CELLS = 512 << 20,    // this and the other counts are totals over the map
    DESIGN_MAX_RUNS = 48 << 20,      // of equal cells
    DESIGN_MAX_QUADS = 1 << 18,
    DESIGN_MAX_IMAGES = 256,
    DESIGN_MAX_IMAGE_SIDE = 8192,
    DESIGN_MAX_IMAGE_BYTES = 128 << 20,
    DESIGN_MAX_IMAGE_PIXELS = 256 << 20,
    DESIGN_MAX_ENVELOPES = 8192,
    DESIGN_MAX_ENVELOPE_POINTS = 1 << 18,
    DESIGN_MAX_ANIMATIONS = 4096,
    DESIGN_MAX_FRAMES = 1 << 16,
    DESIGN_MAX_ANIMATION_FRAMES = 1024, // in one animation
    DESIGN_MAX_FRAME_MS = 1 << 24,
    DESIGN_MAX_SIGNS = 256,
    DESIGN_MAX_ZONES = 256,
    DESIGN_MAX_LANDMARKS = 128,
    DESIGN_MAX_LANDMARK_SIDE = 4096,
    DESIGN_MAX_LANDMARK_OVERLAPS = 8, // of one with those before it; each costs time to paint
    DESIGN_MAX_NUMBER = 1 << 24,      // every float lies within this of zero
    DESIGN_NAME_SIZE = 64,
    DESIGN_SIGN_SIZE = 512,
    DESIGN_NONE = -1, // in place of the index of an image or an envelope
};

typedef struct {
    float x, y;
} DesignPoint;

typedef struct {
    float x, y, width, height; // from the top left corner
} DesignBox;

typedef struct {
    uint8_t red, green, blue, alpha;
} DesignColour;

#define DESIGN_WHITE ((DesignColour){255, 255, 255, 255})
#define DESIGN_DEFAULT_THEME "meadow"

typedef enum {
    DESIGN_IMAGE_FILE,     // `bytes` are a PNG or JPEG file
    DESIGN_IMAGE_RGBA,     // `bytes` are width x height pixels, with straight alpha
    DESIGN_IMAGE_DEFLATED, // the same as a zlib stream, which a server never needs to inflate
    // A classic map's external image: mapres/<name>.png of Teeworlds 0.7. `bytes` are the host's
    // copy of that file. If there are none, each client looks for its own.
    DESIGN_IMAGE_TEEWORLDS,
    DESIGN_IMAGE_DDNET, // the same of DDNet or Teeworlds 0.6, whose art differs
    DESIGN_IMAGE_KIND_COUNT
} DesignImageKind;

typedef struct {
    DesignImageKind kind;
    char name[DESIGN_NAME_SIZE]; // of an external image: safe to use as a file name
    Bytes bytes;
    // All the rest is in pixels. An external image may turn out another size: scale to match.
    int32_t width, height;
    // All 0 if it is not cut into tiles. With `columns` alone, it is cut into that many equal parts
    // each way, which need not be whole pixels.
    int32_t tile_width, tile_height, margin, spacing, columns;
    int32_t tile_offset_x, tile_offset_y; // moves every tile drawn from it
} DesignImage;

// How an envelope gets from a point to the next.
typedef enum {
    CURVE_STEP,
    CURVE_LINEAR,
    CURVE_SLOW,   // t^3
    CURVE_FAST,   // 1 - (1 - t)^3
    CURVE_SMOOTH, // smoothstep
    CURVE_BEZIER,
    CURVE_COUNT
} EnvelopeCurve;

enum { ENVELOPE_CHANNELS = 4 };

typedef struct {
    int32_t time_ms;
    EnvelopeCurve curve;
    // For a position: x, y and clockwise degrees. For a colour: factors of red, green, blue, alpha.
    float values[ENVELOPE_CHANNELS];
    // Bézier handles, relative to the point: x in milliseconds, y in the channel's unit.
    DesignPoint in[ENVELOPE_CHANNELS], out[ENVELOPE_CHANNELS];
} EnvelopePoint;

// An animation that loops at its last point. It may have no points, and their times may not rise.
typedef struct {
    EnvelopePoint *points;
    int32_t point_count;
} Envelope;

typedef struct {
    int32_t envelope; // or DESIGN_NONE
    int32_t offset_ms;
} EnvelopeUse;

#define NO_ENVELOPE ((EnvelopeUse){DESIGN_NONE, 0})

typedef struct {
    DesignCell tile;     // filled, without flips; any animation of its own is ignored
    int32_t duration_ms; // from 0 to DESIGN_MAX_FRAME_MS
} TileFrame;

// Every cell and quad that names `tile` shows these frames instead, in a loop.
typedef struct {
    DesignCell tile; // filled, without flips
    TileFrame *frames;
    int32_t frame_count; // at least 1
} TileAnimation;

typedef struct {
    int32_t width, height; // in cells
    DesignPoint cell_size;
    // World units to an image's pixel. A tile is drawn at that size, from the bottom left corner of
    // its cell, and may overhang it. If zero, every tile is stretched to fill its cell.
    DesignPoint pixel_size;
    bool repeats_edges; // beyond the layer, the nearest cell repeats
    CellRuns cells;
} DesignTiles;

typedef struct {
    int32_t image;
    DesignPoint size; // of one copy, whose top left corner is the layer's origin
    bool repeats_x, repeats_y;
} DesignPicture;

typedef struct {
    int32_t image;          // or DESIGN_NONE, for plain colour
    DesignPoint corners[4]; // top left, top right, bottom left, bottom right
    DesignColour colours[4];
    DesignPoint texture[4]; // from 0 to 1 across the image, which repeats beyond
    DesignPoint pivot;      // what the position envelope turns it about
    EnvelopeUse position, colour;
    // If it is filled, the quad shows this tile, which may be animated, in place of `image`, and
    // `texture` runs across the tile. Its flips are ignored.
    DesignCell tile;
} DesignQuad;

typedef struct {
    DesignQuad *items;
    int32_t count;
} DesignQuads;

typedef enum { LAYER_TILES, LAYER_PICTURE, LAYER_QUADS, LAYER_KIND_COUNT } DesignLayerKind;

// A point p of a layer is drawn at p + offset + (1 - parallax) x the centre of the view.
typedef struct {
    DesignLayerKind kind;
    char name[DESIGN_NAME_SIZE];
    bool in_front;  // of the tees
    bool is_detail; // may be left out to save time
    DesignPoint parallax, offset;
    DesignColour tint; // multiplies; its alpha is the opacity
    EnvelopeUse tint_envelope;
    bool is_clipped;
    DesignBox clip; // in the world, whatever the parallax
    union {
        DesignTiles tiles;
        DesignPicture picture;
        DesignQuads quads;
    };
} DesignLayer;

typedef struct {
    DesignBox box;               // in the world; never empty
    char text[DESIGN_SIGN_SIZE]; // valid UTF-8, whose only control character is '\n'
} Sign;

// Puts an aura on the tees inside it.
typedef struct {
    DesignBox box; // in the world; never empty
    Aura aura;
} Zone;

// A shipped picture, as large as fits its box, standing on the middle of the box's bottom edge.
typedef struct {
    DesignBox box; // in the world; never empty
    // For landmark_kind_named, and never part of a path. A later version's map may have one that
    // this build lacks.
    char name[DESIGN_NAME_SIZE];
    bool is_mirrored;
} Landmark;

typedef struct {
    bool uses_theme;              // a theme draws the game layer; if not, the layers below do
    char theme[DESIGN_NAME_SIZE]; // safe to use as a file name; empty if the map names none
    char title[DESIGN_NAME_SIZE]; // see map_title
    bool has_thumbnail;           // see map_thumbnail_centre
    DesignPoint thumbnail;
    DesignColour background;  // replaces the theme's backdrop, unless its alpha is 0
    LIST(DesignLayer) layers; // drawn first to last
    LIST(DesignImage) images;
    LIST(Envelope) envelopes;
    LIST(TileAnimation) animations; // sorted by image and index
    LIST(Sign) signs;
    LIST(Zone) zones;
    LIST(Landmark) landmarks; // drawn first to last, where a theme draws the game layer
    atomic_int *owners;       // how many copies share the lists; NULL until something is added
} Design;

// `copy` is overwritten. The two share their lists, which may be hundreds of megabytes, so neither
// may be added to or edited while both exist. Release each with design_release, on any thread.
void design_copy(Design *copy, const Design *design);
void design_release(Design *design);

// A layer behind the tees: untinted, without parallax, and empty.
DesignLayer design_layer(DesignLayerKind kind, const char *name);

// Each of these checks what it is given, for limits, numbers and indices, and appends it. It takes
// over the bytes, points, frames, cells or quads, and frees them if it fails. Add images and
// envelopes before what uses them. The size of a DESIGN_IMAGE_FILE is read from its bytes.
bool design_add_image(Design *design, DesignImage image, Error *error);
bool design_add_envelope(Design *design, Envelope envelope, Error *error);
// A tile keeps the first animation that it is given.
bool design_add_animation(Design *design, TileAnimation animation, Error *error);
bool design_add_layer(Design *design, DesignLayer layer, Error *error);
bool design_add_zone(Design *design, Zone zone, Error *error);
bool design_add_landmark(Design *design, Landmark landmark, Error *error);
// The text is made valid and cut to fit.
bool design_add_sign(Design *design, DesignBox box, const char *text, Error *error);

// Gives an external image its file, which it takes over, or frees if it is no image or too large.
bool design_set_image_file(Design *design, int32_t index, Bytes file, Error *error);

static inline bool design_image_is_external(const DesignImage *image) {
    return image->kind == DESIGN_IMAGE_TEEWORLDS || image->kind == DESIGN_IMAGE_DDNET;
}

// Gives a tile layer that many empty cells, unless they would pass the design's limits. Fill them
// with cell_runs_append(&tiles->cells, ...), and then add the layer or free tiles->cells.items.
bool design_make_cells(const Design *design, DesignTiles *tiles, int32_t width, int32_t height,
                       Error *error);

// NULL if the cell is empty or its tile is still.
const TileAnimation *design_find_animation(const Design *design, DesignCell cell);

// The cell as it looks that long after the start: with the tile of its animation's frame, if any.
DesignCell design_cell_at_time(const Design *design, DesignCell cell, int64_t time_ms);

// Whether both numbers are within DESIGN_MAX_NUMBER.
bool design_point_fits(DesignPoint point);

// Letters, digits, spaces and "_-+.()", with no dot first: a name that cannot be a path.
bool design_name_is_plain(const char *name);

// How many tiles an image holds, and where in it one lies, in pixels.
int32_t design_tile_count(const DesignImage *image);
DesignBox design_tile_box(const DesignImage *image, int32_t index);
