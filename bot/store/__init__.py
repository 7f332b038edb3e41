"""Tables, loading, saving and history."""
