"""The manual, the shortcuts and the About box."""
