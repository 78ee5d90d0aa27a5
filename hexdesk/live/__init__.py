"""The live view: the atlas page, served to the players' devices and following the players' feed."""
