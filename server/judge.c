#include "server/judge.h"

#include "base/worker.h"
#include "replay/replay.h"
#include "replay/run_file.h"

enum { CASE_WEIGHT = 2000 }; // what one without keystrokes weighs, in keystrokes

struct Judge {
    Worker *worker;
    int64_t backlog;
    uint64_t sent_hash; // of the last map that went with a case
    Map *map;           // the worker's copy of that, since the server's may go at any time
};

static void decide(void *job, void *context) {
    Judge *judge = context;
    Case *attempt = job;
    if (attempt->new_map != NULL) {
        map_destroy(judge->map);
        judge->map = attempt->new_map;
    }
    attempt->verified = run_verify_keystrokes(attempt->run, judge->map, &attempt->fault);
    attempt->run = run_trim(attempt->run, judge->map);
    attempt->packed = run_compress(attempt->run);
}

Judge *judge_create(bool threaded) {
    Judge *judge = NEW(Judge);
    judge->worker = worker_create(threaded ? "judge" : NULL, decide, judge);
    return judge;
}

void judge_destroy(Judge *judge) {
    worker_destroy(judge->worker);
    map_destroy(judge->map);
    free(judge);
}

void judge_submit(Judge *judge, Case *attempt, const Map *map) {
    if (attempt->run->map_hash != judge->sent_hash) {
        Map undressed = *map;
        undressed.design = (Design){0};
        attempt->new_map = map_copy(&undressed);
        judge->sent_hash = attempt->run->map_hash;
    }
    attempt->weight = CASE_WEIGHT + attempt->run->script.strokes.count;
    judge->backlog += attempt->weight;
    worker_post(judge->worker, attempt);
}

int64_t judge_backlog(const Judge *judge) {
    return judge->backlog;
}

Case *judge_take(Judge *judge, bool wait) {
    if (wait) {
        worker_finish(judge->worker);
    }
    Case *attempt = worker_take(judge->worker);
    judge->backlog -= attempt != NULL ? attempt->weight : 0;
    return attempt;
}

void case_destroy(Case *attempt) {
    run_destroy(attempt->run);
    free(attempt->packed.data);
    free(attempt);
}
