// One run of ffmpeg. No call waits beyond its deadline, and an ffmpeg that hangs counts as failed.
#pragma once

#include "shared/base/file_write.h"
#include "shared/base/subprocess.h"

typedef struct Ffmpeg Ffmpeg;

// `options` ends with NULL, and has all but the output, which is borrowed. It hangs once it has
// neither read nor written for `timeout`. If ffmpeg is missing, the error says how to get it.
Ffmpeg *ffmpeg_start(const char *const *options, const TempFile *output, Seconds timeout,
                     Error *error);

// Kills it if it still runs. Takes NULL.
void ffmpeg_destroy(Ffmpeg *ffmpeg);

// Sends the bytes of `data` from *sent on to its standard input, and advances *sent.
bool ffmpeg_write(Ffmpeg *ffmpeg, const void *data, size_t size, size_t *sent, Seconds deadline,
                  Error *error);

// Ends its input. Call it until the result is not SUBPROCESS_RUNNING.
SubprocessStatus ffmpeg_finish(Ffmpeg *ffmpeg, Seconds deadline, Error *error);
