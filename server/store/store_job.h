// A pending write to the database. Private to the store.
#pragma once

#include "server/store/rows.h"

typedef enum {
    JOB_PERMISSIONS,
    JOB_SANCTION,
    JOB_LIFETIME_STATS,
    JOB_LAP,
    JOB_MATCH,
    JOB_MOD_VALUES
} StoreJobKind;

typedef struct {
    StoreJobKind kind;
    int64_t date;
    void *record; // of the type that the kind says
} StoreJob;

typedef LIST(StoreJob) StoreJobs;
