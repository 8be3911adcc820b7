// The pages under /settings that are a plain list.
#include "client/screens/pages/settings_tabs.h"

#include "client/screens/mod_switch.h"
#include "client/screens/request_status.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/log.h"
#include "shared/base/name.h"
#include "shared/base/text.h"

#include <stdio.h>

#define SIDE_NOTE_SHARE 0.42F

// Cuts a row, writes the note beside it, and returns the room for its control.
static Rect noted_row(const Ui *ui, Rect *rest, const char *note) {
    Rect row = cut_top(rest, UI_ROW + 4);
    ui_label(ui, inset(cut_right(&row, row.width * SIDE_NOTE_SHARE), 6), note, TEXT_NOTE);
    return row;
}

static void run_switch(Ui *ui, Rect *rest, const char *label, const char *note, bool *value) {
    ui_switch(ui, noted_row(ui, rest, note), label, value);
}

static Rect begin_list(const PageContext *context, Rect body) {
    settings_tabs(context, &body);
    return ui_scroll_begin(context->ui, context->scroll, body);
}

static void run_video_page(const PageContext *context, Rect body) {
    static const int32_t CAPS[] = {FPS_OF_SCREEN, FPS_UNCAPPED, 30, 60, 120, 144, 240, 360};
    static const int32_t SCALES[] = {LEAST_UI_SCALE, 80, 90, 100, 110, 125, MOST_UI_SCALE};
    Ui *ui = context->ui;
    VideoPrefs *video = &context->prefs->video;
    Rect rest = begin_list(context, body);
    run_switch(ui, &rest, "Full screen", "Fills the screen that the window is on",
               &video->fullscreen);
    run_switch(ui, &rest, "Vsync", "No tearing, for a little more delay", &video->vsync);
    char text[32];
    snprintf(text, sizeof text, "%d a second", video->frame_cap);
    ui_number(ui, noted_row(ui, &rest, "The game sleeps between frames"), "Frame cap",
              video->frame_cap == FPS_OF_SCREEN  ? "The screen's rate"
              : video->frame_cap == FPS_UNCAPPED ? "None"
                                                 : text,
              &video->frame_cap, CAPS, COUNT_OF(CAPS));
    snprintf(text, sizeof text, "%d%%", video->ui_scale);
    ui_number(ui, noted_row(ui, &rest, "As far as the window has room"), "UI scale", text,
              &video->ui_scale, SCALES, COUNT_OF(SCALES));
    run_switch(ui, &rest, "16:9 view", "Sees more height on an ultrawide screen",
               &video->narrow_view);
    run_switch(ui, &rest, "Multisampling", "Smoother edges, from the next start",
               &video->multisampling);
    run_switch(ui, &rest, "Minimap", "A plan of the map in a corner", &context->prefs->minimap);
    run_switch(ui, &rest, "Network overlay", "Ping, loss, delay and corrections",
               &context->prefs->network_overlay);
    ui_scroll_end(ui, rest);
}

static void run_audio_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    AudioPrefs *audio = &context->prefs->audio;
    Rect rest = begin_list(context, body);
    ui_slider(ui, noted_row(ui, &rest, "Everything"), "Volume", &audio->master, 0, 100);
    ui_slider(ui, noted_row(ui, &rest, "The match, and the menus' clicks"), "Effects",
              &audio->effects, 0, 100);
    ui_slider(ui, noted_row(ui, &rest, "The menu's tune"), "Menu music", &audio->music, 0, 100);
    ui_slider(ui, noted_row(ui, &rest, "Each map's quiet music and ambience"), "Match music",
              &audio->match_music, 0, 100);
    ui_scroll_end(ui, rest);
}

