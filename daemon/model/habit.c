#include "model/habit.h"

const char *const HABIT_REACH_NAMES[] = {"named", "newest", "all"};

const char *habit_noun(const Habit *habit)
{
    return habit->kind == WANTED_BY_TEXT ? "ticked box" : WANTED_BY_NAMES[habit->kind];
}

const char *habit_lines_in_words(const Habit *habit)
{
    static const char *const WORDS[] = {"the line that it names", "the newest line", "every line"};

    return WORDS[habit->asks_for];
}
