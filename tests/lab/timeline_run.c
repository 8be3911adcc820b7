#include "tests/lab/timeline_run.h"

#include "client/model/world/timeline.h"
#include "shared/base/memory.h"

typedef struct {
    int32_t id;
    SampleBuffer body;
} NamedBody;

typedef struct {
    Timeline timeline;
    LIST(NamedBody) bodies; // by rising id
} Run;

static SampleBuffer *body_with(Run *run, int32_t id) {
    for (int32_t i = 0; i < run->bodies.count; i++) {
        if (run->bodies.items[i].id == id) {
            return &run->bodies.items[i].body;
        }
    }
    NamedBody *place = LIST_ADD(run->bodies);
    for (; place > run->bodies.items && place[-1].id > id; place--) {
        place[0] = place[-1];
    }
    *place = (NamedBody){.id = id};
    return &place->body;
}

static bool arrive(Run *run, const cJSON *event, Error *error) {
    Seconds at = 0;
    const cJSON *bodies = NULL;
    if (!json_number(event, "arrive", &at, error) || !json_array(event, "bodies", &bodies, error)) {
        return false;
    }
    timeline_add_snapshot(&run->timeline, at, 0);
    const cJSON *body = NULL;
    cJSON_ArrayForEach (body, bodies) {
        int32_t id = 0;
        BodyPose pose;
        if (!json_int(body, "id", INT32_MIN, INT32_MAX, &id, error) ||
            !json_number(body, "x", &pose.place.x, error) ||
            !json_number(body, "y", &pose.place.y, error) ||
            !json_number(body, "angle", &pose.angle, error)) {
            return false;
        }
        timeline_add_sample(&run->timeline, body_with(run, id), pose);
    }
    return true;
}

static bool frame(Run *run, const cJSON *event, cJSON *rows, Error *error) {
    Seconds now = 0;
    if (!json_number(event, "frame", &now, error)) {
        return false;
    }
    timeline_advance(&run->timeline, now);
    cJSON *row = json_append_object(rows);
    cJSON_AddNumberToObject(row, "when", run->timeline.moment);
    cJSON_AddNumberToObject(row, "restarts", (double)run->timeline.restarts);
    cJSON *bodies = cJSON_AddArrayToObject(row, "bodies");
    for (int32_t i = 0; i < run->bodies.count; i++) {
        const BodyPose pose = timeline_pose(&run->timeline, &run->bodies.items[i].body);
        cJSON *body = json_append_object(bodies);
        cJSON_AddNumberToObject(body, "id", run->bodies.items[i].id);
        cJSON_AddNumberToObject(body, "x", pose.place.x);
        cJSON_AddNumberToObject(body, "y", pose.place.y);
        cJSON_AddNumberToObject(body, "angle", pose.angle);
    }
    return true;
}

cJSON *timeline_run(const cJSON *file, Error *error) {
    const cJSON *events = NULL;
    if (!json_array(file, "events", &events, error)) {
        return NULL;
    }
    Run run = {.timeline = timeline_start(timeline_reference_settings())};
    cJSON *rows = cJSON_CreateArray();
    int32_t index = 0;
    for (const cJSON *event = events->child; event != NULL && rows != NULL;
         event = event->next, index++) {
        if (!(json_get(event, "frame") != NULL ? frame(&run, event, rows, error)
                                               : arrive(&run, event, error))) {
            error_add_context(error, "event %d", index);
            cJSON_Delete(rows);
            rows = NULL;
        }
    }
    free(run.bodies.items);
    return rows;
}
