/* base/escape.h: outside text, quoted so that it stays text. The caller owns each result. */
#pragma once

/* For one line of Markdown; a table's cell must escape bars too. Spans of code stay so, and a
 * mention becomes one. */
char *escape_markdown(const char *text);
/* A span of code. */
char *escape_markdown_code(const char *text);
/* The target of a Markdown link; NULL unless `url` leads to a web page. Accepts NULL. */
char *escape_markdown_url(const char *url);
/* One field of RFC 4180, which a spreadsheet will not take for a formula. */
char *escape_csv(const char *text);
/* One word for a POSIX shell, in quotes only where it needs them. */
char *escape_shell(const char *word);
