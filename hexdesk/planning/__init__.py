"""Turns a route's waypoints into a journey, with its itinerary and its odds."""
