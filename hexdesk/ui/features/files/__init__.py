"""The File menu: New, Open, Open recent and Save."""
