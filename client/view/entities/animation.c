#include "client/view/entities/animation.h"

#include "shared/base/json_fields.h"

enum { ANIMATION_VERSION = 1 };

static bool read_key(const cJSON *json, float earliest, Keyframe *key, Error *error) {
    float degrees = 0;
    Vec2 scale = {1, 1};
    *key = (Keyframe){.time = earliest};
    const bool read = json_field_number(json, "time", earliest, 1, &key->time, error) &&
                      json_field_number(json, "x", -64, 64, &key->pose.offset.x, error) &&
                      json_field_number(json, "y", -64, 64, &key->pose.offset.y, error) &&
                      json_field_number(json, "angle", -720, 720, &degrees, error) &&
                      json_field_number(json, "scale_x", 0, 2, &scale.x, error) &&
                      json_field_number(json, "scale_y", 0, 2, &scale.y, error);
    key->pose.angle = degrees * DEGREE;
    key->pose.stretch = vec2_sub(scale, (Vec2){1, 1});
    return read;
}

static bool read_track(const cJSON *json, const char *bone, BoneTrack *track, Error *error) {
    const cJSON *keys = NULL;
    if (!json_field_array(json, bone, ANIMATION_MAX_KEYS, &keys, error)) {
        return false;
    }
    const cJSON *key = NULL;
    cJSON_ArrayForEach (key, keys) {
        const float earliest = track->count > 0 ? track->keys[track->count - 1].time : 0;
        if (!read_key(key, earliest, &track->keys[track->count], error)) {
            return FAIL_IN(error, "%s[%d]", bone, track->count);
        }
        track->count++;
    }
    return true;
}

bool animation_load(Animation *animation, const char *path, Error *error) {
    static const char *const bones[BONE_COUNT] = {"body",      "ears",       "eyes",
                                                  "back_foot", "front_foot", "weapon"};
    cJSON *json = json_fields_load(path, ANIMATION_VERSION, error);
    if (json == NULL) {
        return false;
    }
    *animation = (Animation){.duration = 1};
    bool read = json_field_number(json, "duration", 0.01F, 30, &animation->duration, error);
    for (Bone bone = 0; read && bone < BONE_COUNT; bone++) {
        read = read_track(json, bones[bone], &animation->tracks[bone], error);
    }
    cJSON_Delete(json);
    return read || FAIL_IN(error, "%s", path);
}

static void add_pose(BonePose *sum, BonePose pose, float weight) {
    sum->offset = vec2_add_scaled(sum->offset, pose.offset, weight);
    sum->angle += pose.angle * weight;
    sum->stretch = vec2_add_scaled(sum->stretch, pose.stretch, weight);
}

static void blend_track(const BoneTrack *track, float phase, float weight, BonePose *sum) {
    int32_t next = 0;
    while (next < track->count - 1 && track->keys[next].time <= phase) {
        next++;
    }
    const Keyframe *from = &track->keys[MAX(next - 1, 0)];
    const Keyframe *to = &track->keys[next];
    const float span = to->time - from->time;
    const float t = span > 0 ? saturate((phase - from->time) / span) : 1;
    // Halfway between linear and smoothstep: it softens the motion at each key without stopping
    // there.
    const float eased = lerp(t, t * t * (3 - 2 * t), 0.5F);
    add_pose(sum, from->pose, weight * (1 - eased));
    add_pose(sum, to->pose, weight * eased);
}

void animation_blend(const Animation *animation, float phase, float weight,
                     BonePose pose[BONE_COUNT]) {
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        if (animation->tracks[bone].count > 0) {
            blend_track(&animation->tracks[bone], phase, weight, &pose[bone]);
        }
    }
}

Transform bone_transform(Transform rest, BonePose pose) {
    return transform_scale(transform_rotate(transform_translate(rest, pose.offset), pose.angle),
                           1 + pose.stretch.x, 1 + pose.stretch.y);
}

const char *clip_name(Clip clip) {
#define FIRE_CLIP(NAME, name) "fire-" #name,
    static const char *const names[] = {"idle", "walk",        "run",   "jump",
                                        "hook", "double-jump", "blink", WEAPON_LIST(FIRE_CLIP)};
#undef FIRE_CLIP
    ASSERT_ROWS(names, CLIP_COUNT);
    return names[clip];
}
