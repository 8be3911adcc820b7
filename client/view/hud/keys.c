// Lists of keys: the hint for newcomers, and the help panel.
#include "view/hud/items.h"

#define HINT_SECONDS 10.0
#define ROW_PITCH 23.0F

// The keys of all actions from `first` to `last`.
typedef struct {
    Action first, last;
    const char *meaning;
} Lesson;

// Keys end at `at`, and their meanings start there.
static void draw_lessons(const Hud *hud, const Lesson *lessons, int32_t count, Vec2 at,
                         float opacity) {
    for (const Lesson *lesson = lessons; lesson < lessons + count; lesson++) {
        Vec2 cap = at;
        for (int32_t action = (int32_t)lesson->last; action >= (int32_t)lesson->first; action--) {
            const KeyLabel label = bindings_label(&hud->desk->bindings, (Action)action);
            cap.x -= pen_key(hud->pen, label.text, cap, ALIGN_RIGHT, opacity) + 3;
        }
        pen_text(hud->pen, lesson->meaning, (Vec2){at.x + 10, at.y},
                 (TextStyle){14, .colour = colour_fade(COLOUR_WHITE, opacity)});
        at.y += ROW_PITCH;
    }
}

void hint_draw(const Hud *hud, Rect place) {
    static const Lesson LESSONS[] = {
        {ACTION_LEFT, ACTION_RIGHT, "Run"}, {ACTION_JUMP, ACTION_JUMP, "Jump"},
        {ACTION_FIRE, ACTION_FIRE, "Fire"}, {ACTION_HOOK, ACTION_HOOK, "Hook"},
        {ACTION_CHAT, ACTION_CHAT, "Chat"}, {ACTION_HELP, ACTION_HELP, "All keys"}};
    const float opacity = opacity_at(hud->senses->since_joining, HINT_SECONDS);
    if (opacity > 0 && !hud->viewpoint->watching) {
        pen_panel(hud->pen, place, 12, colour_fade(COLOUR_PANEL, opacity));
        draw_lessons(hud, LESSONS, COUNT_OF(LESSONS), (Vec2){place.x + 104, place.y + 17.5F},
                     opacity);
    }
}

void help_draw(const Hud *hud, Rect place) {
    static const Lesson FIGHTING[] = {{ACTION_LEFT, ACTION_RIGHT, "Run"},
                                      {ACTION_JUMP, ACTION_JUMP, "Jump, twice"},
                                      {ACTION_FIRE, ACTION_FIRE, "Fire"},
                                      {ACTION_HOOK, ACTION_HOOK, "Hold to hook"},
                                      {ACTION_HAMMER, ACTION_PULLER, "Weapons"},
                                      {ACTION_NEXT_WEAPON, ACTION_NEXT_WEAPON, "Next weapon"},
                                      {ACTION_KILL, ACTION_KILL, "Start a new life"}};
    static const Lesson OTHERS[] = {{ACTION_SCOREBOARD, ACTION_SCOREBOARD, "Scoreboard"},
                                    {ACTION_CHAT, ACTION_CHAT, "Chat, or /help"},
                                    {ACTION_TEAM_CHAT, ACTION_TEAM_CHAT, "Team chat"},
                                    {ACTION_PAUSE, ACTION_PAUSE, "Look around"},
                                    {ACTION_CAMERA, ACTION_CAMERA, "Spectator's camera"},
                                    {ACTION_FULLSCREEN, ACTION_FULLSCREEN, "Full screen"}};
    static const Lesson BACK = {ACTION_HELP, ACTION_HELP, "Back to the match"};
    static const Lesson QUIT = {ACTION_MENU, ACTION_MENU, "Menu"};
    const Pen *pen = hud->pen;
    const Rect panel = rect_around(rect_centre(place), 570, 290);
    const Vec2 left = {panel.x + 160, panel.y + 74};
    const Vec2 right = {panel.x + 365, left.y};
    const float foot = rect_bottom(panel) - 27;
    pen_panel(pen, panel, 16, COLOUR_SHEET);
    pen_text(pen, "Keys", (Vec2){panel.x + 24, panel.y + 32},
             (TextStyle){24, .colour = COLOUR_GOLD});
    pen_text(pen, "The match goes on meanwhile", (Vec2){rect_right(panel) - 24, panel.y + 32},
             (TextStyle){13, COLOUR_MUTED, .align = ALIGN_RIGHT});
    draw_lessons(hud, FIGHTING, COUNT_OF(FIGHTING), left, 1);
    draw_lessons(hud, OTHERS, COUNT_OF(OTHERS), right, 1);
    pen_panel(pen, rect_around((Vec2){rect_centre(panel).x, foot}, panel.width - 20, 34), 10,
              colour_fade(COLOUR_WHITE, 0.1F));
    draw_lessons(hud, &BACK, 1, (Vec2){left.x, foot}, 1);
    draw_lessons(hud, &QUIT, 1, (Vec2){right.x, foot}, 1);
}
