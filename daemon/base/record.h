/* base/record.h: structs that describe themselves, so that one description serves to bind them to a
 * statement, to fill them from a query, and to print them as JSON or CSV. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    VALUE_NULL,
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_TEXT,
} ValueKind;

/* What a field holds, as SQL sees it: a flag is an integer, and an enum its name. */
typedef struct {
    ValueKind kind;
    union {
        int64_t integer;
        double real;
        const char *text; /* borrowed */
    };
} Value;

static inline Value value_of_integer(int64_t integer)
{
    return (Value){VALUE_INTEGER, .integer = integer};
}

/* Null for 0. */
static inline Value value_of_id(int64_t id)
{
    return (Value){id ? VALUE_INTEGER : VALUE_NULL, .integer = id};
}

static inline Value value_of_text(const char *text)
{
    return (Value){text ? VALUE_TEXT : VALUE_NULL, .text = text};
}

/* The member's type, and the value that stands for "none", which is SQL's and JSON's null.
 * An integer is an int or an int64_t. */
typedef enum {
    FIELD_TEXT,    /* const char *; NULL */
    FIELD_LIST,    /* const char *, which holds a JSON array; NULL */
    FIELD_NUMBER,  /* an integer that is never none; null reads as 0 */
    FIELD_INTEGER, /* an integer; -1 */
    FIELD_ID,      /* an integer; 0 */
    FIELD_PR,      /* int; 0 */
    FIELD_TIME,    /* Timestamp; 0 */
    FIELD_REAL,    /* double; NAN */
    FIELD_FLAG,    /* bool; null reads as false */
    FIELD_ENUM,    /* an enum with an array of names; the length of that array */
} FieldType;

typedef struct {
    const char *name;
    size_t offset, size;
    FieldType type;
    unsigned n_names;
    const char *const *names;
    /* Only for store_replace(): works out a value of that `type` from a member of any other. */
    Value (*derive)(const void *member, void *context);
} Field;

// clang-format off
#define MEMBER_OF(Struct, member) offsetof(Struct, member), sizeof(((Struct *)0)->member)

/* For a member that goes by another name, or that lies in an inner struct. */
#define NAMED_FIELD(name, Struct, member, type) {name, MEMBER_OF(Struct, member), type, 0, NULL, NULL}
#define NAMED_ENUM_FIELD(name, Struct, member, names) \
    {name, MEMBER_OF(Struct, member), FIELD_ENUM, G_N_ELEMENTS(names), names, NULL}
#define DERIVED_FIELD(name, Struct, member, type, derive) \
    {name, MEMBER_OF(Struct, member), type, 0, NULL, derive}

#define FIELD(Struct, member, type) NAMED_FIELD(#member, Struct, member, type)
#define ENUM_FIELD(Struct, member, names) NAMED_ENUM_FIELD(#member, Struct, member, names)

#define RECORD_TYPE(Struct, fields, n_private) {sizeof(Struct), fields, G_N_ELEMENTS(fields), n_private}
// clang-format on

typedef struct {
    size_t size;
    const Field *fields;
    unsigned n_fields;
    unsigned n_private; /* so many fields at the end are never printed */
} RecordType;

/* That of its values other than null. */
ValueKind field_kind(const Field *field);
Value field_get(const Field *field, const void *record);
/* `value` is null or of the field's kind. The record then borrows its text. */
void field_set(const Field *field, void *record, Value value);

/* NULL if it has none of that name. */
const Field *record_type_find(const RecordType *type, const char *name);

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
