#include "app/report.h"

#include "base/log.h"
#include "view/ranking.h"

static void log_scores(const Outlook *outlook, const char *occasion) {
    char scores[512];
    ranking_describe(outlook, scores, sizeof scores);
    log_info("%s: %s", occasion, scores);
}

void report_update(Report *report) {
    const Model *model = report->model;
    const bool changed = report->state != model->state;
    report->state = model->state;
    if (changed && model->state == CONNECTION_CLOSED) {
        log_error("%s %s: %s", report->joined ? "disconnected from" : "cannot join",
                  report->address, model->reason);
    }
    Outlook outlook;
    if (!outlook_take(model, 0, &outlook)) {
        return;
    }
    if (changed) {
        report->joined = true;
        log_info("playing %s on %s at %s", outlook.mode->name, model->map->name, report->address);
    }
    const bool at_results = outlook.stage->phase == PHASE_RESULTS;
    if (at_results && !report->at_results) {
        log_scores(&outlook, "results");
    }
    report->at_results = at_results;
}

void report_scores(const Report *report) {
    Outlook outlook;
    if (outlook_take(report->model, 0, &outlook)) {
        log_scores(&outlook, "scores on leaving");
    }
}
