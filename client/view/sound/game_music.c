#include "client/view/sound/game_music.h"

#include "shared/base/text.h"
#include "shared/map/design.h"

#define THEMES_FOLDER "themes/"
#define MENU_FADE 0.8F // seconds
#define THEME_FADE 2.5F

MusicCue game_music_of_menu(void) {
    return (MusicCue){.name = "menu", .group = VOLUME_GROUP_MENU_MUSIC, .fade = MENU_FADE};
}

MusicCue game_music_of_theme(const char *theme, Seconds now) {
    MusicCue cue = {.name = THEMES_FOLDER,
                    .fallback = THEMES_FOLDER DESIGN_DEFAULT_THEME,
                    .group = VOLUME_GROUP_MATCH_MUSIC,
                    .fade = THEME_FADE,
                    .start = now};
    text_append(cue.name, sizeof cue.name, "%s", theme[0] != '\0' ? theme : DESIGN_DEFAULT_THEME);
    return cue;
}
