"""What every rulebook is built on: the party's working state, tasks, checks and sources of dice."""