// Beside the choice, the player's tee and a flag for each team.
static void run_team_colours(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    Prefs *prefs = context->prefs;
    const int32_t index = team_palette_index(prefs->team_colours);
    const TeamPalette *palette = team_palette_at(index);
    const int32_t step =
        ui_stepper(ui, noted_row(ui, rest, palette->purpose), "Team colours", palette->title);
    if (step != 0) {
        text_copy(prefs->team_colours, sizeof prefs->team_colours,
                  team_palette_at((index + step + TEAM_PALETTE_COUNT) % TEAM_PALETTE_COUNT)->name);
    }
    Rect preview = cut_top(rest, 56);
    cut_right(&preview, preview.width * SIDE_NOTE_SHARE);
    for (Team team = TEAM_RED; team <= TEAM_BLUE; team++) {
        const TeeSkin skin = page_skin(context, &prefs->profile, team);
        Rect card = column_of(preview, (int32_t)(team - TEAM_RED), 2);
        painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_WELL);
        hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL,
                     rect_centre(cut_left(&card, 64)), 34);
        hud_icon(&ui->painter, context->art, ICON_FLAG, rect_centre(cut_right(&card, 52)), 30,
                 team_colour(context->art, team));
        ui_label(ui, card, team_colour_info(context->art, team)->title,
                 coloured(TEXT_BODY, team_name_colour(context->art, team)));
    }
}

static void run_accessibility_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    Prefs *prefs = context->prefs;
    Rect rest = begin_list(context, body);
    run_team_colours(context, &rest);
    run_switch(ui, &rest, "Screen shake", "From blasts and hits", &prefs->access.screen_shake);
    run_switch(ui, &rest, "Flashes", "On hits, and at low health", &prefs->access.flashes);
    run_switch(ui, &rest, "Clear names", "Larger, on an opaque plate", &prefs->access.clear_names);
    run_switch(ui, &rest, "Grid", "Faint dots that help to judge distance", &prefs->access.grid);
    run_switch(ui, &rest, "Plain race marks", "Symbols on tiles, in place of gates and ice",
               &prefs->access.plain_marks);
    run_switch(ui, &rest, "Chat bubbles", "What is said, beside who says it", &prefs->chat_bubbles);
    run_switch(ui, &rest, "Key hints", "Reminders of the keys in a match", &prefs->key_hints);
    ui_scroll_end(ui, rest);
}

// `subfolder` is of the data folder, and is empty or starts with a slash.
static void run_folder_button(const PageContext *context, Rect area, const char *label,
                              const char *subfolder) {
    if (context->data_folder[0] != '\0' && ui_button(context->ui, area, label, BUTTON_PLAIN)) {
        snprintf(page_add_action(context, APP_SHOW_FOLDER)->text, PATH_SIZE, "%s%s",
                 context->data_folder, subfolder);
    }
}

static void run_own_mod(const PageContext *context, Rect *rest, const ListedMod *listed) {
    const ModManifest *manifest = &listed->mod->manifest;
    const bool is_from_flags = mod_list_is_from_flags(context->mod_list, manifest->name);
    mod_switch(context,
               noted_row(context->ui, rest,
                         is_from_flags ? "On until you quit, as the game was started with it"
                                       : manifest->description),
               listed, &context->prefs->mods.own, MAX_MODS);
}

static void run_mods_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const ModList *list = context->mod_list;
    Rect rest = begin_list(context, body);
    run_switch(ui, &rest, "Downloaded mods draw",
               "Off hides and mutes them. Their rules still hold",
               &context->prefs->mods.draw_downloaded);
    ui_heading(ui, &rest, "Your own mods");
    for (int32_t i = 0; mod_list_at(list, i) != NULL; i++) {
        if (!listed_mod_has_rules(mod_list_at(list, i))) {
            run_own_mod(context, &rest, mod_list_at(list, i));
        }
    }
    for (int32_t i = 0; i < list->found.failures.count; i++) {
        paint_reason(ui, &rest, list->found.failures.items[i].text,
                     coloured(TEXT_NOTE, COLOUR_ALERT));
    }
    ui_paragraph(
        ui, &rest,
        "They show on your screen alone: in every match and demo, and behind the menu. Mods with "
        "rules are under Host a game. To add a mod, put its folder in the mods folder.",
        TEXT_NOTE);
    Rect row = cut_top(&rest, UI_ROW);
    page_link(context, cut_left(&row, 220), "Running mods", "/mod");
    run_folder_button(context, cut_left(&row, 220), "Show mods folder", "/mods");
    ui_scroll_end(ui, rest);
}

