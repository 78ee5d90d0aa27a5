"""The hex key: its list, its notes and the search box."""
