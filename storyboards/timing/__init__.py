"""How long the shots are: setting many lengths at once, and fitting them to the spoken dialogue."""
