"""The desktop window. Its layers are listed in docs/architecture.md."""
