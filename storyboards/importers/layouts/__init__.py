"""Ways of typing a script that aren't Fountain. Each pass rewrites runs of lines for the Fountain reader."""
