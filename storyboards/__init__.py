"""Series, issues, scenes, shots and comics, and every way to change them."""
