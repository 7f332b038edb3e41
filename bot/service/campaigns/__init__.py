"""`/campaign`: one party across channels, and several games on one server."""
