#include "server/relay/port_range.h"

#include "server/relay/relay_limits.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

bool option_port_range(const Option *option, const char *text, Error *error) {
    const char *dash = strchr(text, '-');
    char start[32];
    snprintf(start, sizeof start, "%.*s", (int)strcspn(text, "-"), text);
    int64_t first = 0;
    int64_t last = 0;
    if (!text_to_int(start, &first) || !text_to_int(dash != NULL ? dash + 1 : text, &last) ||
        first < 1 || last < first || last > UINT16_MAX) {
        return FAIL(error, "\"%s\" is not a range of ports like 8400-8499", text);
    }
    *(PortRange *)option->target = (PortRange){(uint16_t)first, (uint16_t)last};
    return last - first < RELAY_MAX_PORTS ||
           FAIL(error, "the range can have at most %d ports", RELAY_MAX_PORTS);
}
