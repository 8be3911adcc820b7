#include "app/showing.h"

#include "base/log.h"

Showing showing_begin(Demo *demo, const Art *art, Prefs *prefs, Audio *audio) {
    const DemoLabel *label = demo_label(demo);
    log_info("showing a demo of %s on %s, %.1f seconds long%s", label->mode, label->map,
             label->ticks * TICK_SECONDS, demo_is_cut_short(demo) ? " and cut short" : "");
    Screening *screening = screening_create(demo);
    Theatre *theatre = theatre_create(screening, art, prefs);
    return (Showing){screening, theatre,
                     sounds_create(screening_model(screening), screening_bus(screening),
                                   speaker_of_audio(audio))};
}

void showing_end(Showing *showing) {
    if (showing->screening != NULL) {
        sounds_destroy(showing->sounds);
        theatre_destroy(showing->theatre);
        screening_destroy(showing->screening);
    }
    *showing = (Showing){0};
}
