#include "base/error.h"

static GQuark error_domain(void)
{
    return g_quark_from_static_string("backportd");
}

bool error_set(GError **error, ErrorKind kind, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(error_domain(), (int)kind, format, arguments));
    va_end(arguments);
    return false;
}

bool error_wrap(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *context = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_prefix_error(error, "%s: ", context);
    return false;
}

ErrorKind error_kind(const GError *error)
{
    return error->domain == error_domain() ? (ErrorKind)error->code : ERROR_FAILED;
}
