"""The list of a campaign's maps, and the commands and dialogs that add, arrange and remove them."""
