// Reads or writes a member in place, on the BitStream *stream that is in scope.
#pragma once

#include "shared/net/transport/bit_stream.h"

#define CODE(how, member, ...) ((member) = bit_stream_##how(stream, member, __VA_ARGS__))
#define CODE_BOOL(member) ((member) = bit_stream_bool(stream, member))
#define CODE_ENUM(Type, member, last)                                                              \
    ((member) = (Type)bit_stream_int(stream, (int32_t)(member), 0, last))
#define CODE_BYTES(member) bit_stream_data(stream, (member).bytes, sizeof(member).bytes)
#define CODE_TEXT(member) bit_stream_text(stream, member, sizeof(member))
