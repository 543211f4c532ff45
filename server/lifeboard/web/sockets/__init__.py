"""Socket.IO: connections, their events, and their rate limits."""
