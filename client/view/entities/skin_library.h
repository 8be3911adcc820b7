// The skins that have been found. Private to this folder.
#pragma once

#include "client/view/entities/loaded_skin.h"
#include "shared/base/memory.h"

// A picture that 0.7 skins can name. They share its sprites.
typedef struct {
    char *path;
    uint64_t name_hash, folder_hash; // the second of the folder that holds its part's folder
    SkinPart part;
    PartArt art; // zeroed until a skin names it
    FaceArt faces;
} Picture07;

typedef struct {
    Sprites *sprites;
    LIST(LoadedSkin) skins; // the default first, then the other shipped ones. Indices never change
    int32_t shipped_count;
    uint32_t revision;          // rises with each skin that is added or replaced
    LIST(Animation) animations; // an empty one first
    LIST(SkinEffects *) effects;
    LIST(Picture07) pictures;
    LIST(uint64_t) files_seen; // a hash of each one's path and change stamp
    bool has_reported_limit[SKIN_ORIGIN_COUNT];
} SkinLibrary;

void skin_library_release(SkinLibrary *library);

// Takes the place of any skin with the same id.
void skin_library_add(SkinLibrary *library, LoadedSkin skin, const char *file_name,
                      SkinOrigin origin);

// The skin with that id. Otherwise one whose name differs only in letter case, or else in format
// too. Otherwise -1.
int32_t skin_library_find(const SkinLibrary *library, const char *id);
