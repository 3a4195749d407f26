# `make schema` writes schema/current.sql again, after a migration has been added or changed.
.PHONY: schema
schema:
	@$(PYTHON) tests/current_schema.py
