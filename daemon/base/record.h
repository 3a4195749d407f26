/* base/record.h: structs that describe themselves, so that one description serves to fill them
 * from a query and to print them as JSON or CSV. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The member's type, and the value that stands for "none". */
typedef enum {
    FIELD_TEXT,    /* const char *; NULL */
    FIELD_LIST,    /* const char *, which holds a JSON array; NULL */
    FIELD_INTEGER, /* int64_t; -1 */
    FIELD_REAL,    /* double; -1 */
    FIELD_PR,      /* int; 0 */
    FIELD_TIME,    /* Timestamp; 0 */
    FIELD_FLAG,    /* bool */
    FIELD_ENUM,    /* an enum with an array of names; the length of that array */
} FieldType;

typedef struct {
    const char *name;
    size_t offset;
    FieldType type;
    unsigned n_names;
    const char *const *names;
} Field;

#define FIELD(Struct, member, type)                                                                \
    {                                                                                              \
        G_STRINGIFY(member), offsetof(Struct, member), type, 0, NULL                               \
    }
#define ENUM_FIELD(Struct, member, names)                                                          \
    {                                                                                              \
        G_STRINGIFY(member), offsetof(Struct, member), FIELD_ENUM, G_N_ELEMENTS(names), names      \
    }

typedef struct {
    size_t size;
    const Field *fields;
    unsigned n_fields;
    unsigned n_private; /* so many fields at the end are never printed */
} RecordType;

#define RECORD_TYPE(Struct, fields, n_private)                                                     \
    {                                                                                              \
        sizeof(Struct), fields, G_N_ELEMENTS(fields), n_private                                    \
    }

/* Records of one type. It owns them and their strings. */
typedef struct {
    const RecordType *type;
    GPtrArray *items;
    GStringChunk *strings;
} Records;

Records *records_new(const RecordType *type);
void records_free(Records *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_free)

/* Appends one that is all zeros. */
void *records_add(Records *records);
