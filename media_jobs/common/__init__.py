"""What every other folder may use: errors, text, the database's clock and logs."""
