// The log's alerts on the screen: each shows as a toast, and stays listed on /settings/problems.
#pragma once

#include "client/ui/toasts.h"
#include "client/ui/ui.h"

// A zeroed one is empty.
typedef struct {
    LIST(Error) alerts;
    const char *warning; // borrowed, and kept at the foot of the screen; NULL if there is none
} Problems;

void problems_release(Problems *problems);

// Takes the alerts that are waiting in the log.
void problems_collect(Problems *problems, Toasts *toasts);

void problems_paint_warning(const Problems *problems, const Ui *ui);

// Starts it with a capital letter, unless it starts with a file's name.
void problems_capitalise(Error *problem);
