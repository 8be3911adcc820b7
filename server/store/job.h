// A record on its way to the database. Private to the store.
#pragma once

#include "store/records.h"

typedef enum { JOB_GRANT, JOB_SANCTION, JOB_CAREER, JOB_LAP, JOB_MATCH } JobKind;

typedef struct {
    JobKind kind;
    int64_t date;
    void *record; // of the type that the kind says
} Job;

typedef LIST(Job) Jobs;
