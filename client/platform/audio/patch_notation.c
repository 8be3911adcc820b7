#include "client/platform/audio/patch_notation.h"

#include <string.h>

enum { MAX_BEATS = 1024 };

// Moves past separators to the next token, and returns its length: 0 at the end.
static size_t find_token(const char **cursor) {
    *cursor += strspn(*cursor, " |");
    return strcspn(*cursor, " |");
}

static bool read_pitch(const char *token, size_t length, int16_t *semitones) {
    static const int32_t ABOVE_A[] = {0, 2, -9, -7, -5, -4, -2}; // octaves begin at C
    if (length == 1) {
        *semitones = 0;
        return token[0] == 'x';
    }
    const int32_t letter = token[0] - 'A';
    const int32_t accidental = token[1] == '#' ? 1 : token[1] == 'b' ? -1 : 0;
    const int32_t octave = token[length - 1] - '0';
    if (letter < 0 || letter >= COUNT_OF(ABOVE_A) || octave < 0 || octave > 8 ||
        length != (accidental != 0 ? 3U : 2U)) {
        return false;
    }
    *semitones = (int16_t)(ABOVE_A[letter] + accidental + 12 * (octave - 4));
    return true;
}

static bool read_beat(const char *token, size_t length, SoundLayer *layer, Error *error) {
    if (length == 1 && token[0] == '.') {
        return true;
    }
    if (length == 1 && token[0] == '-' && layer->note_count > 0) {
        Note *last = &layer->notes[layer->note_count - 1];
        last->held = (int16_t)(layer->beat_count - last->beat);
        return true;
    }
    if (layer->note_count == MAX_NOTES) {
        return FAIL(error, "there may be at most %d notes", MAX_NOTES);
    }
    Note *note = &layer->notes[layer->note_count++];
    *note = (Note){.beat = (int16_t)layer->beat_count};
    return read_pitch(token, length, &note->semitones) ||
           FAIL(error, "\"%.*s\" is not a note such as C4, F#5 or Bb3", (int)length, token);
}

bool patch_notation_read_notes(const char *text, SoundLayer *layer, Error *error) {
    for (size_t length = 0; (length = find_token(&text)) > 0; text += length) {
        if (layer->beat_count == MAX_BEATS) {
            return FAIL(error, "there may be at most %d beats", MAX_BEATS);
        }
        if (!read_beat(text, length, layer, error)) {
            return false;
        }
        layer->beat_count++;
    }
    return layer->note_count > 0 || FAIL(error, "there must be a note");
}

static bool read_word(const char *token, size_t length, VowelSequence *word) {
    static const char LETTERS[] = "aeioum";
    // Formant frequencies, higher than an adult's so that the voice sounds small.
    static const float FORMANTS[][FORMANT_COUNT] = {{1050, 1550, 3300}, {680, 2450, 3400},
                                                    {400, 3050, 3750},  {650, 1050, 3200},
                                                    {420, 900, 3100},   {280, 1300, 2700}};
    if (length > MAX_CURVE_POINTS || strspn(token, LETTERS) < length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        const float *formants = FORMANTS[strchr(LETTERS, token[i]) - LETTERS];
        for (int32_t f = 0; f < FORMANT_COUNT; f++) {
            Curve *curve = &word->formants[f];
            curve->points[curve->count++] = formants[f];
        }
    }
    return true;
}

bool patch_notation_read_words(const char *text, SoundLayer *layer, Error *error) {
    for (size_t length = 0; (length = find_token(&text)) > 0; text += length) {
        if (layer->word_count == MAX_VARIANTS) {
            return FAIL(error, "there may be at most %d words", MAX_VARIANTS);
        }
        if (!read_word(text, length, &layer->words[layer->word_count++])) {
            return FAIL(error, "\"%.*s\" must be at most %d of a, e, i, o, u and m", (int)length,
                        text, MAX_CURVE_POINTS);
        }
    }
    return layer->word_count > 0 || FAIL(error, "there must be a word");
}
