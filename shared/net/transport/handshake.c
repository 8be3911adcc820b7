#include "shared/net/transport/handshake.h"

#include "shared/base/options.h"
#include "shared/base/text.h"
#include "shared/net/transport/bit_stream.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { BUILD_SIZE = 16 };

typedef struct {
    char magic[sizeof(ServiceInfo){0}.magic];
    uint32_t protocol;
    char build[BUILD_SIZE + 1];
} Hello;

static void code_hello(BitStream *stream, Hello *hello) {
    bit_stream_data(stream, (uint8_t *)hello->magic, sizeof hello->magic - 1);
    hello->protocol = bit_stream_bits(stream, hello->protocol, 16);
    bit_stream_data(stream, (uint8_t *)hello->build, BUILD_SIZE);
}

static void write_hello(BitStream *stream, Service service) {
    Hello hello = {.protocol = service_info(service)->version};
    memcpy(hello.magic, service_info(service)->magic, sizeof hello.magic);
    snprintf(hello.build, sizeof hello.build, "%s", build_version());
    code_hello(stream, &hello);
}

// Sets `service` to the hello's if that is an expected one, and otherwise to the first that is.
static bool read_hello(BitStream *stream, ServiceSet expected, bool is_from_client,
                       Service *service, Error *error) {
    Hello hello = {0};
    code_hello(stream, &hello);
    Service given = 0;
    while (given < SERVICE_COUNT && !text_equal(hello.magic, service_info(given)->magic)) {
        given++;
    }
    *service = (expected >> given & 1) != 0 ? given : (Service)__builtin_ctz(expected);
    const ServiceInfo *info = service_info(*service);
    const char *other_side = is_from_client ? "client" : info->noun;
    if (stream->failed || given == SERVICE_COUNT) {
        return FAIL(error, "the %s is not Hookline", other_side);
    }
    if (given != *service) {
        return FAIL(error, "%s a %s, and not a %s", is_from_client ? "the client wants" : "that is",
                    service_info(given)->noun, info->noun);
    }
    char build[sizeof hello.build];
    text_copy(build, sizeof build, hello.build);
    return hello.protocol == info->version ||
           FAIL(error,
                "the %s runs another version: Hookline %s with protocol %u, where this is %s with "
                "protocol %u; update the older one",
                other_side, build, hello.protocol, build_version(), info->version);
}

static void finish_packet(const BitStream *stream, Packet *packet) {
    packet->delivery = DELIVERY_RELIABLE;
    packet->size = bit_stream_bytes_used(stream);
}

static void make_ephemeral_key(Handshake *handshake, uint8_t public[32]) {
    uint8_t seed[crypto_kx_SEEDBYTES];
    secure_random_bytes(seed, sizeof seed);
    crypto_kx_seed_keypair(public, handshake->ephemeral_secret, seed);
}

// The signed transcript. It names the signer's side, against a reflection attack, and the service.
typedef struct {
    char side[16];
    uint8_t client_ephemeral[32], server_ephemeral[32];
    PublicKey server;
} Transcript;

static Transcript transcript_of(const Handshake *handshake, const char *side) {
    Transcript transcript = {.server = handshake->server};
    snprintf(transcript.side, sizeof transcript.side, "hookline %s", side);
    transcript.side[sizeof transcript.side - 1] = (char)handshake->service;
    memcpy(transcript.client_ephemeral, handshake->client_ephemeral,
           sizeof transcript.client_ephemeral);
    memcpy(transcript.server_ephemeral, handshake->server_ephemeral,
           sizeof transcript.server_ephemeral);
    return transcript;
}

static void write_signature(BitStream *stream, const Handshake *handshake, const char *side,
                            const Identity *own) {
    const Transcript transcript = transcript_of(handshake, side);
    uint8_t signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const uint8_t *)&transcript, sizeof transcript,
                         own->secret);
    bit_stream_data(stream, signature, sizeof signature);
}

static bool read_signature(BitStream *stream, const Handshake *handshake, const char *side,
                           PublicKey signer) {
    const Transcript transcript = transcript_of(handshake, side);
    uint8_t signature[crypto_sign_BYTES] = {0};
    bit_stream_data(stream, signature, sizeof signature);
    return !stream->failed && crypto_sign_verify_detached(signature, (const uint8_t *)&transcript,
                                                          sizeof transcript, signer.bytes) == 0;
}

