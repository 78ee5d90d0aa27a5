"""File > Export and File > Print."""
