-- Two scripts: one drops every view, since no table can be renamed while a view of a user's own
-- reads one of ours that is gone; the other makes theirs again, with the triggers on them.
-- Ours are known by their name and by the comment that follows it.
WITH theirs (name) AS (
    SELECT name FROM sqlite_schema
    WHERE type = 'view'
      AND NOT (instr(:views, 'CREATE VIEW ' || name || ' AS -- ')
               AND instr(sql, 'CREATE VIEW ' || name || ' AS -- ') = 1)
)
SELECT (SELECT group_concat(printf('DROP VIEW "%w";', name), '')
        FROM sqlite_schema WHERE type = 'view'),
       (SELECT group_concat(sql || char(10) || ';', '')
        FROM (SELECT sql FROM sqlite_schema WHERE tbl_name IN theirs ORDER BY type = 'trigger'));
