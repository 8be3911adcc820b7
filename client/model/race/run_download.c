#include "client/model/race/run_download.h"

#include "shared/base/log.h"

#include <string.h>

enum { MAX_BACKLOG = 32 };

void run_download_add(RunDownload *download, const RunTransferMessage *chunk, bool wanted,
                      RunIo *run_io) {
    static const RunJobKind KINDS[] = {[RUN_TRANSFER_ATTEMPT] = RUN_JOB_ATTEMPT,
                                       [RUN_TRANSFER_RECORD] = RUN_JOB_RECORD,
                                       [RUN_TRANSFER_GHOST] = RUN_JOB_GHOST};
    const int32_t size = download->data.count + chunk->size;
    download->too_large |= size > MAX_RUN_TRANSFER;
    if (!download->too_large) {
        LIST_RESERVE(download->data, size + 1);
        memcpy(download->data.items + download->data.count, chunk->data, (size_t)chunk->size);
        download->data.count = size;
    }
    if (chunk->left > 0) {
        return;
    }
    if (download->too_large || run_io_backlog(run_io) >= MAX_BACKLOG || !wanted) {
        log_alert("a run from the server is passed over: it is too large, or one too many");
        run_download_release(download);
    } else {
        run_io_post(run_io, &(RunJob){KINDS[chunk->kind],
                                      .compressed = {download->data.items, (size_t)size}});
    }
    *download = (RunDownload){0};
}

void run_download_release(RunDownload *download) {
    free(download->data.items);
}
