#include "shared/map/classic/classic_layer.h"

#include "shared/base/text.h"

enum { KIND_TILES = 2, KIND_QUADS = 3, KIND_OLD_SOUNDS = 9, KIND_SOUNDS = 10 };
enum { GROUP_FIRST_LAYER = 5, GROUP_LAYER_COUNT };
enum { LAYER_KIND = 1, LAYER_VERSION = 3, LAYER_WIDTH, LAYER_HEIGHT, LAYER_ROLE };
enum { QUADS_NAME = 7, TILES_BLOCK = 14, TILES_NAME = 15, NAME_WORDS = 3 };
enum { FIRST_NAMED_VERSION = 3, FIRST_RUN_LENGTH_VERSION = 4 };
enum { CELL_FLAGS_AT = 1, CELL_SKIP_AT = 2 };
enum { MIRROR_X = 1, MIRROR_Y = 2, TURN = 8 };

static const struct {
    const char *name;
    int32_t code;       // in the item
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
    for (LayerRole role = ROLE_DECORATION; kind == KIND_TILES && role <= ROLE_TUNE; role++) {
        if (ROLES[role].code == word_span_get(item, LAYER_ROLE, 0)) {
            return role;
        }
    }
    return kind == KIND_QUADS                               ? ROLE_QUADS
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

static bool list_group(const ClassicFile *file, WordSpan group, bool *is_taken,
                       ClassicLayers *layers, Error *error) {
    const int32_t first = word_span_get(group, GROUP_FIRST_LAYER, 0);
    const int32_t count = word_span_get(group, GROUP_LAYER_COUNT, 0);
    const int32_t total = file->types[ITEM_LAYER].count;
    if (count != 0 && (first < 0 || count < 0 || first > total - count)) {
        return FAIL(error, "it claims %d layers from layer %d on, but the map has %d", count, first,
                    total);
    }
    bool has_game = false;
    for (int32_t index = first; index < first + count; index++) {
        if (is_taken[index]) {
            return FAIL(error, "layer %d belongs to an earlier group too", index);
        }
        is_taken[index] = true;
        const ClassicLayer layer = describe(file, index, group);
        has_game = has_game || layer.role == ROLE_GAME;
        *LIST_ADD(*layers) = layer;
    }
    for (int32_t i = layers->count - count; i < layers->count; i++) {
        layers->items[i].is_in_game_group = has_game;
    }
    return true;
}

// Many layers can name one small block, so this is checked before any of them is inflated.
static bool check_total_area(const ClassicLayers *layers, Error *error) {
    int64_t cells = 0;
    for (int32_t i = 0; i < layers->count; i++) {
        const ClassicLayer *layer = &layers->items[i];
        cells += (int64_t)MAX(layer->width, 0) * MAX(layer->height, 0);
        if (cells > DESIGN_MAX_CELLS) {
            error_set(error, "its %d x %d tiles take the map past the limit of %d in all layers",
                      layer->width, layer->height, DESIGN_MAX_CELLS);
            return classic_layer_fail(layer, error);
        }
    }
    return true;
}

bool classic_layers_list(const ClassicFile *file, ClassicLayers *layers, Error *error) {
    bool *is_taken = NEW_ARRAY(bool, file->types[ITEM_LAYER].count + 1);
    bool done = true;
    for (int32_t i = 0; done && i < file->types[ITEM_GROUP].count; i++) {
        done = list_group(file, classic_file_item(file, ITEM_GROUP, i), is_taken, layers, error) ||
               FAIL_IN(error, "group %d", i);
    }
    free(is_taken);
    return done && check_total_area(layers, error);
}

bool classic_layer_visit(ClassicFile *file, const ClassicLayer *layer, TileRunVisitor *visit,
                         void *context, Error *error) {
    assert(layer->role <= ROLE_TUNE);
    const int32_t version = word_span_get(layer->item, LAYER_VERSION, 0);
    const int32_t word = ROLES[layer->role].block_word;
    const bool follows_name = word != TILES_BLOCK && version >= FIRST_NAMED_VERSION;
    const bool has_runs = word == TILES_BLOCK && version >= FIRST_RUN_LENGTH_VERSION;
    const size_t cell_bytes = (size_t)ROLES[layer->role].cell_bytes;
    const int32_t area = layer->width * layer->height;
    Bytes block;
    if (!classic_file_block(file,
                            word_span_get(layer->item, word + (follows_name ? NAME_WORDS : 0), -1),
                            (size_t)area * cell_bytes, &block, error)) {
        return false;
    }
    int32_t filled = 0;
    for (size_t at = 0; at + cell_bytes <= block.size && filled < area; at += cell_bytes) {
        const uint8_t *cell = block.data + at;
        const TileRun run = {filled, has_runs ? MIN(cell[CELL_SKIP_AT] + 1, area - filled) : 1,
                             cell[ROLES[layer->role].tile_at], cell[CELL_FLAGS_AT], cell};
        if (run.tile != 0) {
            visit(run, context);
        }
        filled += run.count;
    }
    free(block.data);
    return filled == area ||
           FAIL(error, "it is %d x %d, but holds %d tiles", layer->width, layer->height, filled);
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
