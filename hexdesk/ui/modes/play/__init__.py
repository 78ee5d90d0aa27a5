"""Play mode: moving a party over the map at the table, with its rolls, members and journal."""
