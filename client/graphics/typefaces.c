#include "graphics/typefaces.h"

#include "base/memory.h"

#include <fontconfig/fontconfig.h>

#define PREFERRED_FONTS "Quicksand,sans-serif:bold"

typedef struct {
    TTF_Font *font;
    int32_t size;
    bool tried;
} Typeface;

struct Typefaces {
    FcConfig *config;
    FcFontSet *candidates;
    Typeface *faces; // one for each candidate
    int32_t preferred;
};

static FcFontSet *list_candidates(FcConfig *config) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)PREFERRED_FONTS);
    if (pattern == NULL) {
        return NULL;
    }
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultMatch;
    FcFontSet *candidates = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return candidates;
}

// Bitmap fonts, colour emoji among them, come in fixed sizes and are passed over.
static bool open_face(Typefaces *typefaces, int32_t index) {
    Typeface *face = &typefaces->faces[index];
    if (!face->tried) {
        const FcPattern *candidate = typefaces->candidates->fonts[index];
        FcChar8 *path = NULL;
        FcBool outline = FcFalse;
        int index_in_file = 0;
        FcPatternGetInteger(candidate, FC_INDEX, 0, &index_in_file);
        FcPatternGetBool(candidate, FC_OUTLINE, 0, &outline);
        *face = (Typeface){.size = 16, .tried = true};
        if (outline && FcPatternGetString(candidate, FC_FILE, 0, &path) == FcResultMatch) {
            face->font = TTF_OpenFontIndex((const char *)path, face->size, index_in_file);
        }
        if (face->font != NULL) {
            TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT);
        }
    }
    return face->font != NULL;
}

static bool open_preferred(Typefaces *typefaces) {
    const int32_t count = typefaces->candidates->nfont;
    typefaces->faces = NEW_ARRAY(Typeface, MAX(count, 1));
    while (typefaces->preferred < count && !open_face(typefaces, typefaces->preferred)) {
        typefaces->preferred++;
    }
    return typefaces->preferred < count;
}

Typefaces *typefaces_create(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    Typefaces *typefaces = NEW(Typefaces);
    typefaces->config = FcInitLoadConfigAndFonts();
    typefaces->candidates = typefaces->config != NULL ? list_candidates(typefaces->config) : NULL;
    if (typefaces->candidates != NULL && open_preferred(typefaces)) {
        return typefaces;
    }
    error_set(error, "no font was found: install one, such as Quicksand or DejaVu Sans");
    typefaces_destroy(typefaces);
    return NULL;
}

void typefaces_destroy(Typefaces *typefaces) {
    if (typefaces->candidates != NULL) {
        for (int32_t i = 0; i < typefaces->candidates->nfont; i++) {
            TTF_CloseFont(typefaces->faces[i].font);
        }
        FcFontSetDestroy(typefaces->candidates);
    }
    if (typefaces->config != NULL) {
        FcConfigDestroy(typefaces->config);
    }
    free(typefaces->faces);
    free(typefaces);
    TTF_Quit();
}

static Typeface *face_with(Typefaces *typefaces, uint32_t character) {
    for (int32_t i = 0; i < typefaces->candidates->nfont; i++) {
        FcCharSet *characters = NULL;
        if (FcPatternGetCharSet(typefaces->candidates->fonts[i], FC_CHARSET, 0, &characters) ==
                FcResultMatch &&
            FcCharSetHasChar(characters, character) && open_face(typefaces, i)) {
            return &typefaces->faces[i];
        }
    }
    return &typefaces->faces[typefaces->preferred];
}

TTF_Font *typefaces_find(Typefaces *typefaces, uint32_t character, int32_t size) {
    Typeface *face = face_with(typefaces, character);
    if (face->size != size) {
        face->size = size;
        TTF_SetFontSize(face->font, size);
    }
    return face->font;
}
