#include "client/view/hud/lesson_text.h"

#include "shared/sim/weapon_traits.h"

typedef struct {
    const char *title, *instruction, *hint, *missed_move;
} LessonText;

static const LessonText LESSONS[] = {
    [LESSON_RUN] = {"Run", "Use {run} to run to the arrow.",
                    .hint = "Hold {right} until you are at the door on the right."},
    [LESSON_JUMP] = {"Jump", "Press {jump} to jump over the spikes.",
                     "Keep running to the right, and press {jump} just before the edge.",
                     "That was no jump. Try it with {jump}."},
    [LESSON_AIR_JUMP] = {"Air jump",
                         "Jump, then press {jump} again in the air to get up the cliff.",
                         "Wait for the top of the first jump before you press {jump} again, and "
                         "keep running to the right.",
                         "That was no air jump. Try it with {jump} twice."},
    [LESSON_SWING] = {"Swing", "Aim at the roof with {aim} and hold {hook} to swing across.",
                      "Keep running, and aim steeply up and ahead. Once you are past the hook, let "
                      "go and hook again.",
                      "That was no swing. Try it with {hook} held down."},
    [LESSON_PISTOL] =
        {"Pistol", "Aim with {aim} and press {fire} to hit the target.",
         .hint = "Go closer, and point straight at the target. Each press of {fire} is one shot."},
    [LESSON_HAMMER] = {"Hammer", "Run up to the target and hit it with {fire}.",
                       .hint = "Stand so close that you touch the target, and aim at it."},
    [LESSON_SHOTGUN] = {"Shotgun", "Get close to the target and press {fire}.",
                        .hint = "The pellets do not fly far. Stand a few steps from the target."},
    [LESSON_GRENADE] =
        {"Grenade", "Aim high and press {fire} to hit the target behind the wall.",
         .hint = "Grenades fly in an arc, and a near miss counts. You can also jump on the "
                 "wall and fire down."},
    [LESSON_LASER] =
        {"Laser", "The laser reaches far. Aim well and press {fire}.",
         .hint = "Stand still where no rock is in the way, and point straight at the target."},
    [LESSON_PULLER] =
        {"Puller", "Hit the target with {fire} to pull it toward you.",
         .hint = "Stand back until no rock is in the way, and point straight at the target."},
    [LESSON_NINJA] = {"Ninja", "Press {fire} to dash through the target.",
                      .hint = "You dash where you aim. Get level with the target and point at it."},
    [LESSON_HOOK_FOE] =
        {"Hook a foe", "Aim at the target and hold {hook} to drag it.",
         .hint = "The hook is short. Stand at the edge of the spikes, and keep {hook} held down."},
    [LESSON_GRENADE_JUMP] =
        {"Grenade jump",
         "Aim at your feet, then press {jump} and {fire} together to get up the wall.",
         "Stand by the wall and aim straight down. Press {jump} first and {fire} right after it, "
         "then {jump} again at the top.",
         "That was no grenade jump. Try it with a grenade at your feet."},
    [LESSON_FLAG] = {"Capture the flag", "Run past your own flag, and fetch the other team's.",
                     .hint = "Their flag is on the hill to the right. Touch it to take it."},
};
ASSERT_ROWS(LESSONS, LESSON_COUNT);

// A weapon is selected by its own key if it has one, and otherwise by stepping through them.
typedef struct {
    const char *pick_up, *select, *select_on_wheel, *select_next;
} WeaponText;

#define WEAPON_TEXT(name, title)                                                                   \
    {                                                                                              \
        "Run over the " title " to pick it up.", "Press {" name "} to take the " title ".",        \
            "Tap {weapon_wheel} until you hold the " title ".",                                    \
            "Use {next_weapon} until you hold the " title "."                                      \
    }

static const WeaponText WEAPONS[] = {
    [WEAPON_HAMMER] = WEAPON_TEXT("hammer", "hammer"),
    [WEAPON_PISTOL] = WEAPON_TEXT("pistol", "pistol"),
    [WEAPON_SHOTGUN] = WEAPON_TEXT("shotgun", "shotgun"),
    [WEAPON_GRENADE] = WEAPON_TEXT("grenade", "grenade launcher"),
    [WEAPON_LASER] = WEAPON_TEXT("laser", "laser"),
    [WEAPON_PULLER] = WEAPON_TEXT("puller", "puller"),
    [WEAPON_NINJA] = {.pick_up = "Run over the sword to be a ninja for a while."},
};
ASSERT_ROWS(WEAPONS, WEAPON_COUNT);

const char *lesson_title(LessonId id) {
    return LESSONS[id].title;
}

static bool has_key(const InputState *input, Action action) {
    return input_state_key_label(input, action).text[0] != '\0';
}

const char *lesson_instruction(LessonId id, LessonTaskKind task, const InputState *input) {
    const Weapon weapon = lesson_info(id)->weapon;
    const WeaponText *text = &WEAPONS[weapon];
    if (task == TASK_PICK_UP || (task == TASK_SELECT && weapon_slot(weapon) == NO_WEAPON_SLOT)) {
        return text->pick_up;
    }
    if (task == TASK_SELECT) {
        return has_key(input, (Action)(ACTION_HAMMER + weapon_slot(weapon))) ? text->select
               : has_key(input, ACTION_WEAPON_WHEEL)                         ? text->select_on_wheel
                                                                             : text->select_next;
    }
    return task == TASK_CARRY_FLAG ? "Now carry it back to your own flag."
                                   : LESSONS[id].instruction;
}

const char *lesson_hint(LessonId id, LessonTaskKind task) {
    switch (task) {
    case TASK_PICK_UP:
        return "It lies on the ground, under the arrow.";
    case TASK_SELECT:
        return "The bar at the bottom shows your weapons, with the one in your hand lit up.";
    case TASK_CARRY_FLAG:
        return "Follow the arrow, and touch your own flag to score.";
    default:
        return LESSONS[id].hint;
    }
}

const char *lesson_missed_move_text(LessonId id) {
    return LESSONS[id].missed_move != NULL ? LESSONS[id].missed_move : "";
}
