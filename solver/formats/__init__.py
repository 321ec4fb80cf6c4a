"""Pictures and GraphML."""