void handshake_client_hello(Handshake *handshake, Service service, Packet *hello) {
    *handshake = (Handshake){.service = service};
    make_ephemeral_key(handshake, handshake->client_ephemeral);
    BitStream out = bit_stream_writer(hello->data, MAX_PACKET);
    write_hello(&out, service);
    bit_stream_data(&out, handshake->client_ephemeral, sizeof handshake->client_ephemeral);
    finish_packet(&out, hello);
}

bool handshake_server_hello(Handshake *handshake, ServiceSet offered, const Identity *own,
                            const Packet *hello, Packet *answer, Error *error) {
    *handshake = (Handshake){.server = own->key};
    BitStream in = bit_stream_reader(hello->data, hello->size);
    BitStream out = bit_stream_writer(answer->data, MAX_PACKET);
    const bool is_understood = read_hello(&in, offered, true, &handshake->service, error);
    write_hello(&out, handshake->service);
    finish_packet(&out, answer);
    if (!is_understood) {
        return false;
    }
    bit_stream_data(&in, handshake->client_ephemeral, sizeof handshake->client_ephemeral);
    make_ephemeral_key(handshake, handshake->server_ephemeral);
    Cipher *cipher = &handshake->cipher;
    if (in.failed || crypto_kx_server_session_keys(
                         cipher->receive_key, cipher->send_key, handshake->server_ephemeral,
                         handshake->ephemeral_secret, handshake->client_ephemeral) != 0) {
        return FAIL(error, "the client's key is unusable");
    }
    sodium_memzero(handshake->ephemeral_secret, sizeof handshake->ephemeral_secret);
    bit_stream_data(&out, handshake->server_ephemeral, sizeof handshake->server_ephemeral);
    bit_stream_data(&out, handshake->server.bytes, KEY_BYTES);
    write_signature(&out, handshake, "server", own);
    finish_packet(&out, answer);
    return true;
}

bool handshake_client_proof(Handshake *handshake, const Identity *own, const Packet *answer,
                            Packet *proof, Error *error) {
    BitStream in = bit_stream_reader(answer->data, answer->size);
    if (!read_hello(&in, 1U << handshake->service, false, &handshake->service, error)) {
        return false;
    }
    bit_stream_data(&in, handshake->server_ephemeral, sizeof handshake->server_ephemeral);
    bit_stream_data(&in, handshake->server.bytes, KEY_BYTES);
    Cipher *cipher = &handshake->cipher;
    if (!read_signature(&in, handshake, "server", handshake->server) ||
        crypto_kx_client_session_keys(cipher->receive_key, cipher->send_key,
                                      handshake->client_ephemeral, handshake->ephemeral_secret,
                                      handshake->server_ephemeral) != 0) {
        return FAIL(error, "the server could not prove who it is");
    }
    sodium_memzero(handshake->ephemeral_secret, sizeof handshake->ephemeral_secret);
    handshake->client = own->key;
    BitStream out = bit_stream_writer(proof->data, MAX_PACKET);
    bit_stream_data(&out, handshake->client.bytes, KEY_BYTES);
    write_signature(&out, handshake, "client", own);
    finish_packet(&out, proof);
    return true;
}

bool handshake_verify_client(Handshake *handshake, const Packet *proof, Error *error) {
    BitStream in = bit_stream_reader(proof->data, proof->size);
    bit_stream_data(&in, handshake->client.bytes, KEY_BYTES);
    return read_signature(&in, handshake, "client", handshake->client) ||
           FAIL(error, "the client could not prove who it is");
}

ChannelBinding handshake_binding(const Handshake *handshake) {
    const struct {
        Transcript transcript;
        PublicKey client;
    } both = {transcript_of(handshake, "both"), handshake->client};
    ChannelBinding binding = {.server = handshake->server};
    crypto_generichash(binding.hash, sizeof binding.hash, (const uint8_t *)&both, sizeof both, NULL,
                       0);
    return binding;
}
