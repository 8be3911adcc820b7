#include "shared/map/classic/classic_layer.h"

#include "shared/base/text.h"

#include <string.h>

enum { KIND_TILES = 2, KIND_QUADS = 3, KIND_OLD_SOUNDS = 9, KIND_SOUNDS = 10 };
enum { GROUP_FIRST_LAYER = 5, GROUP_LAYER_COUNT };
enum { LAYER_KIND = 1, LAYER_VERSION = 3, LAYER_WIDTH, LAYER_HEIGHT, LAYER_ROLE };
enum { QUADS_NAME = 7, TILES_BLOCK = 14, TILES_NAME = 15, NAME_WORDS = 3 };
enum { FIRST_NAMED_VERSION = 3, FIRST_RUN_LENGTH_VERSION = 4 };
enum { CELL_FLAGS_AT = 1, CELL_SKIP_AT = 2 };
enum { MIRROR_X = 1, MIRROR_Y = 2, TURN = 8 };
enum { MAX_LISTED = 1 << 17 }; // a layer counts once for each group that names it

static const struct {
    const char *name;
    int32_t code;       // its bit in the item
    int32_t block_word; // in an item without a name
    int32_t cell_bytes, tile_at;
} ROLES[] = {
    [ROLE_DECORATION] = {"tiles", 0, TILES_BLOCK, 4, 0},
    [ROLE_GAME] = {"game", 1, TILES_BLOCK, 4, 0},
    [ROLE_FRONT] = {"front", 8, 17, 4, 0},
    [ROLE_TELE] = {"tele", 2, 15, 2, 1},
    [ROLE_SPEEDUP] = {"speedup", 4, 16, 6, 2},
    [ROLE_SWITCH] = {"switch", 16, 18, 4, 1},
    [ROLE_TUNE] = {"tune", 32, 19, 2, 1},
    [ROLE_QUADS] = {.name = "quads"},
    [ROLE_SOUNDS] = {.name = "sounds"},
    [ROLE_UNKNOWN] = {.name = "unknown"},
};

const char *classic_role_name(LayerRole role) {
    return ROLES[role].name;
}

static LayerRole role_of(WordSpan item) {
    const int32_t kind = word_span_get(item, LAYER_KIND, 0);
    for (LayerRole role = ROLE_GAME; kind == KIND_TILES && role <= ROLE_TUNE; role++) {
        if ((ROLES[role].code & word_span_get(item, LAYER_ROLE, 0)) != 0) {
            return role;
        }
    }
    return kind == KIND_TILES                               ? ROLE_DECORATION
           : kind == KIND_QUADS                             ? ROLE_QUADS
           : kind == KIND_SOUNDS || kind == KIND_OLD_SOUNDS ? ROLE_SOUNDS
                                                            : ROLE_UNKNOWN;
}

static ClassicLayer describe(const ClassicFile *file, int32_t index, WordSpan group) {
    const WordSpan item = classic_file_item(file, ITEM_LAYER, index);
    ClassicLayer layer = {.index = index, .role = role_of(item), .item = item, .group = group};
    WordSpan name = {0};
    if (layer.role <= ROLE_TUNE) {
        layer.width = word_span_get(item, LAYER_WIDTH, 0);
        layer.height = word_span_get(item, LAYER_HEIGHT, 0);
        if (word_span_get(item, LAYER_VERSION, 0) >= FIRST_NAMED_VERSION) {
            name = word_span_slice(item, TILES_NAME, NAME_WORDS);
        }
    } else if (layer.role != ROLE_UNKNOWN) {
        name = word_span_slice(item, QUADS_NAME, NAME_WORDS);
    }
    word_span_to_name(name, layer.name, sizeof layer.name);
    if (layer.name[0] == '\0') {
        text_copy(layer.name, sizeof layer.name, classic_role_name(layer.role));
    }
    return layer;
}

// Layers that the map does not have are left out.
static void list_group(const ClassicFile *file, WordSpan group, ClassicLayers *layers) {
    const int64_t first = word_span_get(group, GROUP_FIRST_LAYER, 0);
    const int64_t end =
        MIN(first + word_span_get(group, GROUP_LAYER_COUNT, 0), file->types[ITEM_LAYER].count);
    const int32_t listed_before = layers->count;
    bool has_game = false;
    for (int64_t index = MAX(first, 0); index < end; index++) {
        const ClassicLayer layer = describe(file, (int32_t)index, group);
        has_game = has_game || layer.role == ROLE_GAME;
        *LIST_ADD(*layers) = layer;
    }
    for (int32_t i = listed_before; i < layers->count; i++) {
        layers->items[i].is_in_game_group = has_game;
    }
}

