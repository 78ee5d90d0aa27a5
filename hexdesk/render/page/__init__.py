"""Paints the page round the map: the margin, the legend and the paper."""