// Then only the key's fingerprint tells them apart.
static bool has_namesake(const KnownPlayers *people, int32_t index) {
    bool found = false;
    for (int32_t i = 0; i < people->count; i++) {
        found |= i != index && names_equal(people->items[i].name, people->items[index].name);
    }
    return found;
}

static void run_people(const PageContext *context, Rect *rest, KnownPlayers *people,
                       const char *none) {
    Ui *ui = context->ui;
    if (people->count == 0) {
        ui_paragraph(ui, rest, none, TEXT_NOTE);
    }
    for (int32_t i = 0; i < people->count; i++) {
        const KnownPlayer person = people->items[i];
        Rect row = cut_top(rest, UI_ROW);
        if (ui_icon_button(ui, cut_right(&row, UI_ROW), "remove", UI_ICON_CROSS, COLOUR_MUTED)) {
            known_players_set(people, person.key, person.name, false);
        }
        painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
        row = inset(row, 14);
        const FoundServer *server = lan_browser_find(context->lan, person.key);
        ui_label(
            ui, cut_right(&row, 240),
            server != NULL            ? server->info.name
            : has_namesake(people, i) ? key_fingerprint(person.key).text
                                      : "",
            (TextStyle){14, server != NULL ? COLOUR_MINT : COLOUR_MUTED, .align = ALIGN_RIGHT});
        ui_label(ui, row, person.name, TEXT_BODY);
    }
}

static void run_friends_page(const PageContext *context, Rect body) {
    Rect rest = begin_list(context, body);
    ui_heading(context->ui, &rest, "Friends on your network");
    run_people(context, &rest, &context->prefs->friends,
               "Mark a friend under Players, in a match's menu. You will then see them in the list "
               "of games, and hear when they come or go.");
    ui_heading(context->ui, &rest, "Muted");
    run_people(context, &rest, &context->prefs->muted, "Nobody.");
    ui_scroll_end(context->ui, rest);
}

static void run_problems_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    Rect footer = cut_bottom(&body, UI_ROW);
    Rect rest = begin_list(context, body);
    ui_paragraph(ui, &rest,
                 context->problems->alerts.count == 0
                     ? "Nothing has gone wrong since the game started."
                 : context->problems->alerts.count < LOG_MAX_ALERTS
                     ? "What has gone wrong since the game started:"
                     : "What has gone wrong since the game started. The log may have more.",
                 TEXT_NOTE);
    for (int32_t i = 0; i < context->problems->alerts.count; i++) {
        ui_paragraph(ui, &rest, context->problems->alerts.items[i].text,
                     (TextStyle){.size = 16, .colour = COLOUR_ALERT});
    }
    ui_scroll_end(ui, rest);
    run_folder_button(context, cut_right(&footer, 220), "Show data folder", "");
    ui_label(ui, footer, "Your settings, skins, maps and mods are in the data folder.", TEXT_NOTE);
}

const Page VIDEO_PAGE = {SETTINGS_TAB("video"), .run = run_video_page};
const Page AUDIO_PAGE = {SETTINGS_TAB("audio"), .run = run_audio_page};
const Page ACCESSIBILITY_PAGE = {SETTINGS_TAB("accessibility"), .run = run_accessibility_page};
const Page MODS_PAGE = {SETTINGS_TAB("mods"), .run = run_mods_page, .load = mod_switch_load};
const Page FRIEND_SETTINGS_PAGE = {SETTINGS_TAB("friends"), .run = run_friends_page};
const Page PROBLEMS_PAGE = {SETTINGS_TAB("problems"), .run = run_problems_page};
