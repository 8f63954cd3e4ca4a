"""The routes behind a guest's page. They take a link's pass, and never a member's session or token."""
