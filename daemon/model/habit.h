/* model/habit.h: what a project's past says that a label, a milestone or a ticked box asks for. */
#pragma once
#include "model/verdict.h"

typedef enum {
    HABIT_NAMED,
    HABIT_NEWEST,
    HABIT_ALL,
    HABIT_REACH_COUNT
} HabitReach;

/* The members' names are public. */
typedef struct {
    WantedBy kind;    /* label, milestone, or text for a box */
    const char *mark; /* in lower case, with * for a version */
    HabitReach asks_for;
    int marked, backported; /* of the PRs that have had their chance */
} Habit;

extern const char *const HABIT_REACH_NAMES[HABIT_REACH_COUNT];

/* "label", "ticked box" */
const char *habit_noun(const Habit *habit);
/* "the newest line" */
const char *habit_lines_in_words(const Habit *habit);
