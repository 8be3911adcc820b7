// Joins the chunks of a run that the server sends.
#pragma once

#include "client/storage/run_io.h"
#include "shared/net/protocol/message.h"

// A zeroed one is empty.
typedef struct {
    LIST(uint8_t) data;
    bool too_large; // the rest of this run is ignored
} RunDownload;

// After the last chunk, it posts the run to be unpacked. A run that is not `wanted`, too large or
// one too many is dropped with an alert.
void run_download_add(RunDownload *download, const RunTransferMessage *chunk, bool wanted,
                      RunIo *run_io);

void run_download_release(RunDownload *download);
