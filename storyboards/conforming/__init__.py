"""Making a board follow an edited timeline. `plan` works out the changes, and `timelines` makes them."""