bool classic_layers_list(const ClassicFile *file, ClassicLayers *layers, Error *error) {
    for (int32_t i = 0; i < file->types[ITEM_GROUP].count; i++) {
        list_group(file, classic_file_item(file, ITEM_GROUP, i), layers);
        if (layers->count > MAX_LISTED) {
            return FAIL(error, "its groups hold more than %d layers", MAX_LISTED);
        }
    }
    return true;
}

static int32_t block_of(const ClassicLayer *layer) {
    const int32_t word = ROLES[layer->role].block_word;
    const bool follows_name =
        word != TILES_BLOCK && word_span_get(layer->item, LAYER_VERSION, 0) >= FIRST_NAMED_VERSION;
    return word_span_get(layer->item, word + (follows_name ? NAME_WORDS : 0), -1);
}

static bool is_run_length_coded(const ClassicLayer *layer) {
    return ROLES[layer->role].block_word == TILES_BLOCK &&
           word_span_get(layer->item, LAYER_VERSION, 0) >= FIRST_RUN_LENGTH_VERSION;
}

bool classic_layer_has_too_few_cells(const ClassicFile *file, const ClassicLayer *layer) {
    assert(layer->role <= ROLE_TUNE);
    const int64_t size = classic_file_block_size(file, block_of(layer));
    return size < 0 || (!is_run_length_coded(layer) && size / ROLES[layer->role].cell_bytes <
                                                           (int64_t)layer->width * layer->height);
}

typedef struct {
    size_t cell_bytes, tile_at;
    bool is_run_length_coded;
    int32_t area, filled;
    TileRunVisitor *visit;
    void *context;
} CellReader;

// How many cells in a row equal the first. Most of a large layer is passed over here.
static size_t count_equal_cells(const uint8_t *cells, size_t size, size_t cell_bytes) {
    enum { STRIDE = 16 };
    size_t end = cell_bytes;
    while (end + STRIDE <= size && memcmp(cells + end, cells + end - cell_bytes, STRIDE) == 0) {
        end += STRIDE;
    }
    while (end < size && cells[end] == cells[end - cell_bytes]) {
        end++;
    }
    return (uint32_t)end / (uint32_t)cell_bytes;
}

static void read_cells(const uint8_t *piece, size_t size, void *context) {
    CellReader *reader = context;
    const size_t cell_bytes = reader->cell_bytes;
    for (size_t at = 0; at + cell_bytes <= size && reader->filled < reader->area;) {
        const uint8_t *cell = piece + at;
        const size_t stored =
            reader->is_run_length_coded ? 1 : count_equal_cells(cell, size - at, cell_bytes);
        const int32_t count =
            reader->is_run_length_coded ? cell[CELL_SKIP_AT] + 1 : (int32_t)stored;
        const TileRun run = {reader->filled, MIN(count, reader->area - reader->filled),
                             cell[reader->tile_at], cell[CELL_FLAGS_AT], cell};
        if (run.tile != 0) {
            reader->visit(run, reader->context);
        }
        reader->filled += run.count;
        at += stored * cell_bytes;
    }
}

bool classic_layer_visit(ClassicFile *file, const ClassicLayer *layer, TileRunVisitor *visit,
                         void *context, Error *error) {
    assert(layer->role <= ROLE_TUNE);
    CellReader reader = {(size_t)ROLES[layer->role].cell_bytes,
                         (size_t)ROLES[layer->role].tile_at,
                         is_run_length_coded(layer),
                         layer->width * layer->height,
                         .visit = visit,
                         .context = context};
    return classic_file_visit_block(file, block_of(layer), (size_t)reader.area * reader.cell_bytes,
                                    read_cells, &reader, error) &&
           (reader.filled == reader.area || FAIL(error, "it is %d x %d, but holds %d tiles",
                                                 layer->width, layer->height, reader.filled));
}

// A classic tile is mirrored and then turned; ours has its axes swapped and is then mirrored.
uint8_t classic_cell_flags(uint8_t flags) {
    const bool x = (flags & MIRROR_X) != 0;
    const bool y = (flags & MIRROR_Y) != 0;
    return (uint8_t)(CELL_FILLED |
                     ((flags & TURN) != 0
                          ? CELL_SWAP_XY | (y ? 0 : CELL_FLIP_X) | (x ? CELL_FLIP_Y : 0)
                          : (x ? CELL_FLIP_X : 0) | (y ? CELL_FLIP_Y : 0)));
}

bool classic_layer_fail(const ClassicLayer *layer, Error *error) {
    return FAIL_IN(error, "layer %d \"%s\"", layer->index, layer->name);
}
