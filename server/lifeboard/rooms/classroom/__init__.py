"""The people in a room: who they are, which board each one sees, and what each may do."""
