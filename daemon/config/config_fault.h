/* config/config_fault.h: says in a user's words why libcyaml refused a file. The library tells
 * which key was at fault only through its log, so we listen to that. */
#pragma once
#include <cyaml/cyaml.h>
#include <glib.h>

#include "base/error.h"

typedef struct ConfigFault ConfigFault;

ConfigFault *config_fault_new(void);
void config_fault_free(ConfigFault *fault);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConfigFault, config_fault_free)

/* A cyaml_log_fn_t for warnings and errors, whose context is a ConfigFault. */
void config_fault_listen(cyaml_log_t level, void *context, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);

/* Whether the load that gave `status` read the whole file. A warning is a fault too, since it
 * means that the library skipped something. */
MUST_USE bool config_fault_check(const ConfigFault *fault, cyaml_err_t status,
                                 const cyaml_schema_value_t *schema, GError **error);
