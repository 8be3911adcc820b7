#include "client/screens/pages/common_pages.h"

// Each is defined in a file of this folder.
extern const Page RUNS_PAGE, IMPORT_PAGE, EXPORT_PAGE, GALLERY_PAGE, PLAYER_PAGE, CONTROLS_PAGE,
    PAD_PAGE, VIDEO_PAGE, HUD_PAGE, HUD_EDITOR_PAGE, AUDIO_PAGE, ACCESSIBILITY_PAGE, MODS_PAGE,
    FRIEND_SETTINGS_PAGE, PROBLEMS_PAGE, MOD_LIST_PAGE, MOD_PAGE, FRIENDS_PAGE, ACCOUNT_PAGE,
    SIGN_IN_CODE_PAGE, SIGN_IN_PAGE;

const Page *const COMMON_PAGES[] = {&RUNS_PAGE,     &IMPORT_PAGE,
                                    &EXPORT_PAGE,   &GALLERY_PAGE,
                                    &PLAYER_PAGE,   &CONTROLS_PAGE,
                                    &PAD_PAGE,      &VIDEO_PAGE,
                                    &HUD_PAGE,      &HUD_EDITOR_PAGE,
                                    &AUDIO_PAGE,    &ACCESSIBILITY_PAGE,
                                    &MODS_PAGE,     &FRIEND_SETTINGS_PAGE,
                                    &PROBLEMS_PAGE, &MOD_LIST_PAGE,
                                    &MOD_PAGE,      &FRIENDS_PAGE,
                                    &ACCOUNT_PAGE,  &SIGN_IN_CODE_PAGE,
                                    &SIGN_IN_PAGE,  NULL};
