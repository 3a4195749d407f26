#include "base/json_list.h"

#include <jansson.h>

char *json_list_of(char *const *texts)
{
    json_auto_t *array = json_array();

    for (; texts && *texts; texts++)
        json_array_append_new(array, json_string(*texts));
    return json_dumps(array, JSON_COMPACT);
}
