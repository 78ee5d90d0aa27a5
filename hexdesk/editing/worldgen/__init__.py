"""Makes a world from a seed: land, then water, cliffs, sites, roads and names."""
