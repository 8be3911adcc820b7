#include "client/view/map/envelope.h"

enum { BISECTIONS = 16 };

static float bezier(float from, float out, float in, float to, float t) {
    const float rest = 1 - t;
    return rest * rest * (rest * from + 3 * t * out) + t * t * (3 * rest * in + t * to);
}

// Handles are kept within the span, so that time runs forward along the curve.
static float sample_bezier(const EnvelopePoint *from, const EnvelopePoint *to, int32_t channel,
                           float progress) {
    const float span = (float)((int64_t)to->time_ms - from->time_ms);
    const DesignPoint out = from->out[channel];
    const DesignPoint in = to->in[channel];
    float low = 0;
    float high = 1;
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const float t = (low + high) / 2;
        const float reached = bezier(0, saturate(out.x / span), saturate(1 + in.x / span), 1, t);
        *(reached < progress ? &low : &high) = t;
    }
    const float first = from->values[channel];
    const float last = to->values[channel];
    return bezier(first, first + out.y, last + in.y, last, (low + high) / 2);
}

static float ease(EnvelopeCurve curve, float t) {
    switch (curve) {
    case CURVE_STEP:
        return 0;
    case CURVE_SLOW:
        return t * t * t;
    case CURVE_FAST:
        return 1 - (1 - t) * (1 - t) * (1 - t);
    case CURVE_SMOOTH:
        return t * t * (3 - 2 * t);
    default:
        return t;
    }
}

// Leaves `values` alone if there is no envelope, or an empty one.
static void sample(const Design *design, EnvelopeUse use, Seconds time,
                   float values[ENVELOPE_CHANNELS]) {
    if (use.envelope == DESIGN_NONE || design->envelopes.items[use.envelope].point_count == 0) {
        return;
    }
    const Envelope *envelope = &design->envelopes.items[use.envelope];
    const EnvelopePoint *from = envelope->points;
    const EnvelopePoint *to = &envelope->points[envelope->point_count - 1];
    const double period = MAX(to->time_ms, 1);
    const double total = time * 1000 + use.offset_ms;
    const double now = total - floor(total / period) * period;
    if (now < from->time_ms || now >= to->time_ms) {
        from = to;
    }
    // `now` stays between the two, even if the times do not rise.
    while (to - from > 1) {
        const EnvelopePoint *middle = from + (to - from) / 2;
        *(middle->time_ms <= now ? &from : &to) = middle;
    }
    const float progress =
        from == to ? 0 : (float)((now - from->time_ms) / ((double)to->time_ms - from->time_ms));
    for (int32_t i = 0; i < ENVELOPE_CHANNELS; i++) {
        values[i] = from->curve == CURVE_BEZIER && from != to
                        ? sample_bezier(from, to, i, progress)
                        : lerp(from->values[i], to->values[i], ease(from->curve, progress));
    }
}

EnvelopeValue envelope_value(const Design *design, EnvelopeUse use, Seconds time) {
    float values[ENVELOPE_CHANNELS] = {0};
    sample(design, use, time, values);
    return (EnvelopeValue){{values[0], values[1]}, values[2] * DEGREE};
}

static uint8_t scale_channel(uint8_t channel, float factor) {
    return (uint8_t)round_to_int(255 * saturate((float)channel / 255 * factor));
}

Colour envelope_tint(const Design *design, EnvelopeUse use, Seconds time, DesignColour colour) {
    float factors[ENVELOPE_CHANNELS] = {1, 1, 1, 1};
    sample(design, use, time, factors);
    return (Colour){scale_channel(colour.red, factors[0]), scale_channel(colour.green, factors[1]),
                    scale_channel(colour.blue, factors[2]),
                    scale_channel(colour.alpha, factors[3])};
}
