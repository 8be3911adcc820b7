#include "client/app/session_log.h"

#include "client/view/hud/ranking.h"
#include "shared/base/log.h"

static void log_scores(const SeatContext *seat_context, const char *occasion) {
    char scores[512];
    ranking_describe(seat_context, scores, sizeof scores);
    log_info("%s: %s", occasion, scores);
}

void session_log_update(SessionLog *report) {
    const Model *model = report->model;
    const bool changed = report->state != model->state;
    report->state = model->state;
    if (changed && model->state == CONNECTION_CLOSED) {
        log_error("%s %s: %s", report->joined ? "disconnected from" : "cannot join",
                  report->address, model->reason);
    }
    SeatContext seat_context;
    if (!seat_context_get(model, 0, &seat_context)) {
        return;
    }
    if (changed) {
        report->joined = true;
        log_info("playing %s on %s at %s", seat_context.mode->name, model->map->name,
                 report->address);
    }
    const bool at_results = seat_context.stage->phase == PHASE_RESULTS;
    if (at_results && !report->at_results) {
        log_scores(&seat_context, "results");
    }
    report->at_results = at_results;
}

void session_log_scores(const SessionLog *report) {
    SeatContext seat_context;
    if (seat_context_get(report->model, 0, &seat_context)) {
        log_scores(&seat_context, "scores on leaving");
    }
}
