// A demo's file: a signature, and then chunks that each stand alone. See docs/demos.md.
#pragma once

#include "shared/base/byte_stream.h"
#include "shared/net/protocol/message.h"

#define DEMO_SUFFIX ".demo"

enum {
    DEMO_VERSION = 1,
    DEMO_SIGNATURE_SIZE = 12,
    DEMO_CHUNK_HEADER_SIZE = 20,
    DEMO_MAX_FILE_BYTES = 640 << 20,
    DEMO_MAX_TICKS = 24 * 3600 * TICKS_PER_SECOND,
    DEMO_LAST_TICK = INT32_MAX,
};

typedef enum {
    CHUNK_LABEL = 'L',
    CHUNK_LAYOUT = 'D',
    CHUNK_MAP = 'M',
    CHUNK_MOD = 'P',
    CHUNK_BLOCK = 'B',
} DemoChunkKind;

typedef struct {
    uint32_t kind;
    Tick first, last; // of a block
    uint32_t size, checksum;
    size_t offset; // of the contents, in the file
} DemoChunk;

// A demo's metadata, which a list of demos shows.
typedef struct {
    char map[MAP_NAME_SIZE], mode[MAP_NAME_SIZE], server[TITLE_SIZE];
    int64_t date;    // in seconds since 1970
    PlayerId player; // whose client recorded it; NOBODY for a server
    int32_t ticks;   // from the first frame to the last; only a reader knows
} DemoLabel;

void demo_write_signature(ByteWriter *out);

// Compresses the contents. `chunk` needs only its kind and ticks.
void demo_write_chunk(ByteWriter *out, DemoChunk chunk, Bytes contents);

// Release it with free().
char *demo_label_text(const DemoLabel *label);

// A file, or bytes in memory.
typedef struct {
    const File *file;
    const uint8_t *data;
    size_t size;
} DemoSource;

typedef struct {
    DemoLabel label;
    DemoChunk layout, map;
    int32_t mod_count;
    DemoChunk mods[MAX_MODS];
    LIST(DemoChunk) blocks; // at least one, with rising ticks
    bool truncated;         // an incomplete chunk follows them
} DemoIndex;

// Reads the label and the chunks' headers, up to the first that is incomplete or invalid. Whatever
// the result, release `index->blocks`.
bool demo_read_index(DemoSource source, DemoIndex *index, Error *error);

// Whether it is the beginning of a demo that ends before its first block does. A file that is
// anything else, or from a later release, is not.
bool demo_is_empty(DemoSource source);

// Fails if it is damaged, or holds more than `limit` bytes. Release the result with free().
bool demo_read_chunk(DemoSource source, const DemoChunk *chunk, size_t limit, Bytes *contents,
                     Error *error);

// Reads little of the file. The error names it.
bool demo_read_label(const char *path, DemoLabel *label, Error *error);
