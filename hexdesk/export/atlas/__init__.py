"""The atlas: a web page of the maps and the record, for phones. It has nothing to do with the map style."""
