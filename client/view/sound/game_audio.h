// The game's sounds by name, and the audio device set up with them.
#pragma once

#include "client/platform/audio/audio.h"

// X(name, its patch in assets/sounds), in the order of synthesis.
#define SOUND_LIST(X)                                                                              \
    X(CLICK, "click")                                                                              \
    X(HOVER, "hover")                                                                              \
    X(BACK, "back")                                                                                \
    X(ERROR, "error")                                                                              \
    X(CHAT, "chat")                                                                                \
    X(SPAWN, "spawn")                                                                              \
    X(STEP, "step")                                                                                \
    X(LAND, "land")                                                                                \
    X(JUMP, "jump")                                                                                \
    X(AIR_JUMP, "air-jump")                                                                        \
    X(SKID, "skid")                                                                                \
    X(HOOK_FIRE, "hook-fire")                                                                      \
    X(HOOK_WALL, "hook-wall")                                                                      \
    X(HOOK_TEE, "hook-tee")                                                                        \
    X(HOOK_REFUSED, "hook-refused")                                                                \
    X(HAMMER_FIRE, "hammer-fire")                                                                  \
    X(HAMMER_IMPACT, "hammer-impact")                                                              \
    X(PISTOL_FIRE, "pistol-fire")                                                                  \
    X(PISTOL_IMPACT, "pistol-impact")                                                              \
    X(SHOTGUN_FIRE, "shotgun-fire")                                                                \
    X(SHOTGUN_IMPACT, "shotgun-impact")                                                            \
    X(GRENADE_FIRE, "grenade-fire")                                                                \
    X(GRENADE_IMPACT, "grenade-impact")                                                            \
    X(LASER_FIRE, "laser-fire")                                                                    \
    X(LASER_IMPACT, "laser-impact")                                                                \
    X(PULLER_FIRE, "puller-fire")                                                                  \
    X(PULLER_IMPACT, "puller-impact")                                                              \
    X(NINJA_FIRE, "ninja-fire")                                                                    \
    X(NINJA_IMPACT, "ninja-impact")                                                                \
    X(EMPTY, "empty")                                                                              \
    X(SWITCH, "switch")                                                                            \
    X(PAIN, "pain")                                                                                \
    X(AGONY, "agony")                                                                              \
    X(DEATH, "death")                                                                              \
    X(TURRET_FIRE, "turret-fire")                                                                  \
    X(HIT_CONFIRM, "hit-confirm")                                                                  \
    X(KILL_CONFIRM, "kill-confirm")                                                                \
    X(PICKUP_HEALTH, "pickup-health")                                                              \
    X(PICKUP_ARMOR, "pickup-armor")                                                                \
    X(PICKUP_WEAPON, "pickup-weapon")                                                              \
    X(PICKUP_NINJA, "pickup-ninja")                                                                \
    X(DOUBLE_KILL, "double-kill")                                                                  \
    X(TRIPLE_KILL, "triple-kill")                                                                  \
    X(STREAK, "streak")                                                                            \
    X(STREAK_ENDED, "streak-ended")                                                                \
    X(TEAM_KILL, "team-kill")                                                                      \
    X(MATCH_POINT_OURS, "match-point-ours")                                                        \
    X(MATCH_POINT_THEIRS, "match-point-theirs")                                                    \
    X(WE_TOOK_FLAG, "flag-taken-by-us")                                                            \
    X(THEY_TOOK_FLAG, "flag-taken-by-them")                                                        \
    X(WE_DROPPED_FLAG, "flag-dropped-by-us")                                                       \
    X(THEY_DROPPED_FLAG, "flag-dropped-by-them")                                                   \
    X(OUR_FLAG_RETURNED, "flag-returned-to-us")                                                    \
    X(THEIR_FLAG_RETURNED, "flag-returned-to-them")                                                \
    X(WE_CAPTURED, "flag-captured-by-us")                                                          \
    X(THEY_CAPTURED, "flag-captured-by-them")                                                      \
    X(LAP_START, "lap-start")                                                                      \
    X(WAYPOINT_AHEAD, "waypoint-ahead")                                                            \
    X(WAYPOINT_BEHIND, "waypoint-behind")                                                          \
    X(FINISH, "finish")                                                                            \
    X(PERSONAL_BEST, "personal-best")                                                              \
    X(TELEPORT, "teleport")                                                                        \
    X(SPRING, "spring")                                                                            \
    X(TOGGLE, "toggle")                                                                            \
    X(COUNTDOWN, "countdown")                                                                      \
    X(START, "start")                                                                              \
    X(VICTORY, "victory")                                                                          \
    X(DEFEAT, "defeat")

#define SOUND_ID(name, file) SOUND_##name,
typedef enum { SOUND_LIST(SOUND_ID) SOUND_COUNT } Sound;
#undef SOUND_ID

SoundList game_sound_list(void);

// Destroy it with audio_destroy.
Audio *game_audio_create(void);

// Plays a sound such as SOUND_CLICK, at the interface's volume.
void game_audio_play_interface(Audio *audio, Sound sound);
