"""The recap: a game session, or some days, retold in prose. Only `picture` and `saving` need Qt."""
