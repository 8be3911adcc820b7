// A demo's schema: its record types, events, their fields and the tunings, by name. Names that this
// release knows are mapped to its own tables, and the rest are skipped.
#pragma once

#include "shared/base/error.h"
#include "shared/net/snapshot/snapshot_frame.h"
#include "shared/sim/event.h"

enum {
    DEMO_NAME_SIZE = 64,
    DEMO_MAX_KINDS = 256,
    DEMO_MAX_FIELDS = 256,
    DEMO_MAX_LAYOUT_BYTES = 1 << 20,
    DEMO_UNKNOWN_KIND = -1,
};

typedef struct {
    char name[DEMO_NAME_SIZE];
    int32_t shift;      // how many low bits are left out
    int32_t rate;       // what a step adds to a running timer: -1 or 1; otherwise 0
    const Field *field; // NULL if this release has none of that name
} DemoField;

// A type of record, or a kind of event.
typedef struct {
    char name[DEMO_NAME_SIZE];
    int32_t native; // a RecordType, an EventKind or DEMO_UNKNOWN_KIND
    LIST(DemoField) fields;
} DemoKind;

typedef LIST(DemoKind) DemoKinds;

typedef struct {
    DemoKinds records, events;
    Tunings tunings; // at the start
} DemoLayout;

// This release's. Release a layout with demo_layout_release.
DemoLayout demo_layout_native(const Tunings *tunings);
void demo_layout_release(DemoLayout *layout);

// JSON; release it with free().
char *demo_layout_text(const DemoLayout *layout);

// `text[size]` must be NUL. The layout is to be released whatever the result.
bool demo_layout_parse(const char *text, size_t size, DemoLayout *layout, Error *error);

// What a field holds when a demo does not have it.
int32_t demo_field_default(const Field *field);
