"""Results in, Discord messages out."""
