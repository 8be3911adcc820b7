// How long Tiled maps take to load or to be refused, and what their packed form costs.
#include "shared/base/clock.h"
#include "shared/base/hash.h"
#include "shared/map/map_pack.h"
#include "shared/map/tiled/tiled.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { RUNS = 5, SOLID_GID = 1, SPAWN_GID = 4 };

typedef enum { ARRAY, ZLIB, ZSTD } Encoding;

typedef struct {
    int32_t width, height;
    Encoding encoding;
    int32_t design_layers;
    bool lacks_spawn;
} Sample;

// Runs of rock and air, as in a real map, with a spawn first.
static uint8_t *make_gids(Sample sample, size_t area) {
    uint8_t *bytes = memory_new(area, sizeof(uint32_t));
    Random random = {.seed = 1};
    bool is_rock = false;
    for (size_t i = 1; i < area; i++) {
        is_rock = is_rock != (random_int(&random, 0, 15) == 0);
        bytes[i * sizeof(uint32_t)] = is_rock ? SOLID_GID : 0;
    }
    bytes[0] = sample.lacks_spawn ? 0 : SPAWN_GID;
    return bytes;
}

static char *write_data(char *out, Encoding encoding, const uint8_t *gids, size_t area) {
    const size_t size = area * sizeof(uint32_t);
    if (encoding == ARRAY) {
        out += sprintf(out, "\"data\":");
        for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
            *out++ = i == 0 ? '[' : ',';
            *out++ = ' ';
            *out++ = (char)('0' + gids[i]);
        }
        return out + sprintf(out, "]");
    }
    uint8_t *packed = memory_new(size, 1);
    uLongf packed_size = size;
    if (encoding == ZLIB) {
        compress2(packed, &packed_size, gids, size, Z_BEST_SPEED);
    } else {
        packed_size = ZSTD_compress(packed, size, gids, size, 1);
    }
    out += sprintf(out, "\"compression\":\"%s\",\"data\":\"", encoding == ZLIB ? "zlib" : "zstd");
    const size_t text_size = sodium_base64_encoded_len(packed_size, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64(out, text_size, packed, packed_size, sodium_base64_VARIANT_ORIGINAL);
    out += text_size - 1;
    free(packed);
    return out + sprintf(out, "\"");
}

static Bytes make_file(Sample sample) {
    const size_t area = (size_t)sample.width * (size_t)sample.height;
    uint8_t *gids = make_gids(sample, area);
    char size[64];
    snprintf(size, sizeof size, "\"width\":%d,\"height\":%d", sample.width, sample.height);
    char *text = NEW_ARRAY(char, MAP_MAX_FILE_BYTES);
    char *out =
        text + sprintf(text,
                       "{%s,\"tilewidth\":32,\"tileheight\":32,\"tilesets\":[{\"firstgid\":1,"
                       "\"source\":\"" GAME_TILESET_FILE "\"}],\"layers\":[",
                       size);
    for (int32_t i = 0; i <= sample.design_layers; i++) {
        out += sprintf(out, "%s{\"type\":\"tilelayer\",\"name\":\"%s\",%s,", i > 0 ? "," : "",
                       i > 0 ? "art" : "game", size);
        out = write_data(out, sample.encoding, gids, area);
        *out++ = '}';
    }
    out += sprintf(out, "]}");
    free(gids);
    return (Bytes){(uint8_t *)text, (size_t)(out - text)};
}

static void print_packing(const Map *map) {
    const Seconds start = clock_now();
    const Bytes packed = map_pack(map);
    const Bytes small = pack_compress(packed);
    printf("packs to %zu KB in %.1f ms\n", small.size >> 10, (clock_now() - start) * 1000);
    free(packed.data);
    free(small.data);
}

static void measure(Sample sample) {
    static const char *const NAMES[] = {"array", "zlib", "zstd"};
    const Bytes file = make_file(sample);
    Seconds best = INFINITY;
    Map *map = NULL;
    Error error;
    for (int32_t run = 0; run < RUNS; run++) {
        map_destroy(map);
        const Seconds start = clock_now();
        map = tiled_read(file, "bench.tmj", "bench", (FileVisitor){0}, &error);
        best = fmin(best, clock_now() - start);
    }
    const double tiles = (double)sample.width * sample.height * (1 + sample.design_layers);
    printf("%4d x %4d x %d %-5s | %6.2f | %6.1f | %5.1f | ", sample.width, sample.height,
           1 + sample.design_layers, NAMES[sample.encoding], (double)file.size / (1 << 20),
           best * 1000, best * 1e9 / tiles);
    if (map != NULL) {
        print_packing(map);
    } else {
        printf("refused: %s\n", error.text);
    }
    map_destroy(map);
    free(file.data);
}

int main(void) {
    printf("tiles and layers      |     MB |     ms | ns a tile (best of %d, from memory)\n", RUNS);
    for (Encoding encoding = ARRAY; encoding <= ZSTD; encoding++) {
        measure((Sample){2210, 110, .encoding = encoding});
        measure((Sample){2210, 1100, .encoding = encoding});
        measure((Sample){4096, 4096, .encoding = encoding});
    }
    measure((Sample){2210, 110, ZLIB, .design_layers = 5});
    measure((Sample){4096, 4096, ARRAY, .lacks_spawn = true});
    measure((Sample){4096, 4096, ZLIB, .design_layers = 3});
    return EXIT_DONE;
}
