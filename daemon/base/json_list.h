/* base/json_list.h: a list of strings as JSON, which is how the database keeps one. */
#pragma once

/* `texts` ends in NULL, or is NULL. The caller owns the result. */
char *json_list_of(char *const *texts);
