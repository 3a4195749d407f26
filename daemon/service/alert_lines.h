/* service/alert_lines.h: how alerts read in the log. */
#pragma once
#include "store/alert_log.h"

/* A warning if it has opened, and a notice if it has resolved. */
void log_alert(const AlertNews *news);
void log_import_summary(const char *repo, const ImportSummary *summary);
