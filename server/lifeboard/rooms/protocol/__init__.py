"""What the server sends to its page, as structs. The page's types are generated from them by `npm run types`.

What the page sends is in `rooms/commands`. Coordinates, generations and populations travel as decimal strings in both
directions, because JavaScript's numbers round past 2**53.
"""
