#include "client/screens/time_text.h"

#include "shared/base/text.h"

void demo_time_text(char *text, size_t size, Seconds time) {
    const int32_t seconds = (int32_t)(time + 1e-6);
    if (seconds >= 3600) {
        text_append(text, size, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    } else {
        text_append(text, size, "%d:%02d", seconds / 60, seconds % 60);
    }
}
