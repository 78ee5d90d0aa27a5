"""Routes, itineraries, odds and the actions of play."""
