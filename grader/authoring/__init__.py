"""Tools for writing exercises: lint, starters, previews and the schema."""
