#include "client/app/frame_trace.h"

#include "shared/base/file.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static bool fail(const FrameTrace *trace, Error *error) {
    return FAIL(error, "cannot write %s: %s", trace->path, strerror(errno));
}

bool frame_trace_open(FrameTrace *trace, const char *path, Error *error) {
    *trace = (FrameTrace){file_open_stream(path), path};
    return trace->file != NULL || fail(trace, error);
}

void frame_trace_close(FrameTrace *trace) {
    if (trace->file != NULL) {
        fclose(trace->file);
    }
}

static void write_tee(FILE *file, const VisibleTee *tee) {
    fprintf(file, "{\"id\":%d,\"x\":%.4f,\"y\":%.4f}", tee->id, tee->position.x, tee->position.y);
}

bool frame_trace_write(FrameTrace *trace, const Model *model, const Camera *camera, Seconds now,
                       Error *error) {
    FILE *file = trace->file;
    if (file == NULL || model->state != CONNECTION_PLAYING) {
        return true;
    }
    fprintf(file, "{\"t\":%.6f,\"fov\":%.6f,\"scale\":%.6f,\"own\":", now, (double)camera->fov,
            (double)camera_scaling_factor(camera));
    const VisibleTee *own = model_tee(model, model->seats[0].player);
    if (own != NULL && own->seat != NO_SEAT && own->core.state == TEE_ALIVE) {
        write_tee(file, own);
    } else {
        fputs("null", file);
    }
    fputs(",\"others\":[", file);
    const char *separator = "";
    for (int32_t i = 0; i < model->tees.count; i++) {
        const VisibleTee *tee = &model->tees.items[i];
        if (tee->seat == NO_SEAT && tee->core.state == TEE_ALIVE) {
            fputs(separator, file);
            write_tee(file, tee);
            separator = ",";
        }
    }
    fprintf(file, "],\"corrections\":%" PRId64 ",\"restarts\":%" PRId64 "}\n",
            model->net_stats.corrections, model->net_stats.restarts);
    return fflush(file) == 0 || fail(trace, error);
}
