"""The server: routes, sockets, saving, and the greenlets and threads that run the rooms."""
