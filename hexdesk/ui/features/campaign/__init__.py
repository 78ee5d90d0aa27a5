"""The Campaign menu: party sheet, house rules, terrains and pace table. Also the party tokens."""
