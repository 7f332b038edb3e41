"""Facts in, Discord markdown out. The command line strips the markdown and uses it too."""
