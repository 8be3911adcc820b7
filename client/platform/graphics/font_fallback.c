#include "client/platform/graphics/font_fallback.h"

#include "shared/base/memory.h"

#include <fontconfig/fontconfig.h>

#define PREFERRED_FONTS "Quicksand,sans-serif:bold"

typedef struct {
    TTF_Font *font;
    int32_t size;
    bool tried;
} Typeface;

struct FontFallback {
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

// Bitmap fonts, colour emoji among them, come in fixed sizes and are skipped.
static bool open_face(FontFallback *fallback, int32_t index) {
    Typeface *face = &fallback->faces[index];
    if (!face->tried) {
        const FcPattern *candidate = fallback->candidates->fonts[index];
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

static bool open_preferred(FontFallback *fallback) {
    const int32_t count = fallback->candidates->nfont;
    fallback->faces = NEW_ARRAY(Typeface, MAX(count, 1));
    while (fallback->preferred < count && !open_face(fallback, fallback->preferred)) {
        fallback->preferred++;
    }
    return fallback->preferred < count;
}

FontFallback *font_fallback_create(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    FontFallback *fallback = NEW(FontFallback);
    fallback->config = FcInitLoadConfigAndFonts();
    fallback->candidates = fallback->config != NULL ? list_candidates(fallback->config) : NULL;
    if (fallback->candidates != NULL && open_preferred(fallback)) {
        return fallback;
    }
    error_set(error, "no font was found: install one, such as Quicksand or DejaVu Sans");
    font_fallback_destroy(fallback);
    return NULL;
}

void font_fallback_destroy(FontFallback *fallback) {
    if (fallback->candidates != NULL) {
        for (int32_t i = 0; i < fallback->candidates->nfont; i++) {
            TTF_CloseFont(fallback->faces[i].font);
        }
        FcFontSetDestroy(fallback->candidates);
    }
    if (fallback->config != NULL) {
        FcConfigDestroy(fallback->config);
    }
    free(fallback->faces);
    free(fallback);
    TTF_Quit();
}

static Typeface *face_with(FontFallback *fallback, uint32_t character) {
    for (int32_t i = 0; i < fallback->candidates->nfont; i++) {
        FcCharSet *characters = NULL;
        if (FcPatternGetCharSet(fallback->candidates->fonts[i], FC_CHARSET, 0, &characters) ==
                FcResultMatch &&
            FcCharSetHasChar(characters, character) && open_face(fallback, i)) {
            return &fallback->faces[i];
        }
    }
    return &fallback->faces[fallback->preferred];
}

TTF_Font *font_fallback_find(FontFallback *fallback, uint32_t character, int32_t size) {
    Typeface *face = face_with(fallback, character);
    if (face->size != size) {
        face->size = size;
        TTF_SetFontSize(face->font, size);
    }
    return face->font;
}
