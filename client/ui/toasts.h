// Lines that show for a few seconds, one after another.
#pragma once

#include "client/ui/ui_painter.h"
#include "shared/base/error.h"

#define COLOUR_ALERT ((Colour){255, 196, 184, 255})

enum { MAX_TOASTS = 8 };

typedef struct {
    char text[sizeof(Error)];
    bool is_alert;
} Toast;

// A zeroed one is empty.
typedef struct {
    Toast items[MAX_TOASTS];
    int32_t count;
    Seconds since; // when the first began to show; 0 if it has not
} Toasts;

// It is logged too. With too many waiting, that is all.
void toasts_add(Toasts *toasts, const char *text);

// Logs the error as it is, and shows it as plain_error words it.
void toasts_add_error(Toasts *toasts, const Error *error);

// For a line that the log has. One that is waiting already is not added again.
void toasts_add_alert(Toasts *toasts, const char *text);

// Call each frame, before toasts_paint.
void toasts_update(Toasts *toasts, Seconds now);

// Over a page they keep to the top, and over the HUD to the bottom.
void toasts_paint(const Toasts *toasts, const UiPainter *painter, bool over_page, Seconds now);
