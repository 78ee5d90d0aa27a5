"""Clocks in the window: their dials, the strip in Play, and the controls on a clock's page."""
