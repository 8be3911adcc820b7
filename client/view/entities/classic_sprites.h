// Where each sprite lies in the pictures of Teeworlds' and DDNet's skins. The files are not read
// until they are drawn. Private to this folder.
#pragma once

#include "client/view/entities/loaded_skin.h"

// Gives the skin all its parts from a 0.6 or DDNet sheet.
void classic_sprites_add_sheet(Sprites *sprites, const char *path, LoadedSkin *skin);

// One part of a 0.7 skin. `faces` is filled only for the eyes.
PartArt classic_sprites_add_07_part(Sprites *sprites, const char *path, SkinPart part,
                                    FaceArt *faces);
