#include "client/app/music_choice.h"

#include "client/screens/demo/demo_screen.h"
#include "client/screens/match/match_screen.h"
#include "client/view/sound/game_music.h"

static const Seconds PREVIEW_TIME = 8;

// NULL outside a match or a demo.
static const Model *shown_model(const Navigation *navigation) {
    const DemoScreen *demo = screen_stack_find(navigation->stack, &DEMO_SCREEN);
    if (demo != NULL) {
        return demo_player_model(demo_viewer_player(demo_screen_viewer(demo)));
    }
    return screen_stack_find(navigation->stack, &MATCH_SCREEN) != NULL
               ? session_model(navigation->active.session)
               : NULL;
}

bool music_choose(MusicChoice *choice, const Navigation *navigation, Seconds now, MusicCue *cue) {
    const Model *model = shown_model(navigation);
    const int32_t volume = navigation->stack->prefs->audio.match_music;
    if (model == NULL && choice->has_volume && volume != choice->volume) {
        choice->preview_until = volume > 0 ? now + PREVIEW_TIME : 0;
    }
    choice->has_volume = true;
    choice->volume = volume;
    if (model == NULL) {
        *cue = now < choice->preview_until ? game_music_of_theme("", now) : game_music_of_menu();
    } else if (model->map != NULL) {
        *cue = game_music_of_theme(model->map->design.theme, now);
    }
    return model == NULL || model->map != NULL;
}
