// Compares people's names by how they look, in any script.
#pragma once

#include "shared/base/common.h"

// Only the first MAX_COMPARED_NAME_BYTES bytes count. Unicode decomposes a byte into at most six
// characters.
enum { MAX_COMPARED_NAME_BYTES = 64, SKELETON_LETTERS = 6 * MAX_COMPARED_NAME_BYTES };

// The spacing before a letter. An unusual space may be drawn at any width, or not at all.
typedef enum { GAP_NONE, GAP_UNUSUAL, GAP_SPACE } SkeletonGap;

typedef struct {
    int32_t lower; // in lower case
    int32_t shape; // as confusable_prototype gives it
    SkeletonGap gap;
} SkeletonLetter;

// A name in Unicode's compatibility decomposition (NFKD), without what is invisible.
typedef struct {
    int32_t count;
    SkeletonLetter letters[SKELETON_LETTERS];
} Skeleton;

void skeleton_make(Skeleton *skeleton, const char *name);

// Both ignore letter case. An empty `start` begins every name.
bool skeletons_equal(const Skeleton *a, const Skeleton *b);
bool skeleton_starts_with(const Skeleton *name, const Skeleton *start);

// Equal, or different only in letters that can be taken for each other.
bool skeletons_look_alike(const Skeleton *a, const Skeleton *b);

// A quick test for searching many names: those that look alike have ends that may match.
typedef struct {
    uint64_t first, last; // a bit for each thing that the letter can be taken for
} SkeletonEnds;

SkeletonEnds skeleton_ends(const Skeleton *skeleton);

static inline bool skeleton_ends_may_match(SkeletonEnds a, SkeletonEnds b) {
    return (a.first & b.first) != 0 && (a.last & b.last) != 0;
}

// The three comparisons, for one pair of names.
bool names_equal(const char *a, const char *b);
bool name_starts_with(const char *name, const char *start);
bool names_look_alike(const char *a, const char *b);

// Whether it holds nothing but spaces, invisible characters and combining marks.
bool name_is_blank(const char *name);
