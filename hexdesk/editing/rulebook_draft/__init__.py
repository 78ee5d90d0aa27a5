"""A rulebook while it is being edited: changing it, wording it, and trying it on a journey."""
