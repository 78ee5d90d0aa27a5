"""Where movers are: a pure function of the moment, their orders and the map."""
