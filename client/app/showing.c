#include "client/app/showing.h"

#include "shared/base/log.h"

Showing showing_begin(Demo *demo, const RenderAssets *art, Prefs *prefs, Audio *audio) {
    const DemoLabel *label = demo_label(demo);
    log_info("showing a demo of %s on %s, %.1f seconds long%s", label->mode, label->map,
             label->ticks * TICK_SECONDS, demo_is_truncated(demo) ? " and cut short" : "");
    DemoPlayer *demo_player = demo_player_create(demo);
    DemoViewer *viewer = demo_viewer_create(demo_player, art, prefs);
    return (Showing){demo_player, viewer,
                     sound_view_create(demo_player_model(demo_player), demo_player_bus(demo_player),
                                       cue_sink_of_audio(audio))};
}

void showing_end(Showing *showing) {
    if (showing->demo_player != NULL) {
        sound_view_destroy(showing->sound_view);
        demo_viewer_destroy(showing->viewer);
        demo_player_destroy(showing->demo_player);
    }
    *showing = (Showing){0};
}
