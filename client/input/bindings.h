// Which key or button does what. Keys go by position, and are labelled by the layout in use.
#pragma once

#include "input/actions.h"

typedef enum { TRIGGER_KEY, TRIGGER_BUTTON, TRIGGER_WHEEL } TriggerKind;

typedef struct {
    TriggerKind kind;
    int32_t code; // an SDL scancode or mouse button; for the wheel, 1 up and -1 down
} Trigger;

typedef struct {
    Trigger trigger;
    Action action;
} Binding;

enum { MAX_BINDINGS = 64, NO_BINDING = -1 };

// An action may have several triggers.
typedef struct {
    Binding items[MAX_BINDINGS];
    int32_t count;
} Bindings;

typedef struct {
    char text[32];
} KeyLabel;

Bindings bindings_default(void);

// The index of the trigger's binding, or NO_BINDING.
int32_t bindings_find(const Bindings *bindings, Trigger trigger);

// What to call the action's first trigger; empty if it has none. SDL's video must be running.
KeyLabel bindings_label(const Bindings *bindings, Action action);
