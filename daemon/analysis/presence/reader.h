/* analysis/presence/reader.h: the state of tally_lines(), and its parts. For this folder only.
 * The source's *home* is the branch where it first landed. */
#pragma once
#include "analysis/presence/tally.h"
#include "patch/fingerprint.h"
#include "patch/places.h"

typedef enum {
    FATE_ABSENT,
    FATE_HELD,
    FATE_REPLACED,
    FATE_OBSOLETE,
    FATE_LOST,
    FATE_FOREIGN, /* the branch never had what it changes, or has deleted that */
} FateKind;

/* Of one of the source's lines. */
typedef struct {
    FateKind kind;
    bool came;      /* as it is, at one time */
    const Step *by; /* what took it out */
} Fate;

/* A file of an arrival that stands for the source's file. */
typedef struct {
    Edit edit;
    Reach reach;
    Edits later;
} Partner;

typedef struct {
    const TallyInputs *in;
    const Change *source;
    const Branch *branch;
    const GPtrArray *arrivals;
    bool goes_up; /* the branch is a newer line than the home */
    const BranchCommit *unread_merge;

    /* The source's file in hand. */
    const PatchFile *file;
    GPtrArray *partners;
    Edits on_branch, at_home, later_at_home;

    PairMap *replacements; /* from an Edit and its hunk to a Fate; made on demand */

    /* The last that was made. */
    HunkMap *map;
    const Fingerprint *mapped[2];
} Reader;

/* copies.c: fills `partners` for the file in hand, and then one fate for each of its lines. */
void find_partners(Reader *reader);
void find_fates(Reader *reader, Fate *fates);

/* follow.c: lines that came. */
Partner partner_of(const Reader *reader, const Edit *edit, Reach reach);
bool is_partner(const Reader *reader, const PatchFile *file);
const HunkMap *map_hunks(Reader *reader, const Fingerprint *one, const Fingerprint *other);
/* The hunk in which `edit` has `line` where `print` has its line `index`; else -1. */
int find_in_place(Reader *reader, const Fingerprint *print, guint index, const Edit *edit,
                  LineHash line);
/* Whether that line of the edit is code that its step wrote itself. */
bool is_own_code(const Reader *reader, const Edit *edit, guint index);
/* The first of the program's files in which the step has that line, or NULL. */
const PatchFile *find_file_with(const Step *step, LineHash line);
/* What became of that line of the partner. */
Fate follow_line(Reader *reader, const Partner *partner, guint index);

/* needless.c. By descent or by a backport, whatever became of it: */
bool branch_took(const Reader *reader, const Change *change);
/* The later change that dropped that line of `print` at home, or NULL. */
const Change *find_dropper(Reader *reader, const Fingerprint *print, guint index);
/* A fix is merged up into 5.x, whose own work on that file then drops the code that it mended. */
bool newer_line_moves_on(const Reader *reader, const Edit *edit);
/* #10 moves a line and #11 moves it back, so the patch of their bundle leaves it alone. */
bool another_pick_moves(const Reader *reader, LineHash line);
/* #9 added the line that #10 removes, after the cut, and never came. */
bool branch_never_had(const Reader *reader, LineHash line);
/* The same of the whole file. Or the branch has deleted the code that the source's hunk changes. */
bool branch_lacks_place(const Reader *reader, guint hunk);

/* absent.c: lines that did not. It settles each of the file's `fates` that it can. */
void explain_absent_lines(Reader *reader, Fate *fates);
/* That of the arrivals' own code as a whole. */
Fate find_rewrite(Reader *reader);
