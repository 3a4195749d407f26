-- Only ours: a user may have added views of their own.
SELECT group_concat(printf('DROP VIEW "%w";', name), '')
FROM sqlite_schema
WHERE type = 'view' AND instr(:views, 'CREATE VIEW ' || name || ' ');
