"""The calendar, weather, encounters, supplies and imported characters."""
