#include "client/app/session_log.h"

#include "client/view/hud/ranking.h"
#include "shared/base/log.h"

static void log_scores(const SeatContext *seat_context, const char *occasion) {
    char scores[512];
    ranking_describe(seat_context, scores, sizeof scores);
    log_info("%s: %s", occasion, scores);
}

void session_log_update(SessionLog *session_log) {
    const Model *model = session_log->model;
    const bool changed = session_log->state != model->state;
    session_log->state = model->state;
    if (changed && model->state == CONNECTION_CLOSED) {
        log_error("%s %s: %s", session_log->joined ? "disconnected from" : "cannot join",
                  session_log->address, model->reason);
    }
    SeatContext seat_context;
    if (!seat_context_get(model, 0, &seat_context)) {
        return;
    }
    if (changed) {
        session_log->joined = true;
        log_info("playing %s on %s at %s",
                 seat_context.rules_mod != NULL ? seat_context.rules_mod->name
                                                : seat_context.mode->name,
                 model->map->name, session_log->address);
    }
    const bool at_results = seat_context.stage->phase == PHASE_RESULTS;
    if (at_results && !session_log->at_results) {
        log_scores(&seat_context, "results");
    }
    session_log->at_results = at_results;
}

void session_log_scores(const SessionLog *session_log) {
    SeatContext seat_context;
    if (seat_context_get(session_log->model, 0, &seat_context)) {
        log_scores(&seat_context, "scores on leaving");
    }
}
