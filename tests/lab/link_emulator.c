#include "tests/lab/link_emulator.h"

#include "shared/base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool option_link(const Option *option, const char *text, Error *error) {
    static const double LIMITS[] = {60000, 60000, 100};
    double values[COUNT_OF(LIMITS)];
    const char *rest = text;
    for (int32_t i = 0; i < COUNT_OF(LIMITS); i++) {
        const size_t length = strcspn(rest, ",");
        char value[32];
        snprintf(value, sizeof value, "%.*s", (int)length, rest);
        if (rest[length] != (i + 1 < COUNT_OF(LIMITS) ? ',' : '\0') ||
            !text_to_number(value, &values[i]) || values[i] < 0 || values[i] > LIMITS[i]) {
            return FAIL(error, "\"%s\" is not RTT_MS,JITTER_MS,LOSS_PERCENT, such as 100,20,5",
                        text);
        }
        rest += length + 1;
    }
    *(LinkQuality *)option->target =
        (LinkQuality){values[0] / 1000, values[1] / 1000, values[2] / 100};
    return true;
}

bool link_quality_roll(LinkQuality quality, Random *random, Seconds *delay) {
    *delay = fmax(quality.round_trip / 2 + random_real(random, -quality.jitter, quality.jitter), 0);
    return random_real(random, 0, 1) >= quality.loss;
}

void delay_line_add(DelayLine *line, Seconds due, int32_t route, const uint8_t *data,
                    int32_t size) {
    DelayedPacket *place = LIST_ADD(line->packets);
    for (; place > line->packets.items && place[-1].due <= due; place--) {
        place[0] = place[-1];
    }
    *place =
        (DelayedPacket){due, route, size, memcpy(NEW_ARRAY(uint8_t, size + 1), data, (size_t)size)};
}

Seconds delay_line_next(const DelayLine *line) {
    return line->packets.count > 0 ? line->packets.items[line->packets.count - 1].due : HUGE_VAL;
}

bool delay_line_take(DelayLine *line, Seconds now, DelayedPacket *packet) {
    if (line->packets.count == 0 || delay_line_next(line) > now) {
        return false;
    }
    *packet = line->packets.items[--line->packets.count];
    return true;
}

void delay_line_release(DelayLine *line) {
    for (int32_t i = 0; i < line->packets.count; i++) {
        free(line->packets.items[i].data);
    }
    free(line->packets.items);
    *line = (DelayLine){0};
}
