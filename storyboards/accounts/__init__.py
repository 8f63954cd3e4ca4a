"""Users, how they get in, and what each may reach."""
