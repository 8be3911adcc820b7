#include "shared/replay/demo/demo_head.h"

#include "shared/map/map_pack.h"
#include "shared/replay/demo/demo_layout.h"
#include "shared/replay/demo/demo_mod.h"

#include <string.h>

static void write_and_free(ByteWriter *out, DemoChunkKind kind, Bytes contents) {
    demo_write_chunk(out, (DemoChunk){.kind = kind}, contents);
    free(contents.data);
}

static Bytes bytes_of(char *text) {
    return (Bytes){(uint8_t *)text, strlen(text)};
}

void demo_write_head(ByteWriter *out, const DemoHead *head) {
    demo_write_signature(out);
    write_and_free(out, CHUNK_LABEL, bytes_of(demo_label_text(&head->label)));
    DemoLayout layout = demo_layout_native(&head->tunings);
    write_and_free(out, CHUNK_LAYOUT, bytes_of(demo_layout_text(&layout)));
    demo_layout_release(&layout);
    write_and_free(out, CHUNK_MAP, map_pack(head->map));
    for (int32_t slot = 0; slot < head->mod_count; slot++) {
        write_and_free(out, CHUNK_MOD, demo_mod_pack(&head->mods[slot]));
    }
}
