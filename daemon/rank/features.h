/* rank/features.h: a change as the model sees it: named features, each with a value.
 *
 * Only what was known at the merge is used, and nothing that speaks of backports: a model that
 * saw those would learn that what is asked for is backported, and find nothing that was not. */
#pragma once
#include "rank/origins.h"
#include "store/ranking.h"

/* What is believed of a change before its repository has taught anything. A trait is a feature like
 * any other, but its weight starts from a stated belief instead of from nothing. The project's own
 * examples then outweigh that belief as they grow in number. */
typedef enum {
    TRAIT_ANY, /* every change has it */
    TRAIT_SECURITY_LABEL,
    TRAIT_SECURITY,
    TRAIT_CRASH,
    TRAIT_REGRESSION,
    TRAIT_BUG_LABEL,
    TRAIT_FIX,
    TRAIT_CLOSES_BUG,
    TRAIT_FEATURE,
    TRAIT_REMOVAL,
    TRAIT_CHORE,
    TRAIT_BOT,
    TRAIT_MENDS_BACKPORT,
    TRAIT_MENDS_WHAT_IS_ABSENT,
    TRAIT_COUNT
} Trait;

typedef struct {
    const char *name;
    const char *reason; /* NULL if it is never given as one */
    double odds;        /* the factor by which it is believed to change the odds of a backport */
    bool quotes;        /* the reason goes on with the words that showed the trait */
} Belief;

extern const Belief BELIEFS[TRAIT_COUNT];

typedef enum {
    FEATURE_TRAIT,
    FEATURE_AUTHOR,
    FEATURE_LABEL,
    FEATURE_TITLE_WORD,
    FEATURE_FIRST_WORD, /* of the title, where many projects put the kind of change */
    FEATURE_BODY_WORD,
    FEATURE_HEAD_WORD,
    FEATURE_PATH,      /* a folder or a file that it touches */
    FEATURE_FILE_WORD, /* as in 123.bugfix.rst */
    FEATURE_SHAPE,     /* its size, and the kinds of file that it touches */
    FEATURE_KIND_COUNT
} FeatureKind;

/* Its strings are borrowed from its Features. */
typedef struct {
    const char *name; /* such as "title:parser" */
    const char *text; /* the part after the colon; of a trait, the words that showed it */
    FeatureKind kind;
    Trait trait; /* of a FEATURE_TRAIT */
    double value;
} Feature;

typedef struct Features Features;

/* With TRAIT_ANY alone. */
Features *features_new(void);
void features_free(Features *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Features, features_free)

/* Without the labels, since the caller knows which of them ask for backports. */
void features_add_text(Features *features, const Description *text);
void features_add_trait(Features *features, Trait trait);

/* Of Feature. Nothing is added afterwards. Borrowed from `features`. */
const GArray *features_finish(Features *features);

/* A chore, or a bot's work, that is not for security. `features` is of Feature. */
bool features_show_a_chore(const GArray *features);

/* The name of a trait's feature. The caller owns it. */
char *feature_name_of_trait(Trait trait);

typedef struct {
    Features *features; /* owned, and not finished */
    Origin origin;
    BranchSet skipped; /* the branches whose rule waives it, or whose scope it misses */
} ChangeReading;

void change_reading_clear(ChangeReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChangeReading, change_reading_clear)

/* Gathers all that is stored of a change, one change at a time. Patches are used only with a
 * mirror. Without one, a patch is stored only where a backport was suspected, so having one would
 * give the answer away. */
typedef struct FeatureReader FeatureReader;

/* Borrows its arguments. The caller holds a transaction for as long as it reads. */
MUST_USE FeatureReader *feature_reader_new(Store *store, const RankingStatus *status,
                                           const Past *past, GError **error);
void feature_reader_free(FeatureReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FeatureReader, feature_reader_free)

/* `change` indexes Past.changes, and needs a score. */
MUST_USE bool feature_reader_read(FeatureReader *reader, guint change, ChangeReading *reading,
                                  GError **error);
