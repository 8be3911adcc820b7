#include "net/handshake.h"

#include "base/options.h"
#include "base/text.h"

#include <stdio.h>

enum { MAGIC = 'H' | 'O' << 8 | 'O' << 16 | 'K' << 24, BUILD_SIZE = 16 };

typedef struct {
    uint32_t magic, protocol;
    char build[BUILD_SIZE + 1];
} Hello;

static void code_hello(Stream *stream, Hello *hello) {
    hello->magic = stream_bits(stream, hello->magic, 32);
    hello->protocol = stream_bits(stream, hello->protocol, 16);
    stream_data(stream, (uint8_t *)hello->build, BUILD_SIZE);
}

void handshake_write(uint16_t protocol, Packet *packet) {
    Hello hello = {.magic = MAGIC, .protocol = protocol};
    snprintf(hello.build, sizeof hello.build, "%s", build_version());
    Stream stream = stream_writer(packet->data, MAX_PACKET);
    code_hello(&stream, &hello);
    packet->delivery = DELIVERY_ORDERED;
    packet->size = stream_bytes_used(&stream);
}

bool handshake_check(const uint8_t *data, int32_t size, const char *other_side, Error *error) {
    Hello hello = {0};
    Stream stream = stream_reader(data, size);
    if (size > 0) {
        code_hello(&stream, &hello);
    }
    if (stream.failed || hello.magic != MAGIC) {
        return FAIL(error, "%s is not Hookline", other_side);
    }
    char build[sizeof hello.build];
    text_copy(build, sizeof build, hello.build);
    return hello.protocol == PROTOCOL_VERSION ||
           FAIL(error,
                "%s runs another version: Hookline %s with protocol %u, where this is %s with "
                "protocol %d; update the older one",
                other_side, build, hello.protocol, build_version(), PROTOCOL_VERSION);
}
