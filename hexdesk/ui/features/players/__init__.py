"""The players' screen, and the GM's controls for it, for fog and for several parties."""
