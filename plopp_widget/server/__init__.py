"""The Tornado servers: `plopp play` for this computer, and a room for the local network."""
