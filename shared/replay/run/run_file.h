// A run as a `.run` file, which is JSON: see docs/racing.md.
#pragma once

#include "shared/base/file.h"
#include "shared/replay/run/run.h"

#define RUN_SUFFIX ".run"

// The longest run has 3.2 million values in its keystrokes and track.
enum { RUN_FORMAT_VERSION = 1, RUN_MAX_BYTES = 128 << 20, RUN_MAX_VALUES = 5000000 };

// Release the result with free(bytes.data).
Bytes run_encode(const Run *run);
// The same, with the line feed that a file ends in and no NUL.
Bytes run_encode_line(const Run *run);

// `text` is untrusted, and `text[size]` must be NUL. Any run that it returns is safe to replay.
Run *run_decode(const char *text, size_t size, Error *error);

// Errors name the file.
bool run_save(const Run *run, const char *path, Error *error);
Run *run_load(const char *path, Error *error);

// The same, compressed, for the wire and the database.
Bytes run_compress(const Run *run);
Run *run_decompress(Bytes compressed, Error *error);
