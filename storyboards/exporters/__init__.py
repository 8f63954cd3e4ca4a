"""Writers that turn an issue into files for other people and other programs."""
