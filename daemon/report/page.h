/* report/page.h: the report, as one HTML file that asks for nothing else.
 *
 * template.html gets the style sheet, the scripts, and the data as JSON. The scripts draw it in
 * the viewer's browser, which alone knows how old the data has become. */
#pragma once
#include "store/report.h"

/* `repo` may be EVERY_REPO. The caller holds a transaction, and owns the result. */
MUST_USE char *html_render(Store *store, RepoId repo, GError **error);
