#include "shared/replay/run/json_int64.h"

#include <math.h>

bool json_int64(const cJSON *item, const char *name, int64_t low, int64_t high, int64_t *value,
                Error *error) {
    const double number = json_as_number(item);
    if (number < (double)low || number > (double)high || number != floor(number)) {
        return FAIL(error, "\"%s\" must be a whole number from %lld to %lld", name, (long long)low,
                    (long long)high);
    }
    *value = (int64_t)number;
    return true;
}
