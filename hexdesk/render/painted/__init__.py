"""The painted style's terrain: ground, water, relief and plants."""
