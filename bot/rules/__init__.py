"""The game: frozen values and pure functions. Randomness is handed in."""
